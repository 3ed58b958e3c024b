// RUN: mlir-lens opt --convert-func-to-llvm %s | FileCheck %s

func.func private @variadic(i32) attributes {func.varargs = true}

// CHECK-LABEL: llvm.func @call_of_a_variadic_function
// CHECK: llvm.call @variadic(%{{.*}}) vararg(!llvm.func<void (i32, ...)>)
func.func @call_of_a_variadic_function(%n: i32) {
  call @variadic(%n) : (i32) -> ()
  return
}
