"""Keeps docs/passes.md true. Run as a module, it rewrites the table of passes at the page's end."""

import re
import shlex

import pytest

from mlir_lens.ide.run_line_help import options_of
from mlir_lens.passes.registry import all_passes
from tests.support import REPOSITORY, mlir_lens

PAGE = REPOSITORY / "docs" / "passes.md"
HEADER = "| Pass | Runs on | What it does | Options |\n|---|---|---|---|\n"


def row(name, flag):
    cells = (
        f"`{name}`",
        f"`{flag.anchor}`" if flag.anchor else "",
        flag.summary,
        "<br>".join(map(str, options_of(flag))),
    )
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |\n"


def with_a_fresh_table(page):
    return page.partition(HEADER)[0] + HEADER + "".join(row(*each) for each in sorted(all_passes().items()))


def test_the_table_is_the_registry():
    page = PAGE.read_text()
    assert page == with_a_fresh_table(page), "run `python -m tests.test_passes_page`"


def test_every_pass_says_what_it_does():
    assert [name for name, flag in all_passes().items() if not flag.summary] == []


def test_every_flag_is_described():
    flags = set(re.findall(r"^  (--[\w-]+)", mlir_lens("opt", "--help").checked(), re.MULTILINE))
    assert flags == set(re.findall(r"^\| `(--[a-z-]+)` \|", PAGE.read_text(), re.MULTILINE))


@pytest.mark.parametrize("command", re.findall(r"^mlir-lens (.*)", PAGE.read_text(), re.MULTILINE))
def test_the_examples_run(command, monkeypatch):
    monkeypatch.chdir(REPOSITORY)
    assert "module" in mlir_lens(*shlex.split(command)).checked()


if __name__ == "__main__":
    PAGE.write_text(with_a_fresh_table(PAGE.read_text()))
