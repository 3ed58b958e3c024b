"""Updates the directives that no longer match. It goes through them as FileCheck does, and changes what fails."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from mlir_lens.checks.filecheck.directives import Directive, Kind
from mlir_lens.checks.filecheck.matching import Block, Checker, Failure, fault_of, first_overlap
from mlir_lens.checks.filecheck.patterns import mentions_in
from mlir_lens.lit_tests.writing.aligning import Aligner, Alignment
from mlir_lens.lit_tests.writing.comments import clear_of_annotations, insertion, lead_of, removal
from mlir_lens.lit_tests.writing.guards import Guards
from mlir_lens.lit_tests.writing.outputs import TOKEN, VALUE, Entity
from mlir_lens.lit_tests.writing.rewording import reworded
from mlir_lens.lit_tests.writing.scoring import MATCH, Scorer, Statement
from mlir_lens.lit_tests.writing.spelling import Speller
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.edits import Edit, Span


def note_captures(speller: Speller, checker: Checker, directive: Directive) -> None:
    """Tells the speller which values the directive has just captured."""
    output, (span, values) = speller.output, checker.matches[directive]
    for name in (each.name for each in mentions_in(directive) if each.is_definition):
        for entity in [entity for entity, use in speller.uses.items() if use.endswith(f"[[{name}]]")]:
            del speller.uses[entity]
        for token in output.tokens[output.line_of(span.start)]:
            if token.entity and token.entity not in speller.uses and values.get(name) in (token.text, token.text[1:]):
                speller.uses[token.entity] = f"{token.text.removesuffix(values[name])}[[{name}]]"
                break


def _statements(directives: Sequence[Directive]) -> list[list[Directive]]:
    statements: list[list[Directive]] = []
    for each in (each for each in directives if each.kind not in (Kind.NOT, Kind.LABEL)):
        if each.kind is Kind.SAME and statements and statements[-1][0].is_ordered:
            statements[-1].append(each)
        else:
            statements.append([each])
    return statements


class BlockMender:
    def __init__(self, block: Block, checker: Checker, speller: Speller, buffer: Buffer, foreseen: set[Entity]) -> None:
        """The values in `foreseen` are captured in passing, for later patterns."""
        self._foreseen = foreseen
        self._checker, self._speller, self._output, self._buffer = checker, speller, speller.output, buffer
        self._cursor = block.region.start
        self._end = block.region.end if block.is_last else checker.matches[block.directives[-1]].span.start
        self._statements = _statements(block.directives)
        self._guards = Guards(block.directives, checker)
        self._lines = range(self._next_line, self._output.line_of(self._end) + block.is_last)
        self._scorer = Scorer(self._lines, checker, speller)
        self._aligner = Aligner(self._statements, self._scorer)
        self._claimed: list[Span] = []
        """By the present group of `DAG`s."""
        self._follows_a_group = False
        self.edits: list[Edit] = []
        self.unnamed: set[Entity] = set()
        """The values that new patterns spell as the output does, for want of a variable."""

    @property
    def _next_line(self) -> int:
        return self._output.line_of(self._cursor) + 1 if self._cursor else 0

    def _tokens_passed(self) -> int:
        """On the line of the last match."""
        line = self._output.line_of(self._cursor)
        return len(TOKEN.findall(self._output.lines[line][: self._cursor - self._output.span_of(line).start]))

    def _first_match(self, statement: Statement) -> int | None:
        """The line on which it would match. Nothing changes."""
        checker, cursor = self._checker, self._cursor
        variables = dict(checker.variables)
        try:
            if any(map(fault_of, statement)):
                return None
            for each in statement:
                cursor = checker.advance(each, [], Span(cursor, self._end))
        except Failure:
            return None
        finally:
            checker.variables = variables
        return self._output.line_of(cursor)

    def _take(self, statement: Statement) -> None:
        """It is known to match."""
        for each in statement:
            self._cursor = self._checker.advance(each, [], Span(self._cursor, self._end))
            note_captures(self._speller, self._checker, each)

    # Edits

    def _note_unnamed(self, new: Statement, old: Statement = ()) -> None:
        """`new` has just been taken."""
        now, before = ({name for each in side for name in VALUE.findall(each.pattern)} for side in (new, old))
        tokens = self._output.tokens[self._output.line_of(self._cursor)]
        self.unnamed.update(each.entity for each in tokens if each.entity and each.text in now - before)

    def _add(self, new: Directive, before: Directive) -> None:
        """The `NOT`s before it are repeated, since each reaches only to the next match."""
        if self._first_match([new]) is None:
            return
        self._take([new])
        self._note_unnamed([new])
        buffer, width = self._buffer, before.pattern_start - before.start
        guards = self._guards.before[before] if new.kind is Kind.PLAIN else ()
        lines = (
            f"{lead_of(buffer, before.start)}{f'{each.spelling}: ':{width}}{each.pattern}".rstrip()
            for each in (new, *guards)
        )
        self.edits.append(insertion(buffer, clear_of_annotations(buffer, buffer.line_of(before.start)), lines))

    def _insert(self, line: int, kind: Kind, statement: Statement) -> None:
        before = statement[0]
        self._guards.allow_new(statement, self._cursor, self._output.span_of(line))
        with self._speller.trying():
            pattern = self._speller.line(line) if self._output.tokens[line] else ""
        self._add(
            before._replace(kind=kind if pattern else Kind.EMPTY, pattern=pattern, times=1, is_literal=False), before
        )

    def _capture_arguments(self, wanted: Collection[Entity], before: Directive) -> None:
        """Where one is on the rest of the line of the last match, which is most often a label's."""
        if not self._cursor or self._guards.before[before] or self._follows_a_group:
            return
        tokens = self._output.tokens[line := self._output.line_of(self._cursor)]
        rest = range(self._tokens_passed(), len(tokens))
        if any(entity in wanted and entity.line == line for at in rest if (entity := tokens[at].entity)):
            with self._speller.trying():
                pattern = self._speller.part(line, rest)
            self._add(before._replace(kind=Kind.SAME, pattern=pattern, times=1, is_literal=False), before)

    def _change(self, old: Statement, new: Sequence[Directive]) -> None:
        for before, after in zip(old, new, strict=True):
            if not after.pattern:
                self.edits.append(removal(self._buffer, before.span))
                continue
            if (before.times, before.is_literal) != (after.times, after.is_literal):
                name = self._buffer.slice(before.start, before.pattern_start).partition(":")[0]
                self.edits.append(Edit(before.start, before.start + len(name), after.spelling))
            if before.pattern != after.pattern:
                self.edits.append(Edit(before.pattern_start, before.span.end, after.pattern))

    def _drop(self, statement: Statement) -> None:
        self.edits += (removal(self._buffer, each.span) for each in statement)

    # One statement

    def _attempts(self, statement: Statement, line: int, first: int = 0) -> Iterator[list[Directive]]:
        """The least change, and then the whole line. The speller has not yet noted what either captures."""
        speller, rest = self._speller, [""] * (len(statement) - 1)
        uses, taken = dict(speller.uses), set(speller.taken)
        for is_whole in (False, True):
            speller.uncaptured, speller.taken = set(), set(taken)
            if not is_whole:
                patterns = reworded(statement, line, first, self._checker, speller)
            elif first:
                patterns = [speller.part(line, range(first, len(self._output.tokens[line]))), *rest]
            else:
                patterns = [speller.line(line), *rest]
            speller.uses = dict(uses)
            if patterns[0] or statement[0].kind is Kind.SAME:
                yield [
                    each if each.pattern == pattern else each._replace(pattern=pattern, is_literal=False)
                    for each, pattern in zip(statement, patterns, strict=True)
                ]

    def _support(self, statement: Statement, line: int) -> None:
        """Adds lines that capture the values which the statement will need, where no directive is in the way."""
        taken = set(self._speller.taken)
        next(self._attempts(statement, line), None)
        self._speller.taken = taken
        self._capture(self._speller.uncaptured, statement, line)

    def _capture(self, values: set[Entity], statement: Statement, line: int) -> None:
        """Those, and the foreseen ones, as far as they are defined between the last match and the line."""
        needed: set[int] = set()
        pending = list(wanted := (values | self._foreseen) - self._speller.uses.keys())
        while pending:
            if self._next_line <= (entity := pending.pop()).line < line and entity.line not in needed:
                needed.add(entity.line)
                others = (token.entity for token in self._output.tokens[entity.line] if token.entity)
                pending += (more := [each for each in others if each not in self._speller.uses])
                wanted.update(more)
        self._capture_arguments(wanted, statement[0])
        for each in sorted(needed):
            self._insert(each, Kind.PLAIN, statement)

    def _reword(self, statement: Statement, line: int, first: int = 0) -> None:
        if not first:
            self._guards.allow_rewording(statement, self._output.span_of(line))
        for attempt in self._attempts(statement, line, first):
            left = [each for each in attempt if each.pattern]
            if self._first_match(left) is not None:
                self._take(left)
                self._note_unnamed(left, statement)
                self._change(statement, attempt)
                return
        self._drop(statement)

    def _is_worth_keeping(self, number: int, line: int | None, share: int = MATCH) -> bool:
        """A directive may match a later line than it is meant for, and leave no lines to those after it."""
        if line is None:
            return False

        def loses_nothing(alignment: Alignment) -> bool:
            return share + alignment.best(number + 1, line + 1) >= alignment.best(number, self._next_line)

        return loses_nothing(self._alignment(number)) or loses_nothing(
            self._aligner.reaching_past(number, self._next_line, line)
        )

    def _alignment(self, number: int) -> Alignment:
        return self._aligner.at(number, self._next_line)

    def _uncaptured_in(self, lines: range) -> set[Entity]:
        named = {token.entity for line in lines for token in self._output.tokens[line] if token.entity}
        return named - self._speller.uses.keys()

    def _fill_up_to(self, line: int, statement: Statement) -> None:
        lines = range(self._next_line, line)
        self._capture_arguments(self._uncaptured_in(lines), statement[0])
        for each in lines:
            if statement[0].kind in (Kind.NEXT, Kind.EMPTY):
                self._insert(each, Kind.NEXT, statement)
            elif self._output.is_ir(each) and self._output.lines[each].strip() not in ("}", "module {"):
                self._insert(each, Kind.PLAIN, statement)

    def _recount(self, number: int, statement: Statement) -> bool:
        head, limit = statement[0], self._alignment(number).next_line(number + 1, self._next_line + 1)
        for times in range(min(head.times - 1, len(self._lines)), 0, -1):
            fewer = [head._replace(kind=Kind.COUNT if times > 1 else Kind.PLAIN, times=times), *statement[1:]]
            if (line := self._first_match(fewer)) is not None and (line < limit or times == 1):
                self._take(fewer)
                self._change(statement, fewer)
                return True
        return False

    def _mend_ordered(self, number: int, statement: Statement) -> None:
        head = statement[0]
        is_next = head.kind in (Kind.NEXT, Kind.EMPTY)
        found = self._first_match(statement)
        if found is not None and (head.kind in (Kind.SAME, Kind.COUNT) or self._is_worth_keeping(number, found)):
            if self._foreseen and head.kind is Kind.PLAIN:
                self._capture(set(), statement, found)
            return self._take(statement)
        if head.kind is Kind.SAME:
            return self._reword(statement, self._output.line_of(self._cursor), max(self._tokens_passed(), 1))
        if head.kind is Kind.COUNT and self._recount(number, statement):
            return None
        later = self._first_match([head._replace(kind=Kind.PLAIN), *statement[1:]]) if head.kind is Kind.NEXT else None
        target = (
            later
            if self._is_worth_keeping(number, later)
            else self._alignment(number).line_for(number, self._next_line)
        )
        if target is None:
            if not is_next:  # what has taken its place is checked instead
                self._fill_up_to(self._alignment(number).next_line(number + 1, self._next_line), statement)
            return self._drop(statement)
        self._fill_up_to(target, statement) if is_next else self._support(statement, target)
        if self._first_match(statement) == target:
            return self._take(statement)
        return self._reword(statement, target)

    def _free_match(self, directive: Directive) -> Span | None:
        start = self._cursor
        try:
            while not fault_of(directive) and (found := self._checker.search(directive, Span(start, self._end))):
                if not (other := first_overlap(found.span, self._claimed)):
                    return found.span
                start = other.end
        except Failure:
            pass
        return None

    def _claim(self, directive: Directive, span: Span) -> None:
        self._checker.advance(directive._replace(kind=Kind.PLAIN), [], Span(span.start, self._end))
        note_captures(self._speller, self._checker, directive._replace(kind=Kind.PLAIN))
        self._claimed.append(span)

    def _mend_unordered(self, number: int, directive: Directive) -> None:
        span = self._free_match(directive)
        if span and self._is_worth_keeping(number, self._output.line_of(span.start), MATCH - 1):
            return self._claim(directive, span)
        fellows = (each[0] for each in takewhile(lambda each: not each[0].is_ordered, self._statements[number + 1 :]))
        busy = {
            self._output.line_of(each.start) for each in (*self._claimed, *filter(None, map(self._free_match, fellows)))
        }
        limit = self._alignment(number).next_line(number + 1, max(busy, default=self._next_line - 1) + 1)
        scores = self._scorer.scores_of([directive], range(self._next_line, limit))
        if (line := min(scores.keys() - busy, key=lambda each: (-scores[each], each), default=None)) is not None:
            self._guards.allow_rewording([directive], self._output.span_of(line))
            for (attempt,) in self._attempts([directive], line):
                if span := self._free_match(attempt):
                    self._change([directive], [attempt])
                    return self._claim(attempt, span)
        return self._drop([directive])

    def run(self) -> list[Edit]:
        for number, statement in enumerate(self._statements):
            self._follows_a_group = bool(self._claimed)
            if self._foreseen and statement[0].kind is not Kind.SAME:
                self._capture_arguments(self._foreseen - self._speller.uses.keys(), statement[0])
            if statement[0].is_ordered:
                self._cursor, self._claimed = max((each.end for each in self._claimed), default=self._cursor), []
                self._mend_ordered(number, statement)
            else:
                self._mend_unordered(number, statement[0])
        return self.edits
