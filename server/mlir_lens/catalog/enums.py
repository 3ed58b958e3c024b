"""Converting between an enum's keywords and its numbers."""

from collections.abc import Iterable
from functools import reduce
from operator import or_

from mlir_lens.catalog.schema import EnumFacts


class Enum:
    def __init__(self, facts: EnumFacts) -> None:
        self.facts = facts
        self.cases = facts["cases"]
        self.separator = facts.get("separator")
        self._keywords = {value: keyword for keyword, value in reversed(self.cases.items())}

    def split(self, spelling: str) -> list[str]:
        return [part.strip() for part in spelling.split(self.separator.strip())] if self.separator else [spelling]

    def number(self, spelling: str) -> int | None:
        keywords = self.split(spelling)
        return self.combine(keywords) if all(keyword in self.cases for keyword in keywords) else None

    def combine(self, keywords: Iterable[str]) -> int:
        return reduce(or_, (self.cases[keyword] for keyword in keywords), 0)

    def spelling(self, number: int) -> str:
        if self.separator is None or number == 0:
            return self._keywords.get(number, "")
        keywords = []
        groups = [case for case in reversed(self.cases.items()) if case[1].bit_count() > 1]
        singles = [case for case in self.cases.items() if case[1].bit_count() == 1]
        for keyword, bits in (groups if self.facts.get("prefers_groups") else []) + singles:
            if number & bits == bits:
                keywords.append(keyword)
                number &= ~bits
        return self.separator.join(keywords)
