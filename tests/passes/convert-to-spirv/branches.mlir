// TEXT-OF-MLIR-OPT: --convert-cf-to-spirv

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], []>, #spirv.resource_limits<>>} {
  func.func @branches(%flag: i1, %x: f32) -> f32 {
    cf.cond_br %flag, ^again, ^done(%x : f32)
  ^again:
    %twice = arith.addf %x, %x : f32
    cf.br ^done(%twice : f32)
  ^done(%result: f32):
    return %result : f32
  }
}
