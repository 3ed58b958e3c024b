"""The ops that mean the same in several dialects. An index has 64 bits."""

import operator

import numpy as np

from mlir_lens.simulator.semantics.common import composites, control, groups
from mlir_lens.simulator.semantics.common import elementwise as each
from mlir_lens.simulator.table import Meaning, SimulatedDialect

dialect = SimulatedDialect("builtin")

_VALUES: dict[str, Meaning] = {
    "arith.constant index.constant index.bool.constant llvm.mlir.constant spirv.Constant": each.constant,
    "ub.poison llvm.mlir.poison llvm.mlir.undef spirv.Undef": each.poison,
    "arith.select llvm.select spirv.Select": each.select,
    "llvm.extractelement spirv.VectorExtractDynamic": lambda op, *rest: composites.element_at(*rest),
    "llvm.insertelement spirv.VectorInsertDynamic": lambda op, *rest: composites.with_element(*rest),
    "vector.shuffle llvm.shufflevector": composites.shuffle_by_mask,
    "vector.step llvm.intr.stepvector": composites.steps,
    "vector.interleave llvm.intr.vector.interleave2": composites.interleave,
    "rocdl.ballot": groups.ballot_op,
    "gpu.subgroup_broadcast rocdl.readfirstlane": groups.broadcast,
}
_ARITHMETIC: dict[str, Meaning] = {
    "arith.addi arith.addf index.add llvm.add llvm.fadd spirv.IAdd spirv.FAdd": each.combining("add"),
    "arith.subi arith.subf index.sub llvm.sub llvm.fsub spirv.ISub spirv.FSub": each.combining("sub"),
    "arith.muli arith.mulf index.mul llvm.mul llvm.fmul": each.combining("mul"),
    "arith.negf llvm.fneg spirv.FNegate spirv.SNegate": each.elementwise(operator.neg),
    "arith.divf llvm.fdiv spirv.FDiv": each.elementwise(operator.truediv),
    "arith.remf llvm.frem": each.elementwise(np.fmod),
    "arith.divui index.divu llvm.udiv spirv.UDiv": each.division(operator.floordiv),
    "arith.divsi index.divs llvm.sdiv spirv.SDiv": each.division(each.quotient, signed=True, may_overflow=True),
    "arith.remui index.remu llvm.urem spirv.UMod": each.division(operator.mod),
    "arith.remsi index.rems llvm.srem": each.division(each.remainder, signed=True),
    "arith.ceildivui index.ceildivu": each.division(each.ceiling_quotient),
    "arith.ceildivsi index.ceildivs": each.division(each.ceiling_quotient, signed=True, may_overflow=True),
    "arith.floordivsi index.floordivs": each.division(operator.floordiv, signed=True, may_overflow=True),
    "arith.minsi index.mins llvm.intr.smin spirv.GL.SMin spirv.CL.s_min": each.combining("minsi"),
    "arith.maxsi index.maxs llvm.intr.smax spirv.GL.SMax spirv.CL.s_max": each.combining("maxsi"),
    "arith.minui index.minu llvm.intr.umin spirv.GL.UMin spirv.CL.u_min": each.combining("minui"),
    "arith.maxui index.maxu llvm.intr.umax spirv.GL.UMax spirv.CL.u_max": each.combining("maxui"),
    **{
        f"arith.{name}f llvm.intr.{name}": each.combining(f"{name}f")
        for name in ("minnum", "maxnum", "minimum", "maximum")
    },
    "math.absi llvm.intr.abs spirv.GL.SAbs spirv.CL.s_abs": each.ABSOLUTE,
    "arith.cmpi llvm.icmp": each.comparison(each.INTEGER_TESTS),
    "arith.cmpf llvm.fcmp": each.comparison(each.FLOAT_TESTS),
}
_BITS: dict[str, Meaning] = {
    "arith.andi index.and llvm.and spirv.BitwiseAnd spirv.LogicalAnd": each.absorbing(operator.and_, by_ones=False),
    "arith.ori index.or llvm.or spirv.BitwiseOr spirv.LogicalOr": each.absorbing(operator.or_, by_ones=True),
    "arith.xori index.xor llvm.xor spirv.BitwiseXor": each.combining("xor"),
    "arith.shli index.shl llvm.shl spirv.ShiftLeftLogical": each.shift(operator.lshift),
    "arith.shrui index.shru llvm.lshr spirv.ShiftRightLogical": each.shift(operator.rshift),
    "arith.shrsi index.shrs llvm.ashr spirv.ShiftRightArithmetic": each.shift(operator.rshift, signed=True),
    "math.ctpop llvm.intr.ctpop spirv.BitCount": each.elementwise(each.count_ones, sized=True),
}
_CASTS: dict[str, Meaning] = {
    "arith.bitcast vector.bitcast llvm.bitcast spirv.Bitcast": each.bitcast,
    "arith.extui arith.trunci arith.index_castui index.castu llvm.zext llvm.trunc spirv.UConvert": each.CONVERT,
    "arith.extf arith.uitofp llvm.fpext llvm.fptrunc llvm.uitofp spirv.FConvert spirv.ConvertUToF": each.CONVERT,
    "spirv.ConvertPtrToU spirv.ConvertUToPtr": each.CONVERT,
    "arith.extsi arith.index_cast index.casts llvm.sext spirv.SConvert": each.CONVERT_SIGNED,
    "arith.sitofp llvm.sitofp spirv.ConvertSToF": each.CONVERT_SIGNED,
    "memref.memory_space_cast llvm.addrspacecast": each.same,
    "spirv.PtrCastToGeneric spirv.GenericCastToPtr spirv.GenericCastToPtrExplicit": each.same,
    "arith.fptoui llvm.fptoui spirv.ConvertFToU": each.to_integer(signed=False),
    "arith.fptosi llvm.fptosi spirv.ConvertFToS": each.to_integer(signed=True),
}
_CONTROL: dict[str, Meaning] = {
    "cf.br llvm.br spirv.Branch": control.branch,
    "cf.cond_br llvm.cond_br spirv.BranchConditional": control.branch_if,
    "cf.switch llvm.switch": control.switch("case_values"),
    "func.call llvm.call spirv.FunctionCall": control.call,
    "func.return gpu.return llvm.return spirv.Return spirv.ReturnValue": control.return_values,
    "ub.unreachable llvm.unreachable spirv.Unreachable": control.unreachable,
    "scf.execute_region memref.alloca_scope spirv.mlir.selection spirv.mlir.loop": control.run_region,
    "gpu.barrier nvvm.barrier0 rocdl.barrier": groups.barrier,
}

dialect.runs_each("", {**_VALUES, **_ARITHMETIC, **_BITS, **_CASTS, **_CONTROL})
dialect.resumes("scf.execute_region", "memref.alloca_scope", "spirv.mlir.selection", "spirv.mlir.loop")(
    control.give_yielded
)
