func.func @for_results_without_arguments(%i: index, %f: f32) {
  // expected-error @below {{custom op 'scf.for' mismatch in number of loop-carried values and defined values}}
  %r:2 = scf.for %k = %i to %i step %i iter_args(%a = %f) -> (f32, f32) {
  }
  return
}

// -----

func.func @for_without_step(%i: index) {
  // expected-error @below {{custom op 'scf.for' expected 'step'}}
  scf.for %k = %i to %i {
  }
  return
}

// -----

func.func @for_without_arrow(%i: index, %f: f32) {
  // expected-error @below {{expected '->'}}
  scf.for %k = %i to %i step %i iter_args(%a = %f) {
  }
  return
}

// -----

func.func @for_yields_too_little(%i: index, %f: f32) {
  // expected-error @below {{'scf.for' op along control flow edge from Operation scf.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %r = scf.for %k = %i to %i step %i iter_args(%a = %f) -> f32 {
  }
  return
}

// -----

func.func @for_yields_another_type(%i: index, %n: i32, %f: f32) {
  // expected-error @below {{'scf.for' op 0-th region iter_arg and 0-th yielded value have different type: 'f32' != 'i32'}}
  %r = scf.for %k = %i to %i step %i iter_args(%a = %f) -> f32 {
    scf.yield %n : i32
  }
  return
}

// -----

func.func @for_yields_too_much(%i: index, %n: i32) {
  // expected-error @below {{'scf.for' op different number of region iter_args and yielded values: 0 != 1}}
  scf.for %k = %i to %i step %i {
    scf.yield %n : i32
  }
  return
}

// -----

func.func @for_without_result(%i: index, %f: f32) {
  // expected-error @below {{'scf.for' op mismatch in number of loop-carried values and defined values}}
  "scf.for"(%i, %i, %i, %f) ({
  ^bb0(%k: index, %a: f32):
    scf.yield %a : f32
  }) : (index, index, index, f32) -> ()
  return
}

// -----

func.func @for_without_argument(%i: index, %f: f32) {
  // expected-error @below {{'scf.for' op different number of inits and region iter_args: 1 != 0}}
  %r = "scf.for"(%i, %i, %i, %f) ({
  ^bb0(%k: index):
    scf.yield %f : f32
  }) : (index, index, index, f32) -> f32
  return
}

// -----

func.func @for_argument_type(%i: index, %f: f32) {
  // expected-error @below {{'scf.for' op 0-th init and 0-th region iter_arg have different type: 'f32' != 'f64'}}
  %r = "scf.for"(%i, %i, %i, %f) ({
  ^bb0(%k: index, %a: f64):
    scf.yield %a : f64
  }) : (index, index, index, f32) -> f64
  return
}

// -----

func.func @for_result_type(%i: index, %f: f32) {
  // expected-error @below {{'scf.for' op 0-th region iter_arg and 0-th loop result have different type: 'f32' != 'f16'}}
  %r = "scf.for"(%i, %i, %i, %f) ({
  ^bb0(%k: index, %a: f32):
    scf.yield %a : f32
  }) : (index, index, index, f32) -> f16
  return
}

// -----

