// EXACTLY-AS-MLIR-OPT: --canonicalize

func.func @broadcasts(%x: f32, %row: vector<4xf32>, %column: vector<3x1xf32>) {
  %splat = vector.broadcast %x : f32 to vector<4xf32>
  %twice = vector.broadcast %splat : vector<4xf32> to vector<2x4xf32>
  %rows = vector.broadcast %row : vector<4xf32> to vector<2x3x4xf32>
  %part = vector.extract %rows[1] : vector<3x4xf32> from vector<2x3x4xf32>
  %cast = vector.shape_cast %rows : vector<2x3x4xf32> to vector<6x4xf32>
  %turned = vector.transpose %rows, [1, 0, 2] : vector<2x3x4xf32> to vector<3x2x4xf32>
  %stays = vector.transpose %rows, [2, 1, 0] : vector<2x3x4xf32> to vector<4x3x2xf32>
  %slice = vector.extract_strided_slice %rows {offsets = [0, 1, 1], sizes = [2, 2, 3], strides = [1, 1, 1]} : vector<2x3x4xf32> to vector<2x2x3xf32>
  %columns = vector.broadcast %column : vector<3x1xf32> to vector<3x2xf32>
  %narrow = vector.extract_strided_slice %columns {offsets = [1, 1], sizes = [2, 1], strides = [1, 1]} : vector<3x2xf32> to vector<2x1xf32>
  %e:6 = vector.to_elements %columns : vector<3x2xf32>
  %mixed = vector.shuffle %splat, %splat [0, 5, 1] : vector<4xf32>, vector<4xf32>
  %same = vector.insert %splat, %twice[1] : vector<4xf32> into vector<2x4xf32>
  "use.all"(%twice, %part, %cast, %turned, %stays, %slice) : (vector<2x4xf32>, vector<3x4xf32>, vector<6x4xf32>, vector<3x2x4xf32>, vector<4x3x2xf32>, vector<2x2x3xf32>) -> ()
  "use.all"(%narrow, %e#1, %e#4, %mixed, %same) : (vector<2x1xf32>, f32, f32, vector<3xf32>, vector<2x4xf32>) -> ()
  return
}

func.func @rearrangements(%a: vector<2x3xf32>, %b: vector<3xf32>, %c: vector<f32>, %d: vector<4x2x3xf32>) {
  %turned = vector.transpose %d, [1, 2, 0] : vector<4x2x3xf32> to vector<2x3x4xf32>
  %again = vector.transpose %turned, [1, 2, 0] : vector<2x3x4xf32> to vector<3x4x2xf32>
  %flat = vector.shape_cast %a : vector<2x3xf32> to vector<1x6xf32>
  %tall = vector.transpose %flat, [1, 0] : vector<1x6xf32> to vector<6x1xf32>
  %row = vector.extract %flat[0] : vector<6xf32> from vector<1x6xf32>
  %woven = vector.shuffle %b, %b [0, 3, 1, 4, 2, 5] : vector<3xf32>, vector<3xf32>
  %one = vector.shuffle %c, %c [1] : vector<f32>, vector<f32>
  %plane = vector.extract_strided_slice %d {offsets = [3, 0], sizes = [1, 2], strides = [1, 1]} : vector<4x2x3xf32> to vector<1x2x3xf32>
  %part = vector.extract_strided_slice %b {offsets = [1], sizes = [2], strides = [1]} : vector<3xf32> to vector<2xf32>
  %back = vector.insert_strided_slice %part, %b {offsets = [1], strides = [1]} : vector<2xf32> into vector<3xf32>
  "use.all"(%again, %tall, %row, %woven, %one, %plane, %back) : (vector<3x4x2xf32>, vector<6x1xf32>, vector<6xf32>, vector<6xf32>, vector<1xf32>, vector<1x2x3xf32>, vector<3xf32>) -> ()
  return
}

func.func @elements(%x: i32, %y: i32, %pair: vector<2xi32>, %old: vector<2x2xi32>, %single: vector<1x2xi32>) {
  %first = vector.insert %pair, %old[0] : vector<2xi32> into vector<2x2xi32>
  %second = vector.insert %x, %first[1, 0] : i32 into vector<2x2xi32>
  %full = vector.insert %y, %second[1, 1] : i32 into vector<2x2xi32>
  %all = vector.insert %pair, %single[0] : vector<2xi32> into vector<1x2xi32>
  %made = vector.from_elements %x, %y, %y, %y : vector<2x2xi32>
  %row = vector.extract %made[1] : vector<2xi32> from vector<2x2xi32>
  %listed = vector.from_elements %x, %y, %x, %x, %y, %y : vector<2x3xi32>
  %turned = vector.transpose %listed, [1, 0] : vector<2x3xi32> to vector<3x2xi32>
  %a = vector.extract %old[1, 0] : i32 from vector<2x2xi32>
  %b = vector.extract %old[1, 1] : i32 from vector<2x2xi32>
  %rebuilt = vector.from_elements %a, %b : vector<2x1xi32>
  %small = arith.constant dense<[8, 9]> : vector<2xi32>
  %large = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %known = vector.insert_strided_slice %small, %large {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  "use.all"(%full, %all, %row, %turned, %rebuilt, %known) : (vector<2x2xi32>, vector<1x2xi32>, vector<2xi32>, vector<3x2xi32>, vector<2x1xi32>, vector<2x3xi32>) -> ()
  return
}

func.func @masks(%n: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %fixed = vector.create_mask %c2, %c9 : vector<4x3xi1>
  %open = vector.create_mask %c2, %n : vector<4x3xi1>
  %set = vector.extract %open[1] : vector<3xi1> from vector<4x3xi1>
  %unset = vector.extract %open[2] : vector<3xi1> from vector<4x3xi1>
  %turned = vector.transpose %fixed, [1, 0] : vector<4x3xi1> to vector<3x4xi1>
  %slice = vector.extract_strided_slice %open {offsets = [1, 1], sizes = [2, 2], strides = [1, 1]} : vector<4x3xi1> to vector<2x2xi1>
  %tall = vector.create_mask %n, %c1 : vector<4x1xi1>
  %flat = vector.shape_cast %tall : vector<4x1xi1> to vector<4xi1>
  %scale = vector.vscale
  %length = arith.muli %scale, %c2 : index
  %whole = vector.create_mask %length : vector<[2]xi1>
  %steps = vector.step : vector<3xindex>
  %two = arith.constant dense<2> : vector<3xindex>
  %always = arith.cmpi ule, %steps, %two : vector<3xindex>
  %depends = arith.cmpi ult, %steps, %two : vector<3xindex>
  "use.all"(%set, %unset, %turned, %slice, %flat, %whole, %always, %depends) : (vector<3xi1>, vector<3xi1>, vector<3x4xi1>, vector<2x2xi1>, vector<4xi1>, vector<[2]xi1>, vector<3xi1>, vector<3xi1>) -> ()
  return
}

func.func @masked_accesses(%m: memref<?xf32>, %i: index, %v: vector<4xf32>, %mask: vector<4xi1>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %none = vector.constant_mask [0] : vector<4xi1>
  %steps = vector.step : vector<4xindex>
  %a = vector.maskedload %m[%i], %all, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %b = vector.expandload %m[%i], %none, %v : memref<?xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  %c = vector.gather %m[%i][%steps], %mask, %a : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %all, %b : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.maskedstore %m[%i], %none, %c : memref<?xf32>, vector<4xi1>, vector<4xf32>
  vector.scatter %m[%i][%steps], %mask, %c : memref<?xf32>, vector<4xindex>, vector<4xi1>, vector<4xf32>
  vector.mask %all { vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %d = vector.mask %mask, %a { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  "use.all"(%d) : (vector<4xf32>) -> ()
  return
}

func.func @reductions(%one: vector<1xf32>, %x: f32, %column: vector<4x1xf32>, %v: vector<4xf32>, %mask: vector<1xi1>) {
  %a = vector.reduction <mul>, %one, %x fastmath<nnan> : vector<1xf32> into f32
  %b = vector.mask %mask { vector.reduction <maxnumf>, %one, %x : vector<1xf32> into f32 } : vector<1xi1> -> f32
  %c = vector.multi_reduction <add>, %column, %v [1] : vector<4x1xf32> to vector<4xf32>
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %v, %v, %zero : vector<4xf32>, vector<4xf32> into f32
  %d = arith.addf %x, %dot : f32
  "use.all"(%a, %b, %c, %d) : (f32, f32, vector<4xf32>, f32) -> ()
  return
}

func.func @transfers(%t: tensor<4x4xf32>, %v: vector<4xf32>, %w: vector<4xf32>, %x: f32, %n: index, %other: tensor<?xf32>, %row: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = vector.transfer_write %v, %t[%c0, %c0] : vector<4xf32>, tensor<4x4xf32>
  %second = vector.transfer_write %v, %first[%c1, %c0] : vector<4xf32>, tensor<4x4xf32>
  %third = vector.transfer_write %w, %second[%c0, %c0] : vector<4xf32>, tensor<4x4xf32>
  %earlier = vector.transfer_read %third[%c1, %c0], %x : tensor<4x4xf32>, vector<4xf32>
  %wide = vector.transfer_read %third[%c0, %c0], %x {in_bounds = [true, true], permutation_map = affine_map<(i, j) -> (j, 0)>} : tensor<4x4xf32>, vector<4x2xf32>
  %vague = tensor.cast %t : tensor<4x4xf32> to tensor<?x?xf32>
  %read = vector.transfer_read %vague[%c0, %c0], %x : tensor<?x?xf32>, vector<4xf32>
  %written = vector.transfer_write %v, %vague[%c1, %c0] : vector<4xf32>, tensor<?x?xf32>
  %filled = vector.transfer_write %v, %row[%c0] : vector<4xf32>, tensor<4xf32>
  %part = tensor.extract_slice %filled[0] [%n] [1] : tensor<4xf32> to tensor<?xf32>
  %put = tensor.insert_slice %part into %other[%n] [%n] [1] : tensor<?xf32> into tensor<?xf32>
  "use.all"(%third, %earlier, %wide, %read, %written, %put) : (tensor<4x4xf32>, vector<4xf32>, vector<4x2xf32>, vector<4xf32>, tensor<?x?xf32>, tensor<?xf32>) -> ()
  return
}
