// EXACTLY-AS-MLIR-OPT: --cse

func.func @pure(%a: i32, %b: i32) {
  %sum = arith.addi %a, %b : i32
  %swapped = arith.addi %b, %a : i32
  %flagged = arith.addi %a, %b overflow<nsw> : i32
  %one = arith.subi %sum, %b : i32
  %same = arith.subi %swapped, %b : i32
  %other = arith.subi %b, %sum : i32
  %unused = arith.muli %a, %b : i32
  "use.all"(%flagged, %one, %same, %other) : (i32, i32, i32, i32) -> ()
  return
}

func.func @reads(%m: memref<f32>) {
  %a = memref.load %m[] : memref<f32>
  %b = memref.load %m[] : memref<f32>
  memref.store %b, %m[] : memref<f32>
  %c = memref.load %m[] : memref<f32>
  gpu.barrier
  %d = memref.load %m[] : memref<f32>
  %first = memref.alloc() : memref<f32>
  %second = memref.alloc() : memref<f32>
  "use.all"(%a, %c, %d, %first, %second) : (f32, f32, f32, memref<f32>, memref<f32>) -> ()
  return
}

func.func @llvm_reads(%p: !llvm.ptr) {
  %a = llvm.load %p : !llvm.ptr -> i32
  %b = llvm.load %p : !llvm.ptr -> i32
  %c = llvm.load volatile %p : !llvm.ptr -> i32
  %d = llvm.load volatile %p : !llvm.ptr -> i32
  %e = llvm.load %p : !llvm.ptr -> i32
  llvm.store %a, %p : i32, !llvm.ptr
  %f = llvm.load %p : !llvm.ptr -> i32
  "use.all"(%b, %e, %f) : (i32, i32, i32) -> ()
  return
}

func.func @dominance(%c: i1, %x: i32) {
  %square = arith.muli %x, %x : i32
  cf.cond_br %c, ^left, ^right
^join:
  %late = arith.addi %x, %x : i32
  %again = arith.muli %x, %x : i32
  "use.all"(%square, %late, %again) : (i32, i32, i32) -> ()
  return
^left:
  %l = arith.addi %x, %x : i32
  "use.all"(%l) : (i32) -> ()
  cf.cond_br %c, ^join, ^below
^right:
  %r = arith.addi %x, %x : i32
  "use.all"(%r) : (i32) -> ()
  cf.br ^join
^below:
  %b = arith.addi %x, %x : i32
  "use.all"(%b) : (i32) -> ()
  cf.br ^join
}

func.func @regions(%c: i1, %x: i32) {
  %outer = arith.addi %x, %x : i32
  %a = scf.if %c -> i32 {
    %inner = arith.addi %x, %x : i32
    %p = arith.muli %inner, %x : i32
    scf.yield %p : i32
  } else {
    scf.yield %x : i32
  }
  %b = scf.if %c -> i32 {
    %p = arith.muli %outer, %x : i32
    scf.yield %p : i32
  } else {
    scf.yield %x : i32
  }
  %after = arith.muli %outer, %x : i32
  "maybe.isolated"() ({
    %own = arith.addi %x, %x : i32
    "use.all"(%own) : (i32) -> ()
  }) : () -> ()
  "use.all"(%outer, %a, %b, %after) : (i32, i32, i32, i32) -> ()
  return
}

// -----

// These differ only inside their regions, and the second kind is repeated too.
func.func @alike_outside(%flag: i1, %x: f32, %y: f32) -> (f32, f32, f32, f32) {
  %a = scf.if %flag -> f32 { scf.yield %x : f32 } else { scf.yield %y : f32 }
  %b = scf.if %flag -> f32 { scf.yield %y : f32 } else { scf.yield %x : f32 }
  %c = scf.if %flag -> f32 { scf.yield %y : f32 } else { scf.yield %x : f32 }
  %d = scf.if %flag -> f32 { scf.yield %x : f32 } else { scf.yield %y : f32 }
  return %a, %b, %c, %d : f32, f32, f32, f32
}
