"""The grammar of `loc(...)`."""

import re

from mlir_lens.ir import OpaqueAttr
from mlir_lens.ir.locations import CallSiteLoc, DeferredLoc, FileLoc, FusedLoc, Location, NameLoc, UnknownLoc
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.grammars.trail import LocationUse
from mlir_lens.text.edits import Span

_ALIAS = re.compile(r"#[\w$-]++(?![.<])")


def parse_trailing(p: Reader) -> Location:
    p.expect("(", " in location")
    if alias := p.take(_ALIAS):
        p.trail.append(LocationUse(Span(*alias.span()), alias[0]))
        p.mark(alias.start(), None, alias[0])
        location: Location = DeferredLoc(alias[0])
    else:
        location = _location(p)
    p.expect(")", " in location")
    return location


def parse_inline(p: Reader) -> Location:
    p.expect("(", " in inline location")
    location = _location(p)
    p.expect(")", " in inline location")
    return location


def _location(p: Reader) -> Location:
    def inner() -> Location:
        return p.nested(_location, p)

    start = p.pos
    if p.at("#"):
        attribute = p.attribute()
        if isinstance(attribute, OpaqueAttr):
            return UnknownLoc()  # a dialect may have locations of its own
        if not isinstance(attribute, Location):
            raise p.plain_error(f"expected location attribute, but got{attribute}", start)
        return attribute
    if (name := p.optional_string()) is not None:
        if p.accept(":"):
            return _file_location(p, name)
        if not p.accept("("):
            return NameLoc(name)
        child = inner()
        p.expect(")", " after child location of NameLoc")
        return NameLoc(name, None if isinstance(child, UnknownLoc) else child)
    if p.accept_keyword("callsite"):
        p.expect("(", " in callsite location")
        callee = inner()
        if not p.accept_keyword("at"):
            raise p.wrong_token("expected 'at' in callsite location")
        caller = inner()
        p.expect(")", " in callsite location")
        return CallSiteLoc(callee, caller)
    if p.accept_keyword("fused"):
        metadata = None
        if p.accept("<"):
            metadata = p.attribute()
            p.expect(">", " after fused location metadata")
        return FusedLoc(tuple(p.bracketed("[", inner, " in fused location")), metadata)
    if p.accept_keyword("unknown"):
        return UnknownLoc()
    raise p.wrong_token("expected location instance")


def _file_location(p: Reader, file: str) -> Location:
    has_ranges = p.release >= 20

    def number(what: str) -> int:
        complaint, start = f"expected integer {what} number in FileLineCol{'Range' if has_ranges else 'Loc'}", p.pos
        if (value := p.optional_unsigned()) is None:
            raise p.wrong_token(complaint)
        if value >= 2**32:
            raise p.plain_error(complaint, start)
        return value

    line = number("line")
    if not p.accept(":"):
        if not has_ranges:
            raise p.wrong_token("expected ':' in FileLineColLoc")
        return FileLoc(file, line)
    column = number("column")
    if not (has_ranges and p.accept_keyword("to")):
        return FileLoc(file, line, column)
    end_line = p.optional_unsigned()
    if not p.accept(":"):
        raise p.wrong_token("expected either integer or `:` post `to` in FileLineColRange")
    return FileLoc(file, line, column, (line if end_line is None else end_line, number("column")))
