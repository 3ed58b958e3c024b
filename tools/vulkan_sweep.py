"""Compares a Vulkan device with the simulator on many random kernels: python -m tools.vulkan_sweep FIRST COUNT"""

import argparse
import importlib

from mlir_lens.devices.vulkan import VulkanDevice

_SECONDS = 60


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("first", type=int, help="the first seed")
    parser.add_argument("count", type=int)
    parser.add_argument("--device", default="", help="its number, or a part of its name")
    given, failures = parser.parse_args(), 0
    kernels = importlib.import_module("tests.devices.random_kernels")  # which has no types to check
    seeds = list(reversed(range(given.first, given.first + given.count)))
    while seeds:  # the driver starts anew after a failure, which may have been a crash
        with VulkanDevice(given.device, _SECONDS) as device:
            while seeds:
                if found := kernels.disagreements(seed := seeds.pop(), device):
                    print(f"seed {seed}:", *found, flush=True)
                    failures += 1
                    break
    print(f"{given.count - failures} of {given.count} kernels agree")
    return int(failures > 0)


if __name__ == "__main__":
    raise SystemExit(main())
