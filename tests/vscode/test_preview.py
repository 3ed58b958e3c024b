"""The preview beside the source, in VS Code."""

import colorsys
import re
import shutil
import sys

import pytest

from tests.support import program
from tests.vscode.editor import eventually
from tests.vscode.wheels import write_wheel

pytestmark = pytest.mark.xdist_group("vscode")

KERNELS = """\
gpu.module @kernels {
  gpu.func @idle() kernel {
    gpu.return
  }
  gpu.func @swap_pairs(%mine: f32) kernel {
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %tid = gpu.thread_id x  // who am I
    %theirs, %valid = gpu.shuffle xor %mine, %one, %width : f32
    scf.if %valid {
      gpu.barrier
    }
    gpu.return
  }
}
"""


def line_with(editor, side, text, is_wanted=bool):
    """Waits for it."""

    def matching(lines):
        return [line for line in lines if text in line["text"] and is_wanted(line)]

    return matching(eventually(lambda: editor.lines(side), matching))[0]


def is_lit(line):
    return line["lit"]


def is_coloured(line):
    return line["colour"]


def show(editor, at, *picks):
    eventually(editor.lenses)  # the server is up
    editor.click(at)
    editor.command("MLIR Lens: Show Preview...")
    for label in picks:
        editor.pick(label)
    line_with(editor, "preview", "// ")


def test_matching_lines_share_a_colour_and_light_up_together(editor, open_file, vscode):
    open_file("linked.mlir", KERNELS)
    show(editor, "gpu.thread_id", "NVVM")

    assert editor.lines("preview")[0]["text"] == "// @swap_pairs lowered to NVVM for sm_90"
    pairs = {
        "gpu.thread_id": "nvvm.read.ptx.sreg.tid.x",
        "gpu.shuffle": "nvvm.shfl.sync",
        "gpu.barrier": "nvvm.barrier",
    }
    colours = [line_with(editor, "source", op, is_coloured)["colour"] for op in pairs]
    assert colours == [line_with(editor, "preview", op, is_coloured)["colour"] for op in pairs.values()]
    assert len(set(colours)) == len(pairs)
    behind = {line["colour"] for line in editor.lines("source") if is_coloured(line)}
    hues = [360 * colorsys.rgb_to_hsv(*map(int, re.findall(r"\d+", colour)[:3]))[0] for colour in behind]
    assert len(hues) == 6
    assert not [hue for hue in hues if hue < 120], "on a dark ground, orange and yellow turn to brown and olive"
    assert not is_coloured(line_with(editor, "source", "@idle"))

    editor.click("gpu.shuffle", "source")
    line_with(editor, "preview", "nvvm.shfl.sync", is_lit)
    assert not is_lit(line_with(editor, "preview", "sreg.tid.x"))
    editor.screenshot("preview-dark")

    editor.click("nvvm.barrier", "preview")
    line_with(editor, "source", "gpu.barrier", is_lit)
    assert [line["text"] for line in editor.lines("source") if is_lit(line)] == ["gpu.barrier"]

    vscode.configure({"workbench.colorTheme": "Default Light Modern"})
    eventually(editor.is_light)
    editor.click("gpu.shuffle", "source")
    line_with(editor, "preview", "nvvm.shfl.sync", is_lit)
    editor.screenshot("preview-light")

    vscode.configure({"mlirLens.preview.colorLines": False, "mlirLens.preview.codeLens": False})
    eventually(lambda: not any(map(is_coloured, editor.lines("source"))) and not editor.lenses())


def test_the_cursor_reveals_the_other_side_and_the_heading_and_links_stay_in_sight(editor, open_file):
    filler = "".join(f"    %lane{number} = gpu.lane_id\n" for number in range(60))
    open_file("long.mlir", KERNELS.replace("    scf.if", f"{filler}    scf.if"))
    show(editor, "gpu.thread_id", "NVVM")

    editor.press("Control+End", *["ArrowUp"] * 5)
    line_with(editor, "preview", "nvvm.barrier", is_lit)
    eventually(editor.sticky_lines, lambda lines: lines == ["// @swap_pairs lowered to NVVM for sm_90"])
    assert all(link in editor.status_bar() for link in ("Change view", "Step through", "Apply"))
    editor.screenshot("preview-scrolled")

    editor.click("nvvm.barrier", "preview")
    editor.press("Control+Home", *["ArrowDown"] * 3)
    line_with(editor, "source", "@swap_pairs", is_lit)


