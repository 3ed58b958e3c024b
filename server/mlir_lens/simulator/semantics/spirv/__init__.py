"""The spirv dialect, after the specifications of SPIR-V and of its GLSL and OpenCL instructions."""

from mlir_lens.dialects.dialect import Dialect
from mlir_lens.simulator.semantics.spirv import extended, groups, instructions, memory

dialect = Dialect("spirv", extended.dialect, groups.dialect, instructions.dialect, memory.dialect)
