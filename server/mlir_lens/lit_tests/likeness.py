"""How much a pattern looks like a line of output that it does not match."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from mlir_lens.checks.filecheck.patterns import Piece

_WORD = re.compile(r"[%#^][\w$.-]*+|([\w.$@]++)")
_WEIGHT_OF_AN_OP = 4


class Words(NamedTuple):
    """Without the names of values, blocks and aliases."""

    weights: Counter[str]
    total: int

    @staticmethod
    def of(texts: Iterable[str]) -> "Words":
        weights: Counter[str] = Counter()
        for word in filter(None, (each for text in texts for each in _WORD.findall(text))):
            if word[0].isalpha() and "." in word:  # an op keeps its dialect or its own name in most changes
                weights.update(dict.fromkeys(word.split(".", 1), _WEIGHT_OF_AN_OP // 2))
            else:
                weights[word] += _WEIGHT_OF_AN_OP if word[0] == "@" else 1
        return Words(weights, weights.total())

    @staticmethod
    def of_pattern(pieces: Sequence[Piece]) -> "Words":
        return Words.of(piece.written for piece in pieces if piece.is_text)


def likeness(pattern: Words, line: Words) -> float:
    """From 0 to 1. A pattern often leaves out a part of its line, so that counts for little."""
    shared = sum(min(weight, line.weights[word]) for word, weight in pattern.weights.items() if word in line.weights)
    return shared and shared / (pattern.total + (line.total - shared) / 5)
