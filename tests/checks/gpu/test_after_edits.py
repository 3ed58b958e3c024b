import random

import pytest

from mlir_lens.text.edits import Edit
from tests.checks.gpu.marked import CASES
from tests.checks.reading import read

SWAPS = [
    *[("thread_id", "block_id"), ("block_id", "thread_id"), ("32", "64"), ("64", "16"), ("sm_80", "sm_90a")],
    *[
        (" kernel", ""),
        ("%odd", "%p"),
        ("%b :", "%a :"),
        ("gpu.func", "gpu.fun"),
        ("@sync", "@other"),
        ("Shader", "Int64"),
    ],
    *[("LocalInvocationIndex", "NumSubgroups"), ("1024", "1"), ("amdgpu_kernelcc", ""), ("gpu.module", "module")],
]


def replace(document, old, new):
    start = document.text.index(old)
    document.apply(Edit(start, start + len(old), new))


def some_edit(text, chance):
    start = text.rfind("\n", 0, chance.randrange(len(text))) + 1
    end = text.find("\n", start) + 1 or len(text)
    old, new = chance.choice([swap for swap in SWAPS if swap[0] in text] or [("", "")])
    at = found if (found := text.find(old, start)) >= 0 else text.index(old)
    typed = chance.randrange(start, end)
    lines = [Edit(start, end, ""), Edit(start, start, text[start:end])]
    return chance.choice([*lines, Edit(typed, typed, chance.choice("{}x%1")), *[Edit(at, at + len(old), new)] * 3])


@pytest.mark.parametrize("name", CASES)
def test_edits_give_what_a_fresh_analysis_gives(name):
    chance, document, undos = random.Random(name), read(CASES[name]), []
    for _ in range(30):
        if undos and chance.random() < 0.45:
            document.apply(undos.pop())
        else:
            edit = some_edit(document.text, chance)
            undos.append(Edit(edit.start, edit.start + len(edit.text), document.text[edit.start : edit.end]))
            document.apply(edit)
        document.diagnostics(waits_for_warnings=False)
        if chance.random() < 0.7:
            assert document.diagnostics() == document.with_text(document.text).diagnostics(), document.text


MODULE = """
    gpu.module @m {
      func.func @pick() -> index {
        %id = gpu.block_id x
        return %id : index
      }
      gpu.func @first(%x: f32) kernel {
        %id = func.call @pick() : () -> index
        %odd = arith.index_cast %id : index to i1
        scf.if %odd {
          gpu.barrier
        }
        gpu.return
      }
      gpu.func @second(%y: f32) kernel {
        %z = arith.negf %y : f32
        gpu.return
      }
    }
"""


def test_an_edit_redoes_only_its_function_and_the_callers():
    document = read(MODULE)
    assert document.diagnostics() == []
    hazards = document.chunks[0].hazards
    before = hazards.scans
    replace(document, "arith.negf", "math.absf")
    assert (document.diagnostics(), hazards.scans - before) == ([], 1)
    replace(document, "block_id", "thread_id")
    assert ([each.code for each in document.diagnostics()], hazards.scans - before) == (["divergent-barrier"], 3)


@pytest.mark.parametrize(("old", "new"), [("%x: f32", "%x: f16"), ("thread_id x", "block_id x")])
def test_a_warning_stays_until_its_function_is_analysed_again(old, new):
    document = read(MODULE.replace("block_id", "thread_id"))
    assert document.diagnostics(waits_for_warnings=False) == []
    assert len(document.diagnostics()) == 1
    replace(document, old, new)
    (kept,) = document.diagnostics(waits_for_warnings=False)
    assert document.text[slice(*kept.span)] == "gpu.barrier"
    replace(document, "gpu.barrier", "")
    assert document.diagnostics(waits_for_warnings=False) == []
