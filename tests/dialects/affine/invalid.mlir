func.func @apply_operand_kinds(%i: index) {
  // expected-error @below {{custom op 'affine.apply' dimension or symbol index mismatch}}
  %r = affine.apply affine_map<(d0) -> (d0)>()[%i]
  return
}

// -----

func.func @apply_operand_count() {
  // expected-error @below {{'affine.apply' op operand count and affine map dimension and symbol count must match}}
  %r = "affine.apply"() <{map = affine_map<(d0) -> (d0)>}> : () -> index
  return
}

// -----

func.func @apply_two_results(%i: index) {
  // expected-error @below {{'affine.apply' op mapping must produce one value}}
  %r = "affine.apply"(%i) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index
  return
}

// -----

func.func @apply_two_results_custom(%i: index) {
  // expected-error @below {{operation defines 2 results but was provided 1 to bind}}
  %r = affine.apply affine_map<(d0) -> (d0, d0)>(%i)
  return
}

// -----

func.func @apply_a_set(%i: index) {
  // expected-error @below {{custom op 'affine.apply' invalid kind of attribute specified}}
  %r = affine.apply affine_set<(d0) : (d0 >= 0)>(%i)
  return
}

// -----

func.func @apply_dimension_as_symbol() {
  affine.for %k = 0 to 4 {
    // expected-error @below {{dimensional operand cannot be used as a symbol}}
    %r = affine.apply affine_map<()[s0] -> (s0)>()[%k]
  }
  return
}

// -----

func.func @min_operand_count(%i: index, %j: index) {
  // expected-error @below {{'affine.min' op operand count and affine map dimension and symbol count must match}}
  %r = affine.min affine_map<(d0) -> (d0, 4)>(%i, %j)
  return
}

// -----

func.func @max_of_nothing() {
  // expected-error @below {{'affine.max' op affine map expect at least one result}}
  %r = affine.max affine_map<() -> ()>()
  return
}

// -----

func.func @delinearize_results(%i: index) {
  // expected-error @below {{'affine.delinearize_index' op should return an index for each basis element and up to one extra index}}
  %r:4 = affine.delinearize_index %i into (2, 3) : index, index, index, index
  return
}

// -----

func.func @delinearize_zero(%i: index) {
  // expected-error @below {{'affine.delinearize_index' op no basis element may be statically non-positive}}
  %r:2 = affine.delinearize_index %i into (2, 0) : index, index
  return
}

// -----

func.func @delinearize_dynamic_count(%i: index, %j: index) {
  // expected-error @below {{'affine.delinearize_index' op mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite}}
  %r = "affine.delinearize_index"(%i, %j) <{static_basis = array<i64: 2>}> : (index, index) -> index
  return
}

// -----

func.func @linearize_operands(%i: index, %j: index) {
  // expected-error @below {{'affine.linearize_index' op should be passed a basis element for each index except possibly the first}}
  %r = affine.linearize_index [%i, %j, %i] by (2) : index
  return
}

// -----

func.func @load_rank(%i: index, %j: index, %m: memref<8xf32>) {
  // expected-error @below {{'affine.load' op affine map num results must equal memref rank}}
  %r = affine.load %m[%i, %j] : memref<8xf32>
  return
}

// -----

func.func @load_a_tensor(%i: index, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'affine.load' invalid kind of type specified: expected builtin.memref, but found 'tensor<4xf32>'}}
  %r = affine.load %t[%i] : tensor<4xf32>
  return
}

// -----

func.func @load_product(%i: index, %j: index, %m: memref<8xf32>) {
  // expected-error @below {{non-affine expression: at least one of the multiply operands has to be either a constant or symbolic}}
  %r = affine.load %m[%i * %j] : memref<8xf32>
  return
}

// -----

func.func @load_bare_name(%m: memref<8xf32>) {
  // expected-error @below {{use of undeclared identifier}}
  %r = affine.load %m[k] : memref<8xf32>
  return
}

// -----

