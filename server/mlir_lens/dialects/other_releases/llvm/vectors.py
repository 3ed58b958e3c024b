"""`!llvm.vec`, which held pointers until builtin vectors could."""

from collections.abc import Iterable
from typing import Any

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts, handwritten_facts
from mlir_lens.dialects.dialect import Dialect, Reader
from mlir_lens.dialects.llvm import types
from mlir_lens.dialects.llvm.type_syntax import parse_nested, spell_nested
from mlir_lens.ir import Show, Type
from mlir_lens.ir.interning import interned
from mlir_lens.syntax.grammars.type_grammar import parse_dimensions

dialect = Dialect("llvm", until=20)

dialect.term_function("vector_element_type")(lambda vector: vector.element)


@interned
class DialectVector(ir.VectorType):
    """A vector to all that asks for its shape or element. What is derived from it is builtin where it can be."""

    def render(self, show: Show) -> str:
        return f"!llvm.vec{_spell(show, self.element, self.element_count, bool(self.scalable))}"

    def with_element(self, element: Type) -> Any:
        return _vector_of(self.shape, element, self.scalable)

    def with_shape(self, shape: Iterable[int]) -> Any:
        return _vector_of(tuple(shape), self.element, self.scalable)


@dialect.term_function("is_compatible_vector_type")
def _is_compatible_vector(type: Type) -> bool:
    return isinstance(type, DialectVector) or types.is_compatible_vector(type)


def _is_builtin_scalar(type: Type) -> bool:
    return ir.is_signless(type) or isinstance(type, ir.FloatType)


def _vector_of(shape: tuple[int, ...], element: Type, scalable: tuple[int, ...]) -> ir.VectorType:
    return (ir.VectorType if _is_builtin_scalar(element) else DialectVector)(shape, element, scalable)


@dialect.defines("llvm")
def _define(facts: DialectFacts) -> None:
    facts["types"]["vec"] = handwritten_facts("elementType", "numElements", "isScalable")


@dialect.makes_instance("!llvm.vec")
def _make(element: Type, count: int, is_scalable: bool) -> Type:
    return DialectVector((count,), element, (0,) if is_scalable else ())


@dialect.parses_parameters("!llvm.vec")
def _parse(p: Reader) -> tuple[Type, int, bool]:
    p.expect("<")
    start, sizes = p.pos, parse_dimensions(p)
    element_start, element = p.pos, parse_nested(p)
    p.expect(">")
    is_scalable = sizes[:1] == (ir.DYNAMIC,)
    if len(sizes) != 1 + is_scalable or sizes[-1] == ir.DYNAMIC:
        raise p.error("expected '? x <integer> x <type>' or '<integer> x <type>'", start)
    if not is_scalable and _is_builtin_scalar(element):
        raise p.error("cannot use !llvm.vec for built-in primitives, use 'vector' instead", element_start)
    return element, sizes[-1], is_scalable


@dialect.prints_parameters("!llvm.vec")
def _spell(show: Show, element: Type, count: int, is_scalable: bool) -> str:
    return f"<{'? x ' * is_scalable}{count} x {spell_nested(show, element)}>"


@dialect.verifies_parameters("!llvm.vec")
def _verify(element: Type, count: int, is_scalable: bool) -> str | None:
    if count == 0:
        return "the number of vector elements must be positive"
    is_valid = ir.is_signless(element) or types.is_float(element) or types.is_pointer(element)
    return None if is_valid else "invalid vector element type"


def _is_scalable(type: Type) -> bool:
    return isinstance(type, DialectVector) and bool(type.scalable)


@dialect.verifies_parameters("!llvm.array")
def _verify_array(element: Type, count: int) -> str | None:
    is_valid = types.can_be_member(element) and not _is_scalable(element)
    return None if is_valid else f"invalid array element type: {element!r}"


@dialect.verifies_parameters("!llvm.struct", until=19)
def _verify_struct(members: tuple[Type, ...], name: str | None, form: types.StructForm) -> str | None:
    wrong = next((each for each in members if not types.can_be_member(each) or _is_scalable(each)), None)
    return None if wrong is None else f"invalid LLVM structure element type: {wrong!r}"
