// expected-error @+1 {{expected '<' after 'dense'}}
"my.op"() {a = dense} : () -> ()

// -----

// expected-error @+1 {{expected ':'}}
"my.op"() {a = dense<1>} : () -> ()

// -----

// expected-error @+1 {{elements literal must be a shaped type}}
"my.op"() {a = dense<1> : i32} : () -> ()

// -----

// expected-error @+1 {{elements literal type must have static shape}}
"my.op"() {a = dense<1> : tensor<?xi32>} : () -> ()

// -----

// expected-error @+1 {{parsed zero elements, but type ('tensor<2xi32>') expected at least 1}}
"my.op"() {a = dense<> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{inferred shape of elements literal ([0]) does not match type ([0, 2])}}
"my.op"() {a = dense<[]> : tensor<0x2xi32>} : () -> ()

// -----

// expected-error @+1 {{inferred shape of elements literal ([0]) does not match type ([])}}
"my.op"() {a = dense<[]> : tensor<i32>} : () -> ()

// -----

// expected-error @+1 {{tensor literal is invalid; ranks are not consistent between elements}}
"my.op"() {a = dense<[1, [2]]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected ']'}}
"my.op"() {a = dense<[1 2]> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected element literal of primitive type}}
"my.op"() {a = dense<[1,]> : tensor<1xi32>} : () -> ()

// -----

// expected-error @+1 {{expected integer elements, but parsed floating-point}}
"my.op"() {a = dense<1.0> : tensor<2xi32>} : () -> ()

// -----

// expected-note @+2 {{add a trailing dot to make the literal a float}}
// expected-error @+1 {{unexpected decimal integer literal for a floating point value}}
"my.op"() {a = dense<1> : tensor<2xf32>} : () -> ()

// -----

// expected-error @+1 {{expected i1 type for 'true' or 'false' values}}
"my.op"() {a = dense<true> : tensor<2xi32>} : () -> ()

// -----

// expected-error @+1 {{expected floating point literal}}
"my.op"() {a = dense<true> : tensor<2xf32>} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for type}}
"my.op"() {a = dense<2> : tensor<2xi1>} : () -> ()

// -----

// expected-error @+1 {{expected unsigned integer elements, but parsed negative value}}
"my.op"() {a = dense<-1> : tensor<2xui8>} : () -> ()

// -----

// expected-error @+1 {{expected integer or floating point literal}}
"my.op"() {a = dense<-true> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected string containing hex digits starting with `0x`}}
"my.op"() {a = dense<"a"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{elements hex data size is invalid for provided type: 'tensor<2xi8>'}}
"my.op"() {a = dense<"0x010203"> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected string token, got 1}}
"my.op"() {a = dense<1> : tensor<2x!my.s>} : () -> ()

// -----

// expected-error @+1 {{expected ',' between complex elements}}
"my.op"() {a = dense<(1)> : tensor<2xcomplex<i8>>} : () -> ()

// -----

// expected-error @+1 {{expected ')' after complex elements}}
"my.op"() {a = dense<(1, 2, 3)> : tensor<2xcomplex<i8>>} : () -> ()

// -----

// expected-error @+1 {{parsed 2 elements, but type ('tensor<2xcomplex<i8>>') expected 4 elements}}
"my.op"() {a = dense<[1, 2]> : tensor<2xcomplex<i8>>} : () -> ()

// -----

// expected-error @+1 {{parsed 1 elements, but type ('complex<i8>') expected 2 elements}}
"my.op"() {a = dense<0> : tensor<complex<i8>>} : () -> ()

// -----

// expected-error @+1 {{expected '>'}}
"my.op"() {a = dense<1 : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected shape ([2, 2]); inferred shape of indices literal ([1, 2]); inferred shape of values literal ([2])}}
"my.op"() {a = sparse<[[0, 0]], [1, 2]> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @+1 {{sparse index #0 is not contained within the value shape, with index=[2, 0], and type='tensor<2x2xi8>'}}
"my.op"() {a = sparse<[[2, 0]], [1]> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected 1-d tensor for sparse element values}}
"my.op"() {a = sparse<[[1, 0]], [[1]]> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected shape ([2, 2]); inferred shape of indices literal ([0]); inferred shape of values literal ([0])}}
"my.op"() {a = sparse<[], []> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected ','}}
"my.op"() {a = sparse<[[1, 0]]> : tensor<2x2xi8>} : () -> ()

// -----

// expected-error @+1 {{expected identifier key for 'resource' entry}}
"my.op"() {a = dense_resource<1> : tensor<2xi8>} : () -> ()

// -----

// expected-error @+1 {{`dense_resource` expected a shaped type}}
"my.op"() {a = dense_resource<a> : i8} : () -> ()

// -----

// expected-error @+1 {{expected '<' after 'dense_resource'}}
"my.op"() {a = dense_resource a} : () -> ()
