// ACCEPTED: 21 22 23
func.func @f(%c: i1) {
  cf.cond_br %c weights([1, 2]), ^a, ^a
^a:
  return
}
