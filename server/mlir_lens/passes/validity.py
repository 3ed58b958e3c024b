"""Why mlir-opt refuses a pass as it is written. With no release, it is only what every release that has it refuses."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from mlir_lens.catalog.passes import OptionFacts, PassFacts, versions_of
from mlir_lens.passes.invocations import ANY, MODULE, Invocation, PipelineError, items_of, op_of
from mlir_lens.syntax.context import Context
from mlir_lens.text.suggestions import closest

BOOLEANS = dict.fromkeys(("", "1", "true", "True", "TRUE"), True) | dict.fromkeys(
    ("0", "false", "False", "FALSE"), False
)
_DIGITS = r"(?:0[xX][\da-fA-F]+|0[bB][01]+|0o?[0-7]+|0|[1-9]\d*)"
_SPELLINGS = {
    "bool": (re.compile("|".join(BOOLEANS)), "true or false"),
    "int": (re.compile(f"-?{_DIGITS}"), "an integer"),
    "unsigned": (re.compile(_DIGITS), "an integer that is not negative"),
}


class OptionFault(NamedTuple):
    message: str
    word: str = ""
    """The key or value at fault."""
    meant: str | None = None


def nesting_fault(
    invocation: Invocation, context: Context, release: int | None = None, anchor: str | None = None
) -> str | None:
    """`anchor` counts for a pass that no `.td` file declares."""
    anchors = [each.anchor for each in versions_of(invocation.name, release) if each.class_name] or [anchor]
    nesting = invocation.nesting or (MODULE,)
    around = MODULE if nesting == (ANY,) else op_of(nesting[-1])
    definition = context.definition(around)

    def fits(anchor: str | None) -> bool:
        if anchor is None or around == ANY:
            return True
        if "." in anchor:
            return anchor == around or invocation.nesting is None
        return definition is None or anchor in definition.traits

    if any(map(fits, anchors)):
        return None
    name, wanted = invocation.name, anchors[0] or ""
    if "." not in wanted:
        return (
            f"unable to schedule pass '{name}' on a PassManager intended to run on '{around}'; "
            f"it runs on functions, as in --pass-pipeline='{MODULE}(func.func({name}))'"
        )
    advice = f"move it out of {around}(...)" if wanted in nesting else f"write {wanted}({name})"
    return f"Can't add pass '{name}' restricted to '{wanted}' on a PassManager intended to run on '{around}'; {advice}"


def option_fault(invocation: Invocation, release: int | None = None) -> OptionFault | None:
    """None also for a pass that is not known."""
    try:
        written = invocation.written_options()
    except PipelineError as error:
        return OptionFault(str(error))
    versions = versions_of(invocation.name, release)
    return next(filter(None, (fault_in(versions, key, value) for key, value in written)), None) if versions else None


def fault_in(versions: Iterable[PassFacts], key: str, value: str) -> OptionFault | None:
    """Of one option, which must suit one of the versions of a pass."""
    first, *_ = versions = list(versions)
    if not (options := [each.options[key] for each in versions if key in each.options]):
        meant = closest(key, first.options)
        known = f"its options are {', '.join(first.options)}" if first.options else "it has none"
        advice = f"did you mean '{meant}'?" if meant else known
        return OptionFault(f"no such option {key} for {first.name}; {advice}", key, meant)
    if any(_takes(each, value, may_be_a_list=not first.class_name) for each in options):
        return None
    choices = options[0].choices
    wanted = f"one of {', '.join(choices)}" if choices else _SPELLINGS[options[0].kind][1]
    message = f"'{value}' is not a value for option {key} of {first.name}; it takes {wanted}"
    return OptionFault(message, value, closest(value, choices))


def _takes(option: OptionFacts, value: str, *, may_be_a_list: bool) -> bool:
    items = items_of(value) if option.is_list or may_be_a_list else [value]
    if option.choices:
        return all(item in option.choices for item in items)
    return option.kind not in _SPELLINGS or all(map(_SPELLINGS[option.kind][0].fullmatch, items))


def is_default(name: str, key: str, value: str) -> bool:
    """In some release. A reproducer spells out every option."""
    options = (each.options[key] for each in versions_of(name, None) if key in each.options)
    return any(
        BOOLEANS.get(value) is BOOLEANS.get(each.default or "false") if each.kind == "bool" else value == each.default
        for each in options
    )
