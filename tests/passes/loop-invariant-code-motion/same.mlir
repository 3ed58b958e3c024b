// TEXT-OF-MLIR-OPT: --loop-invariant-code-motion

func.func @nest(%data: memref<?xindex>, %n: index, %step: index, %flag: i1) {
  scf.for %i = %step to %n step %step {
    affine.for %j = 0 to 8 {
      %c0 = arith.constant 0 : index
      %c2 = arith.constant 2 : index
      %size = memref.dim %data, %c0 : memref<?xindex>
      %half = arith.divsi %size, %c2 : index
      %may_fail = arith.divsi %size, %n : index
      %may_change = memref.load %data[%c0] : memref<?xindex>
      %chosen = scf.if %flag -> index {
        scf.yield %i : index
      } else {
        scf.yield %half : index
      }
      memref.store %chosen, %data[%j] : memref<?xindex>
    }
  }
  return
}
