"""A script's patterns on a whole document, with an account of what they change and what they leave."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from mlir_lens.document import problems
from mlir_lens.document.chunk import Chunk
from mlir_lens.document.document import Document
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.document.rewriting.patterns import TextRewrite, has_own_text
from mlir_lens.ir import Operation
from mlir_lens.ir.plugins import cause_of
from mlir_lens.passes.patterns import PassError, Refusal
from mlir_lens.passes.plugins.applying import InvalidResultError, name_of, rewrite_each
from mlir_lens.passes.plugins.builder import Pattern
from mlir_lens.passes.plugins.journal import Journal
from mlir_lens.syntax.tree.items import OpItem
from mlir_lens.text.diagnostics import Severity
from mlir_lens.text.edits import Edit

Remark = tuple[int, str]
"""With its offset in the document."""


@dataclass
class Account:
    edits: list[Edit] = field(default_factory=list)
    changed: list[Remark] = field(default_factory=list)
    left: list[Remark] = field(default_factory=list)
    met: set[str] = field(default_factory=set)
    """The keys of the patterns that some op has."""


class _Migration:
    def __init__(self, chunk: Chunk, patterns: Mapping[str, Pattern], account: Account) -> None:
        self._chunk, self._patterns, self._account = chunk, patterns, account
        self._changed: dict[object, Remark] = {}
        self._left: dict[object, Remark] = {}

    def _key_for(self, op: Operation) -> str | None:
        return next((key for key in (op.name, op.kind.dialect) if key in self._patterns), None)

    def _remark(self, op: Operation, words: str) -> Remark:
        return self._chunk.start + problems.span_of(op).start, f"'{op.name}' {words}"

    def _leave(self, op: Operation, reason: str) -> None:
        self._left[op.origin or op] = self._remark(op, f"is left as it is: {reason}")

    @cached_property
    def _errors(self) -> dict[object, problems.Finding]:
        findings = (*problems.verdict_findings(self._chunk), *problems.syntax_findings(self._chunk))
        return {each.item: each for each in findings if each.severity is Severity.ERROR}

    def _error_of(self, op: Operation) -> str | None:
        finding = self._errors.get(op.origin)
        return finding and f"it has an error: {finding.word().message}"

    def _obstacle(self, op: Operation) -> str | None:
        """An op that only breaks a rule is none, since a migration may be what mends it."""
        if op.is_opaque or op.origin in self._chunk.binder.misuses or op.origin in self._chunk.source.broken:
            return self._error_of(op) or "its syntax is not known"
        return None

    def _candidates(self) -> list[Operation]:
        found = []
        for op in self._chunk.module.regions[0].walk():
            if (key := self._key_for(op)) is None:
                continue
            self._account.met.add(key)
            if not has_own_text(op):
                self._note_implied(op)
            elif obstacle := self._obstacle(op):
                self._leave(op, obstacle)
            else:
                found.append(op)
        return found

    def _note_implied(self, op: Operation) -> None:
        """Such as the payload in `linalg.map { arith.addf }`."""
        item = op.parent and op.parent.origin
        if isinstance(item, OpItem) and not item.bodies and op.name in self._chunk.slice(*item.span):
            self._leave(op, "it is only named in the short form of the op around it")

    def run(self, newline: str, *, repeats: bool) -> None:
        self._chunk.settle()
        if ops := self._candidates():
            text = TextRewrite(self._chunk, [self._chunk.module])
            try:
                copies = map(text.draft.copy_of, ops)
                rewrite_each(copies, lambda op: self._rewrite(text, op), repeats=repeats)
                self._account.edits += text.edits(newline) if self._changed else ()
            except (CannotRewrite, PassError) as refusal:
                for item, (offset, words) in self._changed.items():
                    self._left[item] = offset, f"{words.partition(' ')[0]} is left as it is: {refusal}"
                self._changed.clear()
        self._account.changed += self._changed.values()
        self._account.left += self._left.values()

    def _rewrite(self, text: TextRewrite, op: Operation) -> Journal | None:
        if (key := self._key_for(op)) is None:
            return None
        pattern = self._patterns[key]
        text.applier.require_an_end(op)
        try:
            journal = text.applier.apply(pattern, op)
        except Refusal as refusal:
            reason = refusal.reason
        except InvalidResultError as error:
            reason = self._error_of(op) or str(error)
        except Exception as error:
            reason = self._error_of(op) or f"the pattern '{name_of(pattern)}' failed: {cause_of(error, pattern)}"
        else:
            if journal:
                self._left.pop(op.origin, None)
                self._changed.setdefault(op.origin, self._remark(op, _result_of(op, journal)))
            return journal
        if reason:
            self._leave(op, reason)
        return None


def _result_of(op: Operation, journal: Journal) -> str:
    made = ", ".join(dict.fromkeys(f"'{each.name}'" for each in journal.made if each not in journal.erased))
    if op in journal.erased:
        return f"has become {made}" if made else "is gone"
    return "has changed" if op in journal.changed else f"has got {made}" if made else "has had other ops changed"


def migrated(document: Document, patterns: Mapping[str, Pattern], *, repeats: bool) -> Account:
    """A key of `patterns` is the name of an op or of a dialect."""
    account = Account()
    # An op may be written without its dialect, and some dialects' ops anywhere.
    is_named = re.compile("|".join(re.escape(key.partition(".")[2]) for key in patterns))
    for chunk in document.chunks if is_named.search(document.text) else ():
        if is_named.search(chunk.text):
            _Migration(chunk, patterns, account).run(document.buffer.newline, repeats=repeats)
    return account
