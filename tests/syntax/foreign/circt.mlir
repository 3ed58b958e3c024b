hw.module.extern @Memory<WIDTH: i32 = 8>(in %address : i8, out data : !hw.int<#hw.param.decl.ref<"WIDTH">>)

hw.module @Counter(in %clock : !seq.clock, in %reset : i1,
                   inout %bus : i8, out count : i8) {
  %one = hw.constant 1 : i8
  %next = arith.addi %count, %one : i8
  %count = seq.compreg %next, %clock reset %reset, %one : i8
  %memory.data = hw.instance "memory" sym @m @Memory<WIDTH: i32 = 8>(
    address: %count: i8
  ) -> (data: i8)
  sv.always posedge %reset {
    sv.if %reset {
      sv.passign %bus, %one : i8
    } else {
      sv.fwrite %one, "count is %d {\n"(%memory.data) : i8
    }
    sv.case casez %count : i8
    case b0000000z: {
      %twice = arith.muli %count, %count : i8
    }
    default: {
    }
  }
  sv.alwaysff(posedge %reset) { sv.finish 1 } (syncreset : posedge %reset) { sv.exit }
  hw.output %count : i8
}

firrtl.circuit "Top" attributes {annotations = [
  {
    class = "firrtl.transforms.DontTouchAnnotation",
    target = "~Top|Top>wire"
  }
]} {
  firrtl.module @Top(in %in: !firrtl.bundle<valid: uint<1>, ready flip: uint<1>> [{class = "x"}],
                     out %out: !firrtl.uint<1>) {
    %child_a, %child_b = firrtl.instance child @Child(in a: !firrtl.uint<1>, out b: !firrtl.uint<1>)
    %valid = firrtl.subfield %in[valid] : !firrtl.bundle<valid: uint<1>, ready flip: uint<1>>
    firrtl.when %valid : !firrtl.uint<1> {
      firrtl.connect %out, %child_b : !firrtl.uint<1>, !firrtl.uint<1>
    }
    firrtl.match %in : !firrtl.enum<Some: uint<1>, None: uint<0>> {
      case Some(%payload) {
        firrtl.connect %child_a, %payload : !firrtl.uint<1>, !firrtl.uint<1>
      }
      case None(%nothing) {
      }
    }
  }
}

calyx.component @main(%go: i1 {go}, %clk: i1 {clk}) -> (%done: i1 {done}) {
  %r.in, %r.write_en, %r.out, %r.done = calyx.register @r : i8, i1, i8, i1
  calyx.wires {
    calyx.group @step {
      calyx.assign %r.write_en = %go ? %clk : i1
      calyx.group_done %r.done : i1
    }
  }
  calyx.control { calyx.seq { calyx.enable @step } }
}

fsm.machine @lights(%press: i1) -> (i1) attributes {initialState = "OFF"} {
  fsm.state @OFF output {
    %off = arith.constant false
    fsm.output %off : i1
  } transitions {
    fsm.transition @OFF guard {
      fsm.return %press
    }
  }
}

handshake.func @fork(%value: i32, %control: none, ...) -> (i32, none) {
  %copies:2 = fork [2] %value : i32
  %sum = arith.addi %copies#0, %copies#1 : i32
  sink %value : i32
  return %sum, %control : i32, none
}
