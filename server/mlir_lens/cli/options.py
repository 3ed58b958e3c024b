"""Options that several commands share."""

import argparse
from pathlib import Path

from mlir_lens.cli.reporting import InputError
from mlir_lens.passes.lowering import ChipChoice
from mlir_lens.settings import FILE_NAME, SettingsError, settings_for
from mlir_lens.targets import Chip, UnknownChip, chip_named


def _chip(name: str) -> Chip:
    try:
        return chip_named(name)
    except UnknownChip as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_target(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--target", type=_chip, metavar="CHIP", help="such as sm_90 or gfx942; overrides the module's own"
    )


def chips_for(path: str, forced: Chip | None) -> ChipChoice:
    try:
        name = settings_for(Path(path)).target
        return ChipChoice(forced, chip_named(name) if name else None)
    except SettingsError as error:
        raise InputError(f"error: {error}", status=2) from None
    except UnknownChip as error:
        raise InputError(f"error: {FILE_NAME}: {error}", status=2) from None
