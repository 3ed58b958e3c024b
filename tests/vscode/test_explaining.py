"""Explaining a pipeline, in VS Code."""

import pytest

from tests.vscode.test_preview import KERNELS, show

pytestmark = pytest.mark.xdist_group("vscode")


def test_the_preview_of_a_run_line_has_a_link_that_explains_it(editor, open_file):
    open_file("unlowered.mlir", f"// RUN: mlir-opt %s --convert-gpu-to-nvvm\n{KERNELS}")
    show(editor, "gpu.thread_id", "convert-gpu-to-nvvm")
    editor.click_status("Explain")
    assert "add convert-scf-to-cf" in editor.notification("in the way of LLVM IR")["message"]
    editor.screenshot("explained")
