"""Debug information: the classes of its attributes, and DWARF constants, which are held as their names."""

from collections.abc import Callable, Collection
from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Reader
from mlir_lens.dialects.llvm import dwarf
from mlir_lens.dialects.llvm.attributes import mnemonic_of
from mlir_lens.ir import Show

dialect = Dialect("llvm")

_TYPES = ("null_type", "basic_type", "composite_type", "derived_type", "string_type", "subroutine_type")
_VARIABLES = ("global_variable", "local_variable")
_LOCAL_SCOPES = ("lexical_block", "lexical_block_file", "subprogram")
_SCOPES = (
    *_LOCAL_SCOPES,
    "common_block",
    "compile_unit",
    "composite_type",
    "derived_type",
    "file",
    "module",
    "namespace",
)
_OTHER_NODES = ("annotation", "generic_subrange", "imported_entity", "label", "subrange")


def _one_of(*kinds: str) -> Callable[[Any], bool]:
    names = {f"llvm.di_{kind}" for kind in kinds}
    return lambda value: isinstance(value, ir.DialectAttr) and value.name in names


is_node = _one_of(*_TYPES, *_VARIABLES, *_SCOPES, *_OTHER_NODES)

dialect.class_test("DILocalScopeAttr")(_one_of(*_LOCAL_SCOPES))
dialect.class_test("DINodeAttr")(is_node)
dialect.class_test("DIScopeAttr", since=21)(_one_of(*_SCOPES))
dialect.class_test("DIScopeAttr", until=20)(_one_of(*{*_SCOPES} - {"derived_type"}))
dialect.class_test("DITypeAttr")(_one_of(*_TYPES))
dialect.class_test("DIVariableAttr")(_one_of(*_VARIABLES))

_ALIASED = (*_TYPES, *_VARIABLES, *_SCOPES, "global_variable_expression", "imported_entity", "label")
dialect.names_alias(*(f"#llvm.di_{kind}" for kind in _ALIASED))(mnemonic_of)


def _constant(parameter: str, what: str, names: Collection[str]) -> None:
    @dialect.parses_custom_parameter(f"llvm.{parameter}")
    def parse(p: Reader) -> str:
        start, name = p.pos, p.keyword()
        if name not in names or not dwarf.is_in_release(name, p.release):
            known = [each for each in names if dwarf.is_in_release(each, p.release)]
            raise p.misspelt(f"invalid debug info debug info {what} name: {name}", start, known)
        return name

    dialect.prints_custom_parameter(f"llvm.{parameter}")(lambda show, name: str(name))


_constant("tag", "tag", dwarf.TAGS.values())
_constant("encoding", "encoding", dwarf.ENCODINGS.values())
_constant("sourceLanguage", "language", dwarf.LANGUAGES.values())
_constant("callingConvention", "calling convention", [*dwarf.CALLING_CONVENTIONS.values(), *dwarf.FORMER_CONVENTIONS])
_constant("opcode", "operation encoding", dwarf.OPERATIONS.values())


@dialect.parses_parameter_directive("llvm.ExpressionArg")
def _parse_arguments(p: Reader, opcode: str) -> tuple[Any, ...]:
    first = p.pos

    def argument() -> int | str:
        start = p.pos
        if opcode == "DW_OP_LLVM_convert" and start != first and (name := p.optional_keyword()):
            if name not in dwarf.ENCODINGS.values():
                raise p.misspelt(f'encountered unknown attribute encoding "{name}"', start, dwarf.ENCODINGS.values())
            return name
        return p.integer() % 2**64

    return (tuple(p.separated(argument)),)


@dialect.prints_parameter_directive("llvm.ExpressionArg")
def _spell_arguments(show: Show, opcode: str, arguments: tuple[int | str, ...]) -> str:
    return ", ".join(map(str, arguments))
