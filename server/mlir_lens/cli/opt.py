"""`mlir-lens opt`"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path
from textwrap import wrap

from mlir_lens.cli.opening import add_release, add_trust, open_file, workspace_for
from mlir_lens.cli.reporting import STDOUT_NAMES, write_output
from mlir_lens.opt.flags import add_flags, require_known_dumps, separate_passes, steps_of, typed_passes
from mlir_lens.opt.running import OptRun
from mlir_lens.opt.timing import Timer
from mlir_lens.passes.invocations import PipelineError


def _passes_help() -> str:
    from mlir_lens.passes.registry import all_passes

    lines = [
        "Any other flag names a pass, as in mlir-opt: --NAME, --NAME='OPTION=VALUE ...' or --pass-pipeline=PIPELINE."
    ]
    lines += ["    `mlir-lens dialects --trust` lists the passes of plug-ins.", "", "    Passes:"]
    for name, found in sorted(all_passes().items()):
        lines.append(f"      --{name:36} {found.summary}")
        options = "options: " + ", ".join(found.option_types) if found.option_types else ""
        lines += wrap(options, 120, initial_indent=" " * 10, subsequent_indent=" " * 19, break_on_hyphens=False)
    return "\n".join(lines).replace("%", "%%")


def _run(options: argparse.Namespace, flags: list[str]) -> int:
    workspace = workspace_for(options)
    context = workspace.project(workspace.configuration(Path(options.file))).context
    passes, is_whole_pipeline = typed_passes(flags, context)
    steps = steps_of(passes, context)  # a mistake is told before standard input is waited for
    require_known_dumps(options, context)
    timer = Timer()
    with timer.timing("Parser"):
        file = open_file(workspace, options.file)
    trust = file.configuration.trust
    if steps:
        from mlir_lens.passes.pipeline import option_values

        trust = trust.with_typed(option_values(steps))
    job = OptRun(file.document, file.name, trust, options, passes, is_whole_pipeline, sys.stderr.write, timer)
    status, output = job.run()
    if options.output in STDOUT_NAMES or not status:
        write_output(options.output, output)
    if options.mlir_timing:
        print(timer.report(), file=sys.stderr)
    return status


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    add_flags(parser)
    add_release(parser)
    add_trust(parser)
    own, flags = separate_passes(arguments, parser)
    if "-h" in own or "--help" in own:
        parser.formatter_class, parser.epilog = argparse.RawDescriptionHelpFormatter, _passes_help()
    try:
        return _run(parser.parse_args(own), flags)
    except PipelineError as error:
        parser.error(str(error))
