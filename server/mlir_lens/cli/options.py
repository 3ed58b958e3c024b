"""Options that several commands share."""

import argparse

from mlir_lens import releases
from mlir_lens.settings import FILE_NAME
from mlir_lens.targets import Chip, UnknownChip, chip_named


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


def add_release(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--mlir",
        choices=releases.BY_NAME,
        help="the release of MLIR that the text is for; by default an op may be that of any",
    )
