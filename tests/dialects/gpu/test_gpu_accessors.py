from mlir_lens import dialects, ir
from mlir_lens.dialects.gpu import functions, launch, types
from mlir_lens.document.document import Document


def find(name, text):
    chunk = Document(text, dialects.upstream()).chunks[0]
    chunk.settle()
    return next(op for op in chunk.program.walk() if op.name == name)


def names(*groups):
    return [" ".join(value.name for value in group) for group in groups]


def test_a_launch_names_its_ids_sizes_and_buffers():
    op = find(
        "gpu.launch",
        """func.func @f(%k: index, %g: index, %b: index) {
          gpu.launch clusters(%cx, %cy, %cz) in (%kx = %k, %ky = %k, %kz = %k)
                     blocks(%bx, %by, %bz) in (%gx = %g, %gy = %g, %gz = %g)
                     threads(%tx, %ty, %tz) in (%sx = %b, %sy = %b, %sz = %b)
                     workgroup(%tile : memref<4xf32>) private(%own : memref<1xf32>) {
            gpu.terminator
          }
          return
        }""",
    )
    assert names(*launch.clusters_of(op)) == ["%cx %cy %cz", "%kx %ky %kz", "%k %k %k"]
    assert names(*launch.blocks_of(op)) == ["%bx %by %bz", "%gx %gy %gz", "%g %g %g"]
    assert names(*launch.threads_of(op)) == ["%tx %ty %tz", "%sx %sy %sz", "%b %b %b"]
    assert names(*launch.attributions_of(op)) == ["%tile", "%own"]


def test_a_function_tells_its_parameters_from_its_buffers():
    op = find(
        "gpu.func",
        """gpu.module @m {
          gpu.func @k(%x: f32) workgroup(%a : memref<4xf32>, %b : memref<4xf32>) private(%c : memref<1xf32>) kernel {
            gpu.return
          }
        }""",
    )
    assert functions.has_kernel_mark(op)
    assert names(functions.parameters_of(op), *functions.attributions_of(op)) == ["%x", "%a %b", "%c"]


def test_workgroup_memory_has_a_name_and_a_number():
    def buffer(space):
        return ir.MemRefType((4,), ir.F32, None, space)

    context = dialects.upstream()
    assert types.is_workgroup_memory(buffer(types.address_space(context, "workgroup")))
    assert types.is_workgroup_memory(buffer(ir.IntegerAttr(3)))
    assert not types.is_workgroup_memory(buffer(types.address_space(context, "private")))
    assert not types.is_workgroup_memory(buffer(None))
