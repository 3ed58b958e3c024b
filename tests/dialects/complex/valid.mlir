func.func @numbers(%f: f32) attributes {
  rounded = #complex.number<:f16 0.1, -2.0>,
  infinite = #complex.number<:f64 0x7FF0000000000000, 0.0> : complex<f64>
} {
  %0 = complex.constant [1.0 : f32, -2.0 : f32] : complex<f32>
  %1 = complex.constant [1 : i8, 2 : i8] : complex<i8>
  %2 = complex.create %f, %f : complex<f32>
  %3 = complex.abs %2 fastmath<nnan> : complex<f32>
  %4 = complex.bitcast %0 : complex<f32> to i64
  %5 = complex.bitcast %4 : i64 to complex<i32>
  %6 = complex.bitcast %f : f32 to f32
  %7 = complex.eq %0, %2 : complex<f32>
  return
}
