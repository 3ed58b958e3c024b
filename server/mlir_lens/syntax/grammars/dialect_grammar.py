"""The grammar of `!name` and `#name`: aliases, and the types and attributes of dialects."""

import re
from collections.abc import Callable

from mlir_lens import ir
from mlir_lens.ir import Attribute, Type
from mlir_lens.ir.attributes import quote
from mlir_lens.ir.hooks import Hook
from mlir_lens.syntax.grammars.cursor import STRING_PATTERN, SUFFIX, ParseError
from mlir_lens.syntax.grammars.reader import Reader
from mlir_lens.syntax.grammars.trail import Foreign
from mlir_lens.text.edits import Span

UnknownName: Hook[str | Callable[[str], str]] = Hook()
"""By sigil and dialect (`!gpu`), once all its types or attributes are known: the error for any other, with `{}` for its
mnemonic, or a function of that."""

_NAME = re.compile(rf"[!#]({SUFFIX})")
_LONG_FORM = re.compile(r"([!#][\w$]+)<([A-Za-z][\w.]*(?:<.*>)?)>", re.DOTALL)
"""`!toy<list<i32>>` is another spelling of `!toy.list<i32>`."""
_NAMESPACE = re.compile(r"[A-Za-z_][\w$]*")
_BODY_TOKEN = re.compile(
    rf'{STRING_PATTERN}|->|>=(?= ?[-\w(])|[<>()\[\]{{}}"]'
    r"|(?P<alias>[!#](?![0-9])[\w$-]++(?![.<]))|(?P<space>\s(?:\s|//.*)*)"
)
_OPENERS = {">": "<", ")": "(", "]": "[", "}": "{"}


def parse_type(p: Reader) -> Type:
    type = _parse(p, None)
    assert isinstance(type, Type)
    return type


def parse_attribute(p: Reader, type: Type | None) -> Attribute:
    start = p.pos
    attribute = _parse(p, type)
    assert isinstance(attribute, Attribute)
    actual = ir.type_of(attribute) if not isinstance(attribute, ir.OpaqueAttr) else None
    if type and actual and actual is not type:
        raise p.plain_error(f"attribute type different than expected: expected {type!r}, but got {actual!r}", start)
    return attribute


def _parse(p: Reader, type: Type | None) -> Type | Attribute:
    start = p.pos
    if (found := p.take(_NAME)) is None:
        raise p.wrong_token("expected a name")
    sigil = p.text[start]
    dialect, dot, mnemonic = found[1].partition(".")
    has_body = p.text.startswith("<", found.end())
    if not dot and not has_body:
        value = p.alias(found[0], Span(*found.span()))
        p.mark(start, value, found[0])
        return value
    if not dot:
        p.expect("<")
        mnemonic = p.optional_keyword() or ""
    definition = p.context.attr_or_type_def(f"{sigil}{dialect}.{mnemonic}")
    if definition is None and (complaint := p.context.hook(UnknownName, sigil + dialect)):
        raise p.plain_error(complaint(mnemonic) if callable(complaint) else complaint.format(mnemonic), start)
    if definition is None and p.context.has_dialect(dialect):
        name = f"{sigil}{dialect}.{mnemonic}"
        if any(other.attr_or_type_def(name) for other in p.context.alternatives()):
            raise p.plain_error(f"'{name}' is unknown", start)  # so that it is read as that release's, and not as text
    if definition is None or not definition.is_readable:
        return _opaque(p, found, type)
    prefix, p.prefix = p.prefix, ""
    try:
        # `!a.b <c>` is `!a.b` and then something else: a body follows its name at once.
        parameters = definition.parse_parameters(p) if has_body or not dot else definition.parse_absent_body(p, start)
        if not dot:
            p.expect(">")
        elif has_body and p.last_end == found.end():
            read_opaque_body(p)  # MLIR ignores a body that the dialect does not read
    except ParseError:
        if has_body:
            _check_brackets(p, found.end())
        raise
    finally:
        p.prefix = prefix
    if sigil == "#" and p.accept(":"):
        type = p.type()
    instance: Type | Attribute = definition.complete(p, start, parameters, type)
    return instance


def _check_brackets(p: Reader, body: int) -> None:
    """MLIR does this before the dialect reads a body, so such an error comes first."""
    end = p.last_end
    p.rewind(body)
    read_opaque_body(p)
    p.rewind(end)


def note_if_foreign(p: Reader, text: str, name: Span) -> None:
    """`text` is a dialect's type or attribute, which starts with `name`."""
    dialect = p.text[name.start + 1 : name.end].partition(".")[0]
    if not p.context.has_dialect(dialect):
        rest = text[len(dialect) + 1 :]
        spelled = f'{text[0]}"{dialect}"<{quote(rest[1:] if rest.startswith(".") else rest[1:-1])}>'
        what = "type" if text[0] == "!" else ": 'none' attribute"
        p.trail.append(Foreign(name, dialect, f"{spelled} {what} created with unregistered dialect"))


def _opaque(p: Reader, name: re.Match[str], type: Type | None) -> Type | Attribute:
    p.rewind(name.end())
    text = name[0] + (read_opaque_body(p) if p.text.startswith("<", name.end()) else "")
    if not _NAMESPACE.fullmatch(dialect := name[1].partition(".")[0]):
        raise p.plain_error(f"invalid dialect namespace '\"{dialect}\"'", name.start())
    note_if_foreign(p, text, Span(*name.span()))
    if long_form := _LONG_FORM.fullmatch(text):
        text = f"{long_form[1]}.{long_form[2]}"
    if text[0] == "!":
        return ir.OpaqueType(text)
    return ir.OpaqueAttr(text, p.type() if p.accept(":") else type or ir.NONE)


def read_opaque_body(p: Reader) -> str:
    """Balanced text from `<` to `>`, with aliases expanded, and with comments and line breaks turned to spaces."""
    start = done = p.pos
    pieces = []
    open_brackets: list[str] = []
    for token in _BODY_TOKEN.finditer(p.text, start):
        text = token[0]
        pieces.append(p.text[done : token.start()])
        done = token.end()
        p.furthest = max(p.furthest, done)
        if token["alias"]:
            text = _expand(p, token)
        elif token["space"]:
            text = " " if text.strip(" ") else text
        elif text == '"':
            raise p.plain_error("expected '\"' in string literal", Span(*token.span()))
        elif text in _OPENERS:
            if (opener := open_brackets.pop()) != _OPENERS[text]:
                raise p.plain_error(f"unbalanced '{opener}' character in pretty dialect name", start)
        elif text in _OPENERS.values():
            open_brackets.append(text)
        pieces.append(text)
        if not open_brackets:
            p.advance(done)
            return "".join(pieces)
    p.furthest = len(p.text)
    raise p.plain_error(f"unbalanced '{open_brackets[-1]}' character in pretty dialect name", start)


def _expand(p: Reader, alias: re.Match[str]) -> str:
    try:
        value = p.alias(alias[0], Span(*alias.span()))
    except ParseError:
        return alias[0]  # in another project's syntax it need not be an alias
    p.advance(alias.end())
    p.mark(alias.start(), value, alias[0])
    return str(value)
