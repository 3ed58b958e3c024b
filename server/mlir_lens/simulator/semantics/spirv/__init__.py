"""The spirv dialect, after the specifications of SPIR-V and of its GLSL and OpenCL instructions."""

from mlir_lens.simulator.semantics.spirv import extended, groups, instructions, memory

__all__ = ["extended", "groups", "instructions", "memory"]
