func.func @functions(%f: f32, %n: i32, %v: vector<4xf16>) {
  %0 = math.fma %f, %f, %f fastmath<fast> : f32
  %1 = math.fpowi %f, %n : f32, i32
  %2 = math.isnan %v : vector<4xf16>
  %3:2 = math.sincos %v : vector<4xf16>
  %4 = math.ctlz %n : i32
  %5 = math.clampf %f to [%0, %1] : f32
  return
}
