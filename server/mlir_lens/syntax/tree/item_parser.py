"""Reads one item: an op, a block's label, an alias or file metadata. It never fails."""

from __future__ import annotations

import logging
import re
from collections.abc import Iterable
from dataclasses import replace

from mypy_extensions import mypyc_attr

from mlir_lens import ir
from mlir_lens.ir.kinds import NO_ATTRIBUTES, OpKind
from mlir_lens.releases import TRUNK
from mlir_lens.syntax import hooks
from mlir_lens.syntax.context import OpDefinition, UnregisteredKind
from mlir_lens.syntax.formats.generic_form import parse_generic
from mlir_lens.syntax.grammars.cursor import STRING, STRING_PATTERN, SUFFIX, ParseError
from mlir_lens.syntax.grammars.metadata_grammar import parse_metadata
from mlir_lens.syntax.grammars.op_parser import Argument, OpState, RegionSyntax, Use
from mlir_lens.syntax.grammars.trail import AliasRead, Foreign, Trace
from mlir_lens.syntax.limits import MAX_ALIAS_DEPTH, MAX_ALIAS_PARTS, MAX_EXPANDED_NESTING, MAX_RESULTS
from mlir_lens.syntax.printing.whole_printer import AliasName
from mlir_lens.syntax.tree.items import (
    ANY_DIALECT,
    AliasItem,
    Body,
    Item,
    LabelItem,
    MetadataItem,
    OperandForm,
    OpForm,
    OpItem,
    Reading,
    RegionForm,
)
from mlir_lens.syntax.tree.release_choice import UNDEFINED_ALIAS, ChoosingParser
from mlir_lens.syntax.tree.stated_types import stated_result_types
from mlir_lens.syntax.tree.tolerant import read_tolerantly
from mlir_lens.text.diagnostics import Diagnostic, Severity
from mlir_lens.text.edits import Span

_log = logging.getLogger(__name__)

_ALIAS_NAME = re.compile(rf"[#!]{SUFFIX}")
_METADATA = re.compile(rf'\{{-#(?:[^"#/]++|{STRING_PATTERN}|//[^\r\n]*+|#(?!-\}})|["/])*+(#-\}})?')
_REST_OF_LABEL = re.compile(r"(?:[^\r\n/{}]|/(?!/))*+")
_NAME = re.compile(rf"%{SUFFIX}")
_INTEGER_TYPE = re.compile(r"[su]?i[0-9]+")
_ASSIGNMENT = re.compile(rf"%{SUFFIX}(?:[ \t]*+(?:,[ \t]*+%{SUFFIX}|:[ \t]*+[0-9]++))*+[ \t]*+=")
_DIALECT_NAME = re.compile(r"[#!]\w++[.<]")
_BRACKET = re.compile(rf"{STRING_PATTERN}|->|>=|<=|([<(\[{{])|([>)\]}}])")
_UNREGISTERED = "operation being parsed with an unregistered dialect"
_NAMELESS: OpKind = UnregisteredKind("")

UNKNOWN_SYNTAX = "unknown-syntax"


def unregistered_message(kind: OpKind) -> str:
    dialect = kind.dialect
    return f"unregistered operation '{kind.name}' found in dialect ('{dialect}') that does not allow unknown operations"


def _bracket_depth(text: str, start: int, end: int) -> int:
    depth = deepest = 0
    for opener, closer in _BRACKET.findall(text, start, end):
        depth += len(opener) - len(closer)
        deepest = max(deepest, depth)
    return deepest


