// A Vulkan compute shader that sums 1,024 integers: each subgroup adds up its own elements,
// and one of its invocations adds that to the total.
//
// Dispatch 16 workgroups, with the total starting at zero. Any subgroup size will do.

!input = !spirv.ptr<!spirv.struct<(!spirv.array<1024 x i32, stride=4> [0]), Block>, StorageBuffer>
!total = !spirv.ptr<!spirv.struct<(i32 [0]), Block>, StorageBuffer>
!element = !spirv.ptr<i32, StorageBuffer>

// Group ops need SPIR-V 1.3 and a capability for each family: GroupNonUniform for the
// election and GroupNonUniformArithmetic for the sum. MLIR verifies the module without
// them, but spirv-val rejects the binary.
spirv.module Logical GLSL450
    requires #spirv.vce<v1.3, [Shader, GroupNonUniform, GroupNonUniformArithmetic], []> {
  spirv.GlobalVariable @global_id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @input bind(0, 0) : !input
  spirv.GlobalVariable @total bind(0, 1) : !total

  spirv.func @sum() "None" {
    %first_field = spirv.Constant 0 : i32

    // Ids are not ops in SPIR-V: they are read from built-in variables.
    %id_pointer = spirv.mlir.addressof @global_id : !spirv.ptr<vector<3xi32>, Input>
    %id = spirv.Load "Input" %id_pointer : vector<3xi32>
    %i = spirv.CompositeExtract %id[0 : i32] : vector<3xi32>

    // A buffer is a struct, so the path to an element goes through its first field.
    %input = spirv.mlir.addressof @input : !input
    %own_pointer = spirv.AccessChain %input[%first_field, %i] : !input, i32, i32 -> !element
    %own = spirv.Load "StorageBuffer" %own_pointer : i32

    // One op stands for a whole butterfly of shuffles. Every invocation gets the sum.
    %subgroup_sum = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %own : i32 -> i32

    // An `if` is a region: a header that branches, the body, and a block where the paths merge.
    %is_leader = spirv.GroupNonUniformElect <Subgroup> : i1
    spirv.mlir.selection {
      spirv.BranchConditional %is_leader, ^publish, ^done
    ^publish:
      %total = spirv.mlir.addressof @total : !total
      %total_pointer = spirv.AccessChain %total[%first_field] : !total, i32 -> !element
      %before = spirv.AtomicIAdd <Device> <None> %total_pointer, %subgroup_sum : !element
      spirv.Branch ^done
    ^done:
      spirv.mlir.merge
    }
    spirv.Return
  }

  spirv.EntryPoint "GLCompute" @sum, @global_id
  spirv.ExecutionMode @sum "LocalSize", 64, 1, 1
}
