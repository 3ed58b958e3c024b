"""What a plug-in tells the analyses and the simulator about its ops."""

import json
import random
import re
import subprocess
import sys

import pytest
from lsprotocol import types

from tests.checks.gpu.marked import kernel
from tests.project.plugged import INTERFACES, RUNNING, SYNTAX, plugged
from tests.project.test_server import opened, start
from tests.support import mlir_lens

ALL = SYNTAX + INTERFACES + RUNNING
OUT, TAIL = "memref<64xf32>", "memref<?xf32, strided<[1], offset: ?>>"
WAIT, BLEND = "my.wait", "%y = my.blend %x, %x : f32"


def in_kernel(*ops):
    constants = [f"%c{each} = arith.constant {each} : index" for each in (0, 1, 2, 63, 64)]
    numbers = "%t = my.thread", "%k = arith.index_cast %t : index to i32", "%x = arith.sitofp %k : i32 to f32"
    sizes = "known_block_size = array<i32: 64, 1, 1>, known_grid_size = array<i32: 1, 1, 1>"
    return kernel(*constants, *numbers, *ops, arguments=f"%out: {OUT}", attributes=sizes)


def put(value, index, buffer="%out", type=OUT, op="put"):
    return f"my.{op} {value}, {buffer}[{index}] : f32, {type}"


def get(result, index):
    return f"{result} = my.get %out[{index}] : {OUT} -> f32"


def when(bound, *ops):
    return f"%low = arith.cmpi ult, %t, {bound} : index", "my.when %low {", *ops, "my.yield", "}"


def repeating(end, *ops):
    return f"my.repeat %i below {end} {{", *ops, "my.yield", "}"


def reversing(*between):
    return (
        put("%x", "%t"),
        *between[:1],
        "%r = arith.subi %c63, %t : index",
        BLEND.replace("%y", "%z"),
        get("%y", "%r"),
        WAIT,
        put("%y", "%t"),
    )


def codes(file):
    run = mlir_lens("check", "--format", "json", "--trust", file)
    return [
        each["code"] or each["message"] for each in json.loads(run.output) if each["severity"] != "hint"
    ], run.errors


def run(folder, text, code=ALL, *arguments):
    return mlir_lens("run", "--trust", plugged(folder, code, text), *(arguments or ["--arg", "zeros"]))


RACE, DIVERGENT, OUTSIDE = "race", "divergent-barrier", "out-of-bounds"
SWIZZLED = "%s = my.swizzle %c1, %t"
FAULTS = {
    "exchange": (RACE, "race", reversing(), reversing(WAIT)),
    "one place": (RACE, "race", [put("%x", "%c0")], [put("%x", "%c0", op="tally")]),
    "view": (
        RACE,
        "race",
        [f"%v = my.tail %out from %t : {OUT} -> {TAIL}", put("%x", "%c0", "%v", TAIL), get("%y", "%c1")],
        [f"%v = my.tail %out from %t : {OUT} -> {TAIL}", put("%x", "%c0", "%v", TAIL), get("%y", "%t")],
    ),
    "formula": (
        RACE,
        "race",
        when("%c2", "%s = my.swizzle %c0, %t", put("%x", "%s"), get("%y", "%c1")),
        when("%c2", "%s = my.swizzle %c1, %t", put("%x", "%s"), get("%y", "%c1")),
    ),
    "branch": (DIVERGENT, "misses this barrier", when("%c2", WAIT), when("%c64", WAIT)),
    "loop": (DIVERGENT, "misses this barrier", repeating("%t", WAIT), repeating("%c2", WAIT)),
    "collective": (DIVERGENT, "misses this barrier", when("%c2", "%y = my.sum %x"), ["%y = my.sum %x"]),
    "bounds": (OUTSIDE, "out of bounds: index 6", [SWIZZLED, get("%y", "%s")], when("%c2", SWIZZLED, get("%y", "%s"))),
}


