"""The dialects that a text is read with, and the definitions of their ops. Each is loaded when it is first named."""

from __future__ import annotations

import copy
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import cached_property
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from mlir_lens import releases
from mlir_lens.catalog import store
from mlir_lens.catalog.dialects import LoadedDialect
from mlir_lens.catalog.schema import Description, DialectFacts, OpFacts, attrs_and_types_of, empty_dialect
from mlir_lens.ir import Operation, Type, Unknowable
from mlir_lens.ir.hooks import Answers, Hook
from mlir_lens.ir.kinds import OpKind
from mlir_lens.ir.memoizing import memoized
from mlir_lens.ir.plugins import Plugin
from mlir_lens.syntax import hooks
from mlir_lens.syntax.formats.attr_or_type_format import compile_body
from mlir_lens.syntax.formats.format_parser import compile_parser
from mlir_lens.syntax.formats.format_printer import compile_printer
from mlir_lens.syntax.formats.signatures import OpSignature
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef
from mlir_lens.syntax.grammars.op_parser import OpParser, OpState

_Answer = TypeVar("_Answer")

_HOOKS_KEPT = 4_096


class NamedAnswers(Answers):
    """What a context needs of a `Dialect`."""

    def __init__(self, name: str, *parts: Answers, since: int = releases.ALL[0], until: int = releases.TRUNK) -> None:
        super().__init__(*parts, since=since, until=until)
        self.name = name


class Release:
    """The dialects of one MLIR."""

    def __init__(self, number: int, load: Callable[[str], Answers], numbered: Callable[[int], Release]) -> None:
        """`load` takes any name, since all dialects share some answers. `numbered` gives the other releases."""
        self.number = number
        self.names = store.dialect_names(number)
        self.load = load
        self.numbered = numbered

    def load_facts(self, dialect: str) -> DialectFacts:
        """A fresh copy."""
        return store.load_dialect(dialect, self.number) if dialect in self.names else empty_dialect()

    @cached_property
    def context(self) -> Context:
        """With no other dialect. Types are interned by their definition, so the release's other contexts use its."""
        return Context(self)


class OpDefinition(OpSignature):
    """The one definition of an op, from which its parser, printer, verifier and hover are made."""

    def __init__(self, name: str, facts: OpFacts, dialect: LoadedDialect, context: Context) -> None:
        super().__init__(name, facts, dialect, context)
        self.context = context
        self.caches: dict[object, Any] = {}

    @cached_property
    def parser(self) -> Callable[[OpParser, OpState], None] | None:
        """None where we cannot read its custom form."""
        return hooks.CustomParser.of(self) or compile_parser(self)

    @cached_property
    def printer(self) -> Callable[..., None] | None:
        return hooks.CustomPrinter.of(self) or (compile_printer(self) if self.parser else None)


class UnregisteredKind(OpKind):
    """That of an op which no dialect defines. Unlike a compiled class, it can be referred to weakly."""


