"""The optional packages. Hints name these, since no package index has one of our own name."""

import sys

_LLVMLITE = "llvmlite>=0.50,<0.51"
PACKAGES = {
    "isa": (_LLVMLITE,),
    "cuda": (_LLVMLITE, "nvidia-cuda-nvcc-cu12>=12.6"),
    "run": ("numpy>=1.26", "ml_dtypes>=0.5"),
    "vulkan": ("numpy>=1.26", "ml_dtypes>=0.5", "vulkan>=1.3.275"),
}
"""By extra, as in pyproject.toml."""


def install_hint(extra: str) -> str:
    if extra == "cuda" and sys.platform == "darwin":
        return "NVIDIA has no tools for macOS"
    return "install it with: pip install " + " ".join(f'"{package}"' for package in PACKAGES[extra])


def vulkan_driver_hint() -> str:
    if sys.platform == "darwin":
        return "install MoltenVK and the loader, which the Vulkan SDK has"
    if sys.platform == "win32":
        return "install the current driver of your GPU"
    return "install your GPU's driver, or Mesa's for the CPU: apt install mesa-vulkan-drivers libvulkan1"
