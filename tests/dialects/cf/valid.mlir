func.func @branches(%flag: i1, %key: i32) -> i32 {
  cf.assert %flag, "must hold"
  cf.cond_br %flag weights([1, 3]), ^pick, ^done(%key : i32)
^pick:
  cf.switch %key : i32, [
    default: ^done(%key : i32),
    -1: ^pick,
    7: ^done(%key : i32)
  ]
^done(%result: i32):
  cf.br ^exit
^exit:
  return %result : i32
}
