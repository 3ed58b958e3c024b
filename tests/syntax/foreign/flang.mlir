module attributes {fir.defaultkind = "a1c4d8i4l4r4", llvm.target_triple = "x86_64-unknown-linux-gnu"} {
  fir.global internal @_QMmEtable(dense<[1, 2]> : tensor<2xi32>) constant : !fir.array<2xi32>
  fir.global linkonce @_QQclX constant : !fir.char<1,2> {
    %0 = fir.string_lit "}\00"(2) : !fir.char<1,2>
    fir.has_value %0 : !fir.char<1,2>
  }
  fir.type_info @_QMmTpoint noinit nodestroy : !fir.type<_QMmTpoint{x:f32,y:f32}> dispatch_table {
    fir.dt_entry "norm", @_QPsum
  }
  omp.private {type = private} @private_i32 : i32
  func.func @_QPsum(%array: !fir.box<!fir.array<?xf32>> {fir.bindc_name = "a"}, %n: !fir.ref<i32>) -> f32 {
    %c1 = arith.constant 1 : index
    %zero = arith.constant 0.0 : f32
    %a:2 = hlfir.declare %array {fortran_attrs = #fir.var_attrs<intent_in>, uniq_name = "a"} : (!fir.box<!fir.array<?xf32>>) -> (!fir.box<!fir.array<?xf32>>, !fir.box<!fir.array<?xf32>>)
    %count = fir.load %n : !fir.ref<i32>
    %last = fir.convert %count : (i32) -> index
    %sum:2 = fir.do_loop %i = %c1 to %last step %c1 unordered iter_args(%partial = %zero) -> (index, f32) {
      %address = hlfir.designate %a#0 (%i:%last:%c1) shape %c1 : (!fir.box<!fir.array<?xf32>>, index) -> !fir.ref<f32>
      %element = fir.load %address : !fir.ref<f32>
      %next = arith.addf %partial, %element fastmath<contract> : f32
      %following = arith.addi %i, %c1 overflow<nsw> : index
      fir.result %following, %next : index, f32
    }
    %true = arith.constant true
    %found = fir.iterate_while (%j = %c1 to %last step %c1) and (%going = %true) {
      %same = arith.cmpi eq, %j, %c1 : index
      %still = arith.andi %going, %same : i1
      fir.result %still : i1
    }
    fir.if %found {
      fir.call @_QPsum(%array, %n) fastmath<contract> : (!fir.box<!fir.array<?xf32>>, !fir.ref<i32>) -> f32
    }
    else {
    }
    omp.parallel private(@private_i32 %n -> %own : !fir.ref<i32>) {
      omp.wsloop {
        omp.loop_nest (%k) : i32 = (%count) to (%count) inclusive step (%count) {
          %square = arith.muli %k, %k : i32
          hlfir.assign %square to %own : i32, !fir.ref<i32>
          omp.yield
        }
      }
      omp.terminator
    }
    hlfir.forall lb {
      hlfir.yield %c1 : index
    } ub {
      hlfir.yield %last : index
    } (%index: index) {
      hlfir.region_assign {
        %shifted = arith.subi %index, %c1 : index
        hlfir.yield %shifted : index cleanup {
          fir.end
        }
      } to {
        hlfir.yield %n : !fir.ref<i32>
      }
    }
    fir.select_case %count : i32 [#fir.point, %count, ^exit(%zero : f32),
    unit,
    ^other]
  ^other:
    cf.br ^exit(%sum#1 : f32)
  ^exit(%result: f32):
    return %result : f32
  }
}
