// ACCEPTED: 23
"t.a"() {a = token} : () -> ()

// -----
// ACCEPTED:
"t.a"() {a = tensor<2xtoken>} : () -> ()

// -----
// ACCEPTED:
"t.a"() {a = memref<2xtoken>} : () -> ()

// -----
// ACCEPTED:
"t.a"() {a = vector<2xtoken>} : () -> ()

// -----
// ACCEPTED: 23
"t.a"() {a = tuple<token>} : () -> ()

// -----
// ACCEPTED: 23
%0 = "t.a"() : () -> token

// -----
// ACCEPTED:
func.func @f(%a: token) {
  "t.a"(%a) : (token) -> ()
  return
}

// -----
// ACCEPTED:
func.func @f(%a: token) {
  return
}

// -----
// ACCEPTED: 23
func.func private @f(token) -> token

// -----
// ACCEPTED:
func.func @f(%a: token) -> token { return %a : token }

// -----
// ACCEPTED: 23
"t.a"() ({ ^bb0(%a: token): "t.b"() : () -> () }) : () -> ()

// -----
// ACCEPTED:
"t.a"() ({ "t.c"() : () -> ()
^bb1(%a: token): "t.b"() : () -> () }) : () -> ()

// -----
// ACCEPTED:
func.func @f() {
  %0 = ub.poison : token
  return
}

// -----
// ACCEPTED: 23
"t.a"() {a = dense<tensor<2xi32> : 10 : i32>} : () -> ()

// -----
// ACCEPTED: 23
"t.a"() {a = dense<tensor<2xf32> : [10.0 : f32, 11.0 : f32]>} : () -> ()

// -----
// ACCEPTED: 23
"t.a"() {a = dense<tensor<2x1xi32> : [[1:i32], [2:i32]]>} : () -> ()

// -----
// ACCEPTED: 23
"t.a"() {a = dense<tensor<2xi1> : [true, false]>} : () -> ()

// -----
// ACCEPTED: 23
"t.a"() {a = dense<tensor<1xcomplex<f32>> : [[1.0:f32, 2.0:f32]]>} : () -> ()

// -----
// ACCEPTED: 23
"t.a"() {a = dense<tensor<2xindex> : 1 : index>} : () -> ()

// -----
// ACCEPTED: 23
"t.a"() {a = dense<tensor<0xi32> : []>} : () -> ()

// -----
// ACCEPTED: 23
"t.a"() {a = dense<"0x010001"> : tensor<3xi1>} : () -> ()

// -----
// ACCEPTED: 23
"t.a"() {a = dense<"0x02FF00"> : tensor<3xi1>} : () -> ()

// -----
// ACCEPTED: 20 21 22 23
"t.a"() {a = f8E3M4} : () -> ()

// -----
// ACCEPTED: 20 21 22 23
"t.a"() {a = f4E2M1FN} : () -> ()

// -----
// ACCEPTED: 20 21 22 23
"t.a"() {a = f8E8M0FNU} : () -> ()

// -----
// ACCEPTED: 21 22 23
"t.a"() {a = vector<2x!llvm.ptr>} : () -> ()

// -----
// ACCEPTED: 20 21 22 23
"t.a"() {a = memref<2xf32, strided<[0]>>} : () -> ()

// -----
// ACCEPTED: 20 21 22 23
"t.a"() {a = loc("a":1)} : () -> ()

// -----
// ACCEPTED: 20 21 22 23
"t.a"() {a = loc("a":1:2 to 3:4)} : () -> ()

// -----
// ACCEPTED: 20 21 22 23
"t.a"() {a = loc("a":1:2 to :4)} : () -> ()

// -----
// ACCEPTED: 21 22 23
"t.a"() {a = dense_resource<"a b"> : tensor<2xf32>} : () -> ()

// -----
// ACCEPTED: 19 20 21 22 23
// One true element up to 22, and three since 23.
"t.a"() {a = dense<"0x01"> : tensor<3xi1>} : () -> ()

// -----
// ACCEPTED:
// Before 21, the error is on what follows the type.
func.func @f() {
  %0 = arith.constant dense<3> : tensor<?xi32>
  return
}
