"""The releases of MLIR that we know, as numbers. Trunk counts as the one after the newest."""

NUMBERED = range(19, 24)
TRUNK = NUMBERED.stop
ALL = range(NUMBERED.start, TRUNK + 1)
BASE = 22
"""The catalog holds it whole, and the passes work on its ops."""
BY_PREFERENCE = (*range(BASE, ALL.stop), *range(BASE - 1, ALL.start - 1, -1))
"""Where no release is named, an op is read as the first of these that accepts it."""


def name_of(release: int) -> str:
    return "trunk" if release == TRUNK else str(release)


BY_NAME = {name_of(release): release for release in ALL}


def towards(goal: int, release: int) -> int:
    """The neighbour of `release` on the side of `goal`."""
    return release + (goal > release) - (goal < release)


def likeliest_first(needed: set[int]) -> list[int]:
    """All releases by preference, with those that some part of a text needs before the others."""
    return sorted(BY_PREFERENCE, key=lambda release: release not in needed)
