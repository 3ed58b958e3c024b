// ACCEPTED: 19 20 21 22
func.func @policy_as_an_operand(%r: vector<4xi32>, %i: i32) {
  %0 = rocdl.raw.buffer.load %r, %i, %i, %i : f32
  rocdl.raw.buffer.store %0, %r, %i, %i, %i : f32
  return
}

// -----
// ACCEPTED: 23
func.func @policy_as_an_attribute(%r: vector<4xi32>, %i: i32) {
  %0 = rocdl.raw.buffer.load %r, %i, %i, 3 : f32
  rocdl.raw.buffer.store %0, %r, %i, %i, gfx942<sc1|nt> : f32
  %1 = rocdl.raw.buffer.atomic.fadd %0, %r, %i, %i, gfx12_atomic<return|scope_sys> : f32
  %2 = rocdl.raw.buffer.load %r, %i, %i, 2147483648 : f32
  return
}

// -----
// ACCEPTED:
func.func @atomic_policy_on_a_load(%r: vector<4xi32>, %i: i32) {
  %0 = rocdl.raw.buffer.load %r, %i, %i, gfx12_atomic<nt> : f32
  return
}

// -----
// ACCEPTED:
func.func @unknown_family(%r: vector<4xi32>, %i: i32) {
  %0 = rocdl.raw.buffer.load %r, %i, %i, gfx9<nt> : f32
  return
}

// -----
// ACCEPTED:
func.func @policy_too_wide(%r: vector<4xi32>, %i: i32) {
  %0 = rocdl.raw.buffer.load %r, %i, %i, 4294967296 : f32
  return
}

// -----
// ACCEPTED: 19 20
func.func @old_wait() {
  rocdl.waitcnt 0
  return
}
