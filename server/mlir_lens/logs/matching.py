"""Which lines and values of two states are the same."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from difflib import SequenceMatcher

from mlir_lens.logs.state import Line, State, spelt_like

_LARGEST_SEARCH = 40_000
"""The most pairs of lines that are all compared with each other."""
Keys = Sequence[Hashable]


def _fingerprints(lines: list[Line]) -> tuple[list[int], list[int]]:
    """Of each line with all that its operands are computed from, and with only the lines that define them."""
    deep, near = [], []
    deep_of: dict[int, int] = {}
    near_of: dict[int, int] = {}
    for line in lines:
        deep.append(hash((line.shape, *(deep_of.get(value, 0) for value in line.values))))
        near.append(hash((line.shape, *(near_of.get(value, 0) for value in line.values))))
        for at, value in enumerate(line.defined):
            deep_of[value], near_of[value] = hash((deep[-1], at)), hash((line.shape, at))
    return deep, near


def _with_users(lines: list[Line], prints: list[int]) -> list[int]:
    """They tell two equal ops apart."""
    users = defaultdict[int, int](int)
    for line, fingerprint in zip(lines, prints, strict=True):
        for value in line.values:
            users[value] += fingerprint
    return [hash((own, *(users[value] for value in line.defined))) for line, own in zip(lines, prints, strict=True)]


def _rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest run of them whose second numbers rise."""
    ends: list[int] = []
    lengths = []
    for _, number in pairs:
        lengths.append(length := bisect_left(ends, number))
        ends[length : length + 1] = [number]
    run, wanted = [], len(ends) - 1
    for pair, length in zip(reversed(pairs), reversed(lengths), strict=True):
        if length == wanted:
            run.append(pair)
            wanted -= 1
    return run[::-1]


def _anchors(a: Keys, b: Keys, old: range, new: range, *, is_last: bool) -> list[tuple[int, int]]:
    """Equal lines at both ends, or else those that each side has equally often, as in a patience diff."""
    size = min(len(old), len(new))
    head = next((at for at in range(size) if a[old[at]] != b[new[at]]), size)
    tail = next((at for at in range(size - head) if a[old[-1 - at]] != b[new[-1 - at]]), size - head)
    if head or tail:
        return [(old[at], new[at]) for at in (*range(head), *range(-tail, 0))]
    left, right = a[old.start : old.stop], b[new.start : new.stop]
    if is_last and len(old) * len(new) <= _LARGEST_SEARCH:
        blocks = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()
        return [(old[i + at], new[j + at]) for i, j, length in blocks for at in range(length)]
    counts, other_counts, places = Counter(left), Counter(right), defaultdict[Hashable, list[int]](list)
    for at in reversed(new):
        places[b[at]].append(at)
    usable = {key for key in counts if is_last or counts[key] == other_counts[key]}
    return _rising([(at, places[a[at]].pop()) for at in old if a[at] in usable and places[a[at]]])


def _aligned(tiers: Sequence[tuple[Keys, Keys]]) -> Iterator[tuple[int, int]]:
    """What the stricter keys leave between their pairs is matched by the looser ones."""
    gaps = [(range(len(tiers[0][0])), range(len(tiers[0][1])))]
    while gaps:
        old, new = gaps.pop()
        found = (_anchors(*tier, old, new, is_last=tier is tiers[-1]) for tier in tiers)
        if pairs := next(filter(None, found), None):
            yield from pairs
            i, j = old.start, new.start
            for next_i, next_j in (*pairs, (old.stop, new.stop)):
                if i < next_i and j < next_j:
                    gaps.append((range(i, next_i), range(j, next_j)))
                i, j = next_i + 1, next_j + 1


class Matching:
    def __init__(self, old: State, new: State) -> None:
        self.old, self.new = spelt_like(old.lines, new.lines), new.lines
        (self.old_prints, old_near), (self.new_prints, new_near) = _fingerprints(self.old), _fingerprints(self.new)
        shapes = [line.shape for line in self.old], [line.shape for line in self.new]
        in_use = _with_users(self.old, self.old_prints), _with_users(self.new, self.new_prints)
        self.pairs = dict(sorted(_aligned([in_use, (self.old_prints, self.new_prints), (old_near, new_near), shapes])))
        """The new line for each old one that has kept its shape and its place."""
        self.values = self._paired_values()
        self.same = {
            i: j for i, j in self.pairs.items() if [*map(self.values.get, self.old[i].values)] == self.new[j].values
        }
        """The pairs that have kept their operands too."""

    def _paired_values(self) -> dict[int, int]:
        """One to one. Where an op has changed or moved, its users tell which value took the place of its result."""
        values: dict[int, int] = {}
        taken: set[int] = set()
        lines = [(self.old[i], self.new[j]) for i, j in self.pairs.items()]
        defined = [(old.defined, new.defined) for old, new in lines]
        for olds, news in (*defined, *((old.values, new.values) for old, new in lines)):
            for old_value, new_value in zip(olds, news, strict=False):
                if old_value not in values and new_value not in taken:
                    values[old_value] = new_value
                    taken.add(new_value)
        self._pair_arguments(values, taken)
        return values

    def _pair_arguments(self, values: dict[int, int], taken: set[int]) -> None:
        """Those of a function whose signature has changed, and all of whose users have too."""
        if self.old and self.new and len(self.old[0].defined) == len(self.new[0].defined):
            for old_value, new_value in zip(self.old[0].defined, self.new[0].defined, strict=True):
                if old_value not in values and new_value not in taken:
                    values[old_value] = new_value
