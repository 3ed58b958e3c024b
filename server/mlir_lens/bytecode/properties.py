"""An op's properties. They carry no names: their order and kinds follow from the op's definition."""

from mlir_lens import ir, releases
from mlir_lens.bytecode.fields import Fields
from mlir_lens.bytecode.stream import Damaged, UnknownEncoding
from mlir_lens.bytecode.tables import Version
from mlir_lens.catalog.schema import Constraint, DialectFacts
from mlir_lens.ir import Attribute
from mlir_lens.ir.attributes import quote
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.ir.memoizing import memoized
from mlir_lens.syntax.context import Context, OpDefinition

_PLAIN_NUMBERS = {"Pointer add flags": ir.I32, "Pointer difference flags": ir.I8}
_PLAIN_NUMBERS["Atomic ordering for LLVM's memory model"] = ir.I32
"""By their summaries: upstream's enum properties that the catalog does not know as enums."""
_WIDEST_SPARSE_INDEX = 8


def read_properties(f: Fields, name: str) -> ir.DictionaryAttr | None:
    """None where all are absent."""
    context, subject = f.source.context, f"the properties of '{quote(name)[1:-1]}'"
    if (definition := context.definition(name)) is None:
        raise UnknownEncoding(
            f"{subject} are in an encoding of the dialect '{quote(name.partition('.')[0])[1:-1]}', and we have no "
            "definition of this op; name its .td files in mlir-lens.toml, or have its compiler print the file as text"
        )
    try:
        values = _values(f, definition)
        f.finish()
    except Damaged as error:
        release = releases.name_of(context.number)
        raise UnknownEncoding(f"{subject} do not fit its definition in MLIR {release}, or {error}") from None
    present = {key: value for key, value in values.items() if value is not None}
    return ir.DictionaryAttr.of(present) if present else None


@memoized()
def _as_imported(context: Context, dialect: str) -> DialectFacts:
    return context.release.load_facts(dialect)


@memoized()
def native_properties(definition: OpDefinition) -> dict[str, Constraint]:
    """Those that are not sorted among the attributes. Our own answers may have made an attribute of one."""
    facts = _as_imported(definition.context, definition.dialect)
    is_upstream = definition.context.description(definition.name) is None
    imported = facts["ops"].get(definition.name.partition(".")[2], {}).get("attributes", ()) if is_upstream else ()
    constraints = {name: definition.constraints[name].facts for name in definition.attribute_slots}
    for slot in imported:
        if slot["name"] in constraints and "property" in (constraint := facts["constraints"][slot["constraint"]]):
            constraints[slot["name"]] = constraint
    natives = {name: constraint for name, constraint in constraints.items() if "property" in constraint}
    if "dlti" in constraints and definition.release >= releases.TRUNK:
        natives["dlti"] = constraints["dlti"]  # a trait adds it, after those that the op declares
    return natives


def _values(f: Fields, definition: OpDefinition) -> dict[str, Attribute | None]:
    """Attributes come by name, then the other properties as they are declared, and then the sizes of segments."""
    slots, segments, natives = definition.attribute_slots, definition.segment_attributes, native_properties(definition)
    are_sparse = f.source.tables.version >= Version.SPARSE_SEGMENT_SIZES
    values: dict[str, Attribute | None] = {}
    for name in sorted([*(slots.keys() - natives), *(() if are_sparse else segments)]):
        is_optional = name in slots and (slots[name].get("optional") or "default" in slots[name])
        values[name] = f.optional_attribute() if is_optional else f.attribute()
    for name in natives:
        values[name] = _native(f, definition, name)
    for name in segments if are_sparse else ():
        groups = definition.operands if name == OPERAND_SEGMENTS else definition.results
        values[name] = _segment_sizes(f, len(groups.all))
    return values


def _native(f: Fields, definition: OpDefinition, name: str) -> Attribute | None:
    constraint, facts = definition.constraints[name], native_properties(definition)[name]
    summary = facts.get("summary", "")
    if "property" not in facts:
        return f.optional_attribute()
    if facts["property"] == "unit":
        return ir.UNIT if f.boolean() else None
    if enum := constraint.enum:
        if enum.number(keywords := enum.spelling(number := f.number())) != number:
            raise f.damaged(f"'{name}' has no case {number}")
        return constraint.attribute_from(keywords)
    if summary in _PLAIN_NUMBERS:
        return ir.IntegerAttr(f.number(), _PLAIN_NUMBERS[summary])
    if summary == "boolean":
        return ir.TRUE if f.boolean() else ir.FALSE
    if summary == "optional int64_t":
        return ir.ArrayAttr((ir.IntegerAttr(f.number()),)) if f.boolean() else None
    raise UnknownEncoding(
        f"the property '{name}' of '{definition.name}' is in an encoding of the dialect '{definition.dialect}', which "
        "we do not know; the compiler that wrote this bytecode can print it as text"
    )


def _segment_sizes(f: Fields, count: int) -> Attribute:
    sizes = [0] * count
    given, is_sparse = f.flagged()
    index_width = f.number() if given and is_sparse else 0
    if index_width > _WIDEST_SPARSE_INDEX:
        raise f.damaged("the index of a segment is too wide")
    for at, number in enumerate(f.many(f.number, given)):
        size, index = divmod(number, 2**index_width) if is_sparse else (number, at)
        f.choose(sizes, "segment", index)
        sizes[index] = ir.I32.wrap(size)
    return ir.i32_array(sizes)
