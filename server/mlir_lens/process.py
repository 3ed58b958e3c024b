"""Running native code: in a child process, with a time limit and no shell."""

import subprocess
from collections.abc import Sequence


class ProcessError(Exception):
    """The program could not start, failed or ran out of time. The message says which."""


def run(command: Sequence[str], *, seconds: float) -> bytes:
    """The program's standard output."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=seconds, check=False)
    except OSError as error:
        raise ProcessError(f"cannot run {command[0]}: {error.strerror}") from None
    except subprocess.TimeoutExpired:
        raise ProcessError(f"{command[0]} did not finish in {seconds:g} s") from None
    if done.returncode:
        raise ProcessError(f"{command[0]} failed: {done.stderr.decode(errors='replace')[-2000:].strip()}")
    return done.stdout