func.func @load_symbol_of_a_number(%m: memref<8xf32>) {
  // expected-error @below {{expected ssa identifier}}
  %r = affine.load %m[symbol(1)] : memref<8xf32>
  return
}

// -----

func.func @load_symbol_unopened(%i: index, %m: memref<8xf32>) {
  // expected-error @below {{expected '(' at start of SSA symbol}}
  %r = affine.load %m[symbol %i] : memref<8xf32>
  return
}

// -----

func.func @load_symbol_unclosed(%i: index, %m: memref<8xf32>) {
  // expected-error @below {{expected ')' at end of SSA symbol}}
  %r = affine.load %m[symbol(%i] : memref<8xf32>
  return
}

// -----

func.func @load_unclosed(%i: index, %m: memref<8xf32>) {
  // expected-error @below {{expected ']' in affine map}}
  %r = affine.load %m[%i : memref<8xf32>
  return
}

// -----

func.func @load_two_results_of_one_op(%i: index, %mm: memref<?x?xf32>) {
  %k:2 = affine.delinearize_index %i into (2, 3) : index, index
  // expected-error @below {{expected ']' in affine map}}
  %r = affine.load %mm[%k#0, %k#1] : memref<?x?xf32>
  return
}

// -----

func.func @load_result_type(%m: memref<8xf32>) {
  // expected-error @below {{'affine.load' op result type must match element type of memref}}
  %r = "affine.load"(%m) <{map = affine_map<() -> (0)>}> : (memref<8xf32>) -> i8
  return
}

// -----

func.func @load_subscripts(%i: index, %m: memref<8xf32>) {
  // expected-error @below {{'affine.load' op expects as many subscripts as affine map inputs}}
  %r = "affine.load"(%m, %i) <{map = affine_map<() -> (0)>}> : (memref<8xf32>, index) -> f32
  return
}

// -----

func.func @store_value_type(%n: i32, %m: memref<8xf32>) {
  // expected-error @below {{'affine.store' op value to store must have the same type as memref element type}}
  "affine.store"(%n, %m) <{map = affine_map<() -> (0)>}> : (i32, memref<8xf32>) -> ()
  return
}

// -----

func.func @vector_element(%tag: memref<1xi32>, %v: vector<4xf32>) {
  // expected-error @below {{'affine.vector_store' op requires memref and vector types of the same elemental type}}
  affine.vector_store %v, %tag[0] : memref<1xi32>, vector<4xf32>
  return
}

// -----

func.func @vector_load_scalar(%m: memref<8xf32>) {
  // expected-error @below {{custom op 'affine.vector_load' invalid kind of type specified: expected builtin.vector, but found 'f32'}}
  %r = affine.vector_load %m[0] : memref<8xf32>, f32
  return
}

// -----

func.func @scf_induction_variable(%i: index, %j: index, %m: memref<8xf32>) {
  scf.for %k = %i to %j step %i {
    // expected-error @below {{'affine.load' op operand cannot be used as a dimension id}}
    %r = affine.load %m[%k] : memref<8xf32>
  }
  return
}

// -----

func.func @carried_value(%i: index, %f: f32, %m: memref<8xf32>) {
  %r = affine.for %k = 0 to 4 iter_args(%a = %i) -> index {
    // expected-error @below {{'affine.store' op operand cannot be used as a dimension id}}
    affine.store %f, %m[%a] : memref<8xf32>
    affine.yield %a : index
  }
  return
}

// -----

func.func @arithmetic_on_a_dimension(%i: index, %f: f32, %m: memref<8xf32>) {
  affine.for %k = 0 to 4 {
    %s = arith.addi %k, %i : index
    // expected-error @below {{'affine.store' op operand cannot be used as a dimension id}}
    affine.store %f, %m[%s] : memref<8xf32>
  }
  return
}

// -----

func.func @cast_inside_a_loop(%n: i32, %f: f32, %m: memref<8xf32>) {
  affine.for %k = 0 to 4 {
    %s = arith.index_cast %n : i32 to index
    // expected-error @below {{'affine.store' op operand cannot be used as a dimension id}}
    affine.store %f, %m[%s] : memref<8xf32>
  }
  return
}

// -----

func.func @division_that_may_trap(%i: index, %j: index, %f: f32, %m: memref<8xf32>) {
  affine.for %k = 0 to 4 {
    %s = arith.divui %i, %j : index
    // expected-error @below {{'affine.store' op operand cannot be used as a symbol}}
    affine.store %f, %m[symbol(%s)] : memref<8xf32>
  }
  return
}

// -----

func.func @division_by_minus_one(%i: index, %f: f32, %m: memref<8xf32>) {
  affine.for %k = 0 to 4 {
    %o = arith.constant -1 : index
    %s = arith.divsi %i, %o : index
    // expected-error @below {{'affine.store' op operand cannot be used as a symbol}}
    affine.store %f, %m[symbol(%s)] : memref<8xf32>
  }
  return
}

// -----

func.func @minimum_of_a_dimension(%f: f32, %m: memref<8xf32>) {
  affine.for %k = 0 to 4 {
    %s = affine.min affine_map<(d0) -> (d0, 2)>(%k)
    // expected-error @below {{'affine.store' op operand cannot be used as a dimension id}}
    affine.store %f, %m[%s] : memref<8xf32>
  }
  return
}

// -----

func.func @size_that_varies(%f: f32) {
  affine.for %k = 0 to 4 {
    %b = memref.alloc(%k) : memref<?xf32>
    %o = arith.constant 0 : index
    %s = memref.dim %b, %o : memref<?xf32>
    // expected-error @below {{'affine.store' op operand cannot be used as a dimension id}}
    affine.store %f, %b[%s] : memref<?xf32>
  }
  return
}

// -----

func.func @size_of_an_alloca(%i: index, %f: f32) {
  affine.for %k = 0 to 4 {
    %b = memref.alloca(%i) : memref<?xf32>
    %o = arith.constant 0 : index
    %s = memref.dim %b, %o : memref<?xf32>
    // expected-error @below {{'affine.store' op operand cannot be used as a dimension id}}
    affine.store %f, %b[%s] : memref<?xf32>
  }
  return
}

// -----

func.func @dimension_as_symbol() {
  affine.for %k = 0 to 4 {
    // expected-error @below {{'affine.for' op operand cannot be used as a symbol}}
    affine.for %q = 0 to %k {
    }
  }
  return
}

// -----

func.func @prefetch_access(%i: index, %m: memref<8xf32>) {
  // expected-error @below {{custom op 'affine.prefetch' rw specifier has to be 'read' or 'write'}}
  affine.prefetch %m[%i], modify, locality<1>, data : memref<8xf32>
  return
}

// -----

func.func @prefetch_cache(%i: index, %m: memref<8xf32>) {
  // expected-error @below {{custom op 'affine.prefetch' cache type has to be 'data' or 'instr'}}
  affine.prefetch %m[%i], read, locality<1>, code : memref<8xf32>
  return
}

// -----

func.func @prefetch_locality(%i: index, %m: memref<8xf32>) {
  // expected-error @below {{'affine.prefetch' op attribute 'localityHint' failed to satisfy constraint: 32-bit signless integer attribute whose minimum value is 0 whose maximum value is 3}}
  affine.prefetch %m[%i], read, locality<4>, data : memref<8xf32>
  return
}

// -----

func.func @prefetch_rank(%m: memref<8xf32>) {
  // expected-error @below {{'affine.prefetch' op affine.prefetch affine map num results must equal memref rank}}
  affine.prefetch %m[], read, locality<1>, data : memref<8xf32>
  return
}

// -----

func.func @prefetch_operands(%i: index, %m: memref<8xf32>) {
  // expected-error @below {{'affine.prefetch' op too few operands}}
  "affine.prefetch"(%m, %i) <{isDataCache = true, isWrite = true, localityHint = 0 : i32, map = affine_map<() -> (0)>}> : (memref<8xf32>, index) -> ()
  return
}

// -----

func.func @prefetch_index(%i: index, %j: index, %m: memref<8xf32>) {
  scf.for %k = %i to %j step %i {
    // expected-error @below {{'affine.prefetch' op index must be a valid dimension or symbol identifier}}
    affine.prefetch %m[%k], read, locality<1>, data : memref<8xf32>
  }
  return
}

// -----

func.func @dma_one_stride_operand(%i: index, %j: index, %m: memref<8xf32>, %tag: memref<1xi32>) {
  // expected-error @below {{custom op 'affine.dma_start' expected two stride related operands}}
  affine.dma_start %m[0], %m[0], %tag[0], %i, %j : memref<8xf32>, memref<8xf32>, memref<1xi32>
  return
}

// -----

func.func @dma_two_types(%i: index, %m: memref<8xf32>, %tag: memref<1xi32>) {
  // expected-error @below {{custom op 'affine.dma_start' expected three types}}
  affine.dma_start %m[0], %m[0], %tag[0], %i : memref<8xf32>, memref<8xf32>
  return
}

// -----

func.func @dma_to_a_tensor(%i: index, %t: tensor<4xf32>, %m: memref<8xf32>, %tag: memref<1xi32>) {
  // expected-error @below {{'affine.dma_start' op expected DMA destination to be of memref type}}
  affine.dma_start %m[0], %t[0], %tag[0], %i : memref<8xf32>, tensor<4xf32>, memref<1xi32>
  return
}

// -----

func.func @dma_operand_count(%i: index, %m: memref<8xf32>) {
  // expected-error @below {{'affine.dma_start' op incorrect number of operands}}
  "affine.dma_start"(%m, %m, %m, %i, %i) {src_map = affine_map<() -> (0)>, dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>} : (memref<8xf32>, memref<8xf32>, memref<8xf32>, index, index) -> ()
  return
}

// -----

func.func @dma_index(%i: index, %j: index, %m: memref<8xf32>, %tag: memref<1xi32>) {
  scf.for %k = %i to %j step %i {
    // expected-error @below {{'affine.dma_start' op src index must be a valid dimension or symbol identifier}}
    affine.dma_start %m[%k], %m[0], %tag[0], %i : memref<8xf32>, memref<8xf32>, memref<1xi32>
  }
  return
}

// -----

func.func @dma_wait_on_a_tensor(%i: index, %t: tensor<4xf32>) {
  // expected-error @below {{custom op 'affine.dma_wait' expected tag to be of memref type}}
  affine.dma_wait %t[0], %i : tensor<4xf32>
  return
}

// -----

func.func @dma_wait_index_type(%i: index, %n: i32, %tag: memref<1xi32>) {
  // expected-error @below {{'affine.dma_wait' op index to dma_wait must have 'index' type}}
  "affine.dma_wait"(%tag, %n, %i) {tag_map = affine_map<(d0) -> (d0)>} : (memref<1xi32>, i32, index) -> ()
  return
}

// -----

func.func @for_two_bound_operands(%i: index, %j: index) {
  // expected-error @below {{custom op 'affine.for' expected only one loop bound operand}}
  affine.for %k = %i, %j to 4 {
  }
  return
}

// -----

func.func @for_string_bound() {
  // expected-error @below {{custom op 'affine.for' expected valid affine map representation for loop bounds}}
  affine.for %k = 0 to "end" {
  }
  return
}

// -----

func.func @for_dimension_count() {
  // expected-error @below {{custom op 'affine.for' dim operand count and affine map dim count must match}}
  affine.for %k = affine_map<(d0) -> (d0)>() to 4 {
  }
  return
}

// -----

func.func @for_symbol_count(%i: index, %j: index) {
  // expected-error @below {{custom op 'affine.for' symbol operand count and affine map symbol count must match}}
  affine.for %k = affine_map<(d0) -> (d0)>(%i)[%j] to 4 {
  }
  return
}

// -----

func.func @for_without_min(%i: index) {
  // expected-error @below {{custom op 'affine.for' upper loop bound affine map with multiple results requires 'min' prefix}}
  affine.for %k = 0 to affine_map<(d0) -> (d0, 4)>(%i) {
  }
  return
}

// -----

func.func @for_without_to() {
  // expected-error @below {{custom op 'affine.for' expected 'to' between bounds}}
  affine.for %k = 0 until 4 {
  }
  return
}

// -----

func.func @for_negative_step() {
  // expected-error @below {{custom op 'affine.for' expected step to be representable as a positive signed integer}}
  affine.for %k = 0 to 4 step -1 {
  }
  return
}

// -----

func.func @for_empty_bound() {
  // expected-error @below {{'affine.for' op expected lower bound map to have at least one result}}
  affine.for %k = affine_map<() -> ()>() to 4 {
  }
  return
}

// -----

func.func @for_carried_count(%f: f32) {
  // expected-error @below {{custom op 'affine.for' mismatch between the number of loop-carried values and results}}
  %r:2 = affine.for %k = 0 to 4 iter_args(%a = %f) -> (f32, f32) {
  }
  return
}

// -----

func.func @for_yields_nothing(%f: f32) {
  // expected-error @below {{'affine.yield' op parent of yield must have same number of results as the yield operands}}
  %r = affine.for %k = 0 to 4 iter_args(%a = %f) -> f32 {
  }
  return
}

// -----

func.func @for_yields_another_type(%n: i32, %f: f32) {
  %r = affine.for %k = 0 to 4 iter_args(%a = %f) -> f32 {
    // expected-error @below {{'affine.yield' op types mismatch between yield op and its parent}}
    affine.yield %n : i32
  }
  return
}

// -----

func.func @for_induction_type() {
  // expected-error @below {{'affine.for' op expected body to have a single index argument for the induction variable}}
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%k: i8):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @for_without_argument(%f: f32) {
  // expected-error @below {{'affine.for' op different number of inits and region iter_args: 1 != 0}}
  "affine.for"(%f) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^bb0(%k: index):
    affine.yield
  }) : (f32) -> ()
  return
}

// -----

func.func @if_dimension_count() {
  // expected-error @below {{custom op 'affine.if' dim operand count and integer set dim count must match}}
  affine.if affine_set<(d0) : (d0 >= 0)>() {
  }
  return
}

// -----

func.func @if_symbol_count(%i: index, %j: index) {
  // expected-error @below {{custom op 'affine.if' symbol operand count and integer set symbol count must match}}
  affine.if affine_set<(d0) : (d0 >= 0)>(%i)[%j] {
  }
  return
}

// -----

func.func @if_operand_count() {
  // expected-error @below {{'affine.if' op operand count and condition integer set dimension and symbol count must match}}
  "affine.if"() <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
    affine.yield
  }, {
  }) : () -> ()
  return
}

