gpu.module @kernels {
  func.func @helper(%anywhere: memref<68xf32>) {
    %body = memref.subview %anywhere[1] [64] [1] : memref<68xf32> to memref<64xf32, strided<[1], offset: 1>>
    %may_hold = memref.assume_alignment %body, 16 : memref<64xf32, strided<[1], offset: 1>>
    return
  }
  gpu.func @views(%packet: memref<68xf32>, %shift: index, %open: memref<8xf32, strided<[1], offset: ?>>) kernel { // ^
    %body = memref.subview %packet[1] [64] [1] : memref<68xf32> to memref<64xf32, strided<[1], offset: 1>> // ^
    %false = memref.assume_alignment %body, 16 : memref<64xf32, strided<[1], offset: 1>> // ! false-alignment
    %true = memref.assume_alignment %body, 4 : memref<64xf32, strided<[1], offset: 1>>
    %moved = memref.subview %packet[%shift] [4] [1] : memref<68xf32> to memref<4xf32, strided<[1], offset: ?>>
    %by_an_argument = memref.assume_alignment %moved, 16 : memref<4xf32, strided<[1], offset: ?>>
    %rest = memref.subview %open[1] [4] [1] : memref<8xf32, strided<[1], offset: ?>> to memref<4xf32, strided<[1], offset: ?>>
    %by_the_caller = memref.assume_alignment %rest, 16 : memref<4xf32, strided<[1], offset: ?>>
    %bytes = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
    %eight = arith.constant 8 : index
    %tile = memref.view %bytes[%eight][] : memref<?xi8, #gpu.address_space<workgroup>> to memref<4xf32, #gpu.address_space<workgroup>>
    %shifted = memref.assume_alignment %tile, 16 : memref<4xf32, #gpu.address_space<workgroup>> // ! false-alignment
    gpu.return
  }
  gpu.func @accesses(%rows: memref<32x33xf32>, %any: memref<?x?xf32>, %n: index) kernel {
    %thread = gpu.thread_id x
    %zero = arith.constant 0 : index
    %four = arith.constant 4 : index
    %odd_rows = vector.load %rows[%thread, %zero] {alignment = 16} : memref<32x33xf32>, vector<4xf32> // ! false-alignment
    %unstated = vector.load %rows[%thread, %zero] : memref<32x33xf32>, vector<4xf32>
    %by_a_size = vector.load %any[%thread, %zero] {alignment = 16} : memref<?x?xf32>, vector<4xf32>
    %by_an_argument = vector.load %any[%zero, %n] {alignment = 16} : memref<?x?xf32>, vector<4xf32>
    %rest = arith.remui %thread, %four : index
    %is_round = arith.cmpi eq, %rest, %zero : index
    scf.if %is_round {
      %guarded = vector.load %rows[%thread, %zero] {alignment = 16} : memref<32x33xf32>, vector<4xf32>
    }
    gpu.return
  }
}