def test_it_follows_typing_and_keeps_the_last_good_result(editor, open_file):
    open_file("typing.mlir", KERNELS)
    show(editor, "gpu.thread_id", "ROCDL")
    line_with(editor, "preview", "rocdl.workitem.id.x")

    editor.press("Control+Home", *["Enter"] * 4)
    editor.click("who am I", "source")
    editor.press("End", "Enter")
    editor.type("%row = gpu.block_id ")
    line_with(editor, "preview", "// Out of date: line 1")
    kept = line_with(editor, "preview", "rocdl.workitem.id.x", is_coloured)
    assert line_with(editor, "source", "gpu.thread_id")["colour"] == kept["colour"]
    editor.press("Escape")
    editor.screenshot("preview-stale")
    editor.command("MLIR Lens: Apply Preview")
    assert "line 1" in editor.notification("The preview was not applied")["message"]

    editor.type("y")
    line_with(editor, "preview", "rocdl.workgroup.id.y", is_lit)
    assert editor.lines("preview")[0]["text"] == "// @swap_pairs lowered to ROCDL for gfx942"


def test_a_code_lens_opens_it_and_applying_it_keeps_comments(editor, open_file):
    open_file("applied.mlir", KERNELS.replace("  gpu.func @idle() kernel {\n    gpu.return\n  }\n", ""))
    editor.click_lens("Preview NVVM")
    line_with(editor, "preview", "nvvm.shfl.sync")
    shown = [line["text"] for line in editor.lines("preview")[2:]]

    editor.click_lens("Apply")
    eventually(editor.tabs, lambda tabs: tabs == ["applied.mlir"])
    editor.wait_for_text("nvvm.shfl.sync")
    applied = editor.text()
    assert "// who am I" in applied
    assert [line.strip() for line in applied.split("\n")][: len(shown)] == shown
    assert not any(map(is_coloured, editor.lines("source")))


def test_a_run_line_is_stepped_through_pass_by_pass(editor, open_file):
    flags = "convert-scf-to-cf convert-gpu-to-nvvm our-own-pass cse"
    open_file("steps.mlir", f"// RUN: mlir-opt %s --{flags.replace(' ', ' --')} | FileCheck %s\n{KERNELS}")
    show(editor, "gpu.thread_id", flags)
    assert editor.lines("preview")[1]["text"].startswith("// Stopped before our-own-pass: ")

    editor.command("MLIR Lens: Show Next Pass")
    eventually(editor.tabs, lambda tabs: "1/2 convert-scf-to-cf" in tabs)
    eventually(editor.added_lines, lambda lines: "cf.cond_br %valid, ^then, ^endif" in lines)
    editor.screenshot("preview-step")

    editor.press("]")
    eventually(editor.tabs, lambda tabs: tabs[2:] == ["2/2 convert-gpu-to-nvvm"])
    eventually(editor.added_lines, lambda lines: "llvm.return" in lines)

    editor.press("]")
    eventually(editor.tabs, lambda tabs: tabs == ["steps.mlir", "steps (preview).mlir"])


def test_a_reproducer_with_a_pass_that_we_lack_is_run_by_the_installed_mlir_opt(editor, open_file):
    program("mlir-opt-22")
    resource = 'mlir_reproducer: {pipeline: "builtin.module(convert-scf-to-cf, convert-openmp-to-llvm)"}'
    open_file("crash.mlir", f"{KERNELS}{{-# external_resources: {{{resource}}} #-}}\n")
    show(editor, "gpu.thread_id", "convert-scf-to-cf, convert-openmp-to-llvm")
    line_with(editor, "preview", "// After convert-scf-to-cf, convert-openmp-to-llvm, by mlir-opt")
    editor.click("scf.if", "source")
    line_with(editor, "preview", "llvm.cond_br", is_lit)
    editor.screenshot("preview-installed-mlir-opt")

    editor.command("MLIR Lens: Show Next Pass")
    eventually(editor.tabs, lambda tabs: "1/2 convert-scf-to-cf" in tabs)
    editor.press("]")
    eventually(editor.tabs, lambda tabs: tabs[2:] == ["2/2 convert-openmp-to-llvm"])
    eventually(editor.added_lines, lambda lines: any("llvm.cond_br" in line for line in lines))


def test_quick_presses_each_make_a_step(editor, open_file):
    flags = "cse convert-scf-to-cf canonicalize symbol-dce lower-affine convert-gpu-to-nvvm reconcile-unrealized-casts"
    open_file("quick.mlir", f"// RUN: mlir-opt %s --{flags.replace(' ', ' --')}\n{KERNELS}")
    show(editor, "gpu.thread_id", flags)
    editor.click("llvm.cond_br", "preview")  # not the first line, where a lens may appear under the mouse

    editor.press(*"]]]")
    eventually(editor.tabs, lambda tabs: [tab[:3] for tab in tabs[2:]] == ["3/7"])
    editor.type("]]]]]]]]][[[[[[")  # past the end, through the preview itself, and back
    eventually(editor.tabs, lambda tabs: tabs[2:] == ["6/7 convert-gpu-to-nvvm"])


