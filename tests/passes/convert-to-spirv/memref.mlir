// TEXT-OF-MLIR-OPT: --convert-memref-to-spirv

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @strided(%data: memref<4x4xf32, strided<[8, 1], offset: 2>, #spirv.storage_class<StorageBuffer>>, %n: index) {
    %x = memref.load %data[%n, %n] : memref<4x4xf32, strided<[8, 1], offset: 2>, #spirv.storage_class<StorageBuffer>>
    memref.store %x, %data[%n, %n] : memref<4x4xf32, strided<[8, 1], offset: 2>, #spirv.storage_class<StorageBuffer>>
    return
  }

  func.func @packed(%data: memref<10xi8, #spirv.storage_class<StorageBuffer>>, %n: index) {
    %x = memref.load %data[%n] : memref<10xi8, #spirv.storage_class<StorageBuffer>>
    memref.store %x, %data[%n] : memref<10xi8, #spirv.storage_class<StorageBuffer>>
    return
  }

  func.func @flags(%data: memref<?xi1, #spirv.storage_class<StorageBuffer>>, %n: index) {
    %x = memref.load %data[%n] : memref<?xi1, #spirv.storage_class<StorageBuffer>>
    memref.store %x, %data[%n] : memref<?xi1, #spirv.storage_class<StorageBuffer>>
    return
  }

  func.func @nibbles(%data: memref<16xi4, #spirv.storage_class<StorageBuffer>>, %n: index) {
    %x = memref.load %data[%n] : memref<16xi4, #spirv.storage_class<StorageBuffer>>
    memref.store %x, %data[%n] : memref<16xi4, #spirv.storage_class<StorageBuffer>>
    return
  }

  func.func @variables(%n: index, %i: i32) {
    %shared = memref.alloc() : memref<4xi32, #spirv.storage_class<Workgroup>>
    %own = memref.alloca() : memref<4xi32, #spirv.storage_class<Function>>
    %old = memref.atomic_rmw maxu %i, %shared[%n] : (i32, memref<4xi32, #spirv.storage_class<Workgroup>>) -> i32
    memref.store %old, %own[%n] {nontemporal = true} : memref<4xi32, #spirv.storage_class<Function>>
    memref.dealloc %shared : memref<4xi32, #spirv.storage_class<Workgroup>>
    return
  }
}

// -----

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.0, [Kernel, Addresses, GenericPointer, Int8, Int64, Float64], []>, #spirv.resource_limits<>>} {
  func.func @unsized(%data: memref<?xf32, #spirv.storage_class<CrossWorkgroup>>, %n: index) {
    %x = memref.load %data[%n] : memref<?xf32, #spirv.storage_class<CrossWorkgroup>>
    memref.store %x, %data[%n] : memref<?xf32, #spirv.storage_class<CrossWorkgroup>>
    return
  }

  func.func @flags(%data: memref<4xi1, #spirv.storage_class<CrossWorkgroup>>, %n: index) {
    %x = memref.load %data[%n] : memref<4xi1, #spirv.storage_class<CrossWorkgroup>>
    memref.store %x, %data[%n] : memref<4xi1, #spirv.storage_class<CrossWorkgroup>>
    return
  }

  func.func @spaces(%data: memref<?xf32, #spirv.storage_class<Workgroup>>) -> (memref<?xf32, #spirv.storage_class<CrossWorkgroup>>, index) {
    %v0 = memref.memory_space_cast %data : memref<?xf32, #spirv.storage_class<Workgroup>> to memref<?xf32, #spirv.storage_class<CrossWorkgroup>>
    %v1 = memref.extract_aligned_pointer_as_index %data : memref<?xf32, #spirv.storage_class<Workgroup>> -> index
    return %v0, %v1 : memref<?xf32, #spirv.storage_class<CrossWorkgroup>>, index
  }
}
