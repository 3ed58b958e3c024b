"""The files that a test's RUN lines read and write. Without trust they write only below `%t`."""

import os
from pathlib import Path

from mlir_lens.lit_tests.invocations import Invocation
from mlir_lens.lit_tests.opts import Setup
from mlir_lens.lit_tests.scripts import BadScript, Places, Skipped, Step
from mlir_lens.process import Ended
from mlir_lens.trust import Untrusted, is_remote, real

NULL = "/dev/null"


class Files:
    def __init__(self, text: str, setup: Setup, places: Places) -> None:
        """`text` is the test's."""
        self._text, self._setup, self._places = text, setup, places
        self.folder = places.scratch
        """The working folder."""

    def path(self, name: str) -> Path:
        if "\0" in name or (is_remote(name) and not self._setup.trust.is_granted):
            raise Skipped(str(Untrusted(f"reading '{name}'")))
        return self.folder / name

    def own_path(self, name: str) -> str | None:
        """Of a file that a program may write without trust."""
        if name == NULL:
            return os.devnull
        return str(path) if self._is_scratch(path := self.path(name)) else None

    def _is_scratch(self, path: Path) -> bool:
        return real(path).is_relative_to(real(self._places.scratch))

    def read(self, name: str) -> bytes:
        if name == NULL:
            return b""
        if (path := self.path(name)) == self._places.file:
            return self._text.encode(errors="replace")
        try:
            if not self._is_scratch(path):
                self._setup.trust.readable(str(path), self.folder)
            if path.exists() and not path.is_file():
                raise BadScript(f"{name} is no plain file")
            return path.read_bytes()
        except Untrusted as refusal:
            raise Skipped(str(refusal)) from None
        except OSError as error:
            raise BadScript(f"cannot read {name}: {error.strerror}") from None

    def write(self, name: str, content: bytes, *, appends: bool = False) -> None:
        if name == NULL:
            return
        if not (self._is_scratch(path := self.path(name)) or self._setup.may_execute):
            raise Skipped(self._setup.why_not(f"writing '{name}'"))
        try:
            with path.open("ab" if appends else "wb") as file:
                file.write(content)
        except OSError as error:
            raise BadScript(f"cannot write {name}: {error.strerror}") from None

    def redirected(self, step: Step, ended: Ended) -> bytes:
        """What is left for the next step."""
        output = ended.output
        for at, (operator, target) in enumerate(step.redirects):
            if operator in (">", ">>", "1>", "&>") or (operator == ">&" and target != "2"):
                self.write(target, output, appends=operator == ">>")
                output = b""
            elif operator in ("2>", "2>>"):
                self.write(target, ended.log, appends=operator == "2>>")
            elif operator == "2>&" and not Invocation(step, None).merges_log:
                return self.redirected(step._replace(redirects=step.redirects[at + 1 :]), ended) + ended.log
        return output
