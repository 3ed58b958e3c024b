"""Asks the `triton` wheel, which is the judge of the Triton plug-in."""

import json
import subprocess
from pathlib import Path
from typing import Any


class Rejected(Exception):
    def __init__(self, error: str, crashed: bool) -> None:
        super().__init__(error)
        self.crashed = crashed


class Wheel:
    def __init__(self, python: str) -> None:
        """`python` has the wheel. Its process ends when ours does."""
        command = [python, str(Path(__file__).with_name("triton_judge.py"))]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def ask(self, question: str, *arguments: object) -> Any:
        """The result of that method of `triton_judge.Judge`."""
        assert self._process.stdin
        assert self._process.stdout
        print(json.dumps([question, *arguments]), file=self._process.stdin, flush=True)
        reply = json.loads(self._process.stdout.readline())
        if "error" in reply:
            raise Rejected(**reply)
        return reply["answer"]
