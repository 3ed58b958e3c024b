"""The package works where it is installed, away from the checkout."""

import shutil
import subprocess
import sys
import tomllib

from mlir_lens.extras import PACKAGES
from tests.support import REPOSITORY, SAMPLES, program


def test_an_install_from_git_checks_lowers_and_documents(tmp_path):
    """pip builds the wheel on the way."""

    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    git, copy, scripts = program("git"), tmp_path / "copy", tmp_path / "venv/bin"
    shutil.copytree(REPOSITORY / "server", copy / "server")
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(REPOSITORY / name, copy)
    run(git, "init", cwd=copy)
    run(git, "add", ".", cwd=copy)
    run(git, "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "-m", "Copy", cwd=copy)
    run(sys.executable, "-m", "venv", "venv")
    run(scripts / "pip", "install", "--no-compile", f"git+{copy.as_uri()}")
    shutil.rmtree(copy)

    sample = shutil.copy(SAMPLES / "vector-add.mlir", tmp_path)
    assert run(scripts / "mlir-lens", "check", sample) == ""
    assert "nvvm.read.ptx.sreg.tid.x" in run(scripts / "mlir-lens", "lower", sample, "--to", "nvvm")
    assert "cf.cond_br" in run(scripts / "mlir-lens", "opt", "-p", "builtin.module(convert-scf-to-cf)", sample)
    summary = "from mlir_lens.dialects.docs import docs_of; print(docs_of('gpu.barrier').summary)"
    assert "Waits" in run(scripts / "python", "-c", summary)


def test_hints_name_the_packages_of_each_extra():
    extras = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    del extras["dev"]
    assert {name: tuple(each.partition(";")[0] for each in listed) for name, listed in extras.items()} == PACKAGES
