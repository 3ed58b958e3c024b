// ACCEPTED: 22 23
func.func @f(%f: vector<2xf32>) {
  %0:2 = math.sincos %f : vector<2xf32>
  return
}