@mypyc_attr(allow_interpreted_subclasses=True)
class ItemParser(ChoosingParser):
    """Subclasses say how a region's body is read."""

    def body(self, *, is_inline: bool) -> Body:
        """From `last_end` up to the closing brace, or over one op."""
        raise NotImplementedError

    def region(self, arguments: Iterable[Argument] = ()) -> RegionSyntax:
        opener = self.pos
        self.expect("{", " to begin a region")
        body = self._nested_body(is_inline=False)
        if body.is_closed:
            self.advance(self.pos + 1)
        else:
            self.trail.append(Diagnostic(Span(opener, opener + 1), "expected '}' to close this region"))
        return RegionSyntax(body, tuple(arguments))

    def inline_region(self) -> RegionSyntax:
        return RegionSyntax(self._nested_body(is_inline=True))

    def _nested_body(self, *, is_inline: bool) -> Body:
        start = self.last_end
        outer = self.mentions, self._bodies, self.trail, self.prefix, self.context, self.heeds_doubts
        self.context, self.heeds_doubts = self.text_context, False
        try:
            body = self.body(is_inline=is_inline)
        finally:
            self.mentions, self._bodies, self.trail, self.prefix, self.context, self.heeds_doubts = outer
        self._bodies.append((start, body))
        return body

    def item(self, *, is_top_level: bool, is_inline: bool = False) -> Item:
        """Its lengths and offsets are set. Its bodies are not yet told their owner."""
        lead_start, start = self.last_end, self.pos
        self.mentions, self._bodies, self.trail, self.prefix = {}, [], [], ""
        first = self.text[start]
        if first == "^" and not is_top_level:
            item = self._label()
        elif first in "#!" and is_top_level:
            item = self._alias()
        elif self.at("{-#") and is_top_level:
            item = self._metadata()
        elif first == "}":
            self.advance(start + 1)
            item = Item()
            self.trail.append(
                Diagnostic(Span(start, start + 1), "expected operation name in quotes; this '}' closes nothing")
            )
        else:
            item = self._op(is_inline)
        item.lead, item.length = start - lead_start, self.last_end - start
        if self.trail:
            item.traces = tuple(dict.fromkeys([self._own_trace(trace, start) for trace in self.trail]))
        return item

    # Own coordinates

    def _own(self, offset: int, start: int) -> int:
        own = offset - start
        for begin, body in self._bodies:
            if offset > begin:
                own -= min(offset - begin, body.length)
        return own

    def _own_trace(self, trace: Trace, start: int) -> Trace:
        if isinstance(trace, AliasRead):
            return trace
        if isinstance(trace, Diagnostic):
            return trace.mapped(lambda span: self._own_span(span, start))
        return trace._replace(span=self._own_span(trace.span, start))

    def _own_span(self, span: Span, start: int) -> Span:
        return Span(self._own(span.start, start), self._own(span.end, start))

    # Items other than ops

    def _report(self, error: ParseError, *, may_be_newer: bool = False) -> None:
        """An item that stops short is blamed for it, rather than the next one, which it ran into."""
        diagnostic = error.diagnostic
        if diagnostic and diagnostic.span.start >= self.pos > self.last_end:
            diagnostic = Diagnostic(
                Span(self.last_end - 1, self.last_end), diagnostic.message, upstream_span=diagnostic.span
            )
        if diagnostic and may_be_newer and self._is_excused(diagnostic):
            message = f"this is not checked, since trunk may have changed it: {diagnostic.message}"
            diagnostic = replace(diagnostic, message=message, severity=Severity.HINT, code=UNKNOWN_SYNTAX, fixes=())
        if diagnostic:
            self.trail.append(diagnostic)

    def _is_excused(self, error: Diagnostic) -> bool:
        """Trunk changes daily, so what we cannot read there is more likely new than wrong."""
        return self.context.number == TRUNK and not error.message.startswith(UNDEFINED_ALIAS)

    def _label(self) -> Item:
        start = self.pos
        try:
            self.successor()
            arguments = self.in_any_release(lambda: self.bracketed("(", self._block_argument)) if self.at("(") else []
            types = [argument.type for argument in arguments]
            self.expect(":", " after block name")
        except ParseError as error:
            self.rewind(start)
            rest = self.take(_REST_OF_LABEL)
            assert rest
            self.advance(start + len(rest[0].rstrip()))
            self.mentions = {start: self.mentions.get(start, "^")}
            self.mentions.update({found.start(): found[0] for found in _NAME.finditer(self.text, *rest.span())})
            types = [ir.UNKNOWN] * (len(self.mentions) - 1)
            self._report(error, may_be_newer=bool(_DIALECT_NAME.search(rest[0])))
        return LabelItem(tuple(self.mentions.values()), tuple(at - start for at in self.mentions), tuple(types))

    def _block_argument(self) -> Argument:
        name = self.new_name()
        self.expect(":", " and type for SSA operand")
        type = self.type()
        self.optional_location()
        return Argument(name, type)

    def _alias(self) -> Item:
        start = self.pos
        what = "type" if self.at("!") else "attribute"
        name, has_begun = self.take(_ALIAS_NAME), False
        try:
            if name is None:
                raise self.wrong_token("expected an alias name")
            if "." in name[0]:
                raise self.plain_error(f"{what} names with a '.' are reserved for dialect-defined names", start)
            if self.alias_item(name[0]):
                raise self.plain_error(f"redefinition of {what} alias id '{name[0][1:]}'", start)
            self.expect("=", f" in {what} alias definition")
            has_begun = True
            value = self.in_any_release(self.type) if what == "type" else self.in_any_release(self.attribute)
            return self._measured(AliasItem(name[0], value), start)
        except ParseError as error:
            self.rewind(name.end() if name else start + 1)
            self._skip(start)
            self._report(error, may_be_newer=has_begun)
            return AliasItem(name[0] if name else "", None)

    def visible_alias(self, name: str) -> AliasItem | None:
        return None

    def alias_item(self, name: str) -> AliasItem | None:
        """The definition that is visible here. A subclass may note that it was asked for."""
        return self.visible_alias(name)

    def _measured(self, item: AliasItem, start: int) -> AliasItem:
        """Aliases that double each other can stand for more text than there is memory."""
        names = [trace.name for trace in self.trail if isinstance(trace, AliasRead)]
        inner = [alias for name in names if (alias := self.alias_item(name))]
        item.depth = max((alias.depth + (alias.value is not item.value) for alias in inner), default=0)
        if item.depth > MAX_ALIAS_DEPTH:
            raise self.plain_error(f"aliases are nested more than {MAX_ALIAS_DEPTH} levels deep", start)
        if inner:
            item.nesting = max(alias.nesting for alias in inner) + _bracket_depth(self.text, start, self.last_end)
        if item.nesting > MAX_EXPANDED_NESTING:
            raise self.plain_error(f"written out, this alias is nested more than {MAX_EXPANDED_NESTING:,} deep", start)
        # Debug information shares its parts heavily, and is always printed through aliases.
        is_shared = isinstance(item.value, ir.DialectAttr) and bool(self.context.hook(AliasName, f"#{item.value.name}"))
        item.parts = (
            1
            if is_shared
            else sum(alias.parts for alias in inner) + all(alias.value is not item.value for alias in inner)
        )
        if item.parts > MAX_ALIAS_PARTS:
            raise self.plain_error(f"written out, this alias would hold more than {MAX_ALIAS_PARTS:,} others", start)
        return item

    def _skip(self, start: int) -> None:
        """Pass over what is left of an item that keeps no regions."""
        self.forget_since(0)
        read_tolerantly(self, OpState(self, _NAMELESS, start), start, has_regions=False)

    def _metadata(self) -> Item:
        start = self.pos
        try:
            parse_metadata(self)
        except ParseError as error:
            self.rewind(start)
            is_closed = (found := self.take(_METADATA)) and found[1]
            unclosed = self.plain_error("expected '#-}' to close this file metadata", Span(start, start + 3))
            self._report(error if is_closed else unclosed)
        return MetadataItem()

    # Ops

    def _op(self, is_inline: bool) -> Item:
        start = self.pos
        results: list[tuple[Use, int]] = []
        kind, name = _NAMELESS, Span(start, start)
        outer_dialect = self.default_dialect
        try:
            self._results(results)
            name = Span(self.pos, self.pos)
            is_generic = self.at('"')
            written = self.string() if is_generic and STRING.match(self.text, self.pos) else self.optional_keyword()
            if written is None:
                raise self.wrong_token("expected operation name in quotes")
            name = Span(name.start, self.last_end)
            whole = written if is_generic or "." in written else self._implied_name(written)
            context, own = self.context, self.context.definition(whole)
            kind = own or context.any_definition(whole) or context.kind(whole)

            def read_rest() -> tuple[OpState, ir.Location | None]:
                self.named_results = sum(count for _, count in results)
                state = OpState(self, own if own and self.context is context else self.context.kind(whole), name.start)
                if is_generic:
                    self._generic(state, name, is_in_a_release=kind.is_registered)
                else:
                    self._custom(state, written, name, is_in_a_release=kind.is_registered)
                self.prefix = ""
                location = self.optional_location()
                self._check_result_count(results, state, start)
                if not is_inline:
                    self._check_what_follows(outer_dialect)
                return state, location

            state, location = self.in_any_release(read_rest, whole)
            reading = Reading.GENERIC if is_generic else Reading.CUSTOM
        except ParseError as error:
            state = self._recover(error, kind, name, start, outer_dialect)
            location, reading = None, Reading.TOLERANT
        except Exception:
            _log.exception("the parser of %s failed", kind.name)
            state = self._recover(self.unreadable(), kind, name, start, outer_dialect)
            location, reading = None, Reading.TOLERANT
        finally:
            self.default_dialect = outer_dialect
        return self._op_item(start, results, name, state, reading, location)

    def _results(self, results: list[tuple[Use, int]]) -> None:
        if not self.at("%"):
            return
        while True:
            start = self.pos
            if (name := self.take(_NAME)) is None:
                raise self.wrong_token("expected valid ssa identifier")
            self.mentions[start] = name[0]
            results.append((Use(name[0], 0, start), 1))
            if self.accept(":"):
                at = self.pos
                if (count := self.optional_unsigned()) is None:
                    raise self.wrong_token("expected integer number of results")
                if not 1 <= count <= MAX_RESULTS:
                    bound = f"at most {MAX_RESULTS} results" if count else "at least 1 result"
                    raise self.plain_error(f"expected named operation to have {bound}", at)
                results[-1] = results[-1][0], count
            if not self.accept(","):
                break
        self.expect("=", " after SSA name")

    def _implied_name(self, word: str) -> str:
        if self.default_dialect != ANY_DIALECT:
            return f"{self.default_dialect}.{word}"
        return "builtin.module" if word == "module" else f".{word}"

    def _generic(self, state: OpState, name: Span, *, is_in_a_release: bool) -> None:
        kind = state.kind
        if not kind.name or "\0" in kind.name:
            problem = "null character not allowed in operation name" if kind.name else "empty operation name is invalid"
            raise self.plain_error(problem, name)
        if not self.context.has_dialect(kind.dialect):
            self.trail.append(Foreign(name, kind.dialect, _UNREGISTERED))
        if is_in_a_release and not kind.is_registered:
            self.doubt(unregistered_message(kind), name.start)
        parse_generic(self, state)

    def _custom(self, state: OpState, written: str, name: Span, *, is_in_a_release: bool) -> None:
        kind = state.kind
        if not isinstance(kind, OpDefinition):
            if is_in_a_release:
                raise self.plain_error(f"custom op '{written}' is unknown", name)
            raise self._unknown_op(kind, written, name)
        self.prefix = f"custom op '{kind.name}' "
        if kind.parser is None:
            raise self.unreadable() if kind.has_custom_form else self.error("has no custom assembly form", name)
        self.default_dialect = kind.default_dialect
        kind.parser(self, state)
        # MLIR has no room for an op's own attribute of the wrong class, and drops it without a word.
        for key in (
            [key for key in state.attributes if key in kind.attribute_slots] if "syntax" not in kind.facts else ()
        ):
            if "property" not in kind.constraints[key].facts and not kind.constraints[key].is_of_class(
                state.attributes[key]
            ):
                self.doubt(f"attribute '{key}' of '{kind.name}' has the wrong class", name.start)
                del state.attributes[key]

    def _unknown_op(self, kind: OpKind, written: str, name: Span) -> ParseError:
        is_extension = self.context.hook(hooks.ExtensionOp, kind.dialect)
        if kind.dialect in self.context.partial_dialects or (is_extension and is_extension(kind.name)):
            return self.unreadable()
        tried = "" if written == kind.name else f" (tried '{kind.name}' as well)"
        refusal = f"Dialect `{kind.dialect}' not found for custom op '{written}' {tried}".rstrip()
        if "." in written and not self.context.has_dialect(kind.dialect):
            self.trail.append(Foreign(name, kind.dialect, refusal))
            return self.unreadable()
        if "." not in written and self.default_dialect == ANY_DIALECT:
            return self.unreadable()
        return self.plain_error(f"custom op '{written}' is unknown{tried}" if kind.dialect else refusal, name)

    def _check_what_follows(self, dialect: str) -> None:
        """What follows on the same line and cannot start an item is a fault of this op."""
        is_alone, first = self.text.find("\n", self.last_end, self.pos) >= 0, self.text[self.pos : self.pos + 1]
        # The line cache knows only the first token of the next line, but it holds no line that ends in a string.
        may_go_on = first == "%" and self.text[self.last_end - 1] == '"'
        if first in "}^" or self.at("{-#") or (is_alone and first in '%"#!' and not may_go_on):
            return
        word = self.peek_keyword()
        is_op = "." in word or bool(word and self.text_context.any_definition(f"{dialect}.{word}"))
        if dialect == ANY_DIALECT:
            is_op |= is_alone and bool(word)
        elif not (is_alone or is_op or first in '%"#!'):
            if not word or _INTEGER_TYPE.fullmatch(word):
                raise self.plain_error("expected operation name in quotes")
            raise self._unknown_op(self.context.kind(f"{dialect}.{word}"), word, self.token_at(self.pos))
        if not (is_op or _ASSIGNMENT.match(self.text, self.pos)):
            self.doubt("expected operation name in quotes")

    def _check_result_count(self, results: list[tuple[Use, int]], state: OpState, start: int) -> None:
        named, defined = sum(count for _, count in results), len(state.result_types)
        if named and named != defined:
            mismatch = f"operation defines {defined} results but was provided {named} to bind"
            raise self.plain_error(mismatch if defined else "cannot name an operation with no results", start)

    def _recover(self, error: ParseError, kind: OpKind, name: Span, start: int, outer_dialect: str) -> OpState:
        is_generic = self.text.startswith('"', name.start)
        self.prefix, self._bodies = "", []
        self.trail = [
            trace
            for trace in self.trail
            if isinstance(trace, AliasRead) or (isinstance(trace, Foreign) and trace.span == name)
        ]
        if name.end > name.start:
            self.rewind(name.end)
        elif self.last_end <= start:
            self.rewind(self.token_at(start).end if self.text[start] not in "({[" else start)
        self.mentions = {at: text for at, text in self.mentions.items() if at < self.last_end}
        is_in_unknown_syntax = outer_dialect == ANY_DIALECT and not kind.name and not self.mentions
        is_broken = error.diagnostic is not None and not is_in_unknown_syntax
        if isinstance(kind, OpDefinition) and not is_generic:
            self.default_dialect = kind.facts.get("default_dialect", "" if kind.parser else ANY_DIALECT)
        elif not is_generic:
            self.default_dialect = ANY_DIALECT
        state = OpState(self, kind, name.start)
        is_upstream = kind.dialect in self.text_context.release.names
        is_new = is_upstream and error.diagnostic is not None and self._is_excused(error.diagnostic)
        self.was_left_open = read_tolerantly(self, state, start, outer_dialect, is_broken=is_broken and not is_new)
        if is_broken:
            self._report(error, may_be_newer=is_upstream)
        if is_new:
            state.result_types = stated_result_types(self, state, self._bodies[0][0] - 1 if self._bodies else None)
        return state

    def _op_item(
        self,
        start: int,
        results: list[tuple[Use, int]],
        name: Span,
        state: OpState,
        reading: Reading,
        location: ir.Location | None,
    ) -> OpItem:
        starts = sorted(self.mentions)
        slots = {at: slot for slot, at in enumerate(starts)}
        names = tuple([self.mentions[at] for at in starts])
        gaps, name_end = [], 0
        for slot, at in enumerate(starts):
            offset = self._own(at, start)
            gaps.append(offset - name_end)
            name_end = offset + len(names[slot])
        counts = tuple([count for _, count in results])
        is_tolerant = reading is Reading.TOLERANT
        lacks_types = is_tolerant and len(state.result_types) != sum(counts)
        attributes = state.attributes if is_tolerant else {**state.kind.defaults, **state.attributes}
        regions = [
            RegionForm(body is not None, tuple([(slots[each.use.start], each.type) for each in arguments]))
            for body, arguments in state.regions
        ]
        form = OpForm(
            kind=state.kind,
            reading=reading,
            name_gap=name.start - (results[-1][0].start + len(results[-1][0].name) if results else start),
            name_length=name.end - name.start,
            gaps=tuple(gaps),
            result_counts=counts,
            result_types=(ir.UNKNOWN,) * sum(counts) if lacks_types else tuple(state.result_types),
            operands=tuple([OperandForm(slots[use.start], use.number, type) for use, type in state.operands]),
            attributes=attributes or NO_ATTRIBUTES,
            successors=tuple([slots[successor.start] for successor in state.successors]),
            regions=tuple(regions),
            location=location,
            extra=state.extra,
        )
        for begin, body in self._bodies:
            body.own_offset = self._own(begin, start)
        return OpItem(form, names, tuple([region.body for region in state.regions if region.body is not None]))
