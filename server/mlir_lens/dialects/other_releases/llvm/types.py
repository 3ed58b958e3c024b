"""The types that 22 lacks, other than vectors, and those that it alone has."""

from mlir_lens.catalog.schema import DialectFacts, handwritten_facts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import types

dialect = Dialect("llvm")

_BYTE_WIDTH_LIMIT = 2**23

dialect.term_function("is_opaque")(lambda struct: struct["form"] == "opaque")
dialect.term_function("supports_mem_ops")(types.lives_in_memory)
dialect.class_test("LLVM.LLVMStructType")(types.is_struct)


@dialect.defines("llvm", until=19)
def _add_mmx(facts: DialectFacts) -> None:
    facts["types"]["x86_mmx"] = handwritten_facts()


@dialect.defines("llvm", since=23)
def _leave_tokens_to_builtin(facts: DialectFacts) -> None:
    del facts["types"]["token"]


@dialect.verifies_parameters("!llvm.byte")
def _verify_byte(width: int) -> str | None:
    if width >= _BYTE_WIDTH_LIMIT:
        return f"bitwidth must be less than {_BYTE_WIDTH_LIMIT}, but got {width}"
    return None if width > 0 else "bitwidth must be greater than 0"
