import pytest

from mlir_lens.ide.signature_help import signature_help
from tests.ide.fixtures import at_cursor

PROGRAM = """
    gpu.module @kernels {
      gpu.func @scale(%data: memref<?xf32>, %by: f32) kernel { gpu.return }
    }
    func.func private @declared(i32, f32) -> (f32, i1)
    tt.func @foreign(%p: i32, %q: f32) {
      tt.return
    }
    func.func @main(%n: index, %x: f32) {
      LINE
    }
"""


def help_at(line):
    return at_cursor(signature_help, PROGRAM.replace("LINE", line))[1]


def shown(line):
    """The label, with « and » around the active parameter."""
    signature = help_at(line)
    if signature.active is None:
        return signature.label
    start, end = signature.parameters[signature.active].span
    return f"{signature.label[:start]}«{signature.label[start:end]}»{signature.label[end:]}"


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("gpu.shuffle $0", "gpu.shuffle «mode» %value, %offset, %width : type(value)"),
        ("gpu.shuffle xor %x$0", "gpu.shuffle mode «%value», %offset, %width : type(value)"),
        ("gpu.shuffle xor %x,$0", "gpu.shuffle mode %value, «%offset», %width : type(value)"),
        ("gpu.shuffle xor %x, %a, %b : $0", "gpu.shuffle mode %value, %offset, %width : «type(value)»"),
        ("memref.load %m[%n, $0] : memref<4x4xf32>", "memref.load %memref[«%indices...»] : type(memref)"),
        ("arith.addf %x, %x fastmath<$0", "arith.addf %lhs, %rhs (fastmath«<fastmath>»)? : type(result)"),
        ("scf.for %i = %n to $0", "scf.for %i = %lowerBound to «%upperBound» step %step { ... }"),
        ("affine.store %x, %m[%n + 1, $0", "affine.store %value, %memref[«%indices»] : type"),
        ("spirv.IAdd %x, $0", "spirv.IAdd %operand1, «%operand2» : type(result)"),
    ],
)
def test_an_op_shows_its_syntax_and_the_part_at_the_cursor(line, wanted):
    assert shown(line) == wanted


def test_a_part_is_described_by_its_constraint():
    signature = help_at("gpu.shuffle $0")
    described = {each.name: each.description for each in signature.parameters}
    assert (described["mode"], described["width"]) == ("one of: xor, up, down, idx", "32-bit signless integer")
    assert signature.summary


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("%a:2 = call @declared($0", "@declared(«i32», f32) -> (f32, i1)"),
        ("call @main(%n, %$0) : (index, f32) -> ()", "@main(%n: index, «%x: f32»)"),
        ("call @main(%n, %x, $0", "@main(%n: index, %x: f32)"),
        ("tt.call @foreign(%n, $0", "@foreign(%p: i32, «%q: f32»)"),
        (
            "gpu.launch_func @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n)\n"
            "          args(%m : memref<?xf32, 1>, $0",
            "@kernels::@scale(%data: memref<?xf32>, «%by: f32»)",
        ),
    ],
)
def test_the_arguments_of_a_call_show_the_callee(line, wanted):
    assert shown(line) == wanted


def test_the_sizes_of_a_launch_show_the_op():
    assert "«%gridSizeY»" in shown("gpu.launch_func @kernels::@scale blocks in (%n, $0")


@pytest.mark.parametrize("line", ["$0", "gpu.shuf$0", "my.op %x, $0", "gpu.barrier // $0", "scf.if %c {\n$0\n}"])
def test_there_is_none_outside_a_known_op(line):
    assert help_at(line) is None
