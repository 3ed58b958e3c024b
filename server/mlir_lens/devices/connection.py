"""Talks to the child process that holds the driver, with a time limit on each reply."""

import pickle
import signal
import subprocess
import threading
from contextlib import suppress
from typing import Any

from mlir_lens.devices.messages import DeviceError, Dispatch, Open
from mlir_lens.process import Child, ProcessError, python_command

_SECONDS_TO_END = 5


class TimeLimit(DeviceError):
    pass


class Connection:
    def __init__(self) -> None:
        command, environment = python_command(f"{__package__}.worker")
        try:
            self._child = Child(command, "the Vulkan driver", environment, keeps_log=False)
        except ProcessError as error:
            raise DeviceError(str(error)) from None

    def ask(self, request: Open | Dispatch | None, seconds: float) -> Any:
        """The first reply comes without a request. Raises `DeviceError`, after which the child has ended."""
        process, is_late = self._child.process, threading.Event()
        assert process.stdin and process.stdout

        def give_up() -> None:
            is_late.set()
            self._child.kill()

        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), give_up)
        timer.start()
        try:
            if request is not None:
                pickle.dump(request, process.stdin)
                process.stdin.flush()
            reply = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            late = TimeLimit(f"the Vulkan driver did not finish in {seconds:g} s")
            reply = late if is_late.is_set() else DeviceError(f"the Vulkan driver crashed: {self._ending()}")
        finally:
            timer.cancel()
        if isinstance(reply, DeviceError):
            self.close()
            raise reply
        return reply

    def _ending(self) -> str:
        try:
            status = self._child.process.wait(_SECONDS_TO_END)
        except subprocess.TimeoutExpired:
            return "it no longer answers"
        return (signal.strsignal(-status) if status < 0 else None) or f"it ended with status {status}"

    def close(self) -> None:
        self._child.kill()
        with suppress(OSError), self._child.process:
            pass
