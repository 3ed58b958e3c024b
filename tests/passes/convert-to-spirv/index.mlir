// TEXT-OF-MLIR-OPT: --convert-index-to-spirv
// TEXT-OF-MLIR-OPT: --convert-index-to-spirv=use-64bit-index

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], [SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
  func.func @indices(%a: index, %b: index) -> index {
    %v0 = index.add %a, %b
    %v1 = index.mul %v0, %b
    %v2 = index.divs %v1, %b
    %v3 = index.remu %v2, %b
    %v5 = index.shl %v3, %b
    %v6 = index.shrs %v5, %b
    %v7 = index.xor %v6, %b
    %v9 = index.ceildivu %v7, %b
    return %v9 : index
  }

  func.func @others(%n: index, %m: index, %i: i32) -> (index, i1, index) {
    %v0 = index.sizeof
    %v1 = index.cmp ult(%n, %m)
    %v2 = index.casts %i : i32 to index
    return %v0, %v1, %v2 : index, i1, index
  }
}