// -----

func.func @if_without_else(%i: index, %f: f32) {
  // expected-error @below {{'affine.if' op along control flow edge from parent to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %r = affine.if affine_set<(d0) : (d0 >= 0)>(%i) -> f32 {
    affine.yield %f : f32
  }
  return
}

// -----

func.func @yield_elsewhere() {
  scf.execute_region {
    // expected-error @below {{'affine.yield' op only terminates affine.if/for/parallel regions}}
    affine.yield
  }
  return
}

// -----

func.func @parallel_counts() {
  // expected-error @below {{'affine.parallel' op the number of region arguments (1) and the number of map groups for lower (2) and upper bound (1), and the number of steps (1) must all match}}
  affine.parallel (%a) = (0, 0) to (4) {
  }
  return
}

// -----

func.func @parallel_empty_group() {
  // expected-error @below {{'affine.parallel' op expected upper bound map to have at least one result}}
  affine.parallel (%a) = (0) to (min()) {
  }
  return
}

// -----

func.func @parallel_wrong_combiner() {
  // expected-error @below {{use of undeclared identifier}}
  affine.parallel (%a) = (min(0, 1)) to (4) {
  }
  return
}

// -----

func.func @parallel_group_size() {
  // expected-error @below {{'affine.parallel' op expected lower bounds map to have 2 results}}
  "affine.parallel"() <{lowerBoundsGroups = dense<2> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>, reductions = [], steps = [1]}> ({
  ^bb0(%a: index):
    affine.yield
  }) : () -> ()
  return
}

