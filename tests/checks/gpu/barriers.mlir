gpu.module @branches {
  gpu.func @by_thread(%n: index) kernel {
    %t = gpu.thread_id x  // ^
    %in = arith.cmpi ult, %t, %n : index
    scf.if %in {
      gpu.barrier  // ! divergent-barrier
    } else {
      gpu.barrier  // ! divergent-barrier
    }
    gpu.barrier
    gpu.return
  }
  gpu.func @by_block_or_argument(%n: index, %flags: memref<?xi1>) kernel {
    %b = gpu.block_id x
    %in = arith.cmpi ult, %b, %n : index
    %flag = memref.load %flags[%b] : memref<?xi1>
    %both = arith.andi %in, %flag : i1
    scf.if %both {
      gpu.barrier
    }
    gpu.return
  }
  gpu.func @true_for_all() kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x
    %y = gpu.thread_id y
    %c64 = arith.constant 64 : index
    %in = arith.cmpi ult, %t, %c64 : index
    scf.if %in {
      scf.index_switch %y
      default {
        gpu.barrier
      }
    }
    affine.if affine_set<(d0) : (63 - d0 >= 0)>(%c64) {
      gpu.barrier
    }
    gpu.return
  }
  func.func private @ask(index) -> i1
  gpu.func @unknown_is_not_divergent(%p: i1) {
    %t = gpu.thread_id x
    %asked = func.call @ask(%t) : (index) -> i1
    %foreign = "acme.vote"(%t) : (index) -> i1
    %either = arith.ori %asked, %foreign : i1
    %any = arith.ori %either, %p : i1
    scf.if %any {
      gpu.barrier
    }
    gpu.return
  }
  gpu.func @through_a_result(%p: i1) kernel {
    %lane = gpu.lane_id  // ^
    %odd = arith.index_cast %lane : index to i1
    %yes = arith.constant true
    %chosen, %same = scf.if %odd -> (i1, i1) {
      scf.yield %p, %yes : i1, i1
    } else {
      %also = arith.constant true
      scf.yield %yes, %also : i1, i1
    }
    scf.if %chosen {
      gpu.barrier  // ! divergent-barrier
    }
    scf.if %same {
      gpu.barrier
    }
    gpu.return
  }
}

// -----
gpu.module @loops {
  gpu.func @counted(%n: index) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %t = gpu.thread_id x  // ^
    %c1 = arith.constant 1 : index
    %c64 = arith.constant 64 : index
    %c256 = arith.constant 256 : index
    %c250 = arith.constant 250 : index
    scf.for %i = %t to %c250 step %c64 {
      gpu.barrier  // ! divergent-barrier
    }
    scf.for %i = %t to %c256 step %c64 {
      gpu.barrier
    }
    %end = arith.addi %n, %t : index
    scf.for %i = %t to %end step %c1 {
      gpu.barrier
    }
    affine.for %i = affine_map<(d0) -> (d0)>(%t) to affine_map<(d0) -> (d0 + 4)>(%t) {
      gpu.barrier
    }
    affine.for %i = 0 to %t {
      gpu.barrier  // ! divergent-barrier
    }
    gpu.return
  }
  gpu.func @carried(%n: index) kernel {
    %t = gpu.thread_id x  // ^
    %last = scf.while (%i = %n) : (index) -> index {
      %go = arith.cmpi sle, %i, %n : index
      scf.condition(%go) %i : index
    } do {
    ^body(%i: index):
      gpu.barrier  // ! divergent-barrier
      %next = arith.addi %i, %t : index
      scf.yield %next : index
    }
    gpu.barrier
    gpu.return
  }
}

// -----
gpu.module @subgroups {
  gpu.func @whole_subgroups(%x: f32) kernel {
    %t = gpu.thread_id x  // ^
    %c32 = arith.constant 32 : index
    %c5 = arith.constant 5 : index
    %first = arith.cmpi ult, %t, %c32 : index
    scf.if %first {
      %sum = gpu.subgroup_reduce add %x uniform : (f32) -> f32
      %all = gpu.all_reduce add %x {} : (f32) -> f32  // ! divergent-barrier
    }
    %few = arith.cmpi ult, %t, %c5 : index
    scf.if %few {
      %some = gpu.subgroup_reduce add %x : (f32) -> f32
      %sum = gpu.subgroup_reduce add %x uniform : (f32) -> f32  // ! divergent-barrier
    }
    %leader = gpu.subgroup_broadcast %few, first_active_lane : i1
    scf.if %leader {
      %sum = gpu.subgroup_reduce add %x uniform : (f32) -> f32
      gpu.barrier  // ! divergent-barrier
    }
    %any = gpu.all_reduce or %few uniform {} : (i1) -> i1
    scf.if %any {
      gpu.barrier
    }
    gpu.return
  }
  gpu.func @one_subgroup() kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
    %lane = gpu.lane_id
    %odd = arith.index_cast %lane : index to i1
    %leader = gpu.subgroup_broadcast %odd, first_active_lane : i1
    scf.if %leader {
      gpu.barrier
    }
    gpu.return
  }
}

