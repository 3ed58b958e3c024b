// The toy dialect comes from include/Toy/, through mlir-lens.toml.
// Hover over an op, go to its definition, or change a type or a keyword.

func.func @smooth(%x: f32, %y: f32) -> f32 {
  %queue = toy.create in #toy.bank<1> -> !toy.queue<f32, 8>
  toy.push %x, %queue block : !toy.queue<f32, 8>
  toy.push %y, %queue drop_oldest : !toy.queue<f32, 8>
  toy.thin %queue keeping [x . x] : !toy.queue<f32, 8>
  %first = toy.pop %queue : !toy.queue<f32, 8>
  %mean = toy.blend %first, %y : f32
  toy.print %mean : f32
  return %mean : f32
}
