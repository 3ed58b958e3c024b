"""What one step of a pipeline asks for, once `not`, `env` and globs are dealt with."""

import glob
from pathlib import Path

from mlir_lens.checks.run_lines import program_start
from mlir_lens.lit_tests.scripts import Step

_FIRST_STATUS_OF_A_CRASH = 128


class Invocation:
    """A step, without the `not` and `env` before its program."""

    def __init__(self, step: Step, folder: Path | None) -> None:
        """Globs are expanded in `folder`, if there is one."""
        words = [
            each
            for at, word in enumerate(step.words)
            for each in (folder and at in step.globs and sorted(glob.glob(word, root_dir=folder))) or [word]  # noqa: PTH207
        ]
        start = program_start(words)
        before, self.words = words[:start], words[start:]
        self.inverts, self.expects_crash = before.count("not") % 2 == 1, "--crash" in before
        self.environment = dict(word.split("=", 1) for word in before if "=" in word)
        operators = [operator for operator, _ in step.redirects]
        later = operators[operators.index("2>&") :] if "2>&" in operators else []
        is_parted = ">" in later or "1>" in later  # `2>&1 >FILE` passes on the log alone
        self.merges_log = not is_parted and (("2>&", "1") in step.redirects or "&>" in operators)

    def complaint(self, status: int) -> str:
        has_crashed = not 0 <= status < _FIRST_STATUS_OF_A_CRASH
        if self.expects_crash:
            return "" if has_crashed else "was expected to crash, and did not"
        if has_crashed:
            return f"crashed with {f'signal {-status}' if status < 0 else f'status {status}'}"
        if self.inverts:
            return "" if status else "was expected to fail, and did not"
        return f"failed with status {status}" if status else ""
