pdl.pattern @fold : benefit(1) {
  %type = type : i32
  %value = operand
  %root = operation "arith.addi"(%value, %value : !pdl.value, !pdl.value) -> (%type : !pdl.type)
  rewrite %root {
    replace %root with (%value : !pdl.value)
  }
}

func.func @tasks(%x: f32, %token: !async.token) {
  %shape = "shape.not_defined"() : () -> !shape.shape
  %done, %value = async.execute [%token] -> !async.value<f32> {
    %twice = arith.addf %x, %x : f32
    async.yield %twice : f32
  }
  return
}
