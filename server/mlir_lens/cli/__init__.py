"""The command line: one module a command, imported only when it runs."""

import argparse
import atexit
import gc
import importlib
import sys
from collections.abc import Sequence
from contextlib import suppress

from mlir_lens import __version__
from mlir_lens.cli.reporting import InputError
from mlir_lens.cli.streams import OutputError, guarded
from mlir_lens.interpreter import deep_recursion, prepare_own_process

_COMMANDS = {
    "check": "report the errors in files and folders",
    "dialects": "list the dialects that are loaded, and how much of each is checked",
    "emit": "compile to LLVM IR, PTX, cubin, AMDGCN, hsaco or a SPIR-V binary",
    "explain": "say why a pass pipeline does not reach LLVM IR, and mend it",
    "fmt": "mend the indentation and spacing of files",
    "layout": "draw which thread holds which element of a tensor, for a type with a layout such as Triton's",
    "log": "list the passes of an --mlir-print-ir-after-all log, and show what each one changed",
    "lower": "lower GPU ops in place, keeping names and comments",
    "opt": "read, verify, transform and print IR, with mlir-opt's flags",
    "reduce": "shrink a file while a command still shows a fault in it",
    "report": "give each kernel's bank conflicts, memory sectors, registers and occupancy",
    "run": "run a kernel on the CPU, or compare it with its lowerings",
    "serve": "run the language server on standard input and output",
    "test": "run lit tests with no LLVM build, or update their CHECK lines",
}


def main(arguments: Sequence[str] | None = None) -> int:
    """Without arguments, it takes those of the process, and the process for its own."""
    if arguments is None:
        prepare_own_process()
        atexit.register(gc.freeze)  # or Python would search all objects for cycles as it exits
    with deep_recursion(), guarded():
        try:
            try:
                return _run(sys.argv[1:] if arguments is None else arguments)
            except InputError as error:
                print(error, file=sys.stderr)
                return error.status
            finally:
                sys.stdout.flush()
        except OutputError as error:
            if error.is_closed_pipe:
                return 1
            with suppress(OutputError):
                print(error, file=sys.stderr)
            return 2
        except KeyboardInterrupt:
            return 130


def _plain(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    """Python 3.14 may colour the help, and the guard would show the codes."""
    vars(parser)["color"] = False
    return parser


def _run(arguments: Sequence[str]) -> int:
    listing = "\n".join(f"  {name:10}{summary}" for name, summary in _COMMANDS.items())
    parser = _plain(
        argparse.ArgumentParser(
            prog="mlir-lens",
            usage="%(prog)s COMMAND [ARGUMENTS]",
            description=f"commands:\n{listing}",
            formatter_class=argparse.RawDescriptionHelpFormatter,
        )
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("command", choices=_COMMANDS, metavar="COMMAND", help="add --help for its arguments")
    name = parser.parse_args(arguments[:1]).command
    own = _plain(argparse.ArgumentParser(f"mlir-lens {name}", description=_COMMANDS[name]))
    status: int = importlib.import_module(f"{__name__}.{name}").run(own, arguments[1:])
    return status
