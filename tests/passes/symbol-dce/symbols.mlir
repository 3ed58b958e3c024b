// EXACTLY-AS-MLIR-OPT: --symbol-dce

module attributes {gpu.container_module} {
  memref.global "private" @read : memref<f32>
  memref.global "private" @unread : memref<f32>
  func.func private @ping() {
    call @pong() : () -> ()
    return
  }
  func.func private @pong() {
    %m = memref.get_global @unread : memref<f32>
    call @ping() : () -> ()
    return
  }
  func.func private @helper() {
    %m = memref.get_global @read : memref<f32>
    return
  }
  func.func private @in_an_attribute()
  func.func nested @nested_and_unused()
  func.func @main() attributes {user.table = {entries = [@in_an_attribute, @library::@named]}} {
    call @helper() : () -> ()
    return
  }
  module @library attributes {sym_visibility = "private"} {
    func.func nested @named()
    func.func nested @unnamed()
  }
  module @unused attributes {sym_visibility = "private"} {
    func.func @public() {
      return
    }
  }
  gpu.module @kernels {
    func.func private @helper()
    gpu.func @never_launched() kernel {
      gpu.return
    }
  }
}
