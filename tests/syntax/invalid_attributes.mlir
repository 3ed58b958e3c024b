// expected-error @+1 {{expected attribute value}}
"my.op"() {a = } : () -> ()

// -----

// expected-error @+1 {{expected constant integer or floating point value}}
"my.op"() {a = -} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range for attribute}}
"my.op"() {a = -0} : () -> ()

// -----

// expected-error @+1 {{negative integer literal not valid for unsigned integer type}}
"my.op"() {a = -1 : ui8} : () -> ()

// -----

// expected-note @+2 {{add a trailing dot to make the literal a float}}
// expected-error @+1 {{unexpected decimal integer literal for a floating point value}}
"my.op"() {a = 1 : f32} : () -> ()

// -----

// expected-error @+1 {{floating point value not valid for specified type}}
"my.op"() {a = 1.0 : i32} : () -> ()

// -----

// expected-error @+1 {{integer literal not valid for specified type}}
"my.op"() {a = 1 : none} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float constant out of range for type}}
"my.op"() {a = 0x7FC00000 : f16} : () -> ()

// -----

// expected-error @+1 {{hexadecimal float literal should not have a leading minus}}
"my.op"() {a = -0x7FC0 : f16} : () -> ()

// -----

// expected-error @+1 {{expected '}' in attribute dictionary}}
"my.op"() {a = 0x} : () -> ()

// -----

// expected-error @+1 {{unknown escape in string literal}}
"my.op"() {a = "a\q"} : () -> ()

// -----

// expected-error @+1 {{expected '"' in string literal}}
"my.op"() {a = "a} : () -> ()

// -----

// expected-error @+1 {{expected ',' or ']'}}
"my.op"() {a = [1, 2} : () -> ()

// -----

// expected-error @+1 {{duplicate key 'a' in dictionary attribute}}
"my.op"() {a = {a, a}} : () -> ()

// -----

// expected-error @+1 {{expected attribute name}}
"my.op"() {a = {1}} : () -> ()

// -----

// expected-error @+1 {{expected valid attribute name}}
"my.op"() {a = {"" = 1}} : () -> ()

// -----

// expected-error @+1 {{@ identifier expected to start with letter or '_'}}
"my.op"() {a = @} : () -> ()

// -----

// expected-error @+1 {{expected nested symbol reference identifier}}
"my.op"() {a = @a::b} : () -> ()

// -----

// expected-error @+1 {{invalid attribute name}}
"my.op"() {a = #} : () -> ()

// -----

// expected-error @+1 {{undefined symbol alias id 'undefined'}}
"my.op"() {a = #undefined} : () -> ()

// -----

// expected-error @+1 {{unbalanced '<' character in pretty dialect name}}
"my.op"() {a = #my.bar<]>} : () -> ()

// -----

// expected-error @+1 {{dialect 'builtin' provides no attribute parsing hook}}
"my.op"() {a = #builtin.my} : () -> ()

// -----

// expected-error @+1 {{unknown attribute `my` in dialect `arith`}}
"my.op"() {a = #arith.my} : () -> ()

// -----

// expected-error @+1 {{dialect 'func' provides no attribute parsing hook}}
"my.op"() {a = #func.my<1>} : () -> ()

// -----

// expected-error @+1 {{expected '<' after 'array'}}
"my.op"() {a = array} : () -> ()

// -----

// expected-error @+1 {{expected integer literal}}
"my.op"() {a = array<i32:>} : () -> ()

// -----

// expected-error @+1 {{expected ':' after dense array type}}
"my.op"() {a = array<i32 1>} : () -> ()

// -----

// expected-error @+1 {{expected i1 type for 'true' or 'false' values}}
"my.op"() {a = array<i32: true>} : () -> ()

// -----

// expected-error @+1 {{expected 'true' or 'false' values for i1 type}}
"my.op"() {a = array<i1: 1>} : () -> ()

// -----

// expected-error @+1 {{integer constant out of range}}
"my.op"() {a = array<i8: 256>} : () -> ()

// -----

// expected-error @+1 {{expected floating point literal}}
"my.op"() {a = array<f32: true>} : () -> ()

// -----

// expected-error @+1 {{element type bitwidth must be a multiple of 8}}
"my.op"() {a = array<i7: 1>} : () -> ()

// -----

// expected-error @+1 {{expected '>' to close an array attribute}}
"my.op"() {a = array<i32: 1} : () -> ()

// -----

// expected-error @+1 {{expected integer or float type, got: 'vector<2xi32>'}}
"my.op"() {a = array<vector<2xi32>: 1>} : () -> ()

// -----

// expected-error @+1 {{expected '[' after 'distinct'}}
"my.op"() {a = distinct<1>} : () -> ()

// -----

// expected-error @+1 {{expected distinct ID}}
"my.op"() {a = distinct[a]<1>} : () -> ()

// -----

// expected-error @+1 {{expected ']' to close distinct ID}}
"my.op"() {a = distinct[0<1>} : () -> ()

// -----

// expected-error @+1 {{expected '<' after distinct ID}}
"my.op"() {a = distinct[0]} : () -> ()

// -----

// expected-error @+1 {{expected '>' to close distinct attribute}}
"my.op"() {a = distinct[0]<1} : () -> ()
