// EXACTLY-AS-MLIR-OPT: --canonicalize

func.func @known(%x: i32) -> i32 {
  %false = arith.constant false
  %c2 = arith.constant 2 : index
  scf.if %false {
    "use.never"() : () -> ()
  }
  %a = scf.if %false -> i32 {
    scf.yield %x : i32
  } else {
    %made = scf.execute_region -> i32 {
      %inner = "use.all"() : () -> i32
      scf.yield %inner : i32
    }
    scf.yield %made : i32
  }
  %b = scf.index_switch %c2 -> i32
  case 1 {
    scf.yield %x : i32
  }
  case 2 {
    %square = arith.muli %a, %a : i32
    scf.yield %square : i32
  }
  default {
    scf.yield %a : i32
  }
  return %b : i32
}

func.func @results(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  %chosen, %unused, %same = scf.if %c -> (i32, i32, i32) {
    %made = "use.all"(%c) : (i1) -> i32
    scf.yield %x, %made, %y : i32, i32, i32
  } else {
    scf.yield %y, %x, %y : i32, i32, i32
  }
  return %chosen, %same : i32, i32
}

func.func @twice(%c: i1, %x: i32) -> (i32, i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  %a = scf.if %c -> i32 {
    %made = "use.first"() : () -> i32
    scf.yield %made : i32
  } else {
    scf.yield %x : i32
  }
  %b = scf.if %c -> i32 {
    %made = "use.second"(%a) : (i32) -> i32
    scf.yield %made : i32
  } else {
    scf.yield %a : i32
  }
  scf.if %not {
    "use.third"(%b) : (i32) -> ()
  }
  return %a, %b : i32, i32
}

func.func @opposite(%c: i1, %x: i32) {
  %true = arith.constant true
  %not = arith.xori %c, %true : i1
  scf.if %c {
    "use.first"() : () -> ()
  }
  scf.if %not {
    "use.second"() : () -> ()
  }
  return
}

func.func @nested(%c: i1, %d: i1) {
  scf.if %c {
    scf.if %d {
      "use.all"() : () -> ()
    }
  }
  return
}
