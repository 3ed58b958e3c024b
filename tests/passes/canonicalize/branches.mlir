// EXACTLY-AS-MLIR-OPT: --canonicalize
// EXACTLY-AS-MLIR-OPT: --canonicalize=region-simplify=aggressive
// EXACTLY-AS-MLIR-OPT: --canonicalize=top-down=false

func.func @constant_fork(%x: i32, %y: i32) -> i32 {
  %false = arith.constant false
  %true = arith.constant true
  cf.assert %true, "holds"
  cf.cond_br %false, ^never, ^taken(%y : i32)
^never:
  "use.all"() : () -> ()
  cf.br ^taken(%x : i32)
^taken(%value: i32):
  cf.br ^end(%value : i32)
^end(%result: i32):
  return %result : i32
}

func.func @diamond(%c: i1, %x: i32, %y: i32) -> (i32, i32) {
  cf.cond_br %c, ^left(%x : i32), ^right
^left(%value: i32):
  cf.br ^join(%value, %x : i32, i32)
^right:
  cf.br ^join(%y, %x : i32, i32)
^join(%a: i32, %b: i32):
  return %a, %b : i32, i32
}

func.func @same_condition(%c: i1) {
  cf.cond_br %c, ^then, ^end
^then:
  "use.all"(%c) : (i1) -> ()
  cf.cond_br %c, ^end, ^never
^never:
  "use.never"() : () -> ()
  cf.br ^end
^end:
  return
}

func.func @switches(%flag: i32, %x: i32) {
  %c2 = arith.constant 2 : i32
  cf.switch %c2 : i32, [default: ^end, 1: ^end, 2: ^second]
^second:
  "use.all"() : () -> ()
  cf.switch %flag : i32, [default: ^end, 1: ^end, 2: ^link, 3: ^use(%flag, %x : i32, i32)]
^link:
  cf.br ^use(%x, %x : i32, i32)
^use(%value: i32, %unread: i32):
  "use.all"(%value) : (i32) -> ()
  cf.switch %flag : i32, [default: ^end, 7: ^end]
^end:
  return
}

func.func @unread_counter(%x: i32) {
  llvm.br ^loop(%x, %x : i32, i32)
^loop(%read: i32, %unread: i32):
  %next = llvm.add %unread, %x : i32
  %more, %other = "use.all"(%read) : (i32) -> (i1, i32)
  llvm.cond_br %more, ^loop(%other, %next : i32, i32), ^end
^end:
  return
}

func.func @equal_blocks(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  return %x : i32
^right:
  return %y : i32
}

func.func @unreachable_cycle(%x: i32) {
  %c1 = arith.constant 1 : i32
  return
^loop(%i: i32):
  %next = arith.addi %i, %c1 : i32
  cf.br ^loop(%next : i32)
}

func.func @switch_after_a_switch(%flag: i32) {
  cf.switch %flag : i32, [default: ^other, 1: ^one]
^one:
  "in.one"() : () -> ()
  cf.switch %flag : i32, [default: ^a, 1: ^b]
^other:
  "in.other"() : () -> ()
  cf.switch %flag : i32, [default: ^a, 1: ^b, 2: ^b]
^a:
  "in.a"() : () -> ()
  return
^b:
  "in.b"() : () -> ()
  return
}

func.func @region_of_several_blocks(%holds: i1, %never: i1) -> i32 {
  %result = scf.execute_region -> i32 {
    cf.cond_br %holds, ^a, ^b
  ^a:
    %x = "in.a"() : () -> i32
    scf.yield %x : i32
  ^b:
    %y = "in.b"() : () -> i32
    scf.yield %y : i32
  }
  cf.cond_br %never, ^trap, ^end
^trap:
  ub.unreachable
^end:
  return %result : i32
}
