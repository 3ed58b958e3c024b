module attributes {gpu.container_module} {
  gpu.module @kernels [#nvvm.target<chip = "sm_80">] {
    func.func @clear(%out: memref<4xi32>, %at: index) {
      %zero = arith.constant 0 : i32
      memref.store %zero, %out[%at] : memref<4xi32> // ^
      return
    }
    gpu.func @fill(%out: memref<4xi32>, %unused: memref<4xi32>) kernel {
      %thread = gpu.thread_id x
      func.call @clear(%out, %thread) : (memref<4xi32>, index) -> ()
      gpu.return
    }
  }
  func.func private @prepare(memref<4xi32>)
  func.func @on_the_heap(%n: index) {
    %heap = memref.alloc() : memref<4xi32> // ^
    %spare = memref.alloc() : memref<4xi32>
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%heap : memref<4xi32>, %spare : memref<4xi32>) // ! host-memory
    call @prepare(%heap) : (memref<4xi32>) -> ()
    return
  }
  func.func @a_view_of_the_stack(%n: index) {
    %stack = memref.alloca() : memref<2x2xi32>
    %flat = memref.collapse_shape %stack [[0, 1]] : memref<2x2xi32> into memref<4xi32>
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%flat : memref<4xi32>, %flat : memref<4xi32>) // ! host-memory
    return
  }
  func.func @may_all_be_reached(%n: index, %given: memref<4xi32>) {
    %registered = memref.alloc() : memref<4xi32>
    %unranked = memref.cast %registered : memref<4xi32> to memref<*xi32>
    gpu.host_register %unranked : memref<*xi32>
    %prepared = memref.alloc() : memref<4xi32>
    call @prepare(%prepared) : (memref<4xi32>) -> ()
    %device = gpu.alloc () : memref<4xi32>
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%registered : memref<4xi32>, %given : memref<4xi32>)
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%prepared : memref<4xi32>, %given : memref<4xi32>)
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%device : memref<4xi32>, %given : memref<4xi32>)
    gpu.launch_func @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%given : memref<4xi32>, %given : memref<4xi32>)
    return
  }
}
// -----
func.func @places_other_memory(%n: index) {
  %device = gpu.alloc () : memref<index>
  %heap = memref.alloc() : memref<index>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) { // ! host-memory
    %own = memref.alloca() : memref<index>
    %x = memref.load %heap[] : memref<index>
    memref.store %x, %own[] : memref<index>
    gpu.terminator
  }
  return
}
func.func @a_later_pass_may_place_it(%n: index) {
  %heap = memref.alloc() : memref<index>
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %x = memref.load %heap[] : memref<index>
    gpu.terminator
  }
  return
}
// -----
func.func @freed(%host: memref<4xi32>, %n: index, %flag: i1) {
  %device = gpu.alloc () : memref<4xi32>
  %view = memref.cast %device : memref<4xi32> to memref<?xi32>
  gpu.memcpy %device, %host : memref<4xi32>, memref<4xi32>
  gpu.dealloc %device : memref<4xi32> // ^
  %zero = arith.constant 0 : index
  %size = memref.dim %view, %zero : memref<?xi32>
  scf.if %flag {
    gpu.memcpy %host, %view : memref<4xi32>, memref<?xi32> // ! use-after-dealloc
  }
  cf.br ^next
^next:
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n) threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    %x = memref.load %device[%tx] : memref<4xi32> // ! use-after-dealloc
    gpu.terminator
  }
  gpu.dealloc %device : memref<4xi32> // ! use-after-dealloc
  return
}
func.func @freed_on_another_way(%host: memref<4xi32>, %n: index, %flag: i1) {
  scf.for %round = %n to %n step %n {
    %device = gpu.alloc () : memref<4xi32>
    scf.if %flag {
      gpu.dealloc %device : memref<4xi32>
    } else {
      gpu.memcpy %host, %device : memref<4xi32>, memref<4xi32>
      gpu.dealloc %device : memref<4xi32>
    }
  }
  return
}
// -----
module attributes {gpu.container_module} {
  gpu.module @kernels {
    gpu.func @fill(%out: memref<4xindex>) kernel {
      %thread = gpu.thread_id x
      memref.store %thread, %out[%thread] : memref<4xindex>
      gpu.return
    }
  }
  func.func private @printMemrefInd(memref<*xindex>)
  func.func private @synchronize()
  func.func @host_is_early(%n: index, %host: memref<4xindex>, %device: memref<4xindex>) {
    %stream = gpu.wait async
    %copied = gpu.memcpy async [%stream] %host, %device : memref<4xindex>, memref<4xindex> // ^
    %early = memref.load %host[%n] : memref<4xindex> // ! missing-wait
    %again = gpu.memcpy async [%copied] %host, %device : memref<4xindex>, memref<4xindex>
    %unranked = memref.cast %host : memref<4xindex> to memref<*xindex>
    call @printMemrefInd(%unranked) : (memref<*xindex>) -> () // ! missing-wait
    gpu.wait [%again]
    %late = memref.load %host[%n] : memref<4xindex>
    return
  }
  func.func @copy_is_early(%n: index, %host: memref<4xindex>, %device: memref<4xindex>) {
    %stream = gpu.wait async
    %other = gpu.wait async [%stream]
    %filled = gpu.launch_func async [%stream] @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%device : memref<4xindex>)
    %copied = gpu.memcpy async [%other] %host, %device : memref<4xindex>, memref<4xindex> // ! missing-wait
    gpu.wait [%filled]
    scf.for %at = %n to %n step %n {
      %early = memref.load %host[%at] : memref<4xindex> // ! missing-wait
    }
    return
  }
  func.func @in_order(%n: index, %host: memref<4xindex>, %device: memref<4xindex>, %given: !gpu.async.token, %flag: i1) {
    %stream = gpu.wait async
    %filled = gpu.launch_func async [%stream] @kernels::@fill blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%device : memref<4xindex>)
    %joined = gpu.wait async [%filled]
    %copied = gpu.memcpy async [%joined] %host, %device : memref<4xindex>, memref<4xindex>
    gpu.wait [%joined]
    %on_one_stream = memref.load %host[%n] : memref<4xindex>
    %second = gpu.memcpy async [%stream] %host, %device : memref<4xindex>, memref<4xindex>
    call @synchronize() : () -> ()
    %after_a_call = memref.load %host[%n] : memref<4xindex>
    %third = gpu.memcpy async [%stream] %host, %device : memref<4xindex>, memref<4xindex>
    gpu.wait [%given]
    %after_any_token = memref.load %host[%n] : memref<4xindex>
    scf.if %flag {
      %fourth = gpu.memcpy async [%stream] %host, %device : memref<4xindex>, memref<4xindex>
    } else {
      %on_another_way = memref.load %host[%n] : memref<4xindex>
    }
    return
  }
  func.func @halves(%n: index, %host: memref<4xindex>, %device: memref<2xindex>) {
    %low = memref.subview %host[0] [2] [1] : memref<4xindex> to memref<2xindex, strided<[1]>>
    %high = memref.subview %host[2] [2] [1] : memref<4xindex> to memref<2xindex, strided<[1], offset: 2>>
    %stream = gpu.wait async
    %copied = gpu.memcpy async [%stream] %low, %device : memref<2xindex, strided<[1]>>, memref<2xindex>
    %other_half = memref.load %high[%n] : memref<2xindex, strided<[1], offset: 2>>
    return
  }
}
// -----
// Of two kernels on streams of their own, one reads what the other writes.
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @put(%data: memref<8xindex>, %start: index) kernel {
      %t = gpu.thread_id x
      %i = arith.addi %start, %t : index
      memref.store %t, %data[%i] : memref<8xindex>
      gpu.return
    }
    gpu.func @get(%data: memref<8xindex>, %start: index) kernel {
      %t = gpu.thread_id x
      %i = arith.addi %start, %t : index
      %x = memref.load %data[%i] : memref<8xindex>
      gpu.return
    }
  }
  func.func @main(%data: memref<8xindex>, %any: index) {
    %zero = arith.constant 0 : index
    %one = arith.constant 1 : index
    %four = arith.constant 4 : index
    %first = gpu.wait async
    %second = gpu.wait async
    %put = gpu.launch_func async [%first] @m::@put blocks in (%one, %one, %one) threads in (%four, %one, %one) args(%data : memref<8xindex>, %zero : index)  // ^
    %apart = gpu.launch_func async [%second] @m::@get blocks in (%one, %one, %one) threads in (%four, %one, %one) args(%data : memref<8xindex>, %four : index)
    %anywhere = gpu.launch_func async [%second] @m::@get blocks in (%one, %one, %one) threads in (%four, %one, %one) args(%data : memref<8xindex>, %any : index)
    %early = gpu.launch_func async [%second] @m::@get blocks in (%one, %one, %one) threads in (%four, %one, %one) args(%data : memref<8xindex>, %one : index)  // ! missing-wait
    return
  }
}
