"""Links into MLIR's own reference."""

import re

from mlir_lens.syntax.context import OpDefinition

_SITE = "https://mlir.llvm.org/docs/Dialects/"
_PAGES = {
    "acc": "OpenACCDialect",
    "affine": "Affine",
    "amdgpu": "AMDGPU",
    "amx": "AMX",
    "arith": "ArithOps",
    "arm_neon": "ArmNeon",
    "arm_sme": "ArmSME",
    "arm_sve": "ArmSVE",
    "async": "AsyncDialect",
    "bufferization": "BufferizationOps",
    "builtin": "Builtin",
    "cf": "ControlFlowDialect",
    "complex": "ComplexOps",
    "emitc": "EmitC",
    "func": "Func",
    "gpu": "GPU",
    "index": "IndexOps",
    "irdl": "IRDL",
    "linalg": "Linalg",
    "llvm": "LLVM",
    "math": "MathOps",
    "memref": "MemRef",
    "ml_program": "MLProgramOps",
    "mpi": "MPI",
    "nvgpu": "NVGPU",
    "nvvm": "NVVMDialect",
    "omp": "OpenMPDialect/ODS",
    "pdl": "PDLOps",
    "pdl_interp": "PDLInterpOps",
    "ptr": "PtrOps",
    "quant": "QuantDialect",
    "rocdl": "ROCDLDialect",
    "scf": "SCFDialect",
    "shape": "ShapeDialect",
    "sparse_tensor": "SparseTensorOps",
    "spirv": "SPIR-V",
    "tensor": "TensorOps",
    "tosa": "TOSA",
    "transform": "Transform",
    "ub": "UBOps",
    "vector": "Vector",
    "xegpu": "XeGPU",
}
"""No rule gives these from the dialects' names."""


def reference_url(definition: OpDefinition) -> str | None:
    """The site heads each op "`gpu.shuffle` (gpu::ShuffleOp)", and makes the anchor from that."""
    if definition.dialect not in _PAGES:
        return None
    words = (definition.name, definition.facts.get("class_name", ""))
    anchor = "#" + "-".join(re.sub(r"\W", "", word).lower() for word in words) if all(words) else ""
    return f"{_SITE}{_PAGES[definition.dialect]}/{anchor}"
