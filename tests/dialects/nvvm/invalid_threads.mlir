func.func @clusterlaunchcontrol_query_cancel(%try_cancel_response: i128) {
  // expected-error @below {{is_canceled query type returns an i1}}
  %result = nvvm.clusterlaunchcontrol.query.cancel query = is_canceled, %try_cancel_response : i32
  return
}

// -----

func.func @clusterlaunchcontrol_query_cancel(%try_cancel_response: i128) {
  // expected-error @below {{get_first_cta_id_x, get_first_cta_id_y, get_first_cta_id_z query types return an i32}}
  %result = nvvm.clusterlaunchcontrol.query.cancel query = get_first_cta_id_x, %try_cancel_response : i1
  return
}

// -----

func.func @pmevent() {
  // expected-error @below {{either `id` or `mask` must be set}}
  nvvm.pmevent
  return
}

// -----

func.func @pmevent() {
  // expected-error @below {{`id` must be between 0 and 15}}
  nvvm.pmevent id = -1
  return
}

// -----

func.func @pmevent() {
  // expected-error @below {{`id` and `mask` cannot be set at the same time}}
  nvvm.pmevent id = 0 mask = 2
  return
}

// -----

func.func @prmt(%lo: i32, %selector: i32) {
  // expected-error @below {{mode 'b4e' requires 'hi' operand.}}
  %result = nvvm.prmt <b4e> %selector, %lo : i32
  return
}

// -----

func.func @prmt(%lo: i32, %selector: i32) {
  // expected-error @below {{mode 'f4e' requires 'hi' operand.}}
  %result = nvvm.prmt <f4e> %selector, %lo : i32
  return
}

// -----

func.func @prmt(%lo: i32, %selector: i32) {
  // expected-error @below {{mode 'default' requires 'hi' operand.}}
  %result = nvvm.prmt <default> %selector, %lo : i32
  return
}

// -----

func.func @prmt(%lo: i32, %hi: i32, %selector: i32) {
  // expected-error @below {{mode 'ecl' does not accept 'hi' operand.}}
  %result = nvvm.prmt <ecl> %selector, %lo, %hi : i32
  return
}

// -----

func.func @prmt(%lo: i32, %hi: i32, %selector: i32) {
  // expected-error @below {{mode 'ecr' does not accept 'hi' operand.}}
  %result = nvvm.prmt <ecr> %selector, %lo, %hi : i32
  return
}

// -----

func.func @prmt(%lo: i32, %hi: i32, %selector: i32) {
  // expected-error @below {{mode 'rc8' does not accept 'hi' operand.}}
  %result = nvvm.prmt <rc8> %selector, %lo, %hi : i32
  return
}

// -----

func.func @setmaxregister() {
  // expected-error @below {{new register size must be in between 24 to 256}}
  nvvm.setmaxregister decrease 0
  return
}

// -----

func.func @setmaxregister() {
  // expected-error @below {{new register size must be multiple of 8}}
  nvvm.setmaxregister decrease 1
  return
}
