// TEXT-OF-MLIR-OPT: --convert-scf-to-cf

#unroll = #llvm.loop_annotation<unroll = <full = true>>
func.func @nested(%n: i32, %step: i32, %flag: i1, %start: f32) -> f32 {
  %total = scf.for unsigned %i = %step to %n step %step iter_args(%sum = %start) -> f32 : i32 {
    scf.if %flag {
      "my.note"(%i) : (i32) -> ()
    }
    %next = scf.if %flag -> f32 {
      %more = "my.more"(%sum) : (f32) -> f32
      scf.yield %more : f32
    } else {
      scf.yield %sum : f32
    }
    scf.yield %next : f32
  } {annotation = #unroll}
  return %total : f32
}

// -----

func.func @whiles(%start: i32) -> (i32, f32) {
  %once = scf.while (%x = %start) : (i32) -> i32 {
    %again:2 = "my.test"(%x) : (i32) -> (i1, i32)
    scf.condition(%again#0) %again#1 : i32
  } do {
  ^bb0(%y: i32):
    scf.yield %y : i32
  }
  %twice = scf.while (%x = %once) : (i32) -> f32 {
    %again:2 = "my.test"(%x) : (i32) -> (i1, f32)
    scf.condition(%again#0) %again#1 : f32
  } do {
  ^bb0(%y: f32):
    %back = "my.step"(%y) : (f32) -> i32
    scf.yield %back : i32
  }
  return %once, %twice : i32, f32
}

// -----

func.func @choices(%key: index, %flag: i1, %a: i32, %b: i32) -> i32 {
  %picked = scf.index_switch %key -> i32
  case 4 {
    "my.note"() : () -> ()
    scf.yield %a : i32
  }
  default {
    %inner = scf.execute_region -> i32 {
      cf.cond_br %flag, ^yes, ^no
    ^yes:
      "my.note"() : () -> ()
      scf.yield %a : i32
    ^no:
      scf.yield %b : i32
    }
    scf.yield %inner : i32
  }
  return %picked : i32
}

// -----

func.func @parallel(%n: index, %step: index, %zero: f32) -> f32 {
  %sum = scf.parallel (%i, %j) = (%step, %step) to (%n, %n) step (%step, %step) init (%zero) -> f32 {
    scf.forall (%k, %l) in (4, %n) {
      "my.note"(%k, %l) : (index, index) -> ()
    }
    %part = "my.part"(%i, %j) : (index, index) -> f32
    scf.reduce(%part : f32) {
    ^bb0(%left: f32, %right: f32):
      %both = arith.subf %left, %right : f32
      scf.reduce.return %both : f32
    }
  }
  return %sum : f32
}
