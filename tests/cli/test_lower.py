import re
from unittest import mock

import pytest

from tests.support import SAMPLES, mlir_lens, mlir_opt

KERNEL = """\
gpu.module @m TARGETS {
  // one bit a lane
  gpu.func @k(%keep: i1) kernel {
    %lanes = gpu.subgroup_size : index
    %votes = gpu.ballot %keep : i64
    gpu.return
  }
}
"""
PLAIN = KERNEL.replace("TARGETS ", "")
KERNEL_SAMPLES = [
    path for path in sorted(SAMPLES.glob("*.mlir")) if "gpu.module" in path.read_text() and path.stem != "mistakes"
]


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "kernel.mlir").write_text(PLAIN)
    return path


@pytest.mark.parametrize(
    ("arguments", "left"),
    [
        ([], ["gpu.module"]),
        (["--line", 1], ["gpu.module"]),
        (["--line", 3], ["gpu.module"]),
        (["--line", 5], ["gpu.module", "gpu.func", "gpu.subgroup_size", "gpu.return"]),
        (["--line", 5, "--scope", "function"], ["gpu.module"]),
    ],
)
def test_the_line_chooses_what_is_lowered(file, arguments, left):
    output = mlir_lens("lower", file, "--to", "rocdl", *arguments).checked()
    assert re.findall(r"gpu\.(?!kernel)\w+", output) == left
    assert "  // one bit a lane\n" in output
    assert file.read_text() == PLAIN


@pytest.mark.parametrize(
    ("arguments", "status", "complaint"),
    [
        (["--line", 2], 1, "there is no op on this line"),
        (["--line", 99], 2, "there is no line 99"),
        (["--scope", "op"], 2, "--scope needs --line"),
        (["--target", "voodoo3"], 2, "'voodoo3' is not a chip"),
    ],
)
def test_what_cannot_be_done_is_explained(file, arguments, status, complaint):
    run = mlir_lens("lower", file, "--to", "nvvm", "--in-place", *arguments)
    assert (run.status, run.output) == (status, "")
    assert complaint in run.errors
    assert file.read_text() == PLAIN


def test_the_chip_comes_from_the_flag_then_the_module_then_the_settings(file):
    def lanes(*arguments):
        output = mlir_lens("lower", file, "--to", "rocdl", "--line", 5, *arguments).checked()
        return int(re.search(r"rocdl.ballot %keep : i(\d+)", output)[1])

    assert lanes() == 64
    (file.parent / "mlir-lens.toml").write_text('target = "gfx1100"')
    assert lanes() == 32
    file.write_text(KERNEL.replace("TARGETS", '[#rocdl.target<chip = "gfx90a">]'))
    assert lanes() == 64
    assert lanes("--target", "gfx1030") == 32


@pytest.mark.parametrize("settings", ["target = ", "target = 90", 'tagret = "sm_90"', 'target = "none"'])
def test_broken_settings_are_named(file, settings):
    (file.parent / "mlir-lens.toml").write_text(settings)
    run = mlir_lens("lower", file, "--to", "nvvm")
    assert run.status == 2
    assert "mlir-lens.toml" in run.errors


def test_in_place_keeps_permissions_and_links(file):
    file.chmod(0o640)
    (link := file.with_name("link.mlir")).symlink_to(file.name)
    assert mlir_lens("lower", link, "--to", "nvvm", "--in-place").checked() == ""
    assert link.is_symlink()
    assert "llvm.func @k" in file.read_text()
    assert file.stat().st_mode & 0o777 == 0o640
    assert sorted(path.name for path in file.parent.iterdir()) == ["kernel.mlir", "link.mlir"]


def test_in_place_leaves_the_file_alone_when_the_disk_is_full(file):
    with mock.patch("os.fsync", side_effect=OSError(28, "No space left on device")):
        run = mlir_lens("lower", file, "--to", "nvvm", "--in-place")
    assert (run.status, "No space left on device" in run.errors) == (2, True)
    assert file.read_text() == PLAIN
    assert list(file.parent.iterdir()) == [file]


@pytest.mark.parametrize("target", ["nvvm", "rocdl"])
@pytest.mark.parametrize("sample", KERNEL_SAMPLES, ids=lambda path: path.stem)
def test_each_sample_lowers_whole_and_keeps_its_comments(sample, target):
    output = mlir_lens("lower", sample, "--to", target).checked()
    mlir_opt(stdin=output).checked()
    assert "unrealized_conversion_cast" not in output
    assert sorted(re.findall("//.*", output)) == sorted(re.findall("//.*", sample.read_text()))
