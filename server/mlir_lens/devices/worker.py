"""The child process that holds the driver. It describes the devices, opens the one that is asked for, and then serves
dispatches. In place of any reply it may send a `DeviceError`."""

import os
import pickle
import re
import sys
from collections.abc import Iterator
from typing import BinaryIO

from mlir_lens.devices.messages import DeviceError
from mlir_lens.extras import install_hint, vulkan_driver_hint


def _replies(requests: BinaryIO) -> Iterator[object]:
    try:
        import vulkan as vk
    except ImportError:
        yield DeviceError(f"--device vulkan needs the package vulkan; {install_hint('vulkan')}")
        return
    except OSError:
        yield DeviceError(f"there is no Vulkan loader; {vulkan_driver_hint()}")
        return
    from mlir_lens.devices.discovery import physical_devices
    from mlir_lens.devices.dispatching import Dispatcher

    try:
        devices = physical_devices()
        yield [each.description for each in devices]
        dispatcher = Dispatcher(devices[pickle.load(requests).number])
        yield None
        while True:
            yield dispatcher.run(pickle.load(requests))
    except (vk.VkError, vk.VkException) as error:
        code = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", type(error).__name__).upper()
        yield DeviceError(f"the Vulkan driver failed with {code}")
    except EOFError:
        return


def _serve() -> None:
    with os.fdopen(os.dup(1), "wb") as channel:
        os.dup2(2, 1)  # drivers and layers print
        for reply in _replies(sys.stdin.buffer):
            pickle.dump(reply, channel)
            channel.flush()


if __name__ == "__main__":
    _serve()
