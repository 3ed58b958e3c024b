"""`mlir-lens serve`"""

import argparse
import gc
import logging
import os
import sys
from collections.abc import Sequence

from mlir_lens.cli.opening import add_release, release_flag
from mlir_lens.cli.streams import unguarded
from mlir_lens.lsp.quick_imports import prepare_for_pygls


def run(parser: argparse.ArgumentParser, arguments: Sequence[str]) -> int:
    parser.add_argument("--stdio", action="store_true", help="the default, and the only transport")
    parser.add_argument("--clientProcessId", help=argparse.SUPPRESS)
    parser.add_argument("--trust", action="store_true", help="run the programs that any mlir-lens.toml names")
    add_release(parser)
    options = parser.parse_args(arguments)
    gc.disable()  # the loop collects when there is time
    prepare_for_pygls()
    from mlir_lens.lsp.features import make_server
    from mlir_lens.lsp.loop import Loop

    server = make_server(trusts_everything=options.trust, release=release_flag(options))
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")
    logging.getLogger("pygls").setLevel(logging.CRITICAL)  # it logs refused requests as faults
    # The protocol gets streams of its own, so that nothing else can write to the client.
    stdout, stderr = unguarded(sys.stdout).fileno(), unguarded(sys.stderr).fileno()
    output = os.fdopen(os.dup(stdout), "wb")
    os.dup2(stderr, stdout)
    status = 0
    try:
        Loop(server, os.fdopen(os.dup(sys.stdin.fileno()), "rb"), output).run()
    except BrokenPipeError:
        status = 1
    except SystemExit as exit:
        status = int(exit.code or 0)
    sys.stderr.flush()
    os._exit(status)  # the reader thread may be blocked, and freeing a large file's objects takes seconds
