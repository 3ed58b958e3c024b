"""Draws which lane holds which element of the matrices of an op."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import add

from mlir_lens.analysis.fragments import Fragment, Fragments, Place, fragments_of
from mlir_lens.ide.markdown import code, code_block, paragraphs
from mlir_lens.ir import Operation, Unknowable
from mlir_lens.syntax.context import context_of
from mlir_lens.verifier import verify

_FIRST_LANES = 4
_MOST_COLUMNS = 8
_AXES = ("matrix", "row", "column")


def draw_fragments(op: Operation) -> str | None:
    """As Markdown. None for an op that has no fragments, or whose layout is left open."""
    if op.is_opaque or not Fragments.of(op.kind) or verify(op, context_of(op)):
        return None
    try:
        fragments = fragments_of(op).values()
    except Unknowable:
        return None
    alike = [[*group] for _, group in groupby(fragments, lambda each: (each.element, each.places))]
    legend = "**Which lane holds which element.** `i` counts a lane's elements, from the first register's lowest bits."
    return paragraphs(legend, *map(_drawn, alike)) if alike else None


def _drawn(alike: Sequence[Fragment]) -> str:
    fragment = alike[0]
    *count, rows, columns = fragment.shape
    size = "".join(f"{each} of " for each in count) + f"{rows}x{columns} {code(str(fragment.element))}"
    drawing = "\n".join([*_formulas(fragment), "", *_table(fragment)]).strip()
    names = " and ".join(filter(None, [", ".join(each.name for each in alike[:-1]), alike[-1].name]))
    return f"{names}, {size}:\n{code_block(drawing, 'text')}"


def _terms(name: str, weights: Sequence[int]) -> Iterator[tuple[int, str]]:
    """`weights` has what each bit of a number adds. Bits that follow each other, in both, make one term."""
    for weight, run in groupby(range(len(weights)), lambda bit: weights[bit] / 2**bit):
        if weight:
            low, *others = run
            quotient = f"{name} / {2**low}" if low else name
            digits = quotient if low + len(others) + 1 == len(weights) else f"{quotient} % {2 << len(others)}"
            factor = weights[low]
            yield factor, digits if factor == 1 else f"{factor} * {digits if digits == name else f'({digits})'}"


def _formulas(fragment: Fragment) -> list[str]:
    """Where each bit of the lane and of the position adds its own amount to the place, as in most layouts."""
    places, origin = fragment.places, fragment.places[0][0]
    if origin is None or any(origin):
        return []
    by_lane = [places[1 << bit][0] or origin for bit in range((fragment.lanes - 1).bit_length())]
    by_position = [places[0][1 << bit] or origin for bit in range((fragment.positions - 1).bit_length())]

    def total(number: int, weights: Sequence[Place]) -> Place:
        return tuple(
            map(sum, zip(origin, *(each for bit, each in enumerate(weights) if number >> bit & 1), strict=True))
        )

    offsets = [total(at, by_position) for at in range(fragment.positions)]
    for lane, held in enumerate(places):
        start = total(lane, by_lane)
        if any(place and place != tuple(map(add, start, offset)) for place, offset in zip(held, offsets, strict=True)):
            return []
    lines = []
    for axis, name in enumerate(_AXES[-len(origin) :]):
        terms = [*_terms("lane", [each[axis] for each in by_lane]), *_terms("i", [each[axis] for each in by_position])]
        lines.append(f"{name:<6} = {' + '.join(text for _, text in sorted(terms, reverse=True)) or 0}")
    return lines


def _span(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}-{last}"


def _runs(fragment: Fragment) -> list[tuple[int, int]]:
    """The first and last of the positions that hold neighbours along one axis."""
    held = next(lane for lane in fragment.places if any(lane))
    runs: list[tuple[int, int]] = []
    for at in (at for at, place in enumerate(held) if place):
        if runs and _are_neighbours(held[runs[-1][0] : at + 1]):
            runs[-1] = runs[-1][0], at
        else:
            runs.append((at, at))
    return runs


def _are_neighbours(places: Sequence[Place | None]) -> bool:
    changing = [axis for axis in zip(*filter(None, places), strict=True) if len({*axis}) > 1]
    return len(changing) == 1 and changing[0] == tuple(range(changing[0][0], changing[0][0] + len(places)))


def _cell(first: Place | None, last: Place | None) -> str:
    return f"({', '.join(map(_span, first, last))})" if first and last else "-"


def _table(fragment: Fragment) -> list[str]:
    """Of the first lanes, the powers of two and the last, from which the others follow."""
    runs = _runs(fragment)
    shown, more = runs[:_MOST_COLUMNS], ["..."] * (len(runs) > _MOST_COLUMNS)
    lanes = sorted(
        {*range(_FIRST_LANES), *(1 << bit for bit in range((fragment.lanes - 1).bit_length())), fragment.lanes - 1}
    )
    rows = [["lane", *(f"i={_span(*run)}" for run in shown), *more]]
    for lane in lanes:
        held = fragment.places[lane]
        rows.append([f"{lane:>4}", *(_cell(held[first], held[last]) for first, last in shown), *more])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
