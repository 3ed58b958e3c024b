func.func @clusterlaunchcontrol_query_cancel(%try_cancel_response: i128) {
  %result = nvvm.clusterlaunchcontrol.query.cancel query = is_canceled, %try_cancel_response : i1
  return
}

func.func @pmevent() {
  nvvm.pmevent id = 1
  return
}

func.func @prmt(%lo: i32, %selector: i32) {
  %result = nvvm.prmt <ecl> %selector, %lo : i32
  return
}

func.func @read_ptx_sreg_laneid() {
  %result = nvvm.read.ptx.sreg.laneid : i1
  return
}

func.func @setmaxregister() {
  nvvm.setmaxregister decrease 24
  return
}
