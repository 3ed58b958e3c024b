// expected-error @+1 {{unsupported memory space Attribute}}
"my.op"() : () -> (memref<4xf32, affine_set<(i) : (i >= 0)>>)

// -----

// expected-error @+1 {{expected '== affine-expr' or '>= affine-expr' at end of affine constraint}}
"my.op"() {a = affine_set<(i) : (i)>} : () -> ()

// -----

// expected-error @+1 {{expected affine expression}}
"my.op"() {a = affine_set<(i) : (i >= )>} : () -> ()

// -----

// expected-error @+1 {{expected '(' in integer set constraint list}}
"my.op"() {a = affine_set<(i) : i >= 0>} : () -> ()

// -----

// expected-error @+1 {{expected IntegerSet, but got AffineMap}}
"my.op"() {a = affine_set<(i) -> (i)>} : () -> ()

// -----

// expected-error @+1 {{expected '->' or ':'}}
"my.op"() {a = affine_set<(i)>} : () -> ()

// -----

// expected-error @+1 {{expected '<' in integer set}}
"my.op"() {a = affine_set(i)} : () -> ()

// -----

// expected-error @+1 {{expected AffineMap, but got IntegerSet}}
#m = affine_map<(i) : (i >= 0)>

// -----

// expected-error @+1 {{expected '(' in dimensional identifier list}}
#m = affine_map<i -> (i)>

// -----

// expected-error @+1 {{expected ')' in dimensional identifier list}}
#m = affine_map<(i -> (i)>

// -----

// expected-error @+1 {{expected bare identifier}}
#m = affine_map<(i,) -> (i)>

// -----

// expected-error @+1 {{redefinition of identifier 'i'}}
#m = affine_map<(i, i) -> (i)>

// -----

// expected-error @+1 {{expected ']' in symbol list}}
#m = affine_map<(i)[s -> (i)>

// -----

// expected-error @+1 {{expected '(' in affine map range}}
#m = affine_map<(i) -> i>

// -----

// expected-error @+1 {{use of undeclared identifier}}
#m = affine_map<(i) -> (j)>

// -----

// expected-error @+1 {{expected ')' in affine map range}}
#m = affine_map<(i) -> (i i)>

// -----

// expected-error @+1 {{missing right operand of binary operator}}
#m = affine_map<(i) -> (i +)>

// -----

// expected-error @+1 {{missing left operand of binary operator}}
#m = affine_map<(i) -> (+ i)>

// -----

// expected-error @+1 {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
#m = affine_map<(i) -> (i * i)>

// -----

// expected-error @+1 {{non-affine expression: right operand of mod has to be either a constant or symbolic}}
#m = affine_map<(i) -> (i mod i)>

// -----

// expected-error @+1 {{non-affine expression: right operand of floordiv has to be either a constant or symbolic}}
#m = affine_map<(i) -> (2 floordiv i)>

// -----

// expected-error @+1 {{invalid SSA name}}
#m = affine_map<(i) -> (i % 2)>

// -----

// expected-error @+1 {{no expression inside parentheses}}
#m = affine_map<(i) -> (())>

// -----

// expected-error @+1 {{unexpected ssa identifier}}
#m = affine_map<(i) -> (%a)>

// -----

// expected-error @+1 {{constant too large for index}}
#m = affine_map<(i) -> (9223372036854775808)>
