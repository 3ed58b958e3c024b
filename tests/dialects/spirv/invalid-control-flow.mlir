func.func @f(%b: i1) {
  // expected-error @below {{'spirv.BranchConditional' op branch weights cannot both be zero}}
  spirv.BranchConditional %b [0, 0], ^next, ^next
^next:
  spirv.Return
}

// -----

func.func @f(%b: i1) {
  // expected-error @below {{'spirv.BranchConditional' op must have exactly two branch weights}}
  "spirv.BranchConditional"(%b)[^next, ^next] <{branch_weights = [1 : i32], operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
^next:
  spirv.Return
}

// -----

func.func @f(%b: i1) {
  // expected-error @below {{branch has 1 operands for successor #1, but target block has 0}}
  spirv.BranchConditional %b, ^next, ^next(%b : i1)
^next:
  spirv.Return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{branch has 1 operands for successor #1, but target block has 0}}
  spirv.Switch %i : i32, [default: ^next, 1: ^next(%i : i32)]
^next:
  spirv.Return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'spirv.Switch' op 'selector' type ('i32') should match literals type ('i8')}}
  "spirv.Switch"(%i)[^next, ^next] <{case_operand_segments = array<i32: 0>, literals = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  spirv.Return
}

// -----

func.func @f(%i: i32) {
  // expected-error @below {{'spirv.Switch' op number of literals (2) should match number of targets (1)}}
  "spirv.Switch"(%i)[^next, ^next] <{case_operand_segments = array<i32: 0>, literals = dense<1> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  spirv.Return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.Unreachable' op cannot be used in reachable block}}
  spirv.Unreachable
}

// -----

func.func @f() {
  // expected-error @below {{custom op 'spirv.mlir.loop' invalid loop_control attribute specification: Forever}}
  spirv.mlir.loop control(Forever) {
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.selection' op last block must be the merge block with only one 'spirv.mlir.merge' op}}
  spirv.mlir.selection {
    spirv.Return
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.selection' op must have a selection header block}}
  spirv.mlir.selection {
    spirv.mlir.merge
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.selection' op should not have 'spirv.mlir.merge' op outside the merge block}}
  spirv.mlir.selection {
    spirv.mlir.merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.loop' op must have an entry block branching to the loop header block}}
  spirv.mlir.loop {
    spirv.mlir.merge
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.loop' op must have a loop header block branched from the entry block}}
  spirv.mlir.loop {
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.loop' op entry block must only have one 'spirv.Branch' op to the second block}}
  spirv.mlir.loop {
    spirv.Branch ^merge
  ^header:
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.loop' op requires a loop continue block branching to the loop header block}}
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.loop' op second to last block must be the loop continue block that branches to the loop header block}}
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^continue
  ^continue:
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----

func.func @f() {
  // expected-error @below {{'spirv.mlir.loop' op can only have the entry and loop continue block branching to the loop header block}}
  spirv.mlir.loop {
    spirv.Branch ^header
  ^header:
    spirv.Branch ^body
  ^body:
    spirv.Branch ^header
  ^continue:
    spirv.Branch ^header
  ^merge:
    spirv.mlir.merge
  }
  return
}
