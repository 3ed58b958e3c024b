import subprocess
import sys

from mlir_lens.catalog import store
from tests.support import program


def test_importing_again_reproduces_the_catalog(tmp_path):
    program("llvm-tblgen-22")
    program("llvm-config-22")
    subprocess.run([sys.executable, "-m", "mlir_lens.catalog.importer", tmp_path], check=True, timeout=600)
    assert {path.stem for path in tmp_path.iterdir()} == store.dialect_names()
    assert [
        path.name for path in tmp_path.iterdir() if path.read_bytes() != (store.DATA / path.name).read_bytes()
    ] == []
