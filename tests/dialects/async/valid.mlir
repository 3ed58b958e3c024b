func.func @tasks(%x: f32) -> f32 {
  %first, %doubled = async.execute -> !async.value<f32> {
    %sum = arith.addf %x, %x : f32
    async.yield %sum : f32
  }
  %second = async.execute [%first] (%doubled as %held: !async.value<f32>) attributes {my.tag} {
    "my.use"(%held) : (f32) -> ()
    async.yield
  }
  async.await %second : !async.token
  %result = async.await %doubled : !async.value<f32>
  return %result : f32
}
