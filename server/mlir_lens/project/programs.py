"""Finds a project's programs, and the `llvm-tblgen` that is installed."""

import os
from itertools import islice
from pathlib import Path

from mlir_lens.trust import Trust, real, versions_on_path


def named_program(name: str | None, root: Path, trust: Trust) -> Path | None:
    """What the settings name needs trust. A bare name is looked up on the PATH, and any other starts at `root`."""
    if not (name and trust.is_granted):
        return None
    on_path = trust.programs(name) if Path(name).name == name else iter(())
    return next(on_path, root / os.path.expanduser(name))  # noqa: PTH111  # Path may raise


def tblgens_on_path(trust: Trust, release: int | None = None) -> list[Path]:
    """That release's, the newest that has a version in its name, and the first that has none: often the oldest."""
    wanted = islice(trust.programs(f"llvm-tblgen-{release}"), 1) if release else ()
    others = *versions_on_path("llvm-tblgen", trust)[:1], *islice(trust.programs("llvm-tblgen"), 1)
    return list(dict.fromkeys((*wanted, *others)))


def installed_includes(tblgens: list[Path]) -> Path | None:
    """Where MLIR's own `.td` files were installed along with one of these."""
    folders = (real(tblgen).parent.parent / "include" for tblgen in tblgens)
    return next((folder for folder in folders if os.path.isfile(folder / "mlir/IR/OpBase.td")), None)  # noqa: PTH113