// -----

func.func @parallel_variable_step(%i: index) {
  // expected-error @below {{custom op 'affine.parallel' steps must be constant integers}}
  affine.parallel (%a) = (0) to (4) step (%i) {
  }
  return
}

// -----

func.func @parallel_unknown_reduction(%f: f32) {
  // expected-error @below {{custom op 'affine.parallel' invalid reduction value: "mean"}}
  %r = affine.parallel (%a) = (0) to (4) reduce ("mean") -> f32 {
    affine.yield %f : f32
  }
  return
}

// -----

func.func @parallel_without_reduction(%f: f32) {
  // expected-error @below {{'affine.parallel' op a reduction must be specified for each output}}
  %r = affine.parallel (%a) = (0) to (4) -> f32 {
    affine.yield %f : f32
  }
  return
}

// -----

func.func @parallel_reduction_type(%f: f32) {
  // expected-error @below {{'affine.parallel' op result type cannot match reduction attribute}}
  %r = affine.parallel (%a) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %f : f32
  }
  return
}

// -----

func.func @parallel_signless_maximum(%n: i32) {
  // expected-error @below {{'affine.parallel' op result type cannot match reduction attribute}}
  %r = affine.parallel (%a) = (0) to (4) reduce ("maxs") -> i32 {
    affine.yield %n : i32
  }
  return
}