// -----
gpu.module @calls {
  func.func @sync() {
    gpu.barrier  // ^
    return
  }
  func.func @sync_if(%p: i1) {
    scf.if %p {
      func.call @sync() : () -> ()
    }
    return
  }
  func.func @second(%a: i1, %b: i1) -> i1 {
    return %b : i1
  }
  func.func @forever(%p: i1) -> i1 {
    %again = func.call @forever(%p) : (i1) -> i1
    return %again : i1
  }
  gpu.func @k(%p: i1) kernel {
    %t = gpu.thread_id x  // ^
    %odd = arith.index_cast %t : index to i1
    func.call @sync_if(%p) : (i1) -> ()
    func.call @sync_if(%odd) : (i1) -> ()  // ! divergent-barrier
    %same = func.call @second(%odd, %p) : (i1, i1) -> i1
    %own = func.call @second(%p, %odd) : (i1, i1) -> i1
    %never = func.call @forever(%odd) : (i1) -> i1
    func.call @sync_if(%same) : (i1) -> ()
    func.call @sync_if(%never) : (i1) -> ()
    scf.if %own {
      func.call @sync() : () -> ()  // ! divergent-barrier
    }
    gpu.return
  }
}

// -----
func.func @host(%n: index, %p: i1) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %c1, %gz = %c1)
      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {  // ^
    scf.for %i = %ty to %bx step %c1 {
      scf.if %p {
        gpu.barrier
      }
    }
    scf.for %i = %tx to %n step %c1 {
      gpu.barrier  // ! divergent-barrier
    }
    gpu.terminator
  }
  return
}

// -----
llvm.func @early_return(%n: i32) attributes {nvvm.kernel} {
  %t = nvvm.read.ptx.sreg.tid.x : i32  // ^
  %in = llvm.icmp "slt" %t, %n : i32
  llvm.cond_br %in, ^work, ^done
^work:
  nvvm.barrier0  // ! divergent-barrier
  nvvm.barrier id = %n number_of_threads = %n
  llvm.br ^done
^done:
  nvvm.barrier0
  llvm.return
}
llvm.func @assertion(%n: i32) attributes {rocdl.kernel} {
  %t = rocdl.workitem.id.x : i32
  %in = llvm.icmp "slt" %t, %n : i32
  llvm.cond_br %in, ^work, ^fail
^fail:
  llvm.unreachable
^work:
  rocdl.barrier
  llvm.return
}
llvm.func amdgpu_cscc @shader(%same: i1 {llvm.inreg},
    %own: i1) {  // ^
  llvm.br ^again
^again:
  rocdl.s.barrier
  llvm.cond_br %same, ^again, ^forever
^forever:
  llvm.cond_br %own, ^sometimes, ^latch
^sometimes:
  rocdl.s.barrier  // ! divergent-barrier
  llvm.br ^latch
^latch:
  rocdl.s.barrier
  llvm.br ^forever
}

// -----
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @local built_in("LocalInvocationIndex") : !spirv.ptr<i32, Input>
  spirv.GlobalVariable @count built_in("NumSubgroups") : !spirv.ptr<i32, Input>
  spirv.func @main() "None" {
    %four = spirv.Constant 4 : i32
    %count_at = spirv.mlir.addressof @count : !spirv.ptr<i32, Input>
    %count = spirv.Load "Input" %count_at : i32
    %small = spirv.ULessThan %count, %four : i32
    spirv.mlir.selection {
      spirv.BranchConditional %small, ^then, ^merge
    ^then:
      spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>
      spirv.Branch ^merge
    ^merge:
      spirv.mlir.merge
    }
    %local_at = spirv.mlir.addressof @local : !spirv.ptr<i32, Input>  // ^
    %local = spirv.Load "Input" %local_at : i32
    %kept = spirv.Variable : !spirv.ptr<i32, Function>
    spirv.Store "Function" %kept, %local : i32
    %again = spirv.Load "Function" %kept : i32
    %few = spirv.ULessThan %again, %four : i32
    spirv.mlir.selection {
      spirv.BranchConditional %few, ^then, ^merge
    ^then:
      spirv.Return
    ^merge:
      spirv.mlir.merge
    }
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>  // ! divergent-barrier
    spirv.Return
  }
}
// -----
module attributes {gpu.container_module} {
  gpu.module @launched {
    func.func private @in_first_64() {
      %t = gpu.thread_id x
      %c64 = arith.constant 64 : index
      %in = arith.cmpi ult, %t, %c64 : index
      scf.if %in {
        gpu.barrier
      }
      return
    }
    gpu.func @kernel() kernel {
      func.call @in_first_64() : () -> ()
      %g = gpu.global_id x
      %c32 = arith.constant 32 : index
      %c1024 = arith.constant 1024 : index
      %half = arith.cmpi ult, %g, %c32 : index
      %whole = arith.cmpi ult, %g, %c1024 : index
      scf.if %half {
        gpu.barrier  // ! divergent-barrier
      }
      scf.if %whole {
        gpu.barrier
      }
      gpu.return
    }
  }
  func.func @main(%n: index) {
    %one = arith.constant 1 : index
    %threads = arith.constant 64 : index
    gpu.launch_func @launched::@kernel blocks in (%n, %one, %one) threads in (%threads, %one, %one)
    return
  }
}
// -----
spirv.module Logical GLSL450 {
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.func @main() "None" {
    %address = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    %ids = spirv.Load "Input" %address : vector<3xi32>
    %x = spirv.CompositeExtract %ids[0 : i32] : vector<3xi32>
    %c1024 = spirv.Constant 1024 : i32
    %c32 = spirv.Constant 32 : i32
    %whole = spirv.ULessThan %x, %c1024 : i32
    %half = spirv.ULessThan %x, %c32 : i32
    spirv.BranchConditional %whole, ^inside, ^end
  ^inside:
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>
    spirv.BranchConditional %half, ^low, ^end
  ^low:
    spirv.ControlBarrier <Workgroup>, <Workgroup>, <AcquireRelease|WorkgroupMemory>  // ! divergent-barrier
    spirv.Branch ^end
  ^end:
    spirv.Return
  }
  spirv.EntryPoint "GLCompute" @main, @id
  spirv.ExecutionMode @main "LocalSize", 64, 1, 1
}
