// RUN: mlir-lens opt --convert-gpu-to-spirv %s | FileCheck %s

#abi = #spirv.entry_point_abi<workgroup_size = [32, 2, 1]>
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.6, [Shader, Int8, Int64, GroupNonUniformArithmetic, GroupNonUniformClustered, GroupNonUniformShuffle, GroupNonUniformBallot, Groups, CooperativeMatrixKHR], [SPV_KHR_cooperative_matrix]>, #spirv.resource_limits<>>} {
  gpu.module @device {
    // CHECK-LABEL: spirv.func @uniform_cluster
    // CHECK: %[[SIZE:.*]] = spirv.Constant 4
    // CHECK: spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %arg0 cluster_size(%[[SIZE]])
    gpu.func @uniform_cluster(%x: f32) kernel attributes {spirv.entry_point_abi = #abi} {
      %sum = gpu.subgroup_reduce add %x uniform cluster(size = 4) : (f32) -> f32
      gpu.return
    }

    // CHECK-LABEL: spirv.func @other_reductions
    // CHECK: spirv.GroupNonUniformBitwiseXor
    // CHECK: spirv.GroupNonUniformLogicalAnd
    // CHECK: %[[LEAST:.*]] = spirv.GroupNonUniformFMin
    // CHECK: spirv.IsNan %arg2
    // CHECK: spirv.GroupNonUniformUMax
    // CHECK: %[[ZERO:.*]] = spirv.Constant -0.0
    // CHECK: %[[ORDERED:.*]] = spirv.Select %{{.*}}, %[[ZERO]], %[[LEAST]]
    // CHECK: %[[NAN:.*]] = spirv.Constant 0x7FC00000
    // CHECK: spirv.Select %{{.*}}, %[[NAN]], %[[ORDERED]]
    func.func @other_reductions(%i: i32, %flag: i1, %x: f32) -> f32 {
      %parity = gpu.subgroup_reduce xor %i uniform : (i32) -> i32
      %all = gpu.subgroup_reduce and %flag : (i1) -> i1
      %least = gpu.subgroup_reduce minimumf %x : (f32) -> f32
      return %least : f32
    }

    // CHECK-LABEL: spirv.func @votes
    // CHECK: spirv.GroupNonUniformBallotFindLSB
    // CHECK: spirv.GroupNonUniformShuffle <Subgroup>
    // CHECK: spirv.GroupNonUniformBroadcast <Subgroup>
    // CHECK: %[[SOURCE:.*]] = spirv.BitwiseXor
    // CHECK: spirv.ULessThan %[[SOURCE]]
    func.func @votes(%i: i32) -> i1 {
      %three = arith.constant 3 : i32
      %width = arith.constant 32 : i32
      %first = gpu.subgroup_broadcast %i, first_active_lane : i32
      %third = gpu.subgroup_broadcast %i, specific_lane %three : i32
      %other, %valid = gpu.shuffle xor %first, %i, %width : i32
      return %valid : i1
    }

    // CHECK-LABEL: spirv.func @block_size_in_a_helper
    // CHECK: %[[TWO:.*]] = spirv.Constant 2 : i32
    // CHECK: spirv.ReturnValue %[[TWO]]
    gpu.func @block_size_in_a_helper() -> index {
      %size = gpu.block_dim y
      gpu.return %size : index
    }

    // CHECK-LABEL: spirv.func @own_reduction
    // CHECK: spirv.mlir.addressof {{.*}}!spirv.array<64 x i32>)>, Workgroup>
    // CHECK: LocalInvocationIndex
    // CHECK: spirv.ControlBarrier
    // CHECK: spirv.mlir.loop
    // CHECK: spirv.BitwiseOr
    // CHECK: spirv.ControlBarrier
    gpu.func @own_reduction(%i: i32) kernel attributes {spirv.entry_point_abi = #abi} {
      %all = gpu.all_reduce %i {
      ^bb0(%left: i32, %right: i32):
        %both = arith.ori %left, %right : i32
        gpu.yield %both : i32
      } : (i32) -> i32
      gpu.return
    }

    // CHECK-LABEL: spirv.func @buffers
    // CHECK-SAME: %[[ROWS:[a-z0-9]*]]: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), StorageBuffer>}
    // CHECK-SAME: %[[COLUMNS:[a-z0-9]*]]: i32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2), StorageBuffer>}
    // CHECK: spirv.mlir.addressof {{.*}}Workgroup>
    // CHECK: spirv.Variable : {{.*}}Function>
    // CHECK: spirv.IMul %[[ROWS]], %[[COLUMNS]]
    // CHECK: spirv.Load "StorageBuffer"
    // CHECK: spirv.Store "Workgroup"
    // CHECK: spirv.Store "Function"
    gpu.func @buffers(%data: memref<?x?xf32>)
        workgroup(%shared: memref<4xf32, #gpu.address_space<workgroup>>) private(%own: memref<1xf32, 5>) kernel
        attributes {spirv.entry_point_abi = #abi} {
      %c0 = arith.constant 0 : index
      %rows = memref.dim %data, %c0 : memref<?x?xf32>
      %row = memref.subview %data[%rows, 0] [1, 4] [1, 1] : memref<?x?xf32> to memref<4xf32, strided<[1], offset: ?>>
      %x = memref.load %row[%c0] : memref<4xf32, strided<[1], offset: ?>>
      memref.store %x, %shared[%c0] : memref<4xf32, #gpu.address_space<workgroup>>
      memref.store %x, %own[%c0] : memref<1xf32, 5>
      gpu.return
    }

    // CHECK-LABEL: spirv.func @loop_that_may_not_run
    // CHECK: %[[RESULT:.*]] = spirv.Variable
    // CHECK-NEXT: spirv.Store "Function" %[[RESULT]], %arg1
    // CHECK-NEXT: spirv.mlir.loop
    func.func @loop_that_may_not_run(%count: index, %start: f32) -> f32 {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %result = scf.for %i = %c0 to %count step %c1 iter_args(%x = %start) -> f32 {
        %next = math.sqrt %x : f32
        scf.yield %next : f32
      }
      return %result : f32
    }

    // CHECK-LABEL: spirv.func @signed_matrices
    // CHECK: spirv.KHR.CooperativeMatrixMulAdd %arg0, %arg1, %arg2, <ASigned|BSigned|CSigned|ResultSigned>
    func.func @signed_matrices(%a: !gpu.mma_matrix<16x16xsi8, "AOp">, %b: !gpu.mma_matrix<16x16xsi8, "BOp">,
                               %c: !gpu.mma_matrix<16x16xi32, "COp">) {
      %d = gpu.subgroup_mma_compute %a, %b, %c
          : !gpu.mma_matrix<16x16xsi8, "AOp">, !gpu.mma_matrix<16x16xsi8, "BOp"> -> !gpu.mma_matrix<16x16xi32, "COp">
      return
    }

    // CHECK-LABEL: spirv.func @floor_division
    // CHECK: %[[TRUNCATED:.*]] = spirv.SDiv %arg0, %arg1
    // CHECK: %[[STEP:.*]] = spirv.Constant -1
    // CHECK: %[[DOWN:.*]] = spirv.IAdd %[[TRUNCATED]], %[[STEP]]
    // CHECK: %[[NEEDS_STEP:.*]] = spirv.LogicalAnd
    // CHECK: spirv.Select %[[NEEDS_STEP]], %[[DOWN]], %[[TRUNCATED]]
    func.func @floor_division(%a: index, %b: index) -> index {
      %quotient = index.floordivs %a, %b
      return %quotient : index
    }

    // CHECK-LABEL: spirv.func @maximum_of_a_vector
    // CHECK: spirv.GL.FMax
    // CHECK: spirv.IsNan
    func.func @maximum_of_a_vector(%pair: vector<2xf32>) -> f32 {
      %most = vector.reduction <maximumf>, %pair : vector<2xf32> into f32
      return %most : f32
    }

    // CHECK-LABEL: spirv.func @narrow_compare
    // CHECK: spirv.BitwiseAnd
    // CHECK: spirv.ShiftRightArithmetic
    // CHECK: spirv.SLessThan
    func.func @narrow_compare(%wide: i32, %limit: i16) -> i1 {
      %narrow = arith.trunci %wide : i32 to i16
      %is_less = arith.cmpi slt, %narrow, %limit : i16
      return %is_less : i1
    }
  }
}
