"""builtin, arith, math, scf, affine, memref, tensor, bufferization and vector."""

import re

from mlir_lens.checks.retired.rules import (
    ANGLES,
    ENTRIES,
    TYPE,
    VALUE,
    Replacement,
    Row,
    Site,
    only,
    removed,
    renames,
    rewrite,
    shape_and_element,
    term,
)

_FLOAT_EXTREMES = "'maxf' and 'minf' have split into a form that passes NaNs on and a 'num' form that drops them"


def _broadcast(found: re.Match[str], site: Site) -> str | None:
    shaped = shape_and_element(found["type"], site)
    return shaped and f"{found['head']}{shaped[1]} to {found['type']}"


def _extracted(found: re.Match[str], site: Site) -> str | None:
    if (shaped := shape_and_element(found["type"], site)) is None:
        return None
    sizes = shaped[0][len(found["indices"].split(",")) if found["indices"].strip() else 0 :]
    result = f"vector<{'x'.join([*sizes, shaped[1]])}>" if sizes else shaped[1]
    indices = re.sub(r"\s*:\s*i(?:32|64)", "", found["indices"])
    return f"{found['head']}[{indices}]{found['tail']}{result} from {found['type']}"


def _output_shape(found: re.Match[str], site: Site) -> str | None:
    shaped = shape_and_element(found["result"], site)
    if shaped is None or "?" in shaped[0]:
        return None
    return f"{found['head']} output_shape [{', '.join(shaped[0])}]{found['tail']}"


def _with_tensor(template: str) -> Replacement:
    def replace(found: re.Match[str], site: Site) -> str | None:
        shaped = shape_and_element(found["type"], site)
        tensor = shaped and f"tensor<{'x'.join([*shaped[0], shaped[1]])}>"
        return tensor and found["head"] + template.format(memref=found["type"], tensor=tensor)

    return replace


def _segment_sizes(found: re.Match[str], site: Site) -> str:
    sizes = found["list"] or ", ".join([found["splat"]] * min(int(found["count"]), 64))
    return f"{found['what']}SegmentSizes = array<i32: {sizes}>"


def _only_type(head: str) -> str:
    """The op's text ends in one type, with nothing after it but a location."""
    return rf"^(?P<head>{head}{ENTRIES}:\s*)(?P<type>{TYPE})(?=\s*(?:loc\(|$))"


ROWS: list[Row] = [
    # builtin
    rewrite(
        "",
        r"^(#[\w$]+\s*=\s*)(\([\w\s,]*\)\s*(?:\[[\w\s,]*\])?\s*->\s*\(.*\))",
        r"\1affine_map<\2>",
        advice="an affine map is now written 'affine_map<...>'",
    ),
    rewrite(
        "",
        r"^(#[\w$]+\s*=\s*)(\([\w\s,]*\)\s*(?:\[[\w\s,]*\])?\s*:\s*\(.*\))",
        r"\1affine_set<\2>",
        advice="an integer set is now written 'affine_set<...>'",
    ),
    rewrite("", r"^(![\w$]+\s*=\s*)type\s+", r"\1", advice="a type alias no longer has the word 'type'"),
    term(
        r"\boffset\s*:\s*(\?|-?[0-9]+)\s*,\s*strides\s*:\s*(\[[^\]]*\])(?=\s*[,>])",
        r"strided<\2, offset: \1>",
        advice="a strided layout is now written 'strided<[...], offset: ...>'",
        within=rf"memref{ANGLES}",
    ),
    term(
        r"\b(?P<what>operand|result)_segment_sizes\s*=\s*dense<(?:\[(?P<list>[0-9,\s]+)\]|(?P<splat>[0-9]+))>"
        r"\s*:\s*vector<(?P<count>[0-9]{1,2})xi32>",
        _segment_sizes,
        advice=r"segment sizes are now written '\g<what>SegmentSizes = array<i32: ...>'",
    ),
    term(
        r"\b(operand|result)_segment_sizes(?=\s*=\s*array<)",
        r"\1SegmentSizes",
        advice=r"'\g<0>' is now '\1SegmentSizes'",
    ),
    # arith, math
    *renames("arith.", "arith.", "maxf:maximumf|maxnumf minf:minimumf|minnumf addui_carry:addui_extended"),
    *renames("math.", "math.", "abs:absf"),
    # scf, affine
    *renames("loop.", "scf.", "for if parallel reduce reduce.return yield terminator:yield"),
    *renames("scf.", "scf.", "foreach_thread:forall foreach_thread.perform_concurrently:forall.in_parallel"),
    *renames("affine.", "affine.", "terminator:yield"),
    rewrite(
        r"scf\.reduce",
        rf"^(\s*\(\s*{VALUE})\s*\)\s*:\s*({TYPE})",
        r"\1 : \2)",
        advice="the type now goes inside the parentheses",
    ),
    # memref, tensor, bufferization
    *renames("memref.", "bufferization.", "tensor_load:to_tensor buffer_cast:to_memref clone"),
    *only(*renames("bufferization.", "bufferization.", "to_memref:to_buffer"), since=21),
    removed("memref.tensor_store", "use 'bufferization.materialize_in_destination'"),
    rewrite(r"memref\.atomic_rmw", r"^(\s*)(max|min)f\b", r"\1\2imumf", r"\1\2numf", advice=_FLOAT_EXTREMES),
    rewrite(
        r"(memref|tensor)\.expand_shape",
        rf"^(?P<head>\s*{VALUE}\s*\[[][0-9,\s]*\])(?P<tail>\s*{ENTRIES}:\s*{TYPE}\s+into\s+(?P<result>{TYPE}))",
        _output_shape,
        advice="the result's sizes are now listed after 'output_shape'",
    ),
    *only(
        rewrite(
            r"bufferization\.to_tensor",
            _only_type(rf"\s*{VALUE}[\w\s]*"),
            _with_tensor("{memref} to {tensor}"),
            advice="both types are now written: 'memref<...> to tensor<...>'",
        ),
        since=20,
    ),
    *only(
        rewrite(
            r"bufferization\.to_(memref|buffer)",
            _only_type(rf"\s*{VALUE}[\w\s]*"),
            _with_tensor("{tensor} to {memref}"),
            advice="both types are now written: 'tensor<...> to memref<...>'",
        ),
        since=20,
    ),
    # vector
    *renames("vector.", "vector.", "strided_slice:extract_strided_slice"),
    *only(
        rewrite(
            r"vector\.splat",
            _only_type(rf"\s*{VALUE}\s*"),
            _broadcast,
            advice="'vector.splat' is now 'vector.broadcast'",
            becomes="vector.broadcast",
        ),
        since=22,
    ),
    rewrite(
        r"vector\.extract",
        rf"^(?P<head>\s*{VALUE}\s*)\[(?P<indices>[^]]*)\](?P<tail>\s*{ENTRIES}:\s*)(?P<type>vector<[^>]*>)"
        r"(?=\s*(?:loc\(|$))",
        _extracted,
        advice="the result's type now comes first: 'result from vector'",
    ),
    rewrite(
        r"vector\.reduction",
        r'^(\s*)(?:"(max|min)"|<(max|min)>)',
        *(rf"\1<\2\3{kind}>" for kind in ("si", "ui", "numf", "imumf")),
        advice="the kind now says whether it is signed, unsigned or of floats",
    ),
    rewrite(r"vector\.reduction", r'^(\s*)"(\w+)"', r"\1<\2>", advice=r"the kind is now written '<\2>'"),
    rewrite(r"vector\.\w+", r"<(max|min)f>", r"<\1numf>", r"<\1imumf>", advice=_FLOAT_EXTREMES),
]
