"""mlir-opt's command line."""

import argparse
import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from mlir_lens.catalog.passes import versions_of
from mlir_lens.document.splitting import MARKER, SPLIT_FLAG
from mlir_lens.passes.invocations import PIPELINE_FLAGS, Invocation, PipelineError, invocations_in_pipeline
from mlir_lens.passes.validity import BOOLEANS
from mlir_lens.syntax.context import Context

if TYPE_CHECKING:
    from mlir_lens.passes.pipeline import Step

_ALONE = {SPLIT_FLAG: MARKER, "verify-diagnostics": "all"}
"""What a flag means without a value. As in mlir-opt, the next argument is never its value."""
_OTHER_FLAGS = re.compile(
    r"(?:mlir|emit-bytecode|load|log|debug|remarks?|disable|irdl|list|show|dump-pass|no-implicit|elide-resource)(?:-.*)?"
    r"|verify-(?:each|roundtrip)|print-ir-(?:before|after).*|color|version"
)
"""The families of mlir-opt's flags that name no pass."""


def _count(text: str) -> int:
    if not (text.isascii() and text.isdigit()):
        raise argparse.ArgumentTypeError(f"'{text}' is not a count")
    return int(text)


def _names(text: str) -> list[str]:
    return text.split(",")


def require_known_dumps(options: argparse.Namespace, context: Context) -> None:
    """Raises `PipelineError`."""
    if names := [*(options.mlir_print_ir_before or ()), *(options.mlir_print_ir_after or ())]:
        from mlir_lens.passes.pipeline import known_passes  # importing every pass takes time

        if unknown := [name for name in names if name not in known_passes(context) and not versions_of(name, None)]:
            raise PipelineError(f"'{unknown[0]}' is not a pass, so the IR cannot be dumped around it")


def add_flags(parser: argparse.ArgumentParser) -> None:
    def flag(name: str, meaning: str) -> None:
        parser.add_argument(f"--{name}", f"-{name}", action="store_true", help=meaning)

    def valued(name: str, value: str, meaning: str, **more: Any) -> None:
        parser.add_argument(f"--{name}", f"-{name}", metavar=value, help=meaning, **more)

    parser.allow_abbrev = False
    parser.usage = "%(prog)s [FILE] [flags] [passes]"
    parser.add_argument("file", nargs="?", default="-", help="standard input where it is left out")
    parser.add_argument("-o", dest="output", default="-", metavar="FILE", help="write the IR there")
    flag("allow-unregistered-dialect", "accept the ops, types and attributes of unknown dialects")
    flag("run-reproducer", "run the pipeline that a crash reproducer holds, before any other passes")
    flag("mlir-print-debuginfo", "print the location of each op")
    valued("mlir-elide-elementsattrs-if-larger", "N", "print no constant of more than N elements", type=_count)
    for when in ("before", "after"):
        valued(f"mlir-print-ir-{when}", "PASSES", f"dump the IR {when} these passes", action="extend", type=_names)
        flag(f"mlir-print-ir-{when}-all", f"dump the IR {when} each pass")
    flag("mlir-print-ir-after-change", "leave out the dumps after passes that changed nothing")
    flag("mlir-print-ir-after-failure", "dump the IR only after a pass that fails")
    flag("mlir-print-ir-module-scope", "dump the whole module, also for a nested pass")
    flag("mlir-disable-threading", "mlir-opt needs it for --mlir-print-ir-module-scope; there is only ever one thread")
    flag("mlir-timing", "report how long each pass took")
    flag("mlir-print-local-scope", "print no aliases")
    flag("mlir-print-op-generic", "print every op in its generic form")
    valued(SPLIT_FLAG, "MARKER", f"treat the text between markers as separate programs; alone, it means `{MARKER}`")
    valued("output-split-marker", "MARKER", "print this between their results", default=MARKER)
    valued(
        "verify-diagnostics",
        "WHICH",
        "succeed if the diagnostics are those that `expected-error` comments announce; =only-expected allows others",
        choices=("all", "only-expected"),
    )


def separate_passes(arguments: Sequence[str], parser: argparse.ArgumentParser) -> tuple[list[str], list[str]]:
    """The arguments for `parser`, and the pass flags in their order."""
    own: list[str] = []
    passes: list[str] = []
    for previous, argument in zip(["", *arguments], arguments, strict=False):
        is_flag = argument.startswith("-") and argument != "-" and previous != "-o"
        spelled, has_value, value = argument.partition("=")
        action = parser._option_string_actions.get(spelled)
        if (is_flag and not action) or (previous.lstrip("-") in PIPELINE_FLAGS and previous[0] == "-"):
            passes.append(argument)
        elif is_flag and action and action.nargs == 0 and has_value and value in BOOLEANS:
            own += [spelled] * BOOLEANS[value]
        elif is_flag and (name := argument.lstrip("-").removesuffix("=")) in _ALONE:
            own.append(f"--{name}={_ALONE[name]}")
        else:
            own.append(argument)
    return own, passes


def typed_passes(flags: list[str], context: Context) -> tuple[list[Invocation], bool]:
    """With whether they are a whole pipeline. As in mlir-opt, only the last of several counts."""
    single, pipelines, remaining = [], [], iter(flags)
    for flag in remaining:
        name, has_value, value = flag.lstrip("-").partition("=")
        if name in PIPELINE_FLAGS:
            pipelines.append(value if has_value else next(remaining, ""))
        elif _OTHER_FLAGS.fullmatch(name) and not versions_of(name, None):
            raise PipelineError(f"'--{name}' is not a flag that mlir-lens opt has; --help lists those that it has")
        else:
            single.append(Invocation(name, value))
    if single and pipelines:
        steps_of(single, context)  # a flag that is no pass is the likelier mistake
        raise PipelineError("'--pass-pipeline' can't be used with individual pass options; name them in the pipeline")
    return (invocations_in_pipeline(pipelines[-1]), True) if pipelines else (single, False)


def steps_of(passes: Sequence[Invocation], context: Context) -> "list[Step]":
    """Their nesting is not checked, since that depends on the release."""
    if not passes:
        return []
    from mlir_lens.passes.pipeline import Lacking, steps_for, why_lacking

    try:
        return steps_for(passes, context)
    except Lacking as error:
        is_upstreams = any(versions_of(each.name, None) for each in passes if why_lacking(each, context) == str(error))
        advice = "; run this pipeline with mlir-opt, as the editor's preview does" * is_upstreams
        raise PipelineError(f"{error}{advice}") from None


def well_nested_steps(passes: Sequence[Invocation], context: Context) -> "list[Step]":
    if steps := steps_of(passes, context):
        from mlir_lens.passes.pipeline import require_well_nested

        require_well_nested(passes, context)
    return steps
