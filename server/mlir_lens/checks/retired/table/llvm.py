"""The llvm dialect: its own scalar types, typed pointers, and ops."""

import re

from mlir_lens.checks.retired.rules import ANGLES, ENTRIES, TYPE, VALUE, Row, Site, renames, rewrite, term

_FLOATS = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64", "fp128": "f128", "x86_fp80": "f80"}
_SCALAR = rf"(?:i[0-9]+|{'|'.join(_FLOATS)})\b"
_POINTER = rf"(?P<pointer>!llvm\.ptr<\s*(?![0-9])(?P<pointee>{TYPE})\s*(?:,\s*[0-9]+\s*)?>)"
_LLVM_TYPE = rf"!llvm\.\w+{ANGLES}"
_OPAQUE = "pointers no longer have an element type"


def _scalar(found: re.Match[str], site: Site) -> str:
    return _FLOATS.get(found["scalar"], found["scalar"])


def _quoted_type(found: re.Match[str], site: Site) -> str | None:
    """One in the syntax of LLVM IR."""
    parts = re.fullmatch(rf"(?:<([0-9]+) x ({_SCALAR})>|({_SCALAR}))(?: addrspace\(([0-9]+)\))?(\**)", found[1])
    if parts is None:
        return None
    length, element, scalar, space, stars = parts.groups()
    type = f"vector<{length}x!llvm.{element}>" if length else f"!llvm.{scalar}"
    for level in range(len(stars)):
        type = f"!llvm.ptr<{type}{f', {space}' if space and not level else ''}>"
    return type


def _pointee(found: re.Match[str]) -> str:
    """As it is written outside an LLVM type."""
    text = found["pointee"]
    return f"!llvm.{text}" if re.match(rf"(?:ptr|struct|array|vec|func|{'|'.join(_FLOATS)})\b", text) else text


def _untyped_indices(found: re.Match[str], site: Site) -> str:
    return re.sub(r"\s*:\s*(?:i32|i64|index)", "", found[0])


ROWS: list[Row] = [
    *renames("llvm.", "llvm.mlir.", "constant undef global addressof null:zero mlir.null:zero"),
    *renames("llvm.", "builtin.", "mlir.cast:unrealized_conversion_cast"),
    *renames("llvm.", "llvm.intr.", "fmuladd"),
    *renames(
        "llvm.intr.experimental.",
        "llvm.intr.",
        "stepvector vector.insert vector.extract vector.interleave2 vector.deinterleave2 "
        "vector.reduce.* vector.reduce.v2.*:vector.reduce.*",
    ),
    term(r'!llvm<"([^"]*)">', _quoted_type, advice="LLVM types are no longer written as strings"),
    rewrite(
        r"llvm\.load",
        rf"^(?P<head>\s*(?:volatile\s+)?{VALUE}\s*{ENTRIES}:\s*){_POINTER}(?!\s*->)",
        lambda found, site: f"{found[0]} -> {_pointee(found)}",
        advice="the loaded type now follows an arrow",
    ),
    rewrite(
        r"llvm\.store",
        rf"^(?P<head>\s*(?:volatile\s+)?{VALUE}\s*,\s*{VALUE}\s*{ENTRIES}:\s*){_POINTER}(?!\s*,)",
        lambda found, site: f"{found['head']}{_pointee(found)}, {found['pointer']}",
        advice="the stored type now comes before the pointer's",
    ),
    rewrite(
        r"llvm\.getelementptr",
        rf"^[^()]*:\s*\(\s*{_POINTER}[^()]*\)\s*->\s*{TYPE}(?!\s*,)",
        lambda found, site: f"{found[0]}, {_pointee(found)}",
        advice="the element type now follows the result's",
    ),
    term(rf"((?:!llvm\.|(?<![\w.]))ptr)<\s*(?![0-9]){TYPE}\s*>", r"\1", advice=_OPAQUE, within=_LLVM_TYPE),
    term(
        rf"((?:!llvm\.|(?<![\w.]))ptr)<\s*(?![0-9]){TYPE}\s*,\s*([0-9]+)\s*>",
        r"\1<\2>",
        advice=_OPAQUE,
        within=_LLVM_TYPE,
    ),
    term(
        r"(?:!llvm\.|(?<![\w.!]))vec<\s*(?:(\?)\s*x\s*)?([0-9]+)\s*x\s*(?P<inner>ptr|half|bfloat|float|double)?",
        lambda found, site: (
            f"vector<{f'[{found[2]}]' if found[1] else found[2]}x{'!llvm.' + found['inner'] if found['inner'] else ''}"
        ),
        advice="'!llvm.vec' is now the builtin 'vector'",
        within=_LLVM_TYPE,
    ),
    term(rf"!llvm\.(?P<scalar>{_SCALAR})", _scalar, advice=r"'\g<0>' is now a builtin type"),
    term(
        rf"(?<=[<(,x ])(?P<scalar>{'|'.join(_FLOATS)})\b",
        _scalar,
        advice=r"'\g<0>' is now a builtin type",
        within=_LLVM_TYPE,
    ),
    rewrite(
        r"llvm\.(extractvalue|insertvalue|shufflevector)",
        r"\[(?:\s*-?[0-9]+\s*:\s*(?:i32|i64|index)\s*,?)+\]",
        _untyped_indices,
        advice="positions no longer have types",
    ),
    rewrite(
        r"llvm\.shufflevector",
        rf"^([^]]*\]\s*{ENTRIES}:\s*{TYPE})\s*,\s*{TYPE}",
        r"\1",
        advice="the operands' type is now written once",
    ),
    rewrite(
        r"llvm\.intr\.lifetime\.(start|end)",
        r"^(\s*)-?[0-9]+\s*,\s*",
        r"\1",
        advice="a lifetime marker no longer takes a size",
    ),
    rewrite(
        r"llvm\.mlir\.global_[cd]tors",
        r"^(\s*)\{?\s*([cd]tors\s*=\s*\[([^]]*)\]\s*,\s*priorities\s*=\s*\[[^]]*\])\s*\}?(?=\s*(?:loc\(|$))",
        lambda found, site: f"{found[1]}{found[2]}, data = [{', '.join(['#llvm.zero'] * found[3].count('@'))}]",
        advice="it now has no braces, and a 'data' entry for each function",
    ),
    rewrite(
        r"llvm\.(func|call)",
        r"\bmemory(?=\s*=\s*#llvm\.memory_effects)",
        "memory_effects",
        advice="'memory' is now 'memory_effects'",
    ),
    term(
        r"(#llvm\.memory_effects<(?![^>]*errnoMem)(?=[^>]*\bother\s*=\s*(\w+))(?=[^>]*\binaccessibleMem\s*=\s*(\w+))"
        r"[^>]*)>",
        r"\1, errnoMem = \2, targetMem0 = \3, targetMem1 = \3>",
        advice="memory effects now also list errnoMem, targetMem0 and targetMem1",
    ),
]
