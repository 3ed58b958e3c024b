llvm.func @f(%i: i32) {
  // expected-error @below {{'equal' is an incorrect value of the 'predicate' attribute}}
  llvm.icmp "equal" %i, %i : i32
  llvm.return
}

// -----

llvm.func @g() {
  %0 = index.constant 0
  // expected-error @below {{expected LLVM dialect-compatible type}}
  llvm.icmp "eq" %0, %0 : index
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{requires attribute 'elem_type'}}
  llvm.alloca %i x i32 : (i32) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{expected trailing function type with one argument and one result}}
  llvm.alloca %i x i32 : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{expected integer alignment}}
  llvm.alloca %i x i32 {alignment = "a"} : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{this target extension type cannot be used in alloca}}
  llvm.alloca %i x !llvm.target<"other"> : (i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{expected index 1 indexing a struct to be constant}}
  llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{index 1 indexing a struct is out of bounds}}
  llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32)>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{type 'f32' cannot be indexed (index #1)}}
  llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{integer value too large}}
  llvm.getelementptr %p[99999999999] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{integer value too large}}
  llvm.getelementptr %p[3000000000] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{'inbounds_flag' cannot be used directly.}}
  llvm.getelementptr inbounds_flag %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{expected as many dynamic indices as specified in 'rawConstantIndices'}}
  "llvm.getelementptr"(%p, %i) <{elem_type = i32, rawConstantIndices = array<i32: 1>}> : (!llvm.ptr, i32) -> !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{result #0 must be LLVM type with size, but got '!llvm.struct<"hidden", opaque>'}}
  llvm.load %p : !llvm.ptr -> !llvm.struct<"hidden", opaque>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected op to return a single LLVM pointer type}}
  llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{expected syncscope to be null for non-atomic access}}
  llvm.load %p {syncscope = "agent"} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{unsupported type 'vector<2xi32>' for atomic access}}
  llvm.load %p atomic monotonic {alignment = 8} : !llvm.ptr -> vector<2xi32>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{unsupported ordering 'release'}}
  llvm.load %p atomic release {alignment = 8} : !llvm.ptr -> i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{unsupported ordering 'acq_rel'}}
  llvm.store %i, %p atomic acq_rel {alignment = 8} : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{expected alignment for atomic access}}
  llvm.store %i, %p atomic release : i32, !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %v: vector<4xi32>) {
  // expected-error @below {{unexpected LLVM IR type for 'xchg' bin_op}}
  llvm.atomicrmw xchg %p, %v monotonic : !llvm.ptr, vector<4xi32>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %x: f32) {
  // expected-error @below {{expected LLVM IR integer type}}
  llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, f32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{expected LLVM IR floating point type}}
  llvm.atomicrmw fmaximum %p, %i monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %v: vector<4xi32>) {
  // expected-error @below {{expected LLVM IR floating point type for vector element}}
  llvm.atomicrmw fadd %p, %v monotonic : !llvm.ptr, vector<4xi32>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{expected at least 'monotonic' ordering}}
  llvm.atomicrmw add %p, %i unordered : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  %0 = llvm.mlir.undef : i7
  // expected-error @below {{unexpected LLVM IR type}}
  llvm.cmpxchg %p, %0, %0 monotonic monotonic : !llvm.ptr, i7
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{ordering must be at least 'monotonic'}}
  llvm.cmpxchg %p, %i, %i unordered monotonic : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{failure ordering cannot be 'release' or 'acq_rel'}}
  llvm.cmpxchg %p, %i, %i seq_cst release : !llvm.ptr, i32
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{can be given only acquire, release, acq_rel, and seq_cst orderings}}
  llvm.fence not_atomic
  llvm.return
}

// -----

llvm.func @f() {
  %0 = llvm.mlir.undef : vector<2x!llvm.ptr>
  %1 = llvm.mlir.undef : vector<2xi1>
  // expected-error @below {{expected operand #1 type to be 'vector<4x!llvm.ptr>'}}
  llvm.intr.masked.gather %0, %1 {alignment = 4 : i32} : (vector<2x!llvm.ptr>, vector<2xi1>) -> vector<4xi32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  %0 = llvm.mlir.undef : vector<2x!llvm.ptr>
  %1 = llvm.mlir.undef : vector<2xi1>
  // expected-error @below {{expected operand #2 type to be 'vector<4x!llvm.ptr>'}}
  llvm.intr.masked.scatter %v, %0, %1 {alignment = 4 : i32} : vector<4xi32>, vector<2xi1> into vector<2x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{position out of bounds: 2}}
  "llvm.extractvalue"(%s) <{position = array<i64: 2>}> : (!llvm.struct<(i32, f32)>) -> i32
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{expected LLVM IR structure/array type, got: 'i32'}}
  "llvm.extractvalue"(%s) <{position = array<i64: 0, 0>}> : (!llvm.struct<(i32, f32)>) -> i32
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{Type mismatch: extracting from '!llvm.struct<(i32, f32)>' should produce 'f32' but this op returns 'i32'}}
  "llvm.extractvalue"(%s) <{position = array<i64: 1>}> : (!llvm.struct<(i32, f32)>) -> i32
  llvm.return
}

