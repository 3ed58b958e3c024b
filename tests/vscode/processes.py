"""Runs child processes so that nothing they start outlives the test."""

import os
import signal
import subprocess
from contextlib import contextmanager, suppress

TIME_LIMIT = 600
GRACE = 15


@contextmanager
def process_group(command, **options):
    with subprocess.Popen(command, start_new_session=True, text=True, **options) as process:
        try:
            yield process
        finally:
            # SIGTERM comes first because Playwright must close Chromium, which has a group of its own.
            with suppress(ProcessLookupError, subprocess.TimeoutExpired):
                os.killpg(process.pid, signal.SIGTERM)
                process.wait(GRACE)
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def run(command, **options):
    with process_group(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options) as process:
        output, _ = process.communicate(timeout=TIME_LIMIT)
    assert process.returncode == 0, f"{command} failed:\n{output}"
