"""How a mended pipeline differs from the user's, in words."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from mlir_lens.explaining.candidates import options_of
from mlir_lens.explaining.machine import Pipeline
from mlir_lens.passes.invocations import Invocation, op_of


class Change(NamedTuple):
    name: str
    words: str
    """An order, such as "add lower-affine before convert-scf-to-cf"."""
    added_at: str = ""
    added: str = ""
    """The new pass, with its options."""


def nest_of(invocation: Invocation, release: int | None) -> str:
    """`gpu.module(...)`, or nothing for the top."""
    levels = [op_of(level) for level in (invocation.placed(release).nesting or ())[1:]]
    return "".join(f"{level}(" for level in levels) + "..." * bool(levels) + ")" * len(levels)


def _of_one_pass(old: Invocation, new: Invocation, release: int | None) -> Iterator[str]:
    before, after = nest_of(old, release), nest_of(new, release)
    if before != after:
        yield f"nest {new.name} in {after}" if after else f"move {new.name} out of {before}"
    had, has = options_of(old), options_of(new)
    if given := [f"{key}={value}" if value else key for key, value in has.items() if had.get(key) != value]:
        yield f"give {new.name} the option{'s' * (len(given) > 1)} {' and '.join(given)}"
    yield from (f"take the option {key} from {new.name}" for key in had if key not in has)


def changes_between(old: Pipeline, new: Pipeline, release: int | None) -> list[Change]:
    matcher = SequenceMatcher(None, [each.name for each in old], [each.name for each in new], autojunk=False)
    kept = {block.b + at: block.a + at for block in matcher.get_matching_blocks() for at in range(block.size)}
    displaced = [each for at, each in enumerate(old) if at not in kept.values()]
    changes = []
    for at, each in enumerate(new):
        following = next((new[later].name for later in sorted(kept) if later > at), None)
        place = f"before {following}" if following else "at the end"
        earlier = old[kept[at]] if at in kept else next((other for other in displaced if other.name == each.name), None)
        if earlier is None:
            added = f"{each.name} (with {each.options})" if each.options else each.name
            changes.append(Change(each.name, f"add {added} {place}", place, added))
            continue
        if at not in kept:
            displaced.remove(earlier)
            changes.append(Change(each.name, f"run {each.name} {place}"))
        changes += (Change(each.name, words) for words in _of_one_pass(earlier, each, release))
    return changes


def in_words(changes: list[Change]) -> Iterator[str]:
    """Passes that are added at the same place are named together."""
    for place, group in groupby(changes, lambda each: each.added_at):
        together = list(group)
        if place:
            yield f"add {', then '.join(each.added for each in together)} {place}"
        else:
            yield from (each.words for each in together)