// -----

llvm.func @f(%i: i32, %s: !llvm.struct<(i32, f32)>) {
  // expected-error @below {{Type mismatch: cannot insert 'i32' into '!llvm.struct<(i32, f32)>'}}
  "llvm.insertvalue"(%s, %i) <{position = array<i64: 1>}> : (!llvm.struct<(i32, f32)>, i32) -> !llvm.struct<(i32, f32)>
  llvm.return
}

// -----

llvm.func @f() {
  %0 = llvm.mlir.undef : vector<[2]xi32>
  // expected-error @below {{expected a splat operation for scalable vectors}}
  llvm.shufflevector %0, %0 [0, 1] : vector<[2]xi32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @below {{failed to verify that vectors are not bigger than 2^17 bits.}}
  llvm.intr.vector.extract %v[0] : vector<8192xi32> from vector<4xi32>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @below {{failed to verify that result has twice as many elements as 'vec1'}}
  "llvm.intr.vector.interleave2"(%v, %v) : (vector<4xi32>, vector<4xi32>) -> vector<[8]xi32>
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{integer width of the output type is smaller or equal to the integer width of the input type}}
  llvm.sext %i : i32 to i32
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{input type is an integer but output type is a vector}}
  llvm.zext %i : i32 to vector<1xi64>
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @below {{input type is a vector but output type is an integer}}
  llvm.zext %v : vector<4xi32> to i64
  llvm.return
}

// -----

llvm.func @f(%v: vector<4xi32>) {
  // expected-error @below {{input and output vectors are of incompatible shape}}
  llvm.sext %v : vector<4xi32> to vector<[4]xi64>
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{can only cast pointers from and to pointers}}
  llvm.bitcast %i : i32 to !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead}}
  llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr) {
  // expected-error @below {{cannot cast pointer to vector of pointers}}
  llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>
  llvm.return
}

// -----

llvm.func @f() {
  %0 = llvm.mlir.undef : vector<1x!llvm.ptr>
  // expected-error @below {{cannot cast vector of pointers to pointer}}
  llvm.bitcast %0 : vector<1x!llvm.ptr> to !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%x: f32) {
  // expected-error @below {{expected '('}}
  llvm.intr.sincos %x : (f32) -> !llvm.struct<(f32, f64)>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{tail call kind 'musttail' is not supported by this operation}}
  llvm.inline_asm tail_call_kind = <musttail> "nop", "" : () -> ()
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #0}}
  llvm.br ^next(%i : i32)
^next(%a: f32):
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{branch has 1 operands for successor #1, but target block has 0}}
  llvm.switch %i : i32, ^next [1: ^next(%i : i32)]
^next:
  llvm.return
}

// -----

llvm.func @f(%p: !llvm.ptr, %i: i32) {
  // expected-error @below {{branch has 1 operands for successor #0, but target block has 0}}
  llvm.indirectbr %p : !llvm.ptr, [^next(%i : i32)]
^next:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{expects number of case values to match number of case destinations}}
  "llvm.switch"(%i)[^next, ^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  llvm.return
}

// -----

llvm.func @f(%i: i32) {
  // expected-error @below {{expects case value type to match condition value type}}
  "llvm.switch"(%i)[^next, ^next] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  llvm.return
}

// -----

llvm.func @f() {
  llvm.blocktag <id = 2>
  // expected-error @below {{duplicate block tag '2' in the same function:}}
  llvm.blocktag <id = 2>
  llvm.return
}

// -----

llvm.func @f() {
  // expected-error @below {{expects an existing block label target in the referenced function}}
  llvm.blockaddress <function = @f, tag = <id = 2>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @f(%s: !llvm.struct<(i32)>) {
  // expected-error @+2 {{position out of bounds: 1}}
  llvm.extractvalue %s[1] : !llvm.struct<(i32)>
  llvm.return
}
