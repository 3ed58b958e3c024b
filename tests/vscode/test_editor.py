"""The packaged extension, as a user meets it in VS Code."""

import sys

import pytest

from tests.vscode.editor import eventually

pytestmark = pytest.mark.xdist_group("vscode")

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


def test_a_kernel_is_checked_explained_and_lowered(editor, open_file):
    open_file("swap.mlir", KERNEL)

    editor.wait_for_highlight("gpu.shuffle")
    assert editor.error_lines() == [MISTAKE]
    editor.screenshot("error")

    hover = editor.hover("gpu.shuffle")
    assert "gpu.shuffle" in hover
    assert "Lowers to" in hover
    editor.screenshot("hover")

    editor.select_refactor("gpu.thread_id", "Lower gpu.thread_id to NVVM")
    editor.screenshot("refactor")
    editor.press("Enter")
    editor.wait_for_text("nvvm.read.ptx.sreg.tid.x")
    editor.screenshot("lowered")

    before, after = KERNEL.split("    %tid = gpu.thread_id x\n")
    lowered = editor.text()
    assert "gpu.thread_id" not in lowered
    assert lowered.startswith(before)
    assert lowered.endswith(after)


def test_the_light_bulb_says_why_an_op_cannot_be_lowered(editor, open_file):
    open_file(
        "refused.mlir",
        KERNEL.replace(MISTAKE, "%sum = arith.addf %theirs, %mine : f32\n    %v = gpu.ballot %valid : i7"),
    )
    eventually(editor.lenses)

    entries = eventually(
        lambda: editor.light_bulb("gpu.ballot"), lambda entries: any("ballot" in each for each in entries)
    )
    editor.screenshot("refused")
    assert any(entry.startswith("Cannot lower gpu.ballot to NVVM: ") for entry in entries)
    editor.act("Cannot lower gpu.ballot to NVVM")
    assert "i32 or i64" in editor.notification("Cannot lower gpu.ballot to NVVM")["message"]


def test_a_function_that_cannot_be_lowered_says_why_once_it_is_asked_to(editor, open_file):
    kernel = "gpu.module @m {\n  gpu.func @odd(%t: tensor<4xf32>) kernel {\n    gpu.return\n  }\n}\n"
    open_file("odd.mlir", f"// There is no light bulb here, to be taken for the one below.\n{kernel}")
    eventually(editor.lenses)

    editor.light_bulb("gpu.return")
    editor.act("Lower function @odd to ROCDL")
    assert eventually(editor.notifications) == [
        "Cannot lower function @odd to ROCDL: LLVM has no type for 'tensor<4xf32>'"
    ]


def test_a_setting_turns_the_server_off_and_on(editor, open_file, vscode):
    open_file("off.mlir", KERNEL)
    editor.click_lens("Preview NVVM")
    eventually(editor.tabs, lambda tabs: len(tabs) == 2)

    vscode.configure({"mlirLens.enable": False})
    eventually(lambda: editor.tabs() == ["off.mlir"] and not editor.lenses() and "sm_90" not in editor.status_bar())
    editor.command("MLIR Lens: Show Preview...")
    editor.notification("turned off here")

    vscode.configure({})
    assert editor.error_lines() == [MISTAKE]


def test_the_bundled_server_keeps_its_bytecode_outside_the_extension(editor, open_file, vscode):
    open_file("cached.mlir", KERNEL)

    assert editor.error_lines() == [MISTAKE]
    assert list(vscode.data.glob("User/globalStorage/**/mlir_lens/lsp/server.*.pyc"))
    assert not list(vscode.home.glob("extensions/**/*.pyc"))


def test_a_missing_python_is_explained_and_mending_the_setting_starts_the_server(editor, open_file, vscode):
    open_file("no-python.mlir", KERNEL)
    vscode.configure({"mlirLens.python": "~/no-python"})

    notification = editor.notification("needs Python 3.11 or newer")
    assert f"{vscode.home}/no-python was not found" in notification["message"]
    assert "set mlirLens.python" in notification["message"]
    assert notification["buttons"] == ["Open Settings", "Try Again"]
    editor.screenshot("no-python")

    vscode.configure({"mlirLens.python": sys.executable})
    assert editor.error_lines() == [MISTAKE]


def test_a_server_that_exits_is_reported_and_can_be_restarted(editor, open_file, vscode):
    script = vscode.home / "server.py"
    script.write_text("import sys; sys.exit('not ready yet')")
    open_file("exits.mlir", KERNEL)
    vscode.configure({"mlirLens.server.command": [sys.executable, "~/server.py", "serve"]})

    assert "Show Log" in editor.notification("The MLIR Lens server")["buttons"]
    editor.command("MLIR Lens: Show Log")
    editor.wait_for_output("MLIR Lens server")
    assert "not ready yet" in vscode.extension_log()

    script.write_text("import runpy; runpy.run_module('mlir_lens', run_name='__main__')")
    editor.command("MLIR Lens: Restart Server")
    assert editor.error_lines() == [MISTAKE]


def test_an_untrusted_folder_gets_the_bundled_server_whatever_its_settings_say(editor, open_file, vscode, folder):
    assert "folder-server" in (folder / ".vscode/settings.json").read_text()
    open_file("untrusted.mlir", KERNEL)

    assert editor.error_lines() == [MISTAKE]
    assert "Restricted Mode" in editor.status_bar()
    assert "folder-" not in vscode.extension_log()


def test_mlir_in_markdown_is_highlighted(editor, open_file):
    open_file("notes.md", f"# Notes\n\n```mlir\n{KERNEL}```\n\nBack to *prose*.\n")

    editor.wait_for_highlight("gpu.shuffle")


def test_an_untitled_buffer_is_checked(editor):
    editor.command("File: New Untitled Text File")
    editor.command("Change Language Mode")
    editor.pick("MLIR")
    editor.type("%id = gpu.thread_id w")

    assert editor.error_lines() == ["%id = gpu.thread_id w"]


def test_a_triton_dump_is_served_and_its_test_lines_are_highlighted(editor, open_file):
    open_file("dump.ttgir", f"// RUN: triton-opt %s --cse | FileCheck %s\n// CHECK-LABEL: @swap_pairs\n{KERNEL}")

    assert editor.error_lines() == [MISTAKE]
    eventually(lambda: editor.colour_of("FileCheck") not in (editor.colour_of("RUN"), editor.colour_of("CHECK-LABEL")))
