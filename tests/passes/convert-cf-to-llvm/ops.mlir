// TEXT-OF-MLIR-OPT: --convert-cf-to-llvm
// TEXT-OF-MLIR-OPT: --convert-func-to-llvm --convert-arith-to-llvm --convert-cf-to-llvm

func.func @loop(%n: index, %buffer: memref<4xf32>) -> memref<4xf32> {
  %c1 = arith.constant 1 : index
  cf.br ^test(%c1, %buffer : index, memref<4xf32>)
^test(%i: index, %carried: memref<4xf32>):
  %more = arith.cmpi slt, %i, %n : index
  %next = arith.addi %i, %c1 : index
  cf.cond_br %more weights([9, 1]), ^test(%next, %carried : index, memref<4xf32>), ^done
^done:
  return %carried : memref<4xf32>
}

func.func @switch(%flag: i32, %a: index, %b: index) -> index {
  cf.switch %flag : i32, [
    default: ^exit(%a : index),
    1: ^exit(%b : index),
    7: ^other
  ]
^other:
  %sum = arith.addi %a, %b : index
  return %sum : index
^exit(%chosen: index):
  return %chosen : index
}

func.func @assertions(%first: i1, %second: i1) {
  cf.assert %first, "out of range"
  cf.assert %second, "größer"
  return
}
