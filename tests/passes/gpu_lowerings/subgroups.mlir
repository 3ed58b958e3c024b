// RUN: mlir-lens opt --convert-gpu-to-nvvm %s | FileCheck %s --check-prefixes=CHECK,NV
// RUN: mlir-lens opt --convert-gpu-to-rocdl=chipset=gfx942 %s | FileCheck %s --check-prefixes=CHECK,AMD,WAVE64
// RUN: mlir-lens opt --convert-gpu-to-rocdl=chipset=gfx1100 %s | FileCheck %s --check-prefixes=CHECK,AMD,WAVE32

gpu.module @m {
  // CHECK-LABEL: @narrow_shuffle
  // CHECK: %[[BITS:.*]] = llvm.bitcast %arg0 : f16 to i16
  // CHECK: %[[WIDE:.*]] = llvm.zext %[[BITS]] : i16 to i32
  // NV: %[[MOVED:.*]] = nvvm.shfl.sync bfly %{{.*}}, %[[WIDE]], %arg1
  // AMD: %[[MOVED:.*]] = rocdl.ds_bpermute %{{.*}}, %[[WIDE]]
  // CHECK: %[[BACK:.*]] = llvm.trunc %[[MOVED]] : i32 to i16
  // CHECK: llvm.bitcast %[[BACK]] : i16 to f16
  gpu.func @narrow_shuffle(%h: f16, %n: i32) -> f16 {
    %0:2 = gpu.shuffle xor %h, %n, %n : f16
    gpu.return %0#0 : f16
  }

  // CHECK-LABEL: @odd_shuffle
  // CHECK: llvm.zext %{{.*}} : i48 to i64
  // NV-COUNT-2: nvvm.shfl.sync idx
  // AMD-COUNT-2: rocdl.ds_bpermute
  // CHECK: llvm.bitcast %{{.*}} : i48 to vector<3xbf16>
  gpu.func @odd_shuffle(%v: vector<3xbf16>, %n: i32) -> vector<3xbf16> {
    %0:2 = gpu.shuffle idx %v, %n, %n : vector<3xbf16>
    gpu.return %0#0 : vector<3xbf16>
  }

  // CHECK-LABEL: @shuffle_up
  // CHECK: %[[WIDTH:.*]] = llvm.mlir.constant(16 : i32)
  // NV: %[[CLAMP:.*]] = llvm.mlir.constant(0 : i32)
  // NV: nvvm.shfl.sync up %{{.*}}, %arg0, %arg1, %[[CLAMP]]
  // AMD: %[[LANE:.*]] = rocdl.mbcnt.hi
  // AMD: %[[WANTED:.*]] = llvm.sub %[[LANE]], %arg1
  // AMD: %[[MASK:.*]] = llvm.mlir.constant(-16 : i32)
  // AMD: %[[FIRST:.*]] = llvm.and %[[LANE]], %[[MASK]]
  // AMD: %[[PLACE:.*]] = llvm.sub %[[WANTED]], %[[FIRST]]
  // AMD: llvm.icmp "ult" %[[PLACE]], %[[WIDTH]]
  gpu.func @shuffle_up(%x: f32, %n: i32) -> i1 {
    %width = arith.constant 16 : i32
    %0:2 = gpu.shuffle up %x, %n, %width : f32
    gpu.return %0#1 : i1
  }

  // CHECK-LABEL: @six_lanes
  // CHECK: %[[WIDTH:.*]] = llvm.mlir.constant(6 : i32)
  // AMD: llvm.mlir.constant(-8 : i32)
  // AMD: llvm.icmp "ult" %{{.*}}, %[[WIDTH]]
  gpu.func @six_lanes(%x: f32, %n: i32) -> i1 {
    %width = arith.constant 6 : i32
    %0:2 = gpu.shuffle xor %x, %n, %width : f32
    gpu.return %0#1 : i1
  }

  // Three groups of 32 leave three partial results.
  // CHECK-LABEL: @block_of_96
  // AMD: llvm.intr.ctlz
  // AMD: llvm.icmp "ult"
  gpu.func @block_of_96(%x: f32, %out: memref<f32>) kernel attributes {known_block_size = array<i32: 96, 1, 1>} {
    %sum = gpu.all_reduce add %x {} : (f32) -> f32
    memref.store %sum, %out[] : memref<f32>
    gpu.return
  }

  // CHECK-LABEL: @whole_sum
  // NV-COUNT-5: nvvm.shfl.sync bfly
  // WAVE32-COUNT-5: rocdl.ds_bpermute
  // WAVE64-COUNT-6: rocdl.ds_bpermute
  // CHECK-NOT: {{shfl|bpermute}}
  // CHECK: %[[SUM:.*]] = llvm.fadd
  // CHECK-NEXT: llvm.return %[[SUM]]
  gpu.func @whole_sum(%x: f32) -> f32 attributes {gpu.known_block_size = array<i32: 128, 1, 1>} {
    %0 = gpu.subgroup_reduce add %x uniform : (f32) -> f32
    gpu.return %0 : f32
  }

  // CHECK-LABEL: @strided
  // CHECK: llvm.mlir.constant(4 : i32)
  // CHECK: llvm.intr.umin
  // CHECK: llvm.mlir.constant(8 : i32)
  // CHECK: %[[LEAST:.*]] = llvm.intr.umin
  // CHECK-NEXT: llvm.return %[[LEAST]]
  gpu.func @strided(%x: i32) -> i32 attributes {gpu.known_block_size = array<i32: 128, 1, 1>} {
    %0 = gpu.subgroup_reduce minui %x uniform cluster(size = 4, stride = 4) : (i32) -> i32
    gpu.return %0 : i32
  }

  // CHECK-LABEL: @some_lanes
  // NV: %[[ACTIVE:.*]] = llvm.call_intrinsic "llvm.nvvm.activemask"
  // AMD: %[[ACTIVE:.*]] = rocdl.ballot
  // CHECK: %[[PRESENT:.*]] = llvm.and %{{.*}}, %[[ACTIVE]]
  // CHECK: %[[ANY:.*]] = llvm.icmp "ne" %[[PRESENT]]
  // CHECK: %[[BOTH:.*]] = llvm.mul %arg0
  // CHECK: llvm.select %[[ANY]], %[[BOTH]], %arg0
  gpu.func @some_lanes(%x: i32) -> i32 {
    %0 = gpu.subgroup_reduce mul %x cluster(size = 2) : (i32) -> i32
    gpu.return %0 : i32
  }

  // CHECK-LABEL: @short_block
  // NV: nvvm.vote.sync ballot
  // AMD: rocdl.ballot
  gpu.func @short_block(%x: i32) kernel attributes {known_block_size = array<i32: 48, 1, 1>} {
    %0 = gpu.subgroup_reduce mul %x uniform : (i32) -> i32
    "use.all"(%0) : (i32) -> ()
    gpu.return
  }

  // CHECK-LABEL: @one_lane
  // CHECK-NEXT: llvm.return %arg0
  gpu.func @one_lane(%x: i32) -> i32 {
    %0 = gpu.subgroup_reduce add %x cluster(size = 1) : (i32) -> i32
    gpu.return %0 : i32
  }

  // CHECK-LABEL: @rotate
  // NV: %[[LANE:.*]] = nvvm.read.ptx.sreg.laneid
  // AMD: %[[LANE:.*]] = rocdl.mbcnt.hi
  // CHECK: %[[BY:.*]] = llvm.mlir.constant(3 : i32)
  // CHECK: %[[AHEAD:.*]] = llvm.add %[[LANE]], %[[BY]]
  // CHECK: %[[LAST:.*]] = llvm.mlir.constant(7 : i32)
  // CHECK: llvm.and %[[AHEAD]], %[[LAST]]
  // CHECK: {{shfl.sync idx|ds_bpermute}}
  // CHECK: %[[WIDTH:.*]] = llvm.mlir.constant(8 : i32)
  // CHECK: llvm.icmp "ult" %[[LANE]], %[[WIDTH]]
  gpu.func @rotate(%x: f32) -> (f32, i1) {
    %0:2 = gpu.rotate %x, 3, 8 : f32
    gpu.return %0#0, %0#1 : f32, i1
  }

  // CHECK-LABEL: @broadcasts
  // NV: %[[ACTIVE:.*]] = llvm.call_intrinsic "llvm.nvvm.activemask"
  // NV: %[[FIRST:.*]] = "llvm.intr.cttz"(%[[ACTIVE]])
  // NV: nvvm.shfl.sync idx %[[ACTIVE]], %arg0, %[[FIRST]]
  // NV: nvvm.shfl.sync idx %{{.*}}, %arg1, %arg1
  // AMD: rocdl.readfirstlane %arg0
  // AMD: rocdl.readlane %arg1, %arg1
  gpu.func @broadcasts(%x: f32, %n: i32) -> (f32, i32) {
    %0 = gpu.subgroup_broadcast %x, first_active_lane : f32
    %1 = gpu.subgroup_broadcast %n, specific_lane %n : i32
    gpu.return %0, %1 : f32, i32
  }

  // CHECK-LABEL: @ballots
  // NV: %[[ALL:.*]] = llvm.mlir.constant(-1 : i32)
  // NV: nvvm.vote.sync ballot %[[ALL]], %arg0
  // NV: %[[VOTES:.*]] = nvvm.vote.sync ballot
  // NV: llvm.zext %[[VOTES]] : i32 to i64
  // WAVE64: %[[VOTES:.*]] = rocdl.ballot %arg0 : i64
  // WAVE64: llvm.trunc %[[VOTES]] : i64 to i32
  // WAVE32-COUNT-2: rocdl.ballot %arg0 : i32
  // WAVE32: llvm.zext
  gpu.func @ballots(%p: i1) kernel {
    %0 = gpu.ballot %p : i32
    %1 = gpu.ballot %p : i64
    "use.all"(%0, %1) : (i32, i64) -> ()
    gpu.return
  }

  // CHECK-LABEL: @subgroup_ids
  // CHECK: {{warpsize|wavefrontsize}}
  // CHECK: llvm.udiv
  // CHECK: llvm.sub
  // CHECK: llvm.udiv
  // CHECK: llvm.add
  gpu.func @subgroup_ids() -> (index, index) {
    %0 = gpu.subgroup_id : index
    %1 = gpu.num_subgroups : index
    gpu.return %0, %1 : index, index
  }

  // CHECK-LABEL: llvm.func @plain_buffers
  // CHECK: llvm.addrspacecast %{{.*}} : !llvm.ptr<3> to !llvm.ptr
  gpu.func @plain_buffers() workgroup(%tile: memref<4xf32>) kernel {
    "use.all"(%tile) : (memref<4xf32>) -> ()
    gpu.return
  }
}