func.func @for_induction_type(%i: index) {
  // expected-error @below {{'scf.for' op expected induction variable to be same type as bounds and step}}
  "scf.for"(%i, %i, %i) ({
  ^bb0(%k: i8):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @while_types(%f: f32) {
  // expected-error @below {{custom op 'scf.while' expected as many input types as operands (expected 1 got 0)}}
  scf.while (%a = %f) : () -> () {
  }
  return
}

// -----

func.func @while_not_a_function() {
  // expected-error @below {{custom op 'scf.while' invalid kind of type specified: expected builtin.function, but found 'f32'}}
  scf.while : f32 {
  }
  return
}

// -----

func.func @while_without_do(%c: i1) {
  scf.while : () -> () {
    scf.condition(%c)
  // expected-error @below {{custom op 'scf.while' expected 'do'}}
  } {
  }
  return
}

// -----

func.func @while_before_ends_wrongly() {
  // expected-error @below {{'scf.while' op expects the 'before' region to terminate with 'scf.condition'}}
  scf.while : () -> () {
    // expected-note @below {{terminator here}}
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @while_after_ends_wrongly(%c: i1) {
  // expected-error @below {{'scf.while' op expects the 'after' region to terminate with 'scf.yield'}}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    // expected-note @below {{terminator here}}
    scf.condition(%c)
  }
  return
}

// -----

func.func @while_condition_against_results(%c: i1, %f: f32) {
  // expected-error @below {{'scf.while' op along control flow edge from Operation scf.condition to parent: region branch point has 1 operands, but region successor needs 0 inputs}}
  scf.while : () -> () {
    // expected-note @below {{region branch point}}
    scf.condition(%c) %f : f32
  } do {
    scf.yield
  }
  return
}

// -----

func.func @while_condition_against_after(%c: i1, %f: f32) {
  // expected-error @below {{'scf.while' op along control flow edge from Operation scf.condition to Region #1: successor operand type #0 'f32' should match successor input type #0 'i32'}}
  %r = scf.while : () -> f32 {
    // expected-note @below {{region branch point}}
    scf.condition(%c) %f : f32
  } do {
  ^bb0(%a: i32):
    scf.yield
  }
  return
}

// -----

func.func @while_yield_against_before(%n: i32, %c: i1, %f: f32) {
  // expected-error @below {{'scf.while' op along control flow edge from Operation scf.yield to Region #0: successor operand type #0 'i32' should match successor input type #0 'f32'}}
  scf.while (%a = %f) : (f32) -> () {
    scf.condition(%c)
  } do {
    // expected-note @below {{region branch point}}
    scf.yield %n : i32
  }
  return
}

// -----

func.func @while_operands_against_before(%c: i1, %f: f32) {
  // expected-error @below {{'scf.while' op along control flow edge from parent to Region #0: region branch point has 1 operands, but region successor needs 0 inputs}}
  // expected-note @below {{region branch point}}
  "scf.while"(%f) ({
    scf.condition(%c)
  }, {
    scf.yield
  }) : (f32) -> ()
  return
}

// -----

func.func @if_without_else(%c: i1, %f: f32) {
  // expected-error @below {{'scf.if' op must have an else block if defining values}}
  %r = scf.if %c -> f32 {
    scf.yield %f : f32
  }
  return
}

// -----

func.func @if_then_yields_nothing(%c: i1, %f: f32) {
  // expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: region branch point has 0 operands, but region successor needs 1 inputs}}
  // expected-note @below {{region branch point}}
  %r = scf.if %c -> f32 {
  } else {
    scf.yield %f : f32
  }
  return
}

// -----

func.func @if_else_yields_another_type(%n: i32, %c: i1, %f: f32) {
  // expected-error @below {{'scf.if' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'i32' should match successor input type #0 'f32'}}
  %r = scf.if %c -> f32 {
    scf.yield %f : f32
  } else {
    // expected-note @below {{region branch point}}
    scf.yield %n : i32
  }
  return
}

// -----

func.func @if_ends_wrongly(%c: i1) {
  // expected-error @below {{'scf.if' op expects regions to end with 'scf.yield', found 'llvm.unreachable'}}
  // expected-note @below {{in custom textual format, the absence of terminator implies 'scf.yield'}}
  scf.if %c {
    llvm.unreachable
  }
  return
}

// -----

func.func @execute_nothing() {
  // expected-error @below {{'scf.execute_region' op region needs to have at least one block}}
  scf.execute_region {
  }
  return
}

// -----

func.func @execute_with_argument() {
  // expected-error @below {{'scf.execute_region' op region cannot have any arguments}}
  scf.execute_region {
  ^bb0(%a: f32):
    scf.yield
  }
  return
}

// -----

func.func @execute_second_block(%n: i32) {
  // expected-error @below {{'scf.execute_region' op along control flow edge from Operation scf.yield to parent: successor operand type #0 'i32' should match successor input type #0 'f32'}}
  %r = scf.execute_region -> f32 {
    cf.br ^exit
  ^exit:
    // expected-note @below {{region branch point}}
    scf.yield %n : i32
  }
  return
}

// -----

func.func @switch_counts(%i: index) {
  // expected-error @below {{'scf.index_switch' op has 0 case regions but 2 case values}}
  "scf.index_switch"(%i) <{cases = array<i64: 1, 2>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

func.func @switch_duplicate(%i: index) {
  // expected-error @below {{'scf.index_switch' op has duplicate case value: 3}}
  scf.index_switch %i case 3 {
    scf.yield
  } case 3 {
    scf.yield
  } default {
  }
  return
}

// -----

func.func @switch_huge_case(%i: index) {
  // expected-error @below {{custom op 'scf.index_switch' integer value too large}}
  scf.index_switch %i case 99999999999999999999 {
    scf.yield
  } default {
  }
  return
}

// -----

func.func @switch_ends_wrongly(%i: index) {
  // expected-error @below {{'scf.index_switch' op expected region to end with scf.yield, but got llvm.unreachable}}
  scf.index_switch %i case 3 {
    llvm.unreachable
  } default {
  }
  return
}

// -----

func.func @switch_case_without_yield(%i: index) {
  // expected-error @below {{'scf.index_switch' op expected region to end with scf.yield, but got arith.constant}}
  scf.index_switch %i case 3 {
    %k = arith.constant 1 : i8
  } default {
  }
  return
}

// -----

func.func @switch_yield_count(%i: index, %f: f32) {
  // expected-error @below {{'scf.index_switch' op expected each region to return 0 values, but case region #0 returns 1}}
  scf.index_switch %i case 3 {
    // expected-note @below {{see yield operation here}}
    scf.yield %f : f32
  } default {
  }
  return
}

// -----

func.func @switch_yield_type(%i: index, %n: i32) {
  // expected-error @below {{'scf.index_switch' op expected result #0 of each region to be 'f32'}}
  %r = scf.index_switch %i -> f32 default {
    // expected-note @below {{default region returns 'i32' here}}
    scf.yield %n : i32
  }
  return
}

// -----

func.func @parallel_bounds(%i: index) {
  // expected-error @below {{custom op 'scf.parallel' expected 2 operands}}
  scf.parallel (%a, %b) = (%i) to (%i) step (%i) {
  }
  return
}

// -----

func.func @parallel_empty_bounds(%i: index) {
  // expected-error @below {{custom op 'scf.parallel' expected 1 operands}}
  scf.parallel (%a) = () to (%i) step (%i) {
  }
  return
}

// -----

func.func @parallel_no_loops() {
  // expected-error @below {{'scf.parallel' op needs at least one tuple element for lowerBound, upperBound and step}}
  scf.parallel () = () to () step () {
  }
  return
}

// -----

func.func @parallel_zero_step(%i: index) {
  %k = arith.constant 0 : index
  // expected-error @below {{'scf.parallel' op constant step operand must be positive}}
  scf.parallel (%a) = (%i) to (%i) step (%k) {
  }
  return
}

// -----

func.func @parallel_induction_count(%i: index) {
  // expected-error @below {{'scf.parallel' op expects the same number of induction variables: 0 as bound and step values: 1}}
  "scf.parallel"(%i, %i, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @parallel_induction_type(%i: index) {
  // expected-error @below {{'scf.parallel' op expects arguments for the induction variable to be of index type}}
  "scf.parallel"(%i, %i, %i) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^bb0(%a: i8):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @parallel_ends_wrongly(%i: index) {
  // expected-error @below {{'scf.parallel' op expects body to terminate with 'scf.reduce'}}
  scf.parallel (%a) = (%i) to (%i) step (%i) {
    // expected-note @below {{terminator here}}
    scf.yield
  }
  return
}

// -----

func.func @parallel_without_reduction(%i: index, %f: f32) {
  // expected-error @below {{'scf.parallel' op expects number of results: 1 to be the same as number of reductions: 0}}
  %r = scf.parallel (%a) = (%i) to (%i) step (%i) init (%f) -> f32 {
  }
  return
}

// -----

func.func @parallel_result_type(%i: index, %n: i32, %f: f32) {
  %r = scf.parallel (%a) = (%i) to (%i) step (%i) init (%n) -> i32 {
    // expected-error @below {{'scf.reduce' op expects type of 0-th reduction operand: 'f32' to be the same as the 0-th result type: 'i32'}}
    scf.reduce(%f : f32) {
    ^bb0(%x: f32, %y: f32):
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----

func.func @reduce_counts(%i: index, %f: f32) {
  %r = scf.parallel (%a) = (%i) to (%i) step (%i) init (%f) -> f32 {
    // expected-error @below {{'scf.reduce' op expects number of reduction regions: 1 to be the same as number of reduction operands: 2}}
    scf.reduce(%f, %f : f32, f32) {
    ^bb0(%x: f32, %y: f32):
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----

func.func @reduce_arguments(%i: index, %f: f32) {
  %r = scf.parallel (%a) = (%i) to (%i) step (%i) init (%f) -> f32 {
    // expected-error @below {{'scf.reduce' op expected two block arguments with type 'f32' in the 0-th reduction region}}
    scf.reduce(%f : f32) {
    ^bb0(%x: f32):
      scf.reduce.return %x : f32
    }
  }
  return
}

// -----

func.func @reduce_ends_wrongly(%i: index, %f: f32) {
  %r = scf.parallel (%a) = (%i) to (%i) step (%i) init (%f) -> f32 {
    // expected-error @below {{'scf.reduce' op reduction bodies must be terminated with an 'scf.reduce.return' op}}
    scf.reduce(%f : f32) {
    ^bb0(%x: f32, %y: f32):
      llvm.unreachable
    }
  }
  return
}

// -----

func.func @reduce_returns_another_type(%i: index, %n: i32, %f: f32) {
  %r = scf.parallel (%a) = (%i) to (%i) step (%i) init (%f) -> f32 {
    scf.reduce(%f : f32) {
    ^bb0(%x: f32, %y: f32):
      // expected-error @below {{'scf.reduce.return' op must have type 'f32' (the type of the reduction inputs)}}
      scf.reduce.return %n : i32
    }
  }
  return
}

// -----

func.func @forall_bound_count() {
  // expected-error @below {{expected 2 upper bound values, got 1}}
  scf.forall (%a, %b) in (4) {
  }
  return
}

// -----

func.func @forall_argument_count() {
  // expected-error @below {{'scf.forall' op region expects 2 arguments}}
  scf.forall (%a) = (0, 0) to (4, 4) step (1, 1) {
  }
  return
}

// -----

func.func @forall_named_results(%t: tensor<4xf32>) {
  // expected-error @below {{custom op 'scf.forall' number of operands and types do not match: got 1 operands and 2 types}}
  %r:2 = scf.forall (%a) in (4) shared_outs(%o = %t) -> (tensor<4xf32>, tensor<4xf32>) {
  }
  return
}

// -----

func.func @forall_no_types(%t: tensor<4xf32>) {
  // expected-error @below {{custom op 'scf.forall' number of operands and types do not match: got 1 operands and 0 types}}
  scf.forall (%a) in (4) shared_outs(%o = %t) {
  }
  return
}

// -----

func.func @forall_mapping_size() {
  // expected-error @below {{'scf.forall' op mapping attribute size must match op rank}}
  scf.forall (%a, %b) in (4, 4) {
  } {mapping = [#gpu.thread<x>]}
  return
}

// -----

func.func @forall_mapping_kind() {
  // expected-error @below {{'scf.forall' op attribute 'mapping' failed to satisfy constraint: Device Mapping array attribute}}
  scf.forall (%a) in (4) {
  } {mapping = [1]}
  return
}

// -----

func.func @forall_two_masks() {
  // expected-error @below {{'scf.forall' op "mapping" supports at most one device masking attribute}}
  scf.forall (%a) in (4) {
  } {mapping = [#gpu.thread<x>, #gpu.mask<1>, #gpu.mask<3>]}
  return
}

// -----

func.func @forall_without_outputs() {
  // expected-error @below {{'scf.forall' op produces 1 results, but has only 0 outputs}}
  %r = "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
    scf.forall.in_parallel {
    }
  }) : () -> tensor<4xf32>
  return
}

// -----

func.func @forall_induction_type() {
  // expected-error @below {{'scf.forall' op expects 0-th block argument to be an index}}
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 2>}> ({
  ^bb0(%a: i8):
    scf.forall.in_parallel {
    }
  }) : () -> ()
  return
}

// -----

func.func @forall_dynamic_count(%i: index) {
  // expected-error @below {{expected 0 dynamic upper bound values}}
  "scf.forall"(%i) <{operandSegmentSizes = array<i32: 0, 1, 0, 0>, staticLowerBound = array<i64: 0>, staticStep = array<i64: 1>, staticUpperBound = array<i64: 2>}> ({
  ^bb0(%a: index):
    scf.forall.in_parallel {
    }
  }) : (index) -> ()
  return
}

// -----

func.func @forall_argument_type(%t: tensor<4xf32>) {
  // expected-error @below {{'scf.forall' op type mismatch between 0-th output and corresponding block argument}}
  %r = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
  ^bb0(%a: f32):
    scf.forall.in_parallel {
    }
  }) : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @forall_result_type(%t: tensor<4xf32>) {
  // expected-error @below {{'scf.forall' op expected type of operand #0 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')}}
  %r = "scf.forall"(%t) <{operandSegmentSizes = array<i32: 0, 0, 0, 1>, staticLowerBound = array<i64>, staticStep = array<i64>, staticUpperBound = array<i64>}> ({
  ^bb0(%a: tensor<4xf32>):
    scf.forall.in_parallel {
    }
  }) : (tensor<4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @in_parallel_other_op() {
  scf.forall (%a) in (4) {
    // expected-error @below {{'scf.forall.in_parallel' op expected only ParallelCombiningOpInterface ops}}
    scf.forall.in_parallel {
      %k = arith.constant 1 : i8
    }
  }
  return
}

// -----

func.func @in_parallel_other_target(%t: tensor<4xf32>, %u: tensor<4xf32>) {
  %r = scf.forall (%a) in (4) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      // expected-error @below {{'tensor.parallel_insert_slice' op may only insert into an output block argument}}
      tensor.parallel_insert_slice %t into %u[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}

// -----

func.func @for_second_result_type(%i: index, %f: f32) {
  // expected-error @below {{'scf.for' op 0-th region iter_arg and 0-th loop result have different type: 'f32' != 'f16'}}
  %r:2 = "scf.for"(%i, %i, %i, %f, %f) ({
  ^bb0(%k: index, %a: f32, %b: f32):
    scf.yield %a, %b : f32, f32
  }) : (index, index, index, f32, f32) -> (f32, f16)
  return
}
