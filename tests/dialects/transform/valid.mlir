!op = !transform.any_op

module attributes {transform.with_named_sequence} {
  transform.named_sequence @tile(%root: !op {transform.consumed}, %size: !op {transform.readonly}) -> !op {
    %generic = transform.structured.generalize %root : (!op) -> !op
    %tiled, %loops:3 = transform.structured.tile_using_for %generic tile_sizes [4, [8], %size] : (!op, !op) -> (!op, !op, !op, !op)
    %inner, %forall = transform.structured.tile_using_forall %tiled num_threads [2, %size] : (!op, !op) -> (!op, !op)
    %innermost, %packed = transform.structured.tile_using_forall %inner tile_sizes *(%size) : (!op, !op) -> (!op, !op)
    transform.structured.vectorize %innermost vector_sizes [%size, [2]] : !op, !op
    transform.yield %forall : !op
  }

  transform.named_sequence @inspect(%root: !op {transform.readonly}) {
    %all = transform.get_operand %root[all] : (!op) -> !transform.any_value
    %others = transform.get_result %root[except(0, -1)] : (!op) -> !transform.any_value
    %matched = transform.match.structured %root : (!op) -> !op {
    ^bb0(%candidate: !op):
      transform.match.structured.input %candidate[0, 1] : !op
      %rank = transform.match.structured.rank %candidate : (!op) -> !transform.param<i64>
      transform.match.structured.yield %candidate : !op
    }
    transform.yield
  }
}

// -----

transform.sequence failures(propagate) {
^bb0(%root: !transform.any_op):
  sequence %root, %root : !transform.any_op, !transform.any_op failures(suppress) {
  ^bb0(%first: !transform.any_op, %second: !transform.any_op):
    yield
  }
}