@pytest.mark.parametrize(("code", "message", "wrong", "mended"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_found_through_its_ops(my_folder, code, message, wrong, mended):
    assert codes(plugged(my_folder, ALL, in_kernel(*wrong))) == ([code], "")
    assert message in run(my_folder, in_kernel(*wrong)).errors
    assert codes(plugged(my_folder, ALL, in_kernel(*mended))) == ([], "")
    assert run(my_folder, in_kernel(*mended)).status == 0


@pytest.mark.parametrize("code", ["", SYNTAX])
def test_without_the_meanings_nothing_is_said(my_folder, code):
    texts = [in_kernel(*ops) for _, _, *both in FAULTS.values() for ops in both]
    assert codes(plugged(my_folder, code, "// -----\n".join(texts))) == ([], "")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"thread_id x"', '"thread_id w"', "none of: thread_id x"),
        ('"my.sum")(lambda op: "workgroup")\ndialect.varies', '"my.sum")(lambda op: 1 / 0)\ndialect.varies', "Zero"),
        ('api.Loop(0, op.operand("end"))', "(0, 1)", "gave tuple where Loop is needed"),
        ('op.operand("condition")', "None", "gave NoneType where Value is needed"),
        ("row * 32 +", "(row == 1) * 32 +", "no value that could be tested"),
        ("yield api.Load(", "return api.Load(", "must yield"),
        ("api.Store(buffer, indices, value)", "api.Store(buffer, [0], value)", "gave int where Value is needed"),
        ('api.View(op.operand("source"), ', "api.View(op.result, ", "no operand of my.tail"),
    ],
)
def test_a_faulty_meaning_gives_no_false_warning_and_stops_a_run(my_folder, old, new, cause):
    assert old in ALL
    texts = [in_kernel(*FAULTS[name][3]) for name in ("exchange", "loop", "view", "formula", "branch")]
    found, complaints = codes(plugged(my_folder, ALL.replace(old, new), "// -----\n".join(texts)))
    assert found == []
    assert re.fullmatch(f"warning: the plug-in 'my' failed.*{cause}.*\n", complaints)
    runs = (run(my_folder, text, ALL.replace(old, new)) for text in texts)
    assert re.search(
        f"cannot run 'my.*the plug-in 'my' failed: .*{cause}", next(each for each in runs if each.status).errors
    )


def test_a_formula_may_drop_the_differences_among_threads(my_folder):
    ops = "%s = my.swizzle %c0, %t", "%is_first = arith.cmpi eq, %s, %c0 : index", "scf.if %is_first {", WAIT, "}"
    for formula, wanted in (("(column >> 6) ^ row", []), ("(column - 40 & 1) // 2", []), ("column // 32", [DIVERGENT])):
        code = ALL.replace("row * 32 + (column ^ row % 32)", formula)
        assert codes(plugged(my_folder, code, in_kernel(*ops))) == (wanted, "")


def test_a_negative_index_is_divided_as_a_signed_one(my_folder):
    code = ALL.replace("row * 32 + (column ^ row % 32)", "(column - 63) // 3 + 21")
    assert codes(plugged(my_folder, code, in_kernel(SWIZZLED, put("%x", "%s")))) == ([RACE], "")


def test_the_report_counts_its_accesses(my_folder):
    file = plugged(
        my_folder, ALL, in_kernel("%s = my.swizzle %t, %c0", "%w = arith.remui %s, %c64 : index", get("%y", "%w"))
    )
    (report,) = json.loads(mlir_lens("report", "--trust", "--format", "json", "--target", "sm_80", file).output)[
        "kernels"
    ]
    assert [(each["sectors"], each["ideal_sectors"]) for each in report["accesses"]] == [(8, 4)]


def numbers_in(run):
    assert (run.status, run.errors) == (0, "")
    return [float(each) for each in re.findall(r"-?[\d.]+", run.output.rpartition("[")[2])]


def test_a_kernel_runs_by_meanings_and_functions(my_folder):
    carrying = [
        "%z = my.repeat %i below %c2 with %a = %x : f32 {",
        "%b = my.blend %a, %y : f32",
        "my.yield %b : f32",
        "}",
    ]
    ops = "%y = my.sum %x", *carrying, *when("%c63", put("%z", "%t", op="raise"))
    assert numbers_in(run(my_folder, in_kernel(*ops))) == [*(t / 4 + 2016 * 3 / 4 for t in range(63)), 0]
    by_subgroups = ALL.replace('"my.sum")(lambda op: "workgroup")', '"my.sum")(lambda op: "subgroup")')
    text = in_kernel("%y = my.sum %x", put("%y", "%t"))
    assert numbers_in(run(my_folder, text, by_subgroups)) == [496] * 32 + [1520] * 32


