"""`vector.print` of scalars, strings and punctuation, as calls into MLIR's runtime library."""

from mlir_lens import ir
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_llvm import LlvmConverter
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[LlvmConverter]()

_PUNCTUATION = {"newline": "printNewline", "comma": "printComma", "open": "printOpen", "close": "printClose"}


def _print_scalar(build: LlvmConverter, value: Value) -> None:
    type, scalar = value.type, build.converted(value)
    if type in (ir.F32, ir.F64):
        build.call_by_name(f"print{str(type).upper()}", scalar)
    elif type in (ir.F16, ir.BF16):
        build.call_by_name(f"print{str(type).upper()}", build.bitcast(scalar, ir.I16, hint="bits"))
    elif type is ir.INDEX:
        build.call_by_name("printU64", build.resize(scalar, ir.I64, is_signed=False, hint="wide"))
    elif isinstance(type, ir.IntegerType) and type.width <= ir.I64.width:
        extension = "arith.extui" if type.sign == "u" or type.width == 1 else "arith.extsi"
        wide = scalar if scalar.type is ir.I64 else build.value(extension, ir.I64, scalar, hint="wide")
        build.call_by_name("printU64" if type.sign == "u" else "printI64", wide)
    else:
        raise Refusal(f"the runtime library cannot print {type!r}")


@patterns.lowers("vector.print")
def print_on_the_host(op: Operation, build: LlvmConverter) -> None:
    if build.symbol_table().name != "builtin.module":
        raise Refusal("'vector.print' calls a library that only the host has; a kernel prints with 'gpu.printf'")
    for value in op.operands:
        _print_scalar(build, value)
    if "stringLiteral" in op.attributes:
        text = build.declare_text("vector_print_str", op.string("stringLiteral"))
        build.call_by_name("printString", build.gep(build.address_of(text), text.type_attr("global_type", ir.Type), 0))
    elif function := _PUNCTUATION.get(op.enum("punctuation") or "newline"):
        build.call_by_name(function)
