// TEXT-OF-MLIR-OPT: --convert-func-to-llvm
// TEXT-OF-MLIR-OPT: --convert-func-to-llvm=index-bitwidth=32

func.func private @types(index, ui8, f8E5M2, complex<f64>, vector<2x[4]xindex>, vector<f32>, () -> (), !llvm.ptr<3>)
func.func private @aggregates(!llvm.array<2 x index>, !llvm.struct<"node", (struct<"node">, index)>)
func.func private @no_counterpart(tensor<4xf32>)
func.func private @variadic(i32) attributes {func.varargs = true}
func.func private @pure(f32 {llvm.noundef}) -> (f32 {llvm.noundef}) attributes {llvm.readnone, note = "kept"}

func.func @pair(%m: memref<?x4xf32, 1> {llvm.noalias}, %i: index) -> (memref<?x4xf32, 1>, index)
    attributes {llvm.linkage = #llvm.linkage<weak>} {
  %0:2 = call @pair(%m, %i) {no_inline} : (memref<?x4xf32, 1>, index) -> (memref<?x4xf32, 1>, index)
  return %0#0, %0#1 : memref<?x4xf32, 1>, index
}

func.func @unranked(%u: memref<*xf32>) -> memref<*xf32> {
  %0 = call @unranked(%u) : (memref<*xf32>) -> memref<*xf32>
  return %0 : memref<*xf32>
}

func.func @indirect(%f: (f32) -> f32, %x: f32) -> (f32, (f32) -> f32) {
  %0 = call_indirect %f(%x) : (f32) -> f32
  %1 = constant @pure : (f32) -> f32
  return %0, %1 : f32, (f32) -> f32
}

func.func @by_value(%z: complex<f32> {llvm.byval = complex<f32>}) -> complex<f32> {
  return %z : complex<f32>
}

// -----

func.func private @defined_in_c(memref<?xf32> {llvm.noalias}, memref<*xf32>, index) -> (f32, i1)
    attributes {llvm.emit_c_interface}
func.func private @scalar_from_c(i32) -> i32 attributes {llvm.emit_c_interface}

func.func @called_from_c(%m: memref<?xf32>, %u: memref<*xf32>) -> memref<?xf32> attributes {llvm.emit_c_interface} {
  return %m : memref<?xf32>
}

func.func @scalar_to_c(%n: i32) -> (i32 {llvm.noundef}) attributes {llvm.emit_c_interface} {
  return %n : i32
}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16 : i32>} {
  module {
    func.func private @nested(index)
  }
}
