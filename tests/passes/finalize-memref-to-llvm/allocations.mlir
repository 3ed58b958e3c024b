// TEXT-OF-MLIR-OPT: --finalize-memref-to-llvm
// TEXT-OF-MLIR-OPT: --finalize-memref-to-llvm=index-bitwidth=32
// TEXT-OF-MLIR-OPT: '--finalize-memref-to-llvm=use-aligned-alloc use-generic-functions'
// TEXT-OF-MLIR-OPT: --finalize-memref-to-llvm=use-generic-functions

memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 16}
memref.global @shared : memref<2x3xf32, 3> = uninitialized
memref.global "private" @elsewhere : memref<4xi8>
memref.global @counter : memref<index> = dense<3>

func.func @globals() -> (memref<2x3xf32, 3>, memref<index>) {
  %0 = memref.get_global @shared : memref<2x3xf32, 3>
  %1 = memref.get_global @counter : memref<index>
  return %0, %1 : memref<2x3xf32, 3>, memref<index>
}

func.func @heap(%n: index) -> (memref<?x4xf32>, memref<3xf16, 1>, memref<vector<3xf32>>) {
  %0 = memref.alloc(%n) : memref<?x4xf32>
  %1 = memref.alloc() {alignment = 64} : memref<3xf16, 1>
  %2 = memref.alloc() : memref<vector<3xf32>>
  return %0, %1, %2 : memref<?x4xf32>, memref<3xf16, 1>, memref<vector<3xf32>>
}

func.func @release(%m: memref<?x4xf32>, %u: memref<*xf32>) {
  memref.dealloc %m : memref<?x4xf32>
  memref.dealloc %u : memref<*xf32>
  return
}

func.func @stack(%n: index) -> memref<2x?x3xi8, 5> {
  %0 = memref.alloca(%n) {alignment = 8} : memref<2x?x3xi8, 5>
  return %0 : memref<2x?x3xi8, 5>
}

func.func @scopes(%x: f32) -> f32 {
  memref.alloca_scope {
    %slot = memref.alloca() : memref<f32>
    memref.store %x, %slot[] : memref<f32>
  }
  %0 = memref.alloca_scope -> f32 {
    memref.alloca_scope.return %x : f32
  }
  return %0 : f32
}
