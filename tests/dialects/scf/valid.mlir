func.func @counted_loops(%i: index, %n: i32, %f: f32) {
  scf.for %k = %i to %i step %i {
  }
  scf.for unsigned %k = %n to %n step %n : i32 {
    scf.yield
  } {unroll = 2}
  %sum:2 = scf.for %k = %n to %n step %n iter_args(%a = %f, %b = %i) -> (f32, index) : i32 {
    scf.yield %a, %b : f32, index
  }
  return
}

func.func @while_loops(%c: i1, %f: f32, %n: i32) {
  %last = scf.while (%a = %f) : (f32) -> i32 {
    scf.condition(%c) %n : i32
  } do {
  ^bb0(%b: i32):
    scf.yield %f : f32
  } attributes {hot}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

func.func @branches(%c: i1, %i: index, %f: f32) {
  scf.if %c {
  }
  scf.if %c {
    scf.yield {cold}
  } else {
  } {rare}
  %either = scf.if %c -> f32 {
    scf.yield %f : f32
  } else {
    scf.yield %f : f32
  }
  scf.index_switch %i default {
  }
  %chosen = scf.index_switch %i -> f32
  case -2 {
    scf.yield %f : f32
  }
  case 7 {
    scf.yield %f : f32
  }
  default {
    scf.yield %f : f32
  }
  %once = scf.execute_region -> f32 no_inline {
    cf.br ^exit
  ^exit:
    scf.yield %f : f32
  } {outlined}
  return
}

func.func @parallel_loops(%i: index, %f: f32) {
  scf.parallel (%x, %y) = (%i, %i) to (%i, %i) step (%i, %i) {
  } {tiled}
  %total = scf.parallel (%x) = (%i) to (%i) step (%i) init (%f) -> f32 {
    scf.reduce(%f : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}

func.func @forall_loops(%i: index, %t: tensor<4xf32>) {
  scf.forall () in () {
  }
  scf.forall (%x, %y) in (4, %i) {
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  %filled = scf.forall (%x) = (%i) to (8) step (4) shared_outs(%out = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %out[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    } {merged}
  }
  %same = scf.forall (%x) in (2) shared_outs(%out = %t) -> tensor<4xf32> {
  }
  return
}