def test_a_formula_computes_what_python_does(my_folder):
    generator = random.Random(3)

    def formula(depth):
        if not depth:
            return generator.choice(["row", "column", "(column - 40)", "7", "-3"])
        operator = generator.choice(["+", "-", "*", "&", "|", "^", "// 5", "% 6", ">> 2", "<< 3", "// -4", "% -5"])
        return f"({formula(depth - 1)} {operator} {'' if ' ' in operator else formula(depth - 1)})"

    ops = SWIZZLED, "%n = arith.index_cast %s : index to i32", "%y = arith.sitofp %n : i32 to f32", put("%y", "%t")
    for text in (formula(3) for _ in range(5)):
        found = numbers_in(run(my_folder, in_kernel(*ops), ALL.replace("row * 32 + (column ^ row % 32)", text)))
        assert found == [eval(text, {"row": 1, "column": t}) for t in range(64)]


STACKS = """\
func.func @main() -> f32 {
  %one = arith.constant 1.0 : f32
  %four = arith.constant 4.0 : f32
  %stack = my.stack %one, %four
  %top = my.pop %stack
  %next = my.pop %stack
  %mean = my.blend %top, %next : f32
  return %mean : f32
}
"""


def test_host_code_runs_with_objects_of_its_own(my_folder):
    printing = ALL.replace("    return (lhs + rhs) / 2", "    print('blending')\n    return (lhs + rhs) / 2")
    assert re.fullmatch(r"blending\n.*2\.5\n", run(my_folder, STACKS, printing, "--").output)
    assert "6:11: error: pops an empty stack" in run(my_folder, STACKS.replace("%one, %four", "%one"), ALL, "--").errors


KEEPING = "vars(dialect).setdefault('kept', buffer)"
CATCHING = "try: buffer[indices[0] + 1]\n    except Exception: pass\n    "


@pytest.mark.parametrize(
    ("ops", "old", "new", "message"),
    [
        ([BLEND], "(lhs + rhs) / 2", "lhs[:3]", "the plug-in 'my' failed: .*3 entries for 64 threads"),
        ([BLEND], "(lhs + rhs) / 2", "lhs[:, None]", r"shape \(64, 1\), which is not a f32"),
        ([BLEND], "(lhs + rhs) / 2", "None", "gave NoneType where f32 is needed"),
        ([BLEND], "(lhs + rhs) / 2", "lhs.oops", r"AttributeError.*my.py:\d+"),
        (["%y = my.blend %k, %k : i32"], "", "", "gave float64 where i32 is needed"),
        ([put("%x", "%c64", op="raise")], "", "", r"thread \(0, 0, 0\): out of bounds: index 64"),
        ([put("%x", "%c0", op="raise")], "", "", "race"),
        ([put("%x", "%t", op="raise")], "buffer.where", CATCHING + "buffer.where", "out of bounds: index 64"),
        (
            ["%u = ub.poison : f32", "%y = my.blend %x, %u : f32", put("%y", "%t")],
            "",
            "",
            "stores a value that is undef",
        ),
        ([put("%x", "%t", op="raise")] * 2, "buffer.where", KEEPING + ".where", "uses a buffer after the call"),
        (["%y = my.sum %x"], 'runs("my.sum")', 'runs("my.other")', "does not say all that it does"),
        ([get("%y", "%t")], ", into=op.result", "", "does not say all that it does"),
        ([get("%y", "%t, %t")], "", "", "it has 2 indices for a memref of rank 1"),
    ],
)
def test_a_run_stops_with_the_cause(my_folder, ops, old, new, message):
    stopped = run(my_folder, in_kernel(*ops), ALL.replace(old, new))
    assert stopped.status != 0
    assert re.search(message, stopped.errors)


async def test_the_editor_runs_it_in_a_worker(client, my_folder):
    path = plugged(my_folder, ALL, STACKS)
    client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: None)
    await start(client, my_folder, trusted=True)
    file = opened(client, path)
    assert await file.diagnostics() == []
    lenses = await client.text_document_code_lens_async(types.CodeLensParams(file.id))
    command = next(each.command for each in lenses if each.command and each.command.command == "mlirLens.run")
    result = await client.workspace_execute_command_async(
        types.ExecuteCommandParams(command.command, command.arguments)
    )
    assert "2.5" in str(result)


def test_importing_the_api_loads_no_simulator():
    code = "import sys, mlir_lens.api; print([each for each in sys.modules if 'numpy' in each or 'simulator' in each])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "[]\n"
