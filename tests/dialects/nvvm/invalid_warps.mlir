func.func @match_sync(%thread_mask: i32, %val: i32) {
  // expected-error @below {{match.sync 'all' returns a two element struct with first element as i32 and second element as i1}}
  %result = nvvm.match.sync all %thread_mask, %val : i32 -> i32
  return
}

// -----

func.func @match_sync(%thread_mask: i32, %val: i32) {
  // expected-error @below {{match.sync 'any' returns an i32}}
  %result = nvvm.match.sync any %thread_mask, %val : i32 -> !llvm.struct<(i32)>
  return
}

// -----

func.func @redux_sync(%val: f32, %mask_and_clamp: i32) {
  // expected-error @below {{'or' redux kind unsupported with 'f32' type. Only supported type is 'i32'.}}
  %result = nvvm.redux.sync or %val, %mask_and_clamp : f32 -> f32
  return
}

// -----

func.func @redux_sync(%val: i32, %mask_and_clamp: i32) {
  // expected-error @below {{'fmax' redux kind unsupported with 'i32' type. Only supported type is 'f32'.}}
  %result = nvvm.redux.sync fmax %val, %mask_and_clamp : i32 -> i32
  return
}

// -----

func.func @redux_sync(%val: i32, %mask_and_clamp: i32) {
  // expected-error @below {{abs attribute is supported only for f32 type}}
  %result = nvvm.redux.sync add %val, %mask_and_clamp {abs = true} : i32 -> i32
  return
}

// -----

func.func @redux_sync(%val: i32, %mask_and_clamp: i32) {
  // expected-error @below {{nan attribute is supported only for f32 type}}
  %result = nvvm.redux.sync add %val, %mask_and_clamp {nan = true} : i32 -> i32
  return
}

// -----

func.func @shfl_sync(%thread_mask: i32, %val: f32, %offset: i32, %mask_and_clamp: i32) {
  // expected-error @below {{expected return type to be of type 'f32' but got 'i32' instead}}
  %result = nvvm.shfl.sync up %thread_mask, %val, %offset, %mask_and_clamp : f32 -> i32
  return
}

// -----

func.func @shfl_sync(%thread_mask: i32, %val: i32, %offset: i32, %mask_and_clamp: i32) {
  // expected-error @below {{"return_value_and_is_valid" attribute must be specified when the return type is a struct type}}
  %result = nvvm.shfl.sync up %thread_mask, %val, %offset, %mask_and_clamp : i32 -> !llvm.struct<(i32)>
  return
}

// -----

func.func @shfl_sync(%thread_mask: i32, %val: f32, %offset: i32, %mask_and_clamp: i32) {
  // expected-error @below {{expected return type to be a two-element struct}}
  %result = nvvm.shfl.sync up %thread_mask, %val, %offset, %mask_and_clamp {return_value_and_is_valid} : f32 -> f32
  return
}

// -----

func.func @shfl_sync(%thread_mask: i32, %val: f32, %offset: i32, %mask_and_clamp: i32) {
  // expected-error @below {{expected first element in the returned struct to be of type 'f32' but got 'i32' instead}}
  %result = nvvm.shfl.sync up %thread_mask, %val, %offset, %mask_and_clamp {return_value_and_is_valid} : f32 -> !llvm.struct<(i32, i1)>
  return
}

// -----

func.func @shfl_sync(%thread_mask: i32, %val: i32, %offset: i32, %mask_and_clamp: i32) {
  // expected-error @below {{expected second element in the returned struct to be of type 'i1' but got 'i32' instead}}
  %result = nvvm.shfl.sync up %thread_mask, %val, %offset, %mask_and_clamp {return_value_and_is_valid} : i32 -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @vote_sync(%mask: i32, %pred: i1) {
  // expected-error @below {{vote.sync 'any', 'all' and 'uni' returns an i1}}
  %result = nvvm.vote.sync all %mask, %pred -> i32
  return
}

// -----

func.func @vote_sync(%mask: i32, %pred: i1) {
  // expected-error @below {{vote.sync 'ballot' returns an i32}}
  %result = nvvm.vote.sync ballot %mask, %pred -> i1
  return
}
