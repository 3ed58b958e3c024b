"""The spirv dialect, after the specifications of SPIR-V and of its GLSL and OpenCL instructions."""
