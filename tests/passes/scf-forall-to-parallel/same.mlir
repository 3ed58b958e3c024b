// TEXT-OF-MLIR-OPT: --scf-forall-to-parallel

func.func @nest(%data: memref<?x?xindex>, %n: index) {
  scf.forall (%i, %j) in (%n, 8) {
    scf.forall (%k) = (1) to (%n) step (2) {
      memref.store %k, %data[%i, %j] : memref<?x?xindex>
    }
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  return
}
