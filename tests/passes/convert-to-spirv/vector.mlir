// TEXT-OF-MLIR-OPT: --convert-vector-to-spirv

module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8, Int16, Int64, Float16, Float64], [SPV_KHR_no_integer_wrap_decoration]>, #spirv.resource_limits<>>} {
  func.func @elements(%v: vector<4xf32>, %w: vector<4xf32>, %x: f32, %n: index, %pair: vector<2xf32>, %ints: vector<3xi32>) -> (f32, f32, i32, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<2xf32>, vector<2xi64>, vector<4xf32>, vector<4xf32>, vector<2xf32>, vector<4xf32>, f32, i32, vector<2xindex>, f32) {
    %v0 = vector.extract %v[2] : f32 from vector<4xf32>
    %v1 = vector.extract %v[%n] : f32 from vector<4xf32>
    %v2 = vector.extract %ints[%n] : i32 from vector<3xi32>
    %v3 = vector.insert %x, %v[1] : f32 into vector<4xf32>
    %v4 = vector.insert %x, %v[%n] : f32 into vector<4xf32>
    %v5 = vector.broadcast %x : f32 to vector<4xf32>
    %v6 = vector.shuffle %v, %w [7, 0] : vector<4xf32>, vector<4xf32>
    %v7 = vector.bitcast %v : vector<4xf32> to vector<2xi64>
    %v8 = vector.fma %v, %w, %v : vector<4xf32>
    %v9 = vector.interleave %pair, %pair : vector<2xf32> -> vector<4xf32>
    %v10 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
    %v11 = vector.insert_strided_slice %pair, %v {offsets = [1], strides = [1]} : vector<2xf32> into vector<4xf32>
    %v12 = vector.reduction <add>, %v, %x : vector<4xf32> into f32
    %v13 = vector.reduction <maxsi>, %ints : vector<3xi32> into i32
    %v14 = vector.step : vector<2xindex>
    %v15 = ub.poison : f32
    return %v0, %v1, %v2, %v3, %v4, %v5, %v6, %v7, %v8, %v9, %v10, %v11, %v12, %v13, %v14, %v15 : f32, f32, i32, vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<2xf32>, vector<2xi64>, vector<4xf32>, vector<4xf32>, vector<2xf32>, vector<4xf32>, f32, i32, vector<2xindex>, f32
  }
}
