"""The set-up in docs/editors.md, in a real Neovim."""

import json
import os
import re
import sys
from pathlib import Path

from tests.support import REPOSITORY, run_program

KERNEL = """\
gpu.module @kernels {
  gpu.func @twice() kernel {
    %tid = gpu.thread_id x  // mine
    %sum = "arith.addi"(%tid, %tid) {note = "é𝄞"} : (index, index) -> index %more = arith.addi %sum, %none : index
    gpu.return
  }
}
"""


def test_the_documented_set_up_checks_explains_previews_and_lowers(tmp_path, monkeypatch):
    (set_up,) = re.findall(r"```lua\n(.*?)```", (REPOSITORY / "docs/editors.md").read_text(), re.DOTALL)
    (tmp_path / "init.lua").write_text(set_up)
    (tmp_path / "kernel.mlir").write_text(KERNEL, "utf-8")
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    for folder in ("CONFIG", "DATA", "STATE", "CACHE"):
        monkeypatch.setenv(f"XDG_{folder}_HOME", str(tmp_path / folder))

    arguments = ["--headless", "-n", "-u", tmp_path / "init.lua", tmp_path / "kernel.mlir"]
    session = Path(__file__).with_name("neovim_session.lua")
    seen = json.loads(run_program(REPOSITORY / ".tools/nvim/bin/nvim", *arguments, "-S", session).checked())

    assert seen["mistake"] == "%none"
    assert "gpu.thread_id" in seen["hover"]
    assert seen["preview"].startswith("// @twice lowered to NVVM for sm_80\n")
    assert "nvvm.read.ptx.sreg.tid.x" in seen["preview"]
    assert "llvm.add" in seen["pipeline"]
    assert "rocdl.workitem.id.x" in seen["lens"]
    assert re.search(r"nvvm.read.ptx.sreg.tid.x .*// mine\n", seen["lowered"])
    assert "gpu.thread_id" not in seen["lowered"]
