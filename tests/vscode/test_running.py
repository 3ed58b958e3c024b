"""What runs code from VS Code: the simulator, and a project's own compiler."""

import shutil
import sys

import pytest

from tests.project.projects import add_settings, script
from tests.support import SAMPLES, program
from tests.vscode.editor import eventually
from tests.vscode.test_preview import show
from tests.vscode.window import installed_vscode, window

pytestmark = pytest.mark.xdist_group("vscode")

KERNEL = """\
gpu.module @kernels {
  // mlir-lens run: --arg iota@32
  gpu.func @swap_pairs(%data: memref<?xi32>) kernel {
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %tid = gpu.thread_id x
    %mine = memref.load %data[%tid] : memref<?xi32>
    %theirs, %valid = gpu.shuffle xor %mine, %one, %width : i32
    memref.store %theirs, %data[%tid] : memref<?xi32>
    gpu.return
  }
}
"""


def test_after_a_run_a_hover_shows_each_lane(editor, open_file, vscode):
    server = [sys.executable, "-m", "mlir_lens", "serve"]
    vscode.configure({"mlirLens.server.command": server, "mlirLens.target": "sm_90"})
    open_file("run.mlir", KERNEL)
    eventually(editor.lenses, lambda lenses: any(" regs" in lens for lens in lenses))  # so it is that server

    editor.click_lens("Run")
    hover = eventually(lambda: editor.hover("%theirs"), lambda hover: "lane" in hover and "31" in hover)
    editor.screenshot("run")
    assert " 1 0 3 2 " in " ".join(hover.split())

    editor.command("Notifications: Clear All Notifications")
    editor.click_lens("Compare lowerings")
    assert editor.notification("lowerings:")["message"].startswith(
        "@kernels::swap_pairs: lowerings: 3 same, 1 skipped. "
    )
    eventually(editor.lenses, lambda lenses: "Compare lowerings: 3 same, 1 skipped" in lenses)
    editor.screenshot("compared")


def test_a_projects_compiler_runs_only_once_its_folder_is_trusted(vsix, tmp_path_factory):
    program("llvm-tblgen-22")
    toy = shutil.copytree(SAMPLES / "toy", tmp_path_factory.mktemp("project") / "toy")
    mark = script(toy / "bin/toy-opt", "echo '<stdin>:2:3: error: only the compiler knows this' >&2; exit 1")
    add_settings(toy, '[compiler]\nopt = "bin/toy-opt"')
    (toy / "main.mlir").write_text("func.func @main() {\n  return\n}\n")

    with window(installed_vscode(tmp_path_factory.mktemp("code"), vsix), toy) as editor:
        editor.open_file(toy / "main.mlir")
        assert "toy-opt" in editor.notification("will not run")["message"]
        editor.press("Control+S")
        assert not mark.exists()

        editor.trust_folder()
        editor.open_file(toy / "main.mlir")
        eventually(lambda: editor.press("Control+S") or mark.exists())
        assert editor.error_lines() == ["return"]

        script(toy / "bin/toy-opt", 'exec mlir-opt-22 "$@"')
        (toy / "test.mlir").write_text(f"// RUN: toy-opt %s -p 'builtin.module(cse,symbol-dce)'\n{KERNEL}")
        editor.open_file(toy / "test.mlir")
        show(editor, "gpu.thread_id", "p=builtin.module(cse,symbol-dce)")
        assert "Apply" not in editor.status_bar()
        editor.click_status("Step through")
        eventually(editor.tabs, lambda tabs: tabs[-1].startswith("1/2 cse"))
        editor.command("MLIR Lens: Apply Preview")
        assert "toy-opt prints the program afresh" in editor.notification("was not applied")["message"]
