"""Constraints for the parts that trunk adds to ops."""

from mlir_lens.catalog.schema import Constraint


def _of_class(name: str, summary: str) -> Constraint:
    return Constraint(summary=summary, test=["isa", "$self", name], storage=name)


def integer(width: int) -> Constraint:
    summary, test = f"{width}-bit signless integer", ["is_signless_integer", "$self", width]
    return Constraint(summary=summary, test=test, builds=["integer_type", width], storage="IntegerType")


def integer_attribute(width: int, *values: int) -> Constraint:
    """With `values`, it must be one of them."""
    summary = f"{width}-bit signless integer attribute"
    test = ["and", ["isa", "$self", "IntegerAttr"], ["is_signless_integer", ["type", "$self"], width]]
    if values:
        summary += f" whose value is one of {{{', '.join(map(str, values))}}}"
        test.append(["is_contained", ["list", *values], ["int", "$self"]])
    return Constraint(summary=summary, test=test, builds=["integer_type", width], storage="IntegerAttr")


def instance_of(definition: str, summary: str) -> Constraint:
    """`definition` is a dialect's type or attribute, with its sigil."""
    return Constraint(summary=summary, test=["isa", "$self", definition], definition=definition)


def any_of(*choices: Constraint) -> Constraint:
    summary = " or ".join(each["summary"] for each in choices)
    return Constraint(summary=summary, test=["or", *(each["test"] for each in choices)])


def some_cases(constraint: Constraint, *cases: str) -> Constraint:
    """Of an enum attribute, in place of those that `constraint` allows."""
    summary = f"{constraint['summary'].partition(' whose value')[0]} whose value is one of {{{', '.join(cases)}}}"
    test = ["and", ["isa", "$self", constraint["definition"]], ["is_contained", ["list", *cases], ["value", "$self"]]]
    return constraint | Constraint(summary=summary, test=test)


def array_of(definition: str) -> Constraint:
    test = ["and", ["isa", "$self", "ArrayAttr"], ["all", "$self", ["isa", "$item", definition]]]
    return Constraint(summary=f"array of {definition} attributes", test=test, storage="ArrayAttr")


def vector_of(length: int, element: str, summary: str) -> Constraint:
    """`element` is the function that tests it."""
    shape = ["==", ["shape", "$self"], ["list", length]]
    test = ["and", ["isa", "$self", "VectorType"], shape, [element, ["element_type", "$self"]]]
    return Constraint(summary=f"vector of {summary} values of length {length}", test=test)


def pointer_in(space: int) -> Constraint:
    test = ["and", ["isa", "$self", "!llvm.ptr"], ["==", ["address_space", "$self"], space]]
    return Constraint(
        summary=f"LLVM pointer in address space {space}",
        test=test,
        builds=["make", "!llvm.ptr", space],
        definition="!llvm.ptr",
    )


ANY_TYPE = Constraint(summary="any non-token type", test=["not", ["isa", "$self", "TokenType"]])
FLAG = _of_class("UnitAttr", "unit attribute")
BOOLEAN = _of_class("BoolAttr", "bool attribute") | Constraint(builds=["integer_type", 1])
STRING = _of_class("StringAttr", "string attribute") | Constraint(builds=["named_type", "NoneType"])
SYMBOL_NAME = STRING | Constraint(storage="SymbolName")
SYMBOL = _of_class("FlatSymbolRefAttr", "flat symbol reference attribute")
ARRAY = _of_class("ArrayAttr", "array attribute")
DICTIONARY = _of_class("DictionaryAttr", "dictionary of named attribute values")
ALIGNMENT = integer_attribute(64, *(2**power for power in range(63))) | Constraint(
    summary="64-bit signless integer attribute whose value is positive and whose value is a power of two > 0"
)
FAST_MATH = instance_of("#arith.fastmath", "Floating point fast math flags")
TARGET_DESCRIPTION = Constraint(
    summary="any attribute implementing the `DLTIQueryInterface` attr interface",
    test=["isa", "$self", "DLTIQueryInterface"],
)
SIGNLESS_INTEGER = Constraint(summary="signless integer", test=["is_signless_integer", "$self"])
