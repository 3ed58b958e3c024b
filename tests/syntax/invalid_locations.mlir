// expected-error @+1 {{expected location instance}}
"my.op"() : () -> () loc()

// -----

// expected-error @+1 {{expected integer line number in FileLineColRange}}
"my.op"() : () -> () loc("a":)

// -----

// expected-error @+1 {{expected integer column number in FileLineColRange}}
"my.op"() : () -> () loc("a":1:)

// -----

// expected-error @+1 {{expected either integer or `:` post `to` in FileLineColRange}}
"my.op"() : () -> () loc("a":1:2 to)

// -----

// expected-error @+1 {{expected ')' in location}}
"my.op"() : () -> () loc("a"("b")

// -----

// expected-error @+1 {{expected '(' in callsite location}}
"my.op"() : () -> () loc(callsite)

// -----

// expected-error @+1 {{expected 'at' in callsite location}}
"my.op"() : () -> () loc(callsite("a"))

// -----

// expected-error @+1 {{expected '[' in fused location}}
"my.op"() : () -> () loc(fused)

// -----

// expected-error @+1 {{expected attribute value}}
"my.op"() : () -> () loc(fused<>["a"])

// -----

// expected-error @+1 {{expected '>' after fused location metadata}}
"my.op"() : () -> () loc(fused<1["a"])

// -----

// expected-error @+1 {{expected ']' in fused location}}
"my.op"() : () -> () loc(fused["a" "b"])

// -----

// expected-error @+1 {{operation location alias was never defined}}
"my.op"() : () -> () loc(#undefined)

// -----

// expected-error @+1 {{expected location attribute, but got#arith.fastmath<fast>}}
"my.op"() : () -> () loc(#arith.fastmath<fast>)

// -----

// expected-error @+1 {{undefined symbol alias id 'undefined'}}
"my.op"() : () -> () loc(fused[#undefined])