def test_the_title_of_a_step_keeps_up_with_edits_and_leaves_the_focus_in_the_source(editor, open_file, folder):
    open_file("retitled.mlir", f"// RUN: mlir-opt %s --lower-affine\n{KERNELS}")
    show(editor, "gpu.thread_id", "lower-affine")
    editor.click_status("Step through")
    eventually(editor.tabs, lambda tabs: tabs[2:] == ["1/1 lower-affine (no change)"])

    editor.click("who am I", "source")
    editor.press("End", "Enter")
    editor.type("%next = affine.apply affine_map<(d0) -> (d0 + 1)>(%tid)")
    eventually(editor.tabs, lambda tabs: tabs[2:] == ["1/1 lower-affine"])

    editor.press("Escape", "Control+Home", *["ArrowRight"] * len("// RUN: mlir-opt %s "))
    editor.type("--convert-scf-to-cf ")
    eventually(editor.tabs, lambda tabs: tabs[2:] == ["1/2 convert-scf-to-cf"])
    eventually(editor.added_lines, lambda lines: "cf.cond_br %valid, ^then, ^endif" in lines)
    eventually(editor.status_bar, lambda text: "Ln 1, Col 41" in text)
    editor.press("Control+S")
    eventually((folder / "retitled.mlir").read_text, lambda text: "--convert-scf-to-cf --lower-affine" in text)


def test_it_follows_a_settings_file_that_another_program_writes(editor, open_file, folder):
    (folder / "project").mkdir()
    settings = folder / "project/mlir-lens.toml"
    open_file("project/watched.mlir", KERNELS)
    show(editor, "gpu.thread_id", "NVVM")

    settings.write_text('target = "sm_80"\n')
    line_with(editor, "preview", "lowered to NVVM for sm_80")
    settings.unlink()
    line_with(editor, "preview", "lowered to NVVM for sm_90")


def test_a_slow_preview_opens_although_another_tab_is_closed_meanwhile(editor, open_file):
    filler = "".join(f"    %lane{number} = gpu.lane_id\n" for number in range(2_000))
    open_file("bystander.mlir", "")
    open_file("slow.mlir", KERNELS.replace("    gpu.return", f"{filler}    gpu.return", 1))
    editor.click_lens("Preview NVVM")
    editor.close_tab("bystander.mlir")

    line_with(editor, "preview", "// @idle lowered to NVVM")


def test_a_run_line_is_followed_and_its_substitutions_are_explained(editor, open_file):
    flags = "rocdl-attach-target=chip=%chip"
    open_file("followed.mlir", f"// RUN: mlir-opt %s --{flags}\n// -----\n{KERNELS}")
    show(editor, "RUN", flags)
    line_with(editor, "preview", "// %chip is gfx942, the chip in the status bar.")
    eventually(editor.status_bar, lambda text: "gfx942" in text and "sm_90" not in text)
    editor.screenshot("preview-run-line")

    editor.press("Control+Home", "Enter", "ArrowUp")
    editor.type("// RUN: mlir-opt --lower-affine ")
    editor.press("Escape", "ArrowDown", "End")
    editor.type(" --cse ")
    line_with(editor, "preview", "// After rocdl-attach-target, cse")


def test_it_is_back_after_a_reload(editor, open_file):
    open_file("reloaded.mlir", KERNELS)
    show(editor, "gpu.thread_id", "ROCDL")

    editor.reload()
    line_with(editor, "preview", "// @swap_pairs lowered to ROCDL for gfx942")
    line_with(editor, "source", "gpu.thread_id", is_coloured)
    assert editor.tabs() == ["reloaded.mlir", "reloaded (preview).mlir"]


def test_a_lens_that_is_clicked_right_after_an_edit_means_its_kernel(editor, open_file):
    open_file("moved.mlir", "\n" * 5 + KERNELS)
    eventually(editor.lenses)
    editor.press("Control+Home", "Control+Shift+K", "Control+Shift+K", "Control+Shift+K")
    editor.click_lens("Preview NVVM")

    line_with(editor, "preview", "// @idle lowered to NVVM")


