"""The llvm dialect's debug information and loop annotations, which are encoded since MLIR 22."""

import re

from mlir_lens.bytecode.fields import Fields, Piece, Spelled, with_commas
from mlir_lens.bytecode.stream import UnknownEncoding
from mlir_lens.catalog.schema import Parameter
from mlir_lens.dialects.llvm import dwarf
from mlir_lens.ir import Attribute, OpaqueAttr
from mlir_lens.ir.attributes import quote
from mlir_lens.releases import TRUNK
from mlir_lens.syntax.grammars.definitions import AttrOrTypeDef
from mlir_lens.syntax.printing.whole_printer import AliasName

_BY_CODE = (
    *("di_basic_type", "di_compile_unit", "di_composite_type", "di_derived_type", "di_expression_elem"),
    *("di_expression", "di_file", "di_global_variable", "di_global_variable_expression", "di_imported_entity"),
    *("di_label", "di_lexical_block", "di_lexical_block_file", "di_local_variable", "di_namespace", "di_subprogram"),
    *("di_subrange", "di_subroutine_type", "loop_annotation"),
)
_CONSTANTS = {
    "tag": dwarf.TAGS,
    "encoding": dwarf.ENCODINGS,
    "sourceLanguage": dwarf.LANGUAGES,
    "callingConvention": dwarf.CALLING_CONVENTIONS,
}
_LANGUAGE = re.compile(r"#llvm\.di_source_language_name<language = (\w+)>")


def read(f: Fields) -> Attribute | None:
    """Most are their parameters, in the order of their definition."""
    code = f.number()
    mnemonic = _BY_CODE[code] if code < len(_BY_CODE) else ""
    if (definition := f.source.context.attr_or_type_def(f"#llvm.{mnemonic}")) is None:
        return None
    pieces: tuple[Piece, ...]
    if mnemonic == "di_expression_elem":
        return _operation(f)
    if mnemonic == "di_expression":
        operations = _attributes(f)
        pieces = ("[", *with_commas(map(_without_name, operations)), "]") if operations else ()
    elif mnemonic == "di_file":
        pieces = quote(f.string()), " in ", quote(f.string())
    else:
        pieces = _parameters(f, definition)
    return Spelled((f"{definition.full_name}<", *pieces, ">"), definition.hook(AliasName) is not None)


def _operation(f: Fields) -> Attribute:
    opcode = _constant(f, dwarf.OPERATIONS, f.number())
    arguments = ", ".join(map(str, f.many(f.number))) if f.boolean() else ""
    return Spelled(("#llvm<di_expression_elem ", f"{opcode}({arguments})" if arguments else opcode, ">"))


def _without_name(operation: Attribute) -> Attribute:
    return Spelled(operation.pieces[1:2]) if isinstance(operation, Spelled) else operation


def _constant(f: Fields, names: dict[int, str], number: int) -> str:
    if number not in names:
        raise f.damaged(f"DWARF has no constant {number:#x} of this kind")
    return names[number]


def _attributes(f: Fields) -> tuple[Attribute, ...]:
    return tuple(filter(None, f.many(f.optional_attribute))) if f.boolean() else ()


def _encoded_parameters(definition: AttrOrTypeDef, release: int) -> list[Parameter]:
    parameters = list(definition.parameters)
    if definition.name == "llvm.di_compile_unit" and release <= 22:
        return [each for each in parameters if each["name"] != "splitDebugFilename"]
    return parameters


def _parameters(f: Fields, definition: AttrOrTypeDef) -> tuple[Piece, ...]:
    pieces: list[Piece] = []
    for parameter in _encoded_parameters(definition, f.source.context.number):
        if value := _parameter(f, definition, parameter):
            pieces += [", ", f"{parameter['name']} = ", *value]
    return tuple(pieces[1:])


def _parameter(f: Fields, definition: AttrOrTypeDef, parameter: Parameter) -> tuple[Piece, ...]:
    """Nothing where it is absent."""
    name, is_optional = parameter["name"], parameter.get("optional", False)
    if parameter.get("is_list"):
        return with_commas(_attributes(f))
    is_trunk = f.source.context.number >= TRUNK
    if (definition.name, name) == ("llvm.di_basic_type", "name") and not is_trunk:
        return (quote(f.string()),)
    if name == "sourceLanguage" and is_trunk:
        return _language(f.optional_attribute())
    if name == "dwarfAddressSpace":
        number, is_present = f.flagged()
        return (str(number),) if is_present else ()
    if parameter["kind"] == "attribute":
        attribute = f.optional_attribute() if is_optional else f.attribute()
        return (attribute,) if attribute else ()
    number = f.byte() if parameter["kind"] == "boolean" else f.number()
    if is_optional and not number:
        return ()
    if name in _CONSTANTS:
        return (_constant(f, _CONSTANTS[name], number),)
    if parameter["kind"] == "enum":
        keywords = definition.dialect.enums[parameter["of"]].spelling(number)
        return (quote(keywords) if "|" in keywords else keywords,)
    return (str(bool(number)).lower() if parameter["kind"] == "boolean" else str(number),)


def _language(attribute: Attribute | None) -> tuple[Piece, ...]:
    """Trunk holds it in an attribute, which the text of a compile unit does not name."""
    if attribute is None:
        return ()
    if isinstance(attribute, OpaqueAttr) and (found := _LANGUAGE.fullmatch(attribute.text)):
        return (found[1],)
    raise UnknownEncoding("the dialect 'llvm' encodes the language of a compile unit in a way that we do not know")
