"""The core stays within the Python that mypyc can compile."""

import subprocess
import sys
from pathlib import Path

import mlir_lens

_TRANSLATE = "import sys; from mypyc.build import mypycify; mypycify(sys.argv[2:], target_dir=sys.argv[1])"


def test_mypyc_translates_the_core_to_c(tmp_path):
    package = Path(mlir_lens.__file__).parent
    files = [file for layer in ("text", "ir", "syntax", "verifier") for file in (package / layer).rglob("*.py")]
    command = [sys.executable, "-c", _TRANSLATE, "c", *files]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert any((tmp_path / "c").rglob("*.c"))
