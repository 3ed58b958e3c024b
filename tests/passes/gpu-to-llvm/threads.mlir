// TEXT-OF-MLIR-OPT: --gpu-to-llvm

func.func @another_thread(%n: index) {
  %done, %results:2 = "async.execute"() <{operandSegmentSizes = array<i32: 0, 0>}> ({
    %stream = gpu.wait async
    async.yield %stream, %n : !gpu.async.token, index
  }) : () -> (!async.token, !async.value<!gpu.async.token>, !async.value<index>)
  %event = "async.await"(%results#0) : (!async.value<!gpu.async.token>) -> !gpu.async.token
  gpu.wait [%event]
  return
}
