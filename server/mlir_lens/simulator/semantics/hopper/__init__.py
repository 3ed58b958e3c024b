"""The hardware of sm_90 that the nvgpu dialect, the nvvm dialect and inline PTX all drive, after the PTX manual."""
