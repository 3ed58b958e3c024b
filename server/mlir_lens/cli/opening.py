"""The options that describe a workspace, that workspace, and the files in it."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from mlir_lens.cli.reporting import IS_BYTECODE, FileError, decoded_text, read_bytes, shown_name, write_file
from mlir_lens.releases import BY_NAME
from mlir_lens.settings import FILE_NAME
from mlir_lens.targets import Chip, UnknownChip, chip_named
from mlir_lens.text.diagnostics import Severity
from mlir_lens.text.encodings import BYTECODE_MAGIC
from mlir_lens.workspace import ChosenRelease, File, Listener, Origin, Preferences, Workspace
from mlir_lens.workspace.given_text import plain


def add_release(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mlir",
        choices=BY_NAME,
        help=f"the release of MLIR that the text is for; it overrides {FILE_NAME} and the project's compiler",
    )


def release_flag(options: argparse.Namespace) -> ChosenRelease | None:
    return ChosenRelease(BY_NAME[options.mlir], Origin.FLAG) if options.mlir else None


def add_trust(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--trust",
        action="store_true",
        help=f"run the programs that {FILE_NAME} names or the workspace holds, and use any path that a file names",
    )


def _chip(name: str) -> Chip:
    try:
        return chip_named(name)
    except UnknownChip as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_target(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target", type=_chip, metavar="CHIP", help="such as sm_90 or gfx942; overrides the module's own"
    )


class _Terminal(Listener):
    def tell(self, severity: Severity, message: str) -> None:
        print(f"{severity}: {message}", file=sys.stderr)

    def withheld(self, programs: Sequence[str], settings_file: Path) -> None:
        print(f"note: {settings_file} names {' and '.join(programs)}, which only --trust will run", file=sys.stderr)


def workspace_for(options: argparse.Namespace) -> Workspace:
    workspace = Workspace(_Terminal(), trusts_everything=options.trust)
    workspace.preferences = Preferences(forced_chip=getattr(options, "target", None), release=release_flag(options))
    return workspace


def open_file(workspace: Workspace, path: str) -> File:
    """Standard input has the settings of the current folder."""
    name, content = shown_name(path), read_bytes(path)
    if not content.startswith(BYTECODE_MAGIC):
        return workspace.open(Path(path), name, decoded_text(path, content))
    from mlir_lens.bytecode import BytecodeError  # not needed otherwise, and start-up time counts

    file = workspace.open(Path(path), name, "")
    try:
        file.read_bytecode(content)
    except BytecodeError as error:
        raise FileError(name, str(error)) from None
    return file


def open_to_compile(options: argparse.Namespace) -> File:
    """The settings may choose the chip, so faulty ones stop the command."""
    file = open_file(workspace := workspace_for(options), options.file)
    if workspace.faults:
        sys.exit(2)  # the workspace has told why
    return file


def rewrite(file: File, text: str) -> None:
    """`text` takes the place of its document's. What somebody has saved since it was read is not written over."""
    path = file.name
    if file.is_bytecode:
        raise FileError(path, f"cannot change it: {IS_BYTECODE}", status=2)
    if not os.path.isfile(path):  # noqa: PTH113  # Path may raise
        raise FileError(path, "cannot change it: it is no plain file", status=2)
    if plain(decoded_text(path, read_bytes(path))) != file.document.text:
        raise FileError(path, "it has changed since it was read, and is left as it is", status=2)
    write_file(path, file.mark + text)
