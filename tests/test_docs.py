"""Runs the examples in README.md, CONTRIBUTING.md and docs/, a page at a time, beside a copy of samples/.

- An `mlir` block that starts with `// NAME.mlir` is saved as that file.
- A `python` or `toml` block that starts with `# NAME.py` or `# NAME.toml` is added to that file.
- Each `$` line of a `console` block is run, and must print the lines below it, where `...` stands for any text.
- A `diff` block is the cure for a warning: applied to the last file, it must leave the last command nothing to say.
"""

import doctest
import os
import re
import shlex
import shutil
import sys
from pathlib import Path

import pytest

from mlir_lens.document import Document
from tests.support import LLD, REPOSITORY, SAMPLES, mlir_lens, program, run_program, vulkan_binding

MEASUREMENTS = ("conformance.md", "performance.md")  # their commands take minutes
PAGES = [
    page
    for page in (REPOSITORY / "README.md", REPOSITORY / "CONTRIBUTING.md", *sorted(REPOSITORY.glob("docs/*.md")))
    if "```console" in page.read_text() and page.name not in MEASUREMENTS
]
NEEDED_PROGRAMS = {
    "code-generation.md": LLD,
    "files.md": "llvm-tblgen-22",
    "differences.md": "mlir-opt-22",
    "plugin-tutorial.md": "llvm-tblgen-22",
    "projects.md": "llvm-tblgen-22",
}


def output_of(command):
    """A plain call of mlir-lens is made in this process, which is much quicker than a shell."""
    name, *arguments = shlex.split(command)
    if name == "mlir-lens" and not {"|", "&&"} & set(arguments):
        run = mlir_lens(*arguments)
    else:
        run = run_program("sh", "-c", command)
    return (run.output + run.errors).rstrip()


def patched(text, diff):
    old, new = ("".join(line[1:] for line in diff.splitlines(True) if line[0] != sign) for sign in "+-")
    assert text.count(old) == 1
    return text.replace(old, new)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_print_what_the_page_says(page, tmp_path, monkeypatch):
    if page.name in NEEDED_PROGRAMS:
        program(NEEDED_PROGRAMS[page.name])
    if page.name == "vulkan.md":
        vulkan_binding()
    shutil.copytree(SAMPLES, tmp_path / "samples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "120")  # the width of the pages; pytest-xdist sets another
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    for language, block in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL):
        if language == "mlir" and (named := re.match(r"// (\S+\.mlir)\n", block)):
            file = tmp_path / named[1]
            file.write_text(block)
        elif language in ("python", "toml") and (named := re.match(r"# (\S+\.(?:py|toml))\n", block)):
            with (tmp_path / named[1]).open("a") as added:
                added.write(block)
        elif language == "console":
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                printed = output_of(command)
                is_as_shown = doctest.OutputChecker().check_output(shown.rstrip(), printed, doctest.ELLIPSIS)
                assert is_as_shown, f"$ {command}\n{printed}"
        elif language == "diff":
            file.write_text(patched(file.read_text(), block))
            assert output_of(command) == ""


def test_the_dialect_in_the_architecture_page_works():
    names = {}
    exec(re.search(r"```python\n(.*?)```", (REPOSITORY / "docs/architecture.md").read_text(), re.DOTALL)[1], names)
    text = "%a = arith.constant 1 : i64\n%b = arith.addi %a, %a : i64"
    assert [each.message for each in Document(text, names["strict"]).diagnostics()] == [
        "'arith.addi' op is too wide for us"
    ]


def test_the_tutorial_builds_the_sample_plug_in():
    page, sample = (REPOSITORY / "docs/plugin-tutorial.md").read_text(), (SAMPLES / "toy/toy.py").read_text()
    steps = re.findall(r"^```python\n# toy.py\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert "\n\n".join(steps) == sample.partition("\n\n")[2]
    assert sample.count("\n") < 80
