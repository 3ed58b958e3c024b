"""The packaged extension, as a user meets it in VS Code."""

import json
import sys

KERNEL = """\
gpu.module @kernels {
  gpu.func @swap_pairs(%data: memref<?xf32>) kernel {
    %one = arith.constant 1 : i32
    %width = arith.constant 32 : i32
    %tid = gpu.thread_id x
    %mine = memref.load %data[%tid] : memref<?xf32>
    %theirs, %valid = gpu.shuffle xor %mine, %one, %width : f32
    %sum = arith.addf %theirs, %width : f32
    memref.store %sum, %data[%tid] : memref<?xf32>
    gpu.return
  }
}
"""
MISTAKE = "%sum = arith.addf %theirs, %width : f32"


def test_a_kernel_is_checked_explained_and_lowered(open_editor):
    editor = open_editor({"swap.mlir": KERNEL})

    editor.wait_for_highlight("gpu.shuffle")
    assert editor.error_lines() == [MISTAKE]
    editor.screenshot("error")

    hover = editor.hover("gpu.shuffle")
    assert "gpu.shuffle" in hover
    assert "Lowers to" in hover
    editor.screenshot("hover")

    editor.select_refactor("gpu.thread_id", "Lower gpu.thread_id to NVVM")
    editor.screenshot("refactor")
    editor.accept()
    editor.wait_for_text("nvvm.read.ptx.sreg.tid.x")
    editor.screenshot("lowered")

    before, after = KERNEL.split("    %tid = gpu.thread_id x\n")
    lowered = editor.text()
    assert "gpu.thread_id" not in lowered
    assert lowered.startswith(before)
    assert lowered.endswith(after)


def test_a_missing_python_is_explained_and_mending_the_setting_starts_the_server(open_editor, vscode):
    editor = open_editor({"swap.mlir": KERNEL}, settings={"mlirLens.python": "~/no-python"})

    notification = editor.notification("needs Python 3.11 or newer")
    assert f"{vscode.home}/no-python was not found" in notification["message"]
    assert "set mlirLens.python" in notification["message"]
    assert notification["buttons"] == ["Open Settings", "Try Again"]
    editor.screenshot("no-python")

    vscode.configure({"mlirLens.python": sys.executable})
    assert editor.error_lines() == [MISTAKE]


def test_a_server_that_exits_is_reported_and_can_be_restarted(open_editor, tmp_path):
    script = "import sys; sys.exit('not ready yet')"
    command = [sys.executable, "${workspaceFolder}/server.py", "serve"]
    editor = open_editor({"swap.mlir": KERNEL, "server.py": script}, settings={"mlirLens.server.command": command})

    assert "Show Log" in editor.notification("The MLIR Lens server")["buttons"]
    editor.command("MLIR Lens: Show Log")
    editor.wait_for_output("MLIR Lens server")

    (tmp_path / "kernels/server.py").write_text("import runpy; runpy.run_module('mlir_lens', run_name='__main__')")
    editor.command("MLIR Lens: Restart Server")
    assert editor.error_lines() == [MISTAKE]


def test_an_untrusted_folder_gets_the_bundled_server_whatever_its_settings_say(open_editor, vscode):
    settings = {"mlirLens.python": "folder-python", "mlirLens.server.command": ["folder-server"]}
    editor = open_editor({"swap.mlir": KERNEL, ".vscode/settings.json": json.dumps(settings)}, trusted=False)

    assert editor.error_lines() == [MISTAKE]
    assert "folder-" not in vscode.extension_log()


def test_mlir_in_markdown_is_highlighted(open_editor):
    editor = open_editor({"notes.md": f"# Notes\n\n```mlir\n{KERNEL}```\n\nBack to *prose*.\n"})

    editor.wait_for_text("gpu.shuffle")
    editor.wait_for_highlight("gpu.shuffle")
