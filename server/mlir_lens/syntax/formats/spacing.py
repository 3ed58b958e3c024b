"""Where a declarative format puts spaces between its elements."""

from dataclasses import dataclass


class UnreadableFormat(Exception):
    """The format needs code that no dialect has registered."""


def is_keyword(literal: str) -> bool:
    return literal[0].isalpha() or literal[0] == "_"


@dataclass
class Spacing:
    """Followed once, while a format is compiled. Each method returns the text that goes before the element."""

    wants_space: bool = True
    after_punctuation: bool = False

    def literal(self, literal: str) -> str:
        tight = ">)}]," if self.after_punctuation else "<>(){}[],"
        space = " " if self.wants_space and not (len(literal) == 1 and literal in tight) else ""
        self.wants_space = literal not in ("<", "(", "{", "[")
        self.after_punctuation = not is_keyword(literal)
        return space

    def whitespace(self, text: str) -> str:
        if text != "\n":
            self.wants_space, self.after_punctuation = False, not text
        return text

    def variable(self) -> str:
        space = " " if self.wants_space or not self.after_punctuation else ""
        self.wants_space, self.after_punctuation = True, False
        return space
