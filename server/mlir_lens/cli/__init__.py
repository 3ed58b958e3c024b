"""The command line: one module a command, imported only when it runs."""

import argparse
import importlib
import os
import sys
from collections.abc import Sequence

from mlir_lens import __version__
from mlir_lens.cli.reporting import InputError

_COMMANDS = {
    "check": "report the errors in files and folders",
    "dialects": "list the dialects that are loaded, and how much of each is checked",
    "emit": "compile to LLVM IR, PTX, cubin, AMDGCN, hsaco or a SPIR-V binary",
    "fmt": "mend the indentation and spacing of files",
    "lower": "lower GPU ops in place, keeping names and comments",
    "opt": "read, verify, transform and print IR, with mlir-opt's flags",
    "run": "run a kernel on the CPU, or compare it with its lowerings",
    "serve": "run the language server on standard input and output",
}


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    listing = "\n".join(f"  {name:10}{summary}" for name, summary in _COMMANDS.items())
    parser = argparse.ArgumentParser(
        prog="mlir-lens",
        usage="%(prog)s COMMAND [ARGUMENTS]",
        description=f"commands:\n{listing}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"%(prog)s {__version__}")
    parser.add_argument("command", choices=_COMMANDS, metavar="COMMAND", help="add --help for its arguments")
    name = parser.parse_args(arguments[:1]).command
    command = importlib.import_module(f"{__name__}.{name}")
    try:
        status: int = command.run(
            argparse.ArgumentParser(f"mlir-lens {name}", description=_COMMANDS[name]), arguments[1:]
        )
        sys.stdout.flush()
    except InputError as error:
        print(error, file=sys.stderr)
        return error.status
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python complains again as it exits
        return 1
    except KeyboardInterrupt:
        return 130
    return status