// -----

func.func @parallel_maxnumf(%f: f32) {
  // expected-error @below {{'affine.parallel' op result type cannot match reduction attribute}}
  %r = affine.parallel (%a) = (0) to (4) reduce ("maxnumf") -> f32 {
    affine.yield %f : f32
  }
  return
}

// -----

func.func @parallel_xori(%n: i32) {
  // expected-error @below {{'affine.parallel' op result type cannot match reduction attribute}}
  %r = affine.parallel (%a) = (0) to (4) reduce ("xori") -> i32 {
    affine.yield %n : i32
  }
  return
}

// -----

func.func @parallel_bound() {
  affine.for %k = 0 to 4 {
    // expected-error @below {{'affine.parallel' op operand cannot be used as a symbol}}
    affine.parallel (%a) = (0) to (symbol(%k)) {
    }
  }
  return
}

// -----

func.func @for_yields_other_than_it_takes(%n: i32, %f: f32) {
  // expected-error @below {{'affine.for' op 0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'i32'}}
  %r = "affine.for"(%f) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^bb0(%k: index, %a: f32):
    affine.yield %n : i32
  }) : (f32) -> i32
  return
}

// -----

func.func @for_without_result(%f: f32) {
  // expected-error @below {{'affine.for' op along control flow edge from Operation affine.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  "affine.for"(%f) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^bb0(%k: index, %a: f32):
    // expected-note @below {{region branch point}}
    affine.yield
  }) : (f32) -> ()
  return
}

// -----

func.func @for_without_initial_value(%f: f32) {
  // expected-error @below {{'affine.for' op different number of region iter_args and yielded values: 0 != 1}}
  %r = "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%k: index):
    affine.yield %f : f32
  }) : () -> f32
  return
}

// -----

func.func @for_one_trip(%f: f32) {
  // expected-error @below {{'affine.for' op different number of region iter_args and yielded values: 0 != 1}}
  %r = "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (1)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^bb0(%k: index):
    affine.yield %f : f32
  }) : () -> f32
  return
}

// -----

func.func @for_no_trip(%f: f32) {
  // expected-error @below {{'affine.for' op along control flow edge from parent to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  // expected-note @below {{region branch point}}
  "affine.for"(%f) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (0)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^bb0(%k: index, %a: f32):
    affine.yield
  }) : (f32) -> ()
  return
}
