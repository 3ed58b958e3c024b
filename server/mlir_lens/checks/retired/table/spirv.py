"""The spirv dialect, which was `spv`."""

import re

from mlir_lens.checks.retired.rules import TYPE, VALUE, Row, Site, only, removed, renames, rewrite, term

_REDUCTIONS = r"spirv\.GroupNonUniform([FI](Add|Mul)|[FSU](Min|Max)|(Bitwise|Logical)(And|Or|Xor))"
_SCOPED = r"spirv\.((KHR\.)?Group\w+|Atomic\w+|EXT\.AtomicFAdd|(Control|Memory)Barrier)"
_WORD = r'(?:"[\w|]+"|[A-Z][\w|]*+)'


def _bracketed(found: re.Match[str], site: Site) -> str:
    return re.sub(r'"?([\w|]+)"?', r"<\1>", found[0])


def _scopes_in_brackets(ops: str) -> Row:
    return rewrite(
        ops,
        rf"^\s*{_WORD}(?:\s*,?\s*{_WORD})*",
        _bracketed,
        advice="scopes, group operations and memory semantics are now written in angle brackets",
    )


def _workgroup_size(found: re.Match[str], site: Site) -> str:
    sizes = found["list"] or ", ".join([found["splat"]] * 3)
    return f"{found['head']}#spirv.entry_point_abi<workgroup_size = [{sizes}]>"


_SIZES = r"local_size\s*=\s*dense<(?:\[(?P<list>[0-9,\s]+)\]|(?P<splat>[0-9]+))>\s*:\s*vector<3\s*x\s*i32>\s*"

ROWS: list[Row] = [
    *renames("spv.", "spirv.", "*"),
    *renames(
        "spirv.",
        "spirv.",
        """
        GLSL.*:GL.* OCL.*:CL.* constant:Constant undef:Undef globalVariable:GlobalVariable
        specConstant:SpecConstant specConstantComposite:SpecConstantComposite
        _address_of:mlir.addressof _reference_of:mlir.referenceof _merge:mlir.merge
        selection:mlir.selection loop:mlir.loop
        SubgroupBallotKHR:KHR.SubgroupBallot AssumeTrueKHR:KHR.AssumeTrue AtomicFAddEXT:EXT.AtomicFAdd
        SubgroupBlockReadINTEL:INTEL.SubgroupBlockRead SubgroupBlockWriteINTEL:INTEL.SubgroupBlockWrite
        """,
    ),
    *(
        removed(f"spirv.{old}", f"use 'spirv.KHR.CooperativeMatrix{verb}'")
        for verb in ("Load", "Store", "MulAdd", "Length")
        for old in (f"NV.CooperativeMatrix{verb}", f"CooperativeMatrix{verb}NV")
    ),
    *(removed(f"spirv.{old}", "a module no longer has a terminator") for old in ("_module_end", "mlir.endmodule")),
    term(r"(?<![\w.$%@^])([!#]?)spv\.", r"\1spirv.", advice="the 'spv' prefix is now 'spirv'"),
    rewrite(
        r"spirv\.module",
        r'^(\s*(?:@[\w$.]+\s+)?)"(\w+)"(\s+)"(\w+)"',
        r"\1\2\3\4",
        advice="its models are now keywords, without quotes",
    ),
    *only(_scopes_in_brackets(f"(?!{_REDUCTIONS}){_SCOPED}"), until=19),
    *only(_scopes_in_brackets(_SCOPED), since=20),
    *only(
        rewrite(
            _REDUCTIONS,
            rf"^([^:]*\bcluster_size\s*\(\s*{VALUE}\s*\)\s*:\s*({TYPE}))(?!\s*(?:,|->))",
            r"\1, i32 -> \2",
            advice="the types of the cluster size and the result are now written too",
        ),
        since=20,
    ),
    *only(
        rewrite(
            _REDUCTIONS,
            rf"^([^:]*:\s*({TYPE}))(?!\s*(?:,|->))",
            r"\1 -> \2",
            advice="the result's type now follows an arrow",
        ),
        since=20,
    ),
    *only(
        rewrite(
            r"spirv\.(InBounds)?(Ptr)?AccessChain",
            rf"^[^:]*:\s*{TYPE}(?:\s*,\s*{TYPE})*+(?=\s*(?:loc\(|$))",
            advice="the result's pointer type now follows an arrow",
        ),
        since=20,
    ),
    term(
        rf"(?P<head>\bspirv\.entry_point_abi\s*=\s*)(?:\{{\s*{_SIZES}\}})",
        _workgroup_size,
        advice="the entry point is now '#spirv.entry_point_abi<workgroup_size = [...]>'",
    ),
    term(
        rf"(?P<head>)#spirv\.entry_point_abi<\s*{_SIZES}>",
        _workgroup_size,
        advice="'local_size' is now 'workgroup_size = [...]'",
    ),
    term(
        r"(#spirv\.target_env<\s*#spirv\.vce<[^<>]*>[^<>{}]*)\{\s*\}",
        r"\1#spirv.resource_limits<>",
        advice="the limits are now '#spirv.resource_limits<...>'",
    ),
]
