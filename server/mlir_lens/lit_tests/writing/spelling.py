"""Turns output into patterns that match it, and nothing with another op or operand."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count

from mlir_lens.lit_tests.writing.outputs import Entity, Output, Token, op_name_in

_LIT_KEYWORDS = ("RUN", "DEFINE", "REQUIRES", "UNSUPPORTED", "XFAIL")
_SPECIAL = re.compile(
    r"\[(?=\[)|\{(?=\{|\[\[)|(?<=expected)-|(?<=// )-(?=----)" + "".join(f"|(?<={each}):" for each in _LIT_KEYWORDS)
)
"""What FileCheck, lit or mlir-opt would read as their own."""
_NUMBERED = re.compile(r"%\d+")


class Speller:
    def __init__(
        self,
        output: Output,
        source_names: Callable[[], Mapping[Entity, str]],
        test_path: str,
        prefixes: Collection[str],
    ) -> None:
        """`source_names` is called often, and only once a variable is needed. `prefixes` are those of all runs."""
        self.output, self._source_names, self._test_path, self._prefixes = output, source_names, test_path, prefixes
        self.uses: dict[Entity, str] = {}
        """The patterns for what has been captured."""
        self.taken: set[str] = set()
        """The names that a new variable must not have."""
        self.uncaptured: set[Entity] = set()
        """What has been spelt by its name in the output, for want of a variable."""

    @contextmanager
    def trying(self) -> Iterator[None]:
        """What is spelt in it counts as captured only once it has matched."""
        uses = dict(self.uses)
        yield
        self.uses = uses

    def _escaped(self, text: str) -> str:
        text = _SPECIAL.sub(lambda found: "{{" + "\\" * (found[0] in "[{") + found[0] + "}}", text)
        folder = re.sub(r"[^/\\]*$", "", self._test_path)
        return text.replace(self._test_path, "{{.*}}" + self._test_path.removeprefix(folder))

    def _stem(self, entity: Entity) -> str:
        is_alias = not entity.name.startswith("%")
        known = (entity.name,) if is_alias else (self._source_names().get(entity, "%0"), entity.name)
        word = next((each[1:] for each in known if not _NUMBERED.fullmatch(each)), "")
        word = word or op_name_in(self.output.lines[entity.line]).rpartition(".")[2] or "ARG"
        return "$" * is_alias + re.sub(r"^(?=\d)|\W", "_", word.upper(), flags=re.ASCII)

    def stem_of_result(self, line: int) -> str:
        """What a variable for the line's first result would be called."""
        entity = next((each.entity for each in self.output.tokens[line][:1]), None)
        return self._stem(entity) if entity else ""

    def _new_name(self, entity: Entity) -> str:
        stem = self._stem(entity)
        is_keyword = stem.lstrip("$") in self._prefixes or stem.endswith(_LIT_KEYWORDS)  # a colon will follow it
        names = (f"{stem}_{n}" if n else stem for n in count(int(is_keyword)))
        name = next(each for each in names if each not in self.taken)
        self.taken.add(name)
        return name

    def _mention(self, tokens: Sequence[Token], at: int, line: int) -> str:
        entity, following = tokens[at].entity, "".join(each.text for each in tokens[at + 1 : at + 2])
        assert entity
        if entity in self.uses:
            return self.uses[entity]
        if entity.line != line:
            self.uncaptured.add(entity)
            return entity.name
        sigil, name = entity.name[0], self._new_name(entity)
        regex = ".*" if not at and following == "=" else "[^:]+" if following == ":" else "[^ ,)]+"
        self.uses[entity] = f"{sigil}[[{name}]]"
        return f"{sigil}[[{name}:{regex}]]"

    def part(self, line: int, numbers: Iterable[int]) -> str:
        """The pattern for some neighbouring tokens of a line, without the space before them."""
        tokens, pieces, text = self.output.tokens[line], [], ""
        for at in numbers:
            text += tokens[at].space
            if tokens[at].entity:
                pieces += [self._escaped(text), self._mention(tokens, at, line)]
                text = ""
            else:
                text += tokens[at].text
        return ("".join(pieces) + self._escaped(text)).lstrip()

    def start_of(self, line: int) -> str:
        """`return` alone would match `llvm.return` too."""
        first = self.output.tokens[line][0].text
        return "{{^ *}}" if first.isidentifier() and len(first) > 1 and first != "module" else ""

    def end_of(self, line: int) -> str:
        """Where more could follow that changes the op, such as an operand or a digit."""
        last = self.output.tokens[line][-1]
        is_closed = not last.text[-1].isalnum() or (" : " in self.output.lines[line] and last.text != "i1")
        if is_closed and not last.entity:
            return ""
        return "{{ *$}}" if self.output.lines[line].endswith(" ") else "{{$}}"

    def line(self, line: int) -> str:
        """Without the printer's remark on a block's predecessors."""
        tokens = self.output.tokens[line]
        remark = next((at for at, each in enumerate(tokens) if each.text == "/" and tokens[at - 1].text == ":"), None)
        if remark and tokens[0].text.startswith("^") and not self.output.is_matched_in_full:
            return self.part(line, range(remark))
        return self.start_of(line) + self.part(line, range(len(tokens))) + self.end_of(line)
