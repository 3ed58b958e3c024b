// expected-error @below {{external functions must have 'external' or 'extern_weak' linkage}}
llvm.func private @g()

// -----

// expected-error @below {{functions cannot have 'common' linkage}}
llvm.func common @g()

// -----

// expected-error @below {{failed to construct function type: expected LLVM type for function arguments}}
llvm.func @g(index)

// -----

// expected-error @below {{failed to construct function type: expected LLVM type for function results'index'}}
llvm.func @g() -> index

// -----

// expected-error @below {{failed to construct function type: expected zero or one function result}}
llvm.func @g() -> (i32, i32)

// -----

// expected-error @below {{expected comdat symbol}}
llvm.func @g() comdat(@a::@b)

// -----

// expected-error @below {{attribute 'linkage' occurs more than once in the attribute list}}
llvm.func @g() attributes {linkage = #llvm.linkage<weak>}

// -----

// expected-error @below {{no_inline and always_inline attributes are incompatible}}
llvm.func @g() attributes {no_inline, always_inline} {
  llvm.return
}

// -----

// expected-error @below {{with optimize_none must also be no_inline}}
llvm.func @g() attributes {optimize_none} {
  llvm.return
}

// -----

// expected-error @below {{entry block argument #0 is not of LLVM type}}
"llvm.func"() <{sym_name = "g", function_type = !llvm.func<void (index)>}> ({
^entry(%a: index):
  llvm.return
}) : () -> ()

// -----

// expected-note @below {{when returning from function}}
llvm.func @g() -> i32 {
  // expected-error @below {{expected 1 operand}}
  llvm.return
}

// -----

// expected-note @below {{when returning from function}}
llvm.func @g(%i: i32) {
  // expected-error @below {{expected no operands}}
  llvm.return %i : i32
}

// -----

// expected-note @below {{when returning from function}}
llvm.func @g(%i: i32) -> f32 {
  // expected-error @below {{mismatching result types}}
  llvm.return %i : i32
}

// -----

// expected-error @below {{"llvm.elementtype" attribute attached to non-pointer LLVM type}}
llvm.func @g(f32 {llvm.elementtype = i32})

// -----

// expected-error @below {{"llvm.zeroext" attribute attached to non-integer LLVM type}}
llvm.func @g(f32 {llvm.zeroext})

// -----

// expected-error @below {{"llvm.inreg" should be a unit attribute}}
llvm.func @g(f32 {llvm.inreg = 1})

// -----

// expected-error @below {{"llvm.byval" should be a type attribute}}
llvm.func @g(!llvm.ptr {llvm.byval})

// -----

// expected-error @below {{"llvm.align" should be an integer attribute}}
llvm.func @g(!llvm.ptr {llvm.align})

// -----

// expected-error @below {{"llvm.nest" is not a valid result attribute}}
llvm.func @g() -> (!llvm.ptr {llvm.nest})

// -----

// expected-error @below {{cannot attach result attributes to functions with a void return}}
func.func private @g() -> (!llvm.void {llvm.noundef})
