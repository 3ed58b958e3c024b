"""Which lane a shuffle reads from."""

from collections.abc import Callable

SOURCE_LANE: dict[str | None, Callable[[int, int], int]] = {
    "xor": lambda lane, offset: lane ^ offset,
    "up": lambda lane, offset: lane - offset,
    "down": lambda lane, offset: lane + offset,
    "idx": lambda lane, offset: offset,
}
"""By the mode of a shuffle: the lane that a lane reads from."""
