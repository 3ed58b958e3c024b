import subprocess
import sys

import pytest

from mlir_lens import releases
from mlir_lens.catalog import store
from tests.support import mlir_home


@pytest.mark.parametrize("release", releases.NUMBERED)
def test_importing_again_reproduces_the_catalog(release, tmp_path):
    command = [sys.executable, "-m", "mlir_lens.catalog.importer", str(release), mlir_home(release), "--to", tmp_path]
    subprocess.run(command, check=True, timeout=600)
    folder = "" if release == releases.BASE else str(release)

    def files(root):
        return {
            path.name: path.read_bytes()
            for path in (root / folder).iterdir()
            if path.suffix in (".json", ".jsonl", ".txt")
        }

    written, committed = files(tmp_path), files(store.DATA)
    assert written.keys() == committed.keys()
    assert [name for name in written if written[name] != committed[name]] == []
