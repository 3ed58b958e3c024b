import pytest

from mlir_lens.text.edits import Edit
from tests.checks.gpu.marked import codes, kernel
from tests.checks.reading import read
from tests.support import mlir_lens

BALLOT = "%votes = rocdl.ballot %p : i32"
IGNORE = "// mlir-lens: ignore"


@pytest.mark.parametrize(
    ("lines", "is_silenced"),
    [
        ([f"{BALLOT}  {IGNORE} ballot-width"], True),
        ([f"{IGNORE} launch-size, ballot-width because all is well", BALLOT], True),
        ([BALLOT, "", f"{IGNORE}-file ballot-width"], True),
        ([f"{BALLOT}  {IGNORE} launch-size"], False),
        ([f"{IGNORE} ballot-width", "", BALLOT], False),
        ([f"gpu.barrier  {IGNORE} ballot-width", BALLOT], False),
    ],
)
def test_comments(lines, is_silenced):
    assert codes(kernel(*lines, arguments="%p: i1")) == ["ballot-width"] * (not is_silenced)


def test_a_hint_can_be_silenced_and_an_error_cannot():
    text = f"{IGNORE}-file unknown-dialect, retired-syntax\n" + kernel(
        '"acme.op"() : () -> ()', "%y = std.negf %x : f32"
    )
    assert [each.severity for each in read(text).diagnostics()] == ["error"]


def test_a_comment_for_the_file_follows_edits():
    document, comment = read(kernel(BALLOT, arguments="%p: i1")), f"{IGNORE}-file ballot-width\n"
    counts = [len(document.diagnostics())]
    for edit in (Edit(0, 0, comment), Edit(0, len(comment), "")):
        document.apply(edit)
        counts.append(len(document.diagnostics()))
    assert counts == [1, 0, 1]


def test_check_follows_the_settings_and_the_target(tmp_path):
    (file := tmp_path / "k.mlir").write_text(kernel(BALLOT, arguments="%p: i1"))

    def warns(settings, *flags):
        (tmp_path / "mlir-lens.toml").write_text(settings)
        return "[ballot-width]" in mlir_lens("check", file, *flags).checked()

    assert warns("")
    assert not warns('[warnings]\nignore = ["ballot-width"]')
    assert not warns('target = "gfx1100"')
    assert warns('target = "gfx1100"', "--target", "gfx90a")


@pytest.mark.parametrize("settings", ["warnings = 1", "[warnings]\nignore = 'all'", "[warnings]\nskip = []"])
def test_faulty_settings_are_named(tmp_path, settings):
    (tmp_path / "k.mlir").write_text("")
    (tmp_path / "mlir-lens.toml").write_text(settings)
    run = mlir_lens("check", tmp_path)
    assert run.status == 2
    assert "'warnings" in run.errors
