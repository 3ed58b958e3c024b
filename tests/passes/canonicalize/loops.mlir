// EXACTLY-AS-MLIR-OPT: --canonicalize

func.func @trips(%x: i32, %y: i32, %n: index) -> (i32, i32, i32) {
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %never = scf.for %i = %n to %n step %c1 iter_args(%a = %x) -> i32 {
    %next = "use.never"(%a) : (i32) -> i32
    scf.yield %next : i32
  }
  %once = scf.for %i = %c1 to %c4 step %c4 iter_args(%a = %x) -> i32 {
    %next = "use.all"(%i, %a) : (index, i32) -> i32
    scf.yield %next : i32
  }
  %empty = scf.for %i = %c1 to %c4 step %c1 iter_args(%a = %x) -> i32 {
    scf.yield %y : i32
  }
  return %never, %once, %empty : i32, i32, i32
}

func.func @carried(%x: i32, %y: i32, %n: index) -> (i32, i32, i32) {
  %c1 = arith.constant 1 : index
  %r:4 = scf.for %i = %c1 to %n step %c1 iter_args(%fixed = %x, %a = %y, %twin = %y, %unread = %x) -> (i32, i32, i32, i32) {
    %next = "use.all"(%fixed, %a, %twin) : (i32, i32, i32) -> i32
    scf.yield %fixed, %next, %next, %next : i32, i32, i32, i32
  }
  return %r#0, %r#1, %r#2 : i32, i32, i32
}

func.func @forwarded(%x: i32, %y: i32) -> i32 {
  %r:2 = scf.while (%a = %x, %unread = %y) : (i32, i32) -> (i32, i32) {
    %more, %b, %unused = "use.all"(%a) : (i32) -> (i1, i32, i32)
    scf.condition(%more) %b, %unused : i32, i32
  } do {
  ^bb0(%b: i32, %unused: i32):
    %next:2 = "use.all"(%b) : (i32) -> (i32, i32)
    scf.yield %next#0, %next#1 : i32, i32
  }
  return %r#0 : i32
}

func.func @parallel(%x: f32, %n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    scf.parallel (%k) = (%c1) to (%n) step (%c1) {
      "use.all"(%i, %j, %k) : (index, index, index) -> ()
    }
  }
  scf.parallel (%i, %j) = (%c0, %c0) to (%n, %c0) step (%c1, %c1) {
    "use.never"() : () -> ()
  }
  %sum = scf.parallel (%i) = (%c0) to (%c1) step (%c1) init (%x) -> f32 {
    %term = "use.all"(%i) : (index) -> f32
    scf.reduce(%term : f32) {
    ^bb0(%a: f32, %b: f32):
      %both = arith.addf %a, %b : f32
      scf.reduce.return %both : f32
    }
  }
  return %sum : f32
}

func.func @known_in_the_body(%limit: i32, %a: i32, %b: f32) -> (f32, i32) {
  %swapped:2 = scf.while (%i = %a, %x = %b) : (i32, f32) -> (f32, i32) {
    %holds = arith.cmpi slt, %i, %limit : i32
    scf.condition(%holds) %x, %i : f32, i32
  } do {
  ^bb0(%x: f32, %i: i32):
    %fails = arith.cmpi sge, %i, %limit : i32
    %next:2 = "make.next"(%fails, %x) : (i1, f32) -> (i32, f32)
    scf.yield %next#0, %next#1 : i32, f32
  }
  %last = scf.while : () -> i1 {
    %holds = "make.flag"() : () -> i1
    scf.condition(%holds) %holds : i1
  } do {
  ^bb0(%held: i1):
    "use.all"(%held) : (i1) -> ()
    scf.yield
  }
  return %swapped#0, %swapped#1 : f32, i32
}

func.func @conditional_before_the_condition() -> i32 {
  %result = scf.while : () -> i32 {
    %holds, %early = "make.pair"() : () -> (i1, i32)
    %chosen = scf.if %holds -> i32 {
      %late = "make.next"(%early) : (i32) -> i32
      scf.yield %late : i32
    } else {
      scf.yield %early : i32
    }
    scf.condition(%holds) %chosen : i32
  } do {
  ^bb0(%value: i32):
    "use.all"(%value) : (i32) -> ()
    scf.yield
  }
  return %result : i32
}

func.func @one_step_further(%start: index) {
  %c1 = arith.constant 1 : index
  %end = arith.addi %start, %c1 overflow<nsw> : index
  scf.for %i = %start to %end step %c1 {
    "use.all"(%i) : (index) -> ()
  }
  return
}
