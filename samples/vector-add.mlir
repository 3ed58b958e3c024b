// sum[i] = a[i] + b[i], one thread an element, and the host code that launches it.
// No thread talks to another, so any subgroup size will do.

module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @vector_add(%a: memref<?xf32>, %b: memref<?xf32>, %sum: memref<?xf32>) kernel {
      %c0 = arith.constant 0 : index
      %length = memref.dim %sum, %c0 : memref<?xf32>

      // Every thread runs this same code. Only its ids tell it which element is its own.
      %block = gpu.block_id x
      %block_size = gpu.block_dim x
      %thread = gpu.thread_id x
      %block_start = arith.muli %block, %block_size : index
      %i = arith.addi %block_start, %thread : index

      // The grid is made of whole blocks, so the last one can reach past the end.
      %in_bounds = arith.cmpi ult, %i, %length : index
      scf.if %in_bounds {
        %left = memref.load %a[%i] : memref<?xf32>
        %right = memref.load %b[%i] : memref<?xf32>
        %total = arith.addf %left, %right : f32
        memref.store %total, %sum[%i] : memref<?xf32>
      }
      gpu.return
    }
  }

  // Takes three host buffers of the same length, which must not be zero.
  func.func @add_on_gpu(%a: memref<?xf32>, %b: memref<?xf32>, %sum: memref<?xf32>) {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %threads = arith.constant 256 : index
    %length = memref.dim %sum, %c0 : memref<?xf32>
    %blocks = arith.ceildivui %length, %threads : index

    // Each step takes the token of the one before, so they queue up in order on one stream.
    %stream = gpu.wait async
    %device_a, %has_a = gpu.alloc async [%stream] (%length) : memref<?xf32>
    %device_b, %has_b = gpu.alloc async [%has_a] (%length) : memref<?xf32>
    %device_sum, %has_sum = gpu.alloc async [%has_b] (%length) : memref<?xf32>

    // gpu.memcpy names the destination first.
    %sent_a = gpu.memcpy async [%has_sum] %device_a, %a : memref<?xf32>, memref<?xf32>
    %sent_b = gpu.memcpy async [%sent_a] %device_b, %b : memref<?xf32>, memref<?xf32>
    %added = gpu.launch_func async [%sent_b] @kernels::@vector_add
        blocks in (%blocks, %c1, %c1) threads in (%threads, %c1, %c1)
        args(%device_a : memref<?xf32>, %device_b : memref<?xf32>, %device_sum : memref<?xf32>)
    %fetched = gpu.memcpy async [%added] %sum, %device_sum : memref<?xf32>, memref<?xf32>

    %freed_a = gpu.dealloc async [%fetched] %device_a : memref<?xf32>
    %freed_b = gpu.dealloc async [%freed_a] %device_b : memref<?xf32>
    %freed_sum = gpu.dealloc async [%freed_b] %device_sum : memref<?xf32>

    // Only after this wait may the host read %sum.
    gpu.wait [%freed_sum]
    return
  }
}
