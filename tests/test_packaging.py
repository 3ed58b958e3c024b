"""The package works where it is installed, away from the checkout."""

import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
from email import message_from_bytes
from zipfile import ZipFile

from mlir_lens import __version__
from mlir_lens.extras import PACKAGES
from tests.support import LICENCE, REPOSITORY, SAMPLES, program


def test_an_install_from_git_with_no_compiler_checks_lowers_and_documents(tmp_path, monkeypatch):
    """pip builds the wheel on the way."""
    monkeypatch.setenv("CC", "no-such-compiler")
    monkeypatch.delenv("PYTHONPATH", raising=False)

    def run(*command, cwd=tmp_path):
        done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600, check=False)
        assert done.returncode == 0, done.stderr
        return done.stdout

    git, copy, scripts = program("git"), tmp_path / "copy", tmp_path / "venv/bin"
    shutil.copytree(REPOSITORY / "server", copy / "server")
    shutil.copytree(REPOSITORY / "tools", copy / "tools")
    for name in ("pyproject.toml", "README.md", "LICENSE", "NOTICE", ".gitignore"):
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
    summary = "from mlir_lens.dialects import upstream; from mlir_lens.dialects.docs import docs_of; "
    summary += "print(docs_of(upstream().kind('gpu.barrier')).summary)"
    assert "Waits" in run(scripts / "python", "-c", summary)


def test_the_sdist_and_the_wheel_made_from_it_have_the_licence_and_the_notice(tmp_path):
    command = [sys.executable, "-m", "build", "--outdir", tmp_path, REPOSITORY]
    subprocess.run(command, env=os.environ | {"MLIR_LENS_COMPILE": "0"}, capture_output=True, timeout=600, check=True)
    release = f"mlir_lens-{__version__}"
    with (
        tarfile.open(tmp_path / f"{release}.tar.gz") as sdist,
        ZipFile(tmp_path / f"{release}-py3-none-any.whl") as wheel,
    ):
        for name in ("LICENSE", "NOTICE"):
            text = (REPOSITORY / name).read_bytes()
            assert sdist.extractfile(f"{release}/{name}").read() == text
            assert wheel.read(f"{release}.dist-info/licenses/{name}") == text
        assert message_from_bytes(wheel.read(f"{release}.dist-info/METADATA"))["License-Expression"] == LICENCE
        contents = {name.split("/")[1] for name in sdist.getnames()} - {"PKG-INFO", "pyproject.toml", ".gitignore"}
        assert contents == {"server", "tools", "README.md", "CHANGELOG.md", "LICENSE", "NOTICE"}


def test_hints_name_the_packages_of_each_extra():
    extras = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["optional-dependencies"]
    del extras["dev"]
    assert {name: tuple(each.partition(";")[0] for each in listed) for name, listed in extras.items()} == PACKAGES
