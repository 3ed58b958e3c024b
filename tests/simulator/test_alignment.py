"""An alignment that an op states or implies must be true."""

import pytest

from tests.simulator.programs import EVERYWHERE, differences, fault, kernel, simulate

M, V, MASK = "memref<64xf32>", "vector<4xf32>", "vector<4xi1>"
VALUES = f"""%x = arith.constant 1.0 : f32
%v = arith.constant dense<1.0> : {V}
%mask = arith.constant dense<true> : {MASK}
%steps = arith.constant dense<[0, 4, 8, 12]> : vector<4xi32>"""
STATED = "{alignment = 16}"
OF_MEMREFS = [
    f"%r = memref.load %m[%i] {STATED} : {M}",
    f"memref.store %x, %m[%i] {STATED} : {M}",
    f"%r = vector.load %m[%i] {STATED} : {M}, {V}",
    f"vector.store %v, %m[%i] {STATED} : {M}, {V}",
    f"%r = vector.maskedload %m[%i], %mask, %v {STATED} : {M}, {MASK}, {V} into {V}",
    f"vector.maskedstore %m[%i], %mask, %v {STATED} : {M}, {MASK}, {V}",
    f"%r = vector.expandload %m[%i], %mask, %v {STATED} : {M}, {MASK}, {V} into {V}",
    f"vector.compressstore %m[%i], %mask, %v {STATED} : {M}, {MASK}, {V}",
    f"%r = vector.gather %m[%i][%steps], %mask, %v {STATED} : {M}, vector<4xi32>, {MASK}, {V} into {V}",
    f"vector.scatter %m[%i][%steps], %mask, %v {STATED} : {M}, vector<4xi32>, {MASK}, {V}",
    f"%part = memref.subview %m[%i][4][1] : {M} to memref<4xf32, strided<[1], offset: ?>>\n"
    "%r = memref.assume_alignment %part, 16 : memref<4xf32, strided<[1], offset: ?>>",
]


@pytest.mark.parametrize("access", OF_MEMREFS)
def test_ops_on_memrefs(access):
    text = kernel(f"%m: {M}, %i: index", f"{VALUES}\n{access}", block=1)
    assert not differences(text, "iota", 4, variants=EVERYWHERE[:2])
    message, line = fault(text, "iota", 2)
    assert message.endswith("misaligned: byte 8 of %m is not at a multiple of 16, which this op states")
    assert line == access.rpartition("\n")[2]


def test_a_vector_needs_only_the_alignment_of_its_elements():
    text = kernel(f"%m: {M}", f"%r = vector.load %m[%c1] : {M}, {V}", block=1)
    assert not differences(text, variants=EVERYWHERE[:2])


def test_a_view_keeps_the_alignment_of_its_element():
    body = "%view = memref.view %m[%i][] : memref<64xi8> to memref<4xf32>\n%r = memref.load %view[%c0] : memref<4xf32>"
    assert "multiple of 4, which f32 needs" in fault(kernel("%m: memref<64xi8>, %i: index", body), "iota", 2)[0]


@pytest.mark.parametrize(
    ("access", "alignment"),
    [
        (f"%r = llvm.load %q : !llvm.ptr -> {V}", 16),
        ("%r = llvm.load %q {alignment = 1} : !llvm.ptr -> i64", 1),
        ("%r = llvm.load %q : !llvm.ptr -> !llvm.struct<(i8, i32)>", 4),
        ("llvm.store %i, %q : i32, !llvm.ptr", 4),
        ("llvm.store %i, %q {alignment = 8} : i32, !llvm.ptr", 8),
        ("%r = llvm.atomicrmw add %q, %i monotonic : !llvm.ptr, i32", 4),
        ("%r = llvm.cmpxchg %q, %i, %i monotonic monotonic : !llvm.ptr, i32", 4),
        ('llvm.intr.assume %true ["align"(%q, %eight : !llvm.ptr, i32)] : i1', 8),
        ("llvm.call @aligned(%q) : (!llvm.ptr) -> ()", 8),
        (
            '"llvm.intr.memcpy"(%p, %q, %eight) <{isVolatile = false, arg_attrs = [{}, {llvm.align = 8}, {}]}>'
            " : (!llvm.ptr, !llvm.ptr, i32) -> ()",
            8,
        ),
    ],
)
def test_ops_on_pointers(access, alignment):
    text = f"""llvm.func @aligned(%p: !llvm.ptr {{llvm.align = 8}}) {{
      llvm.return
    }}
    llvm.func @kernel(%p: !llvm.ptr, %i: i32) attributes {{nvvm.kernel}} {{
      %true = llvm.mlir.constant(true) : i1
      %eight = llvm.mlir.constant(8 : i32) : i32
      %q = llvm.getelementptr %p[%i] : (!llvm.ptr, i32) -> !llvm.ptr, i8
      {access}
      llvm.return
    }}"""
    assert list(simulate(text, "zeros@64xi8", alignment, block=1)) == ["p"]
    if alignment > 1:
        assert f"not at a multiple of {alignment}," in fault(text, "zeros@64xi8", alignment // 2, block=1)[0]
