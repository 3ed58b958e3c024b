// An input of tests/ide/test_lowering_to_spirv.py.

gpu.module @dev {
  memref.global "private" @stash : memref<64xf32, #gpu.address_space<workgroup>>  // one slot a thread
  // A helper comes along.
  func.func @twice(%x: f32) -> f32 {
    %y = arith.addf %x, %x : f32 // doubled
    return %y : f32
  }
  // Most of the ops that a kernel can have.
  gpu.func @k(%a: memref<?xf32>, %m: memref<8x?xi32>, %flags: memref<16xi1>, %bytes: memref<16xi8>, %n: index, %h: memref<8xf16>) private(%p: memref<4xf32, #gpu.address_space<private>>) kernel attributes {known_block_size = array<i32: 64, 1, 1>} {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %t = gpu.thread_id x
    %unused = gpu.grid_dim y // unused
    %x = memref.load %a[%t] : memref<?xf32>
    %g = memref.get_global @stash : memref<64xf32, #gpu.address_space<workgroup>>
    %d = func.call @twice(%x) : (f32) -> f32
    memref.store %d, %g[%t] : memref<64xf32, #gpu.address_space<workgroup>>
    %sum = gpu.all_reduce add %x uniform {} : (f32) -> f32 // all
    %i = arith.fptosi %sum : f32 to i32
    %both = gpu.all_reduce %i {
    ^bb0(%l: i32, %r: i32):
      %o = arith.xori %l, %r : i32 // inside
      gpu.yield %o : i32
    } : (i32) -> i32
    %mx = gpu.subgroup_reduce maximumf %x uniform cluster(size = 4) : (f32) -> f32
    %an = gpu.subgroup_reduce and %i : (i32) -> i32
    %rot, %rv = gpu.rotate %mx, 1, 16 : f32
    %fb = gpu.subgroup_broadcast %rot, first_active_lane : f32
    %sb = gpu.subgroup_broadcast %fb, specific_lane %an : f32
    %w = arith.constant 16 : i32
    %sh:2 = gpu.shuffle xor %sb, %an, %w : f32
    memref.store %sh#1, %flags[%t] : memref<16xi1>
    %local = memref.alloca() : memref<4xf32>
    memref.store %sh#0, %local[%c0] : memref<4xf32>
    memref.store %sh#0, %p[%c0] : memref<4xf32, #gpu.address_space<private>>
    %row = memref.subview %m[%t, 0] [1, 4] [1, 1] : memref<8x?xi32> to memref<4xi32, strided<[1], offset: ?>>
    affine.for %j = 0 to 4 {
      %k = affine.apply affine_map<(d0) -> (d0 mod 3 + d0 floordiv 2)>(%j) // applied
      memref.store %both, %row[%k] : memref<4xi32, strided<[1], offset: ?>>
    }
    %pad = arith.constant 0.0 : f32
    %v = vector.transfer_read %a[%t], %pad : memref<?xf32>, vector<4xf32>
    %mask = vector.create_mask %n : vector<4xi1>
    %e = math.exp %v : vector<4xf32>
    %pw = math.powf %e, %v : vector<4xf32>
    %rd = math.round %pw : vector<4xf32>
    %sel = arith.select %rv, %rd, %v : vector<4xf32>
    vector.maskedstore %a[%t], %mask, %sel : memref<?xf32>, vector<4xi1>, vector<4xf32>
    %u = vector.load %a[%c0] : memref<?xf32>, vector<2xf32>
    %red = vector.reduction <maxnumf>, %u : vector<2xf32> into f32
    %hh = arith.truncf %red : f32 to f16
    memref.store %hh, %h[%t] : memref<8xf16>
    %b = memref.load %bytes[%t] : memref<16xi8>
    %z = math.ctlz %b : i8
    %cd = arith.ceildivsi %z, %b : i8
    memref.store %cd, %bytes[%t] : memref<16xi8>
    %last = scf.while (%q = %t) : (index) -> index {
      %more = arith.cmpi ult, %q, %n : index
      scf.condition(%more) %q : index // cond
    } do {
    ^bb0(%q2: index):
      %nx = index.add %q2, %c1
      scf.yield %nx : index // again
    }
    %picked = scf.index_switch %last -> f32
    case 2 { scf.yield %x : f32 }
    default { scf.yield %d : f32 }
    scf.parallel (%pi) = (%c0) to (%n) step (%c1) {
      memref.store %picked, %a[%pi] : memref<?xf32>
    }
    gpu.return // bye
  }
  // Nothing ties this one to the others.
  gpu.func @other() kernel attributes {known_block_size = array<i32: 32, 1, 1>} {
    %l = gpu.lane_id // lane
    gpu.return
  }
}