class Context:
    def __init__(self, release: Release, extra: Sequence[NamedAnswers] = (), plugins: Sequence[Plugin] = ()) -> None:
        """A value in `extra` adds a dialect, or adds to the release's of that name. Its answers come first.

        Those of `plugins` come before even these, but they make no dialect known.
        """
        self.release = release
        self.number = release.number
        self.extra, self.plugins = extra, plugins
        self.dialect_names = {*release.names, *(each.name for each in extra)}
        self.partial_dialects: Collection[str] = ()
        """Those of which we may lack ops, so that an unknown one is no error."""
        self.type_cache: dict[str, Type] = {}
        self.caches: dict[object, Any] = {}
        self._dialects: dict[str, LoadedDialect] = {}
        self._definitions: dict[str, OpDefinition] = {}
        self._attrs_and_types: dict[str, AttrOrTypeDef] = {}
        self._unregistered: WeakValueDictionary[str, OpKind] = WeakValueDictionary()
        self.named = self
        """The context that holds a text to its release alone."""
        self._by_release = {release.number: self}

    @cached_property
    def unnamed(self) -> Context:
        """Like it, but an op that its release rejects may be that of any other."""
        lenient = copy.copy(self.named)
        lenient.caches, lenient.unnamed = {}, lenient
        return lenient

    @property
    def is_named(self) -> bool:
        return self.named is self

    def under(self, release: int) -> Context:
        """The same dialects on top of that release, which is named."""
        if release not in self._by_release:
            other = self._by_release[release] = self._on(self.release.numbered(release))
            if other.extra or other.plugins:
                other._by_release = self._by_release  # noqa: SLF001
        return self._by_release[release]

    def _on(self, release: Release) -> Context:
        return Context(release, self.extra, self.plugins) if self.extra or self.plugins else release.context

    def alternatives(self) -> Iterator[Context]:
        """What to try, in turn, for an op that it rejects."""
        others = () if self.is_named else releases.BY_PREFERENCE
        return (self.under(release) for release in others if release != self.number)

    def any_definition(self, name: str) -> OpDefinition | None:
        """Its own, or else that of the first alternative that has one."""
        if (own := self.definition(name)) or not self.has_dialect(name.partition(".")[0]):
            return own
        return next(filter(None, (other.definition(name) for other in self.alternatives())), None)

    def has_dialect(self, name: str) -> bool:
        return name in self.dialect_names

    def load(self, dialect: str) -> LoadedDialect | None:
        if dialect not in self._dialects and dialect in self.dialect_names:
            release, facts = self.release, self.release.load_facts(dialect)
            added = *self.extra, *self.plugins
            loaded = LoadedDialect(dialect, release.number, facts, release.load(dialect), added, self.named)
            self._dialects.setdefault(dialect, loaded)
        return self._dialects.get(dialect)

    def _dialect_of(self, name: str) -> LoadedDialect | None:
        """C++ classes spell their dialect in capitals, and a trait or a class with none is builtin."""
        prefix = name.lstrip("!#").partition(".")[0]
        return self.load(prefix) or self.load(prefix.lower() if "." in name else "builtin")

    def hooks(self, hook: Hook[_Answer], name: str) -> Sequence[_Answer]:
        """For any name, such as an attribute's or a dialect's. For an op, ask its kind."""
        dialect = self._dialect_of(name)
        return dialect.answers(hook, name) if dialect else ()

    @memoized(_HOOKS_KEPT)
    def hook(self, hook: Hook[_Answer], name: str) -> _Answer | None:
        dialect = self._dialect_of(name)
        return next(iter(dialect.overriding(hook, name)), None) if dialect else None

    def definition(self, name: str) -> OpDefinition | None:
        if name not in self._definitions:
            prefix, _, mnemonic = name.partition(".")
            if (dialect := self.load(prefix)) is None or (facts := dialect.facts["ops"].get(mnemonic)) is None:
                return None
            self._definitions[name] = self.named._define_op(name, facts, dialect)  # noqa: SLF001
        return self._definitions[name]

    def _define_op(self, name: str, facts: OpFacts, dialect: LoadedDialect) -> OpDefinition:
        definition = OpDefinition(name, facts, dialect, self)
        upstream = self.release.context.load(dialect.name) if self.extra else None
        if upstream and upstream.facts["ops"].get(name.partition(".")[2], facts) != facts:
            definition.replace(self.release.context.definition(name))
        return definition

    def kind(self, name: str) -> OpKind:
        return self.definition(name) or self._unregistered.setdefault(name, UnregisteredKind(name))

    def op_names(self, dialect: str) -> Sequence[str]:
        loaded = self.load(dialect)
        return loaded.op_names if loaded else ()

    def attr_or_type_def(self, name: str) -> AttrOrTypeDef | None:
        """`name` has its sigil: `!llvm.ptr`, `#gpu.dim`."""
        if name not in self._attrs_and_types:
            prefix, _, mnemonic = name[1:].partition(".")
            if (dialect := self.load(prefix)) is None:
                return None
            if (facts := dialect.facts["types" if name[0] == "!" else "attributes"].get(mnemonic)) is None:
                return None
            definition = AttrOrTypeDef(name, facts, dialect, self.named, compile_body)
            shared = None if self.named is self.release.context else self.release.context.attr_or_type_def(name)
            definition.is_upstream = not self._is_own(definition, shared)
            if shared and definition.is_upstream:
                definition = shared
            elif self.number != releases.BASE:
                definition.nearer = self.under(releases.towards(releases.BASE, self.number)).attr_or_type_def(name)
            self._attrs_and_types[name] = definition
        return self._attrs_and_types[name]

    def _is_own(self, definition: AttrOrTypeDef, upstream: AttrOrTypeDef | None) -> bool:
        return upstream is not None and upstream.facts != definition.facts

    def description(self, name: str) -> Description | None:
        """What a project's `.td` files say of an op, a type or attribute with its sigil, or a qualified enum."""
        return None

    def make(self, name: str, parameters: Sequence[Any]) -> Any:
        """`name` is that of a type or attribute with its sigil, or a class such as `gpu.AsyncTokenType`."""
        found = self.attr_or_type_def(name) if name[0] in "!#" else self._of_class(name)
        if found is None or not found.is_readable:
            raise Unknowable
        return found.make(*parameters)

    def _of_class(self, class_name: str) -> AttrOrTypeDef | None:
        dialect = self._dialect_of(class_name)
        for name, facts in attrs_and_types_of(dialect.name, dialect.facts).items() if dialect else ():
            if class_name in facts.get("interfaces", ()):
                return self.attr_or_type_def(name)
        return None


def context_of(op: Operation) -> Context:
    """For an op that has a definition."""
    assert isinstance(op.kind, OpDefinition)
    return op.kind.context
