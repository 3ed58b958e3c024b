"""The llvm dialect: its own scalar types, typed pointers, and ops."""

import re

from mlir_lens.checks.retired.rules import ANGLES, ENTRIES, TYPE, Replacement, Row, Site, only, renames, rewrite, term
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN

_FLOATS = {"half": "f16", "bfloat": "bf16", "float": "f32", "double": "f64", "fp128": "f128", "x86_fp80": "f80"}
_SCALAR = rf"(?:i[0-9]+|{'|'.join(_FLOATS)})\b"
_TYPED_POINTER = rf"(?:!llvm\.)?ptr<\s*(?![0-9])({TYPE})\s*(?:,\s*[0-9]+\s*)?>"
_POINTER = rf"(?P<pointer>{_TYPED_POINTER}|![\w$-]++(?![.<]))"
"""Or any alias, which may stand for one."""
_ENTRIES_LEFT = r"(?:[^{}]|\{[^{}]*+\})*+\}"
_BEFORE_TYPES = rf"(?:{STRING_PATTERN}|\{{{_ENTRIES_LEFT}|[^:{{\"])*+"
"""Up to the colon of an op's types."""
_VECTOR_OF = r"(?:!llvm\.vec|vector)<[\s0-9?x\[\]]*"
_BY_TYPE = r"llvm\.(?:byval|byref|sret|inalloca|preallocated|elementtype)\b(?!\s*=)"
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


def _with_pointee(template: str) -> Replacement:
    """In the template, `@` stands for the type that the match's pointer points at, as written outside an LLVM type."""

    def replace(found: re.Match[str], site: Site) -> str | None:
        if (typed := re.fullmatch(_TYPED_POINTER, site.expand(found["pointer"]))) is None:
            return None
        is_bare = re.match(rf"(?:ptr|struct|array|vec|func|{'|'.join(_FLOATS)})\b", typed[1])
        return ("!llvm." * bool(is_bare) + typed[1]).join(map(found.expand, template.split("@")))

    return replace


def _generic_element_type(mnemonic: str, types: str) -> list[Row]:
    """For the generic form with a dictionary, and without."""
    operands, rest = r"^(?![\s\S]*\belem_type\b)(?P<head>\s*\([^()]*\)\s*", rf"(?P<rest>{_BEFORE_TYPES}:\s*{types})"
    return [
        rewrite(rf"llvm\.{mnemonic}", pattern, _with_pointee(template), advice="it now has an 'elem_type'")
        for pattern, template in (
            (
                rf"{operands}<?\{{)(?=\s*\w)(?P<rest>{_ENTRIES_LEFT}{_BEFORE_TYPES}:\s*{types})",
                r"\g<head>elem_type = @, \g<rest>",
            ),
            (rf"{operands})(?:<\{{\s*\}}>\s*)?{rest}", r"\g<head><{elem_type = @}> \g<rest>"),
        )
    ]


def _untyped_indices(found: re.Match[str], site: Site) -> str:
    return re.sub(r"\s*:\s*(?:i32|i64|index)", "", found[0])


def _builtin_vector(guard: str) -> Row:
    """`guard` is a pattern for the place before the element type."""
    return term(
        rf"(?:!llvm\.|(?<![\w.!]))vec<\s*(?:(\?)\s*x\s*)?([0-9]+)\s*x\s*{guard}(?P<inner>ptr|half|bfloat|float|double)?",
        lambda found, site: (
            f"vector<{f'[{found[2]}]' if found[1] else found[2]}x{'!llvm.' + found['inner'] if found['inner'] else ''}"
        ),
        advice="'!llvm.vec' is now the builtin 'vector'",
        within=_LLVM_TYPE,
    )


ROWS: list[Row] = [
    *renames("llvm.", "llvm.mlir.", "constant undef global addressof null:zero mlir.null:zero"),
    *renames("llvm.", "builtin.", "mlir.cast:unrealized_conversion_cast"),
    *renames("llvm.", "llvm.intr.", "fmuladd"),
    *renames(
        "llvm.intr.experimental.",
        "llvm.intr.",
        "vector.insert vector.extract vector.interleave2 vector.deinterleave2 "
        "vector.reduce.* vector.reduce.v2.*:vector.reduce.*",
    ),
    term(r'!llvm<"([^"]*)">', _quoted_type, advice="LLVM types are no longer written as strings"),
    rewrite(
        r"llvm\.load",
        rf"^(?!\s*\(){_BEFORE_TYPES}:\s*{_POINTER}(?!\s*->)",
        _with_pointee(r"\g<0> -> @"),
        advice="the loaded type now follows an arrow",
    ),
    rewrite(
        r"llvm\.store",
        rf"^(?!\s*\()(?P<head>{_BEFORE_TYPES}:\s*){_POINTER}(?!\s*,)",
        _with_pointee(r"\g<head>@, \g<pointer>"),
        advice="the stored type now comes before the pointer's",
    ),
    rewrite(
        r"llvm\.getelementptr",
        rf"^(?!\s*\(){_BEFORE_TYPES}:\s*\(\s*(?:{_VECTOR_OF})?{_POINTER}(?:{ANGLES}|[^()])*\)\s*->\s*{TYPE}(?!\s*,)",
        _with_pointee(r"\g<0>, @"),
        advice="the element type now follows the result's",
    ),
    *_generic_element_type("getelementptr", rf"\(\s*(?:{_VECTOR_OF})?{_POINTER}"),
    *_generic_element_type("alloca", rf"\([^()]*\)\s*->\s*\(?\s*{_POINTER}"),
    rewrite(
        r"llvm\.func|func\.func|func|gpu\.func",
        rf"{_POINTER}\s*\{{[^{{}}]*?{_BY_TYPE}",
        _with_pointee(r"\g<0> = @"),
        advice="the attribute now states the type that the pointer points at",
    ),
    rewrite(".*", _BY_TYPE, advice="state the type that the pointer points at"),
    term(rf"((?:!llvm\.|(?<![\w.]))ptr)<\s*(?![0-9]){TYPE}\s*>", r"\1", advice=_OPAQUE, within=_LLVM_TYPE),
    term(
        rf"((?:!llvm\.|(?<![\w.]))ptr)<\s*(?![0-9]){TYPE}\s*,\s*([0-9]+)\s*>",
        r"\1<\2>",
        advice=_OPAQUE,
        within=_LLVM_TYPE,
    ),
    *only(_builtin_vector(r"(?![\s0-9]|(?:!llvm\.)?p(?:tr|pc))"), until=20),
    *only(_builtin_vector(""), since=21),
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
    *only(
        rewrite(
            r"llvm\.(func|call)",
            r"\bmemory(?=\s*=\s*#llvm\.memory_effects)",
            "memory_effects",
            advice="'memory' is now 'memory_effects'",
        ),
        since=20,
    ),
    *only(
        term(
            r"(#llvm\.memory_effects<(?![^>]*errnoMem)(?=[^>]*\bother\s*=\s*(\w+))(?=[^>]*\binaccessibleMem\s*=\s*(\w+))"
            r"[^>]*)>",
            r"\1, errnoMem = \2, targetMem0 = \3, targetMem1 = \3>",
            advice="memory effects now also list errnoMem, targetMem0 and targetMem1",
        ),
        since=22,
    ),
]
