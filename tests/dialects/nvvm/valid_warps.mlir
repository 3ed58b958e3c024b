func.func @match_sync_any(%thread_mask: i32, %val: i32) {
  %result = nvvm.match.sync any %thread_mask, %val : i32 -> i32
  return
}

func.func @match_sync_all(%thread_mask: i32, %val: i32) {
  %result = nvvm.match.sync all %thread_mask, %val : i32 -> !llvm.struct<(i32, i1)>
  return
}

func.func @redux_sync_or(%val: i32, %mask_and_clamp: i32) {
  %result = nvvm.redux.sync or %val, %mask_and_clamp : i32 -> i32
  return
}

func.func @redux_sync_add(%val: i32, %mask_and_clamp: i32) {
  %result = nvvm.redux.sync add %val, %mask_and_clamp : i32 -> i32
  return
}

func.func @redux_sync_and(%val: i32, %mask_and_clamp: i32) {
  %result = nvvm.redux.sync and %val, %mask_and_clamp : i32 -> i32
  return
}

func.func @redux_sync_max(%val: i32, %mask_and_clamp: i32) {
  %result = nvvm.redux.sync max %val, %mask_and_clamp : i32 -> i32
  return
}

func.func @redux_sync_xor(%val: i32, %mask_and_clamp: i32) {
  %result = nvvm.redux.sync xor %val, %mask_and_clamp : i32 -> i32
  return
}

func.func @redux_sync_fmax(%val: f32, %mask_and_clamp: i32) {
  %result = nvvm.redux.sync fmax %val, %mask_and_clamp : f32 -> f32
  return
}

func.func @redux_sync_umax(%val: i32, %mask_and_clamp: i32) {
  %result = nvvm.redux.sync umax %val, %mask_and_clamp : i32 -> i32
  return
}

func.func @redux_sync_umin(%val: i32, %mask_and_clamp: i32) {
  %result = nvvm.redux.sync umin %val, %mask_and_clamp : i32 -> i32
  return
}

func.func @redux_sync_fmin(%val: f32, %mask_and_clamp: i32) {
  %result = nvvm.redux.sync fmin %val, %mask_and_clamp {abs = true} : f32 -> f32
  return
}

func.func @shfl_sync_up(%thread_mask: i32, %val: f32, %offset: i32, %mask_and_clamp: i32) {
  %result = nvvm.shfl.sync up %thread_mask, %val, %offset, %mask_and_clamp : f32 -> f32
  return
}

func.func @shfl_sync_idx(%thread_mask: i32, %val: f32, %offset: i32, %mask_and_clamp: i32) {
  %result = nvvm.shfl.sync idx %thread_mask, %val, %offset, %mask_and_clamp : f32 -> f32
  return
}

func.func @shfl_sync_bfly(%thread_mask: i32, %val: f32, %offset: i32, %mask_and_clamp: i32) {
  %result = nvvm.shfl.sync bfly %thread_mask, %val, %offset, %mask_and_clamp : f32 -> f32
  return
}

func.func @shfl_sync_down(%thread_mask: i32, %val: f32, %offset: i32, %mask_and_clamp: i32) {
  %result = nvvm.shfl.sync down %thread_mask, %val, %offset, %mask_and_clamp : f32 -> f32
  return
}

func.func @vote_sync_all(%mask: i32, %pred: i1) {
  %result = nvvm.vote.sync all %mask, %pred -> i1
  return
}

func.func @vote_sync_any(%mask: i32, %pred: i1) {
  %result = nvvm.vote.sync any %mask, %pred -> i1
  return
}

func.func @vote_sync_uni(%mask: i32, %pred: i1) {
  %result = nvvm.vote.sync uni %mask, %pred -> i1
  return
}

func.func @vote_sync_ballot(%mask: i32, %pred: i1) {
  %result = nvvm.vote.sync ballot %mask, %pred -> i32
  return
}
