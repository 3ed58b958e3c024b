#layout = #hal.pipeline.layout<constants = 1, bindings = [
  #hal.pipeline.binding<storage_buffer, "ReadOnly|Indirect">,
  #hal.pipeline.binding<storage_buffer>
]>
#target = #hal.executable.target<"rocm", "rocm-hsaco-fb", {ukernels = "none"}>
#config = #iree_gpu.lowering_config<{workgroup = [64, 64, 0], mma_kind = #iree_gpu.mma_layout<MFMA_F32_16x16x16_F16>}>

util.global private mutable @counter = 0 : i32
util.global private @weights {inlining_policy = #util.inline.never} = #flow.parameter.named<"model"::"w"> : tensor<4xf32>

util.initializer {
  %zero = arith.constant 0 : i32
  util.global.store %zero, @counter : i32
  util.return
}

util.func public @main(
  %input: tensor<?xf32> {iree.abi.name = "x"},
  %size: index
) -> tensor<?xf32> attributes {
  iree.reflection = {
    iree.abi.declaration = "sync func @main(%input0: tensor<?xf32>) -> ({)"
  },
  llvm.emit_c_interface
} {
  %c1 = arith.constant 1 : index
  %0 = flow.dispatch.workgroups[%size, %c1](%input, %size) : (tensor<?xf32>{%size}, index) -> %input{%size} =
      (%source: !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>, %n: index) {
    %tile = iree_tensor_ext.dispatch.tensor.load %source, offsets = [0], sizes = [%n], strides = [1]
        : !iree_tensor_ext.dispatch.tensor<readwrite:tensor<?xf32>>{%n} -> tensor<?xf32>
    %twice = arith.addf %tile, %tile : tensor<?xf32>
    flow.return
  } count(%n: i32, %y: index) -> (index, index, index) {
    %wide = arith.index_cast %n : i32 to index
    flow.return %wide, %y, %y : index, index, index
  }
  %1 = flow.dispatch.region[%size] -> (tensor<?xf32>{%size}) {
    %empty = tensor.empty(%size) : tensor<?xf32>
    %sum = linalg.add {lowering_config = #config} ins(%0, %0 : tensor<?xf32>, tensor<?xf32>) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
    flow.return %sum : tensor<?xf32>
  }
  %2 = iree_linalg_ext.sort
  dimension(0)
  outs(%1 : tensor<?xf32>) {
  ^bb0(%left: f32, %right: f32):
    %less = arith.cmpf olt, %left, %right : f32
    iree_linalg_ext.yield %less : i1
  } -> tensor<?xf32>
  util.return %2 : tensor<?xf32>
}

func.func @streams(%resource: !stream.resource<external>, %size: index, %wait: !stream.timepoint) -> !stream.timepoint {
  %c0 = arith.constant 0 : index
  %done = stream.cmd.execute on(#hal.device.affinity<@device>)
  await(%wait) =>
  with(%resource as %captured: !stream.resource<external>{%size}) {
    stream.cmd.concurrent {
      stream.cmd.dispatch {@kernels::@a::@entry, @kernels::@b::@entry}[%size](%c0 : index) {
        ro %captured[%c0 for %size] : !stream.resource<external>{%size},
        wo %captured[%c0 for %size] : !stream.resource<external>{%size}
      } attributes {
        hal.interface.bindings = [#hal.interface.binding<0, 0>]
      }
    }
  } => !stream.timepoint
  %results:2, %ready = stream.resource.constants :
    !stream.resource<constant>{%size} = dense<1> : tensor<1xi32>,
    !stream.resource<constant>{%size} = dense<2> : tensor<1xi32>
    => !stream.timepoint
  %total, %first, %second = stream.resource.pack slices({
    [0, 9] = %size,
    [3, 8] = %size,
  }) : index
  %shaped = flow.tensor.splat %c0 : tensor<?x?xindex>{
    %total, %first
  }
  hal.command_buffer.dispatch<%resource : !hal.command_buffer>
  target(%resource : !hal.executable)[%c0]
  bindings([
  %c0 = (%results#0 : !hal.buffer)[%c0, %second],
  %size = (%results#1 : !hal.buffer)[%c0, %size]
  ])
  flags("None")
  hal.device.switch<%resource : !hal.device>
  #hal.device.match.id<"vulkan*"> {
    %next = arith.addi %size, %c0 : index
    hal.return
  },
  #hal.match.always {
    hal.return
  }
  return %done : !stream.timepoint
}

hal.executable private @kernels {
  hal.executable.variant public @a target(<"rocm", "rocm-hsaco-fb", {
    iree.gpu.target = #iree_gpu.target<arch = "gfx942">,
    llvm.inline
  }>) {
    hal.executable.export public @entry ordinal(0) layout(#layout) count(%device: !hal.device, %n: index) -> (index, index, index) {
      %x = affine.apply affine_map<()[s0] -> (s0 ceildiv 64)>()[%n]
      hal.return %x, %n, %n : index, index, index
    } attributes {workgroup_size = [64 : index, 1 : index, 1 : index]}
    builtin.module {
      func.func @entry() attributes {translation_info = #iree_codegen.translation_info<pipeline = LLVMGPUTileAndFuse workgroup_size = [64, 1, 1]>} {
        %c0 = arith.constant 0 : index
        %buffer = hal.interface.binding.subspan layout(#layout) binding(0) alignment(64) offset(%c0) : memref<64xf32, #hal.descriptor_type<storage_buffer>>
        %id = hal.interface.workgroup.id[0] : index
        scf.for %i = %id to %id step %id {
          %value = memref.load %buffer[%i] : memref<64xf32, #hal.descriptor_type<storage_buffer>>
          iree_codegen.sink %value : f32
        }
        scf.forall (%thread) in (64) {
          iree_codegen.barrier
        } {mapping = [#iree_codegen.workgroup_mapping<x>]}
        return
      }
    }
  }
}

vm.module @machine {
  vm.export @pick as("choose")
  vm.func @pick(%index: i32) -> i32 {
    vm.br_table %index {
      default: ^other(%index : i32),
      0: ^first,
      1: ^other(%index : i32)
    }
  ^first:
    vm.cond_br %index,
      ^other(%index : i32),
      ^other(%index : i32)
  ^other(%chosen: i32):
    vm.return %chosen : i32
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @tune(%root: !transform.any_op {transform.readonly}) {
    %ins, %outs = transform.iree.match.cast_compatible_dag_from_root %root {
    ^bb0(%lhs: tensor<?xf32>):
      %abs = math.absf %lhs : tensor<?xf32>
    } : (!transform.any_op) -> (!transform.any_value, !transform.any_value)
    transform.apply_patterns to %root {
      transform.apply_patterns.iree.fold_fill_into_pad
      transform.apply_patterns.canonicalization
    } : !transform.any_op
    transform.yield
  }
}
