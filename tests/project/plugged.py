"""A project whose plug-in is the examples of the docs."""

import re
from pathlib import Path

from tests.support import REPOSITORY

_PAGE = (REPOSITORY / "docs/plugin-ops.md").read_text()
_HEAD = 'from mlir_lens import api\ndialect = api.Dialect("my")\n'
_RECORDS = Path(__file__).with_name("MyOps.td")


def _examples(heading):
    section = _PAGE.partition(f"\n## {heading}\n")[2].partition("\n## ")[0]
    return "\n".join(re.findall(r"^```python\n(.*?)^```", section, re.MULTILINE | re.DOTALL))


SYNTAX, INTERFACES, RUNNING = map(_examples, ("Syntax", "Meanings", "Running"))


def plugged(folder, code, text):
    """The file with that text."""
    (folder / "my.py").write_text(_HEAD + code)
    settings = f'[dialects]\nplugins = ["my.py"]\ntablegen = ["{_RECORDS.name}"]\n'
    (folder / "mlir-lens.toml").write_text(settings)
    (folder / _RECORDS.name).write_text(_RECORDS.read_text())
    (folder / "a.mlir").write_text(text)
    return folder / "a.mlir"
