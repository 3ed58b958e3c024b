// Each chunk is retired syntax, which fix-all must turn into what mlir-opt accepts.
func @scale(%n: index, %x: f32) -> f32 {
  %one = constant 1.0 : f32
  %zero = std.constant 0 : index
  %buffer = alloc(%n) : memref<?xf32>
  %size = dim %buffer, %zero : memref<?xf32>
  loop.for %i = %zero to %size step %n {
    %old = load %buffer[%i] : memref<?xf32>
    %new = mulf %old, %x : f32
    store %new, %buffer[%i] : memref<?xf32>
  }
  %less = cmpf "olt", %x, %one : f32
  cond_br %less, ^small, ^large
^small:
  %root = sqrt %x : f32
  return %root : f32
^large:
  std.return %one : f32
}
// -----
func @ext(i32) -> i32
func @use(%a: i32, %t: tensor<?xi32>, %i: index) -> i64 {
  %f = std.constant @ext : (i32) -> i32
  %b = call @ext(%a) : (i32) -> i32
  %c = divi_signed %a, %b : i32
  %d = and %c, %a : i32
  %n = dim %t, %i : tensor<?xi32>
  %s = splat %d : tensor<4xi32>
  %v = splat %d : vector<4xi32>
  %e = sexti %d : i32 to i64
  return %e : i64
}
// -----
#tile = (d0)[s0] -> (d0 + s0)
#inside = (d0) : (d0 - 1 >= 0)
!row = type memref<4xf32, offset: ?, strides: [2]>
func.func private @f(!row) attributes {map = #tile, set = #inside}
// -----
!four = vector<4xf32>
func.func @f(%x: f32, %i: index, %m: vector<2x4xf32>, %z: vector<f32>) {
  %a = vector.splat %x : !four
  %b = vector.extractelement %a[%i : index] : vector<4xf32>
  %c = vector.insertelement %b, %a[%i : index] : !four
  %d = vector.extractelement %z[] : vector<f32>
  %e = vector.extract %m[1] : vector<2x4xf32>
  %f = vector.extract %m[1 : i32, 2 : i32] : vector<2x4xf32>
  %g = vector.reduction "add", %c : vector<4xf32> into f32
  %h = vector.flat_transpose %c {rows = 2 : i32, columns = 2 : i32} : vector<4xf32> -> vector<4xf32>
  %j = vector.matrix_multiply %c, %h {lhs_rows = 2 : i32, lhs_columns = 2 : i32, rhs_columns = 2 : i32}
      : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
  %k = math.abs %x : f32
  return
}
// -----
func.func @f(%m: memref<6xf32>, %n: index, %x: f32, %a: tensor<3x2xf32>, %c: tensor<2x2xf32>) {
  %t = memref.tensor_load %m : memref<6xf32>
  %b = bufferization.to_memref %t : memref<6xf32>
  %e = memref.expand_shape %b [[0, 1]] : memref<6xf32> into memref<2x3xf32>
  %i = linalg.init_tensor [%n, 4] : tensor<?x4xf32>
  %r = atomic_rmw "addf" %x, %m[%n] : (f32, memref<6xf32>) -> f32
  %p = linalg.matmul_transpose_a ins(%a, %a : tensor<3x2xf32>, tensor<3x2xf32>)
      outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %s = scf.parallel (%j) = (%n) to (%n) step (%n) init (%x) -> f32 {
    scf.reduce(%x) : f32 {
    ^bb0(%l: f32, %k: f32):
      scf.reduce.return %l : f32
    }
  }
  return
}
// -----
func.func @f(%n: index) {
  %m = "memref.alloc"(%n) {operand_segment_sizes = dense<[1, 0]> : vector<2xi32>} : (index) -> memref<?xf32>
  return
}
// -----
llvm.func @f(%p: !llvm.ptr<float>, %q: !llvm<"i8**">, %n: !llvm.i64, %s: !llvm.struct<(ptr<float, 3>, double)>,
             %v: !llvm.vec<? x 4 x i32>, %w: vector<2xf32>) -> !llvm.float {
  %null = llvm.mlir.null : !llvm.ptr<i32>
  %at = llvm.getelementptr %p[%n] : (!llvm.ptr<float>, !llvm.i64) -> !llvm.ptr<float>
  %x = llvm.load %at : !llvm.ptr<float>
  llvm.store %x, %p : !llvm.ptr<f32>
  %slot = llvm.alloca %n x f32 : (i64) -> !llvm.ptr<f32>
  llvm.intr.lifetime.start 4, %slot : !llvm.ptr
  %d = llvm.extractvalue %s[1 : i32] : !llvm.struct<(ptr<float, 3>, double)>
  %u = llvm.shufflevector %w, %w [0 : i32, 3 : i32] : vector<2xf32>, vector<2xf32>
  %r = "llvm.intr.experimental.vector.reduce.add"(%v) : (!llvm.vec<? x 4 x i32>) -> !llvm.i32
  llvm.return %x : !llvm.float
}
// -----
llvm.func @init() attributes {memory = #llvm.memory_effects<other = none, argMem = read, inaccessibleMem = none>} {
  llvm.return
}
llvm.mlir.global_ctors {ctors = [@init], priorities = [0 : i32]}
// -----
module attributes {gpu.kernel_module} {
  gpu.func @f(%x: f32, %n: i32) kernel attributes {gpu.known_block_size = array<i32: 32, 1, 1>} {
    %t = "gpu.block_dim"() {dimension = "z"} : () -> index
    %s, %ok = gpu.shuffle %x, %n, %n xor : f32
    %u, %fine = "gpu.shuffle"(%x, %n, %n) {mode = "up"} : (f32, i32, i32) -> (f32, i1)
    %r = "gpu.all_reduce"(%x) ({}) {op = "add"} : (f32) -> f32
    %m = gpu.subgroup_reduce maxf %x : (f32) -> f32
    gpu.printf "%f %d\n" %s, %n : f32, i32
    gpu.return
  }
}
module attributes {gpu.kernel_module, note = "second"} {
}
// -----
llvm.func @f(%n: i32, %p: i1, %x: f32, %s: !llvm.ptr<3>, %g: !llvm.ptr<1>, %d: !llvm.ptr) {
  %a = nvvm.vote.ballot.sync %n, %p : i32
  %b = nvvm.shfl.sync.bfly %n, %x, %n, %n : f32
  %c = nvvm.shfl.sync.bfly %n, %x, %n, %n {return_value_and_is_valid} : !llvm.struct<(f32, i1)>
  nvvm.mbarrier.init.shared %s, %n : !llvm.ptr<3>, i32
  %e = nvvm.mbarrier.arrive.shared %s : !llvm.ptr<3> -> i64
  nvvm.griddepcontrol.launch.dependents
  nvvm.prefetch.tensormap %d : !llvm.ptr
  nvvm.prefetch level = L2, %g, evict_priority = evict_last : !llvm.ptr<1>
  %f = nvvm.inline_ptx "neg.f32 $0, $1;" (%x) : f32 -> f32
  nvvm.inline_ptx "st.b32 [$0], $1;" (%d, %n), predicate = %p : !llvm.ptr, i32, i1
  %h = nvvm.ldmatrix %s {num = 1 : i32, layout = #nvvm.mma_layout<col>} : (!llvm.ptr<3>) -> i32
  nvvm.tcgen05.relinquish_alloc_permit {group = #nvvm.tcgen05_group<cta_2>}
  rocdl.s.barrier.wait -1
  llvm.return
}
// -----
func.func @f(%a: vector<4xf16>, %c: vector<4xf32>, %w: vector<16xf16>, %d: vector<8xf32>) {
  %0 = amdgpu.mfma %a * %a + %c {k = 16 : i32, m = 16 : i32, n = 16 : i32, blocks = 1 : i32} blgp = none
      : vector<4xf16>, vector<4xf16>, vector<4xf32>
  %1 = amdgpu.wmma %w * %w + %d : vector<16xf16>, vector<16xf16>, vector<8xf32>
  return
}
// -----
spv.module "Logical" "GLSL450" {
  spv.globalVariable @total : !spv.ptr<i32, Workgroup>
  spv.func @f(%x: f32) "None" attributes {spv.entry_point_abi = {local_size = dense<[32, 1, 1]> : vector<3xi32>}} {
    %four = spv.constant 4 : i32
    %p = spv._address_of @total : !spv.ptr<i32, Workgroup>
    %e = spv.GLSL.Exp %x : f32
    %s = spv.GroupNonUniformFAdd "Subgroup" "Reduce" %e : f32
    %c = spv.GroupNonUniformFMax "Subgroup" "ClusteredReduce" %e cluster_size(%four) : f32
    %l = spv.GroupNonUniformElect "Subgroup" : i1
    %o = spv.AtomicIAdd "Workgroup" "None" %p, %four : !spv.ptr<i32, Workgroup>
    spv.ControlBarrier Workgroup, Workgroup, "AcquireRelease|WorkgroupMemory"
    spv.Return
  }
}
// -----
module attributes {spv.target_env = #spv.target_env<#spv.vce<v1.3, [Shader], []>, {}>} {
}
// -----
mesh.mesh @pair(shape = 2)
func.func @f(%t: tensor<4xf32>) {
  %s = mesh.sharding @pair split_axes = [[0]] : !mesh.sharding
  %r = mesh.all_reduce %t on @pair mesh_axes = [0] : tensor<4xf32> -> tensor<4xf32>
  %c = "tosa.const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  return
}
