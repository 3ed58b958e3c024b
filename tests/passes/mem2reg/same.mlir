// SAME-AS-MLIR-OPT: --mem2reg

func.func @loop(%n: i32) -> i32 {
  %slot = memref.alloca() : memref<i32>
  %escapes = memref.alloca() : memref<i32>
  memref.store %n, %slot[] : memref<i32>
  cf.br ^body
^body:
  %x = memref.load %slot[] : memref<i32>
  %twice = arith.addi %x, %x : i32
  memref.store %twice, %slot[] : memref<i32>
  %is_small = arith.cmpi slt, %twice, %n : i32
  cf.cond_br %is_small, ^body, ^end
^end:
  "toy.fill"(%escapes) : (memref<i32>) -> ()
  %y = memref.load %escapes[] : memref<i32>
  return %y : i32
}

llvm.func @parts(%byte: i8, %half: f16, %out: !llvm.ptr) -> i8 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %four = llvm.mlir.constant(4 : i32) : i32
  %slot = llvm.alloca %one x f32 : (i32) -> !llvm.ptr
  llvm.intr.lifetime.start %slot : !llvm.ptr
  "llvm.intr.memset"(%slot, %byte, %four) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
  llvm.store %half, %slot : f16, !llvm.ptr
  "llvm.intr.memcpy"(%out, %slot, %four) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i32) -> ()
  %low = llvm.load %slot : !llvm.ptr -> i8
  llvm.return %low : i8
}