def test_passes_are_picked_one_by_one(editor, open_file):
    open_file("picked.mlir", KERNELS)
    show(editor, "gpu.thread_id", "Choose passes...", "convert-scf-to-cf", "convert-arith-to-llvm", "Show the result")

    line_with(editor, "preview", "// After convert-scf-to-cf, convert-arith-to-llvm")
    line_with(editor, "preview", "%one = llvm.mlir.constant")


def test_the_status_bar_shows_and_switches_the_chip(editor, open_file, vscode):
    open_file("chips.mlir", KERNELS + 'gpu.module @named [#nvvm.target<chip = "sm_75">] {\n}\n')
    show(editor, "gpu.thread_id", "ROCDL")
    eventually(editor.status_bar, lambda text: "sm_90 · gfx942" in text)
    starts = vscode.extension_log().count("Starting")

    editor.click_status("gfx942")
    editor.pick("gfx1100")
    line_with(editor, "preview", "lowered to ROCDL for gfx1100")
    eventually(editor.status_bar, lambda text: "gfx1100" in text and "sm_90" not in text)
    assert vscode.extension_log().count("Starting") == starts

    editor.click("@named", "source")
    editor.click_status("Change view")
    editor.pick("NVVM")
    line_with(editor, "preview", "@swap_pairs lowered to NVVM for sm_90")
    eventually(editor.status_bar, lambda text: "sm_90" in text and "gfx1100" not in text and "sm_75" not in text)

    editor.click("sm_90", "preview")
    editor.command("View: Close Editor")
    eventually(editor.status_bar, lambda text: "sm_75 · gfx1100" in text)


@pytest.fixture
def wheels(editor, vscode, tmp_path):
    """An empty folder, the only place where the editor's pip looks. Afterwards the extras are gone again."""
    settings = vscode.home / ".config/pip/pip.conf"
    settings.parent.mkdir(parents=True, exist_ok=True)
    settings.write_text(f"[global]\nno-index = true\nfind-links = {tmp_path}\n")
    yield tmp_path
    for extras in vscode.data.glob("User/globalStorage/*/extras"):
        shutil.rmtree(extras)
    editor.command("MLIR Lens: Restart Server")


def test_a_run_goes_on_once_its_extra_is_installed(editor, open_file, wheels):
    write_wheel(wheels, "numpy")
    write_wheel(wheels, "ml_dtypes")
    open_file("installed.mlir", KERNELS)
    editor.click_lens("Run")
    editor.answer("needs NumPy. Install numpy", "Install")

    assert "@kernels::idle" in editor.notification("the run has finished")["message"]


def test_ptx_is_linked_to_the_source_once_its_extra_is_installed(editor, open_file, vscode, wheels):
    open_file("compiled.mlir", KERNELS.replace("  gpu.func @idle() kernel {\n    gpu.return\n  }\n", ""))
    show(editor, "gpu.thread_id", "PTX")
    assert editor.lines("preview")[0]["text"] == "// No preview: llvmlite is needed to compile LLVM IR"
    assert not any("gfx942" in lens for lens in editor.lenses())
    editor.answer("Install llvmlite>", "Install")
    assert "No matching distribution" in editor.notification("The extra isa was not installed")["message"]
    editor.command("Notifications: Clear All Notifications")

    write_wheel(wheels, "llvmlite")
    editor.click_status("Install the extra isa")
    editor.answer("Install llvmlite>", "Install")
    line_with(editor, "preview", "// @swap_pairs as PTX for sm_90")

    editor.click("gpu.shuffle", "source")
    shuffle = line_with(editor, "preview", "shfl.sync.bfly", is_lit)
    assert shuffle["colour"] == line_with(editor, "source", "gpu.shuffle", is_coloured)["colour"]
    eventually(editor.lenses, lambda lenses: any(" VGPRs" in lens for lens in lenses))
    editor.screenshot("preview-ptx")

    editor.click("bar.sync", "preview")
    line_with(editor, "source", "gpu.barrier", is_lit)
    eventually(editor.lenses, lambda lenses: lenses == ["Change view"])
    assert "PTX (MLIR Lens)" in editor.status_bar()
    editor.wait_for_highlight("shfl")

    editor.click("who am I", "source")
    editor.press("End", "Enter")
    editor.type("nvvm.bar.warp.sync %one : i32")
    line_with(editor, "preview", "bar.warp.sync", is_lit)

    without = "import runpy, sys; sys.modules['llvmlite'] = None; runpy.run_module('mlir_lens', run_name='__main__')"
    vscode.configure({"mlirLens.server.command": [sys.executable, "-c", without, "serve"]})
    editor.click_lens("Install the extra isa")
    assert editor.notification('Run pip install "llvmlite>=')["buttons"] == ["Copy Command"]
