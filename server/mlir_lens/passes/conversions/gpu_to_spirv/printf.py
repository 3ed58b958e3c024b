"""gpu.printf, which only OpenCL has."""

from mlir_lens import ir
from mlir_lens.dialects.spirv import types
from mlir_lens.ir import Operation, Value
from mlir_lens.passes.conversions.to_spirv.converter import SpirvConverter
from mlir_lens.passes.patterns import Patterns, Refusal

patterns = Patterns[SpirvConverter]()


def _printable(value: Value, build: SpirvConverter) -> Value:
    """C has no format for these two types."""
    if value.type is ir.I1:
        return build.from_boolean(value, ir.I32)
    return build.value("spirv.FConvert", ir.F32, value, hint="f32") if value.type is ir.BF16 else value


@patterns.lowers("gpu.printf")
def printf(op: Operation, build: SpirvConverter) -> None:
    if not build.types.is_kernel:
        raise Refusal("only OpenCL can print, and the target environment does not have the capability Kernel")
    arguments = [_printable(each, build) for each in build.all_converted(op.operands)]
    name, table = build.numbered_symbol("printfMsg"), build.symbol_table()
    text = op.string("format").encode("utf-8", "surrogateescape") + b"\0"
    array = types.array(len(text), ir.I8)
    # Only specialization constants can give a global its value.
    with build.excursion():
        build.move_to_start(table.regions[0].entry)
        letters = [ir.symbol(f"{name}_sc{at}") for at in range(len(text))]
        for letter, byte in zip(letters, text, strict=True):
            build.op("spirv.SpecConstant", sym_name=letter.path[0], default_value=ir.IntegerAttr(byte, ir.I8))
        build.op("spirv.SpecConstantComposite", type=array, sym_name=f"{name}_scc", constituents=letters)
        type = types.pointer(array, "UniformConstant")
        variable = build.op(
            "spirv.GlobalVariable", type=type, sym_name=name, initializer=f"{name}_scc", Constant=ir.UNIT
        )
    whole = build.address_of(variable, hint="message")
    start = build.value("spirv.Bitcast", types.pointer(ir.I8, "UniformConstant"), whole, hint="format")
    build.value("spirv.CL.printf", ir.I32, start, *arguments, hint="status")
