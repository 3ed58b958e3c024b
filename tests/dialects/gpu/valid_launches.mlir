func.func @launch_with_every_clause(%k: index, %n: index, %bytes: i32) {
  %ready = gpu.wait async
  %done = gpu.launch async [%ready] clusters(%cx, %cy, %cz) in (%kx = %k, %ky = %k, %kz = %k)
             blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n)
             dynamic_shared_memory_size %bytes module(@kernels) function(@tile)
             workgroup(%tile : memref<8xf32, #gpu.address_space<workgroup>>) private(%own : memref<1xf32, #gpu.address_space<private>>, %plain : memref<2xi8>) {
    gpu.printf "%d %d %d %d %d %d", %cx, %ky, %bz, %gx, %ty, %sz : index, index, index, index, index, index
    gpu.memcpy %tile, %tile : memref<8xf32, #gpu.address_space<workgroup>>, memref<8xf32, #gpu.address_space<workgroup>>
    %pool = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    gpu.terminator
  } {note}
  gpu.wait [%ready, %done]
  return
}

// -----

func.func @launch_with_branches(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    cf.br ^done
  ^done:
    gpu.terminator
  }
  return
}

// -----

module attributes {gpu.container_module} {
  gpu.module @kernels [#nvvm.target, #rocdl.target] {
    gpu.func @scale(%x: f32, %y: i8) kernel {
      gpu.return
    }
    func.func @plain() attributes {gpu.kernel} {
      return
    }
  }
  gpu.binary @built [#gpu.object<#nvvm.target, "">]
  func.func @launch_by_name(%n: index, %x: f32, %y: i8, %w: i32) {
    gpu.launch_func @kernels::@scale blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : f32, %y : i8)
    %t = gpu.launch_func async @kernels::@plain clusters in (%w, %w, %w) blocks in (%w, %w, %w) threads in (%w, %w, %w) : i32 dynamic_shared_memory_size %w
    gpu.launch_func [%t] <%y : i8> @built::@anything blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}

// -----

module attributes {gpu.container_module} {
  func.func @launch_in_a_nested_region_is_not_looked_up(%n: index) {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      gpu.launch_func @nowhere::@nothing blocks in (%n, %n, %n) threads in (%n, %n, %n)
      gpu.terminator
    }
    return
  }
}

// -----

gpu.module @functions {
  gpu.func @kernel(%x: f32 {llvm.noundef}) workgroup(%tile : memref<4xf32, #gpu.address_space<workgroup>> {llvm.align = 16})
      private(%a : memref<1xf32, 5>, %b : memref<1xf32> {llvm.align = 4}) kernel attributes {known_block_size = array<i32: 8, 1, 1>} {
    %id = gpu.thread_id x upper_bound 8
    gpu.return
  }
  gpu.func @identity(%x: f32) -> f32 {
    gpu.return %x : f32
  }
}

// -----

gpu.binary @first [#gpu.object<#nvvm.target, fatbin = "a">, #gpu.object<#rocdl.target, assembly = "b">]
gpu.binary @by_index <#gpu.select_object<1>> [#gpu.object<#nvvm.target, properties = {O = 3}, offload = "a">]
gpu.binary @by_target <#gpu.select_object<#nvvm.target>> [#gpu.object<#nvvm.target, kernels = #gpu.kernel_table<>, "">]
gpu.binary @sorted [#gpu.object<#nvvm.target, kernels = <[
  #gpu.kernel_metadata<"second", (i32) -> (), arg_attrs = [{}]>,
  #gpu.kernel_metadata<"first", () -> (), metadata = {registers = 8}>]>, bin = "">]
