"""The slips that authors of plug-ins make. Each costs its own result, and is named once."""

import json
import re

import pytest
from lsprotocol import types

from mlir_lens import api
from tests.project.plugged import INTERFACES, SYNTAX, plugged
from tests.project.test_plugin_meanings import in_kernel
from tests.project.test_plugin_syntax import TEXT
from tests.project.test_plugins import HALF, HEAD, project
from tests.project.test_server import opened, shown, start, until
from tests.support import mlir_lens

TALKATIVE = f"""{HEAD}
@dialect.canonicalizes("arith.divf")
@dialect.lowers("arith.divf")
def multiply(op, build):
    print("in the pattern")
    return build.op("arith.mulf", op.operands)

@dialect.warns("arith.divf")
def slow(op, source):
    print("in the warning")
    yield api.Finding("slow", "it is slow", fixes=[api.Fix("Multiply", multiply, certain=True)])
"""


def test_what_it_prints_stays_out_of_the_result(tmp_path):
    file = project(tmp_path, TALKATIVE)
    run = mlir_lens("check", file, "--trust", "--format=json")
    assert ([each["code"] for each in json.loads(run.output)], run.errors) == (
        ["slow"],
        "in the warning\nin the pattern\n",
    )
    for flag in ("--canonicalize", "--house-lower"):
        run = mlir_lens("opt", file, "--trust", flag)
        assert (run.output[:8], run.errors) == ("module {", "in the pattern\n")
    assert mlir_lens("check", file, "--trust", "--fix").output == ""


CHANGES = [
    "op.erase()",
    "op.operands[1].defining_op.erase()",
    "op.result.replace_uses(op.operands[0])",
    "op.set_attribute('fastmath', None)",
    "op.attributes['fastmath'] = op.operands[1].defining_op.attributes['value']",
]


@pytest.mark.parametrize("change", CHANGES)
def test_only_a_builder_changes_the_ir(tmp_path, change):
    text = HALF.replace("%two : f32", "%two fastmath<fast> : f32")
    plain = mlir_lens("opt", project(tmp_path, HEAD, text), "--trust").output
    for decorator in ("verifies", "canonicalizes"):
        file = project(tmp_path, f'{HEAD}@dialect.{decorator}("arith.divf")\ndef f(op, b=None):\n    {change}\n', text)
        run = mlir_lens("opt", file, "--trust", "--canonicalize")
        assert run.output == plain
        assert re.fullmatch(r"warning: the plug-in 'house' failed.*the IR is read-only.*house.py:\d\)\n", run.errors)
    report = api.rewrite(file, {"arith.divf": lambda op, build: exec(change)})
    assert ("the IR is read-only" in str(report), file.read_text()) == (True, text)


def test_a_function_may_work_on_programs_of_its_own():
    dialect = api.Dialect("house")

    @dialect.verifies("arith.divf")
    def lowers(op):
        yield str(len(list(api.parse(HALF).run("--convert-arith-to-llvm").walk("llvm.fdiv"))))

    with pytest.raises(api.VerificationError, match=r"'arith.divf' op 1$"):
        api.parse(HALF, dialects=[dialect]).verify()


async def test_neither_a_hover_nor_a_worker_harms_the_editors_text(client, tmp_path):
    client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: None)
    erasing = '@dialect.describes("arith.constant")\ndef tidy(op, source):\n    op.erase()\n'
    await start(client, tmp_path, trusted=True)
    file = opened(client, project(tmp_path, TALKATIVE + erasing, "// RUN: mlir-opt %s --house-lower\n" + HALF))
    await until(lambda: any(each.code == "slow" for each in shown(file)))
    hover = await client.text_document_hover_async(types.HoverParams(file.id, file.at("arith.constant")))
    assert "arith.constant" in hover.contents.value
    params = {"textDocument": {"uri": file.uri}, "position": {"line": 3, "character": 0}, "view": "run"}
    assert "arith.mulf" in (await client.protocol.send_request_async("mlirLens/preview", params)).text
    file.apply((await file.actions("arith.divf"))["Multiply"].edit)
    assert file.text.endswith(HALF.replace("divf", "mulf"))
    assert ["the IR is read-only" in each.message for each in client.messages] == [True]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"my.thread"', '"my.thraed"', "'my.thraed' (did you mean 'my.thread'?)"),
        ('prints("my.Repeat")', 'prints("my.repeat")', "'my.repeat' (did you mean 'my.Repeat'?)"),
        ('"!my.pattern", ', '"!my.patern", ', "'!my.patern' (did you mean '!my.pattern'?)"),
        ('"my.thread"', '"gpu.thread_idx"', "'gpu.thread_idx' (did you mean 'gpu.thread_id'?)"),
        ('"my.thread"', '"my"', "was not loaded: ValueError: 'my' is no full name"),
        ('"my.thread"', '"other.thread", "gpu.of_our_fork", "my.thread", "nvvm.barrier0", "amx.tile_zero"', None),
    ],
)
def test_a_misspelt_name_is_told(my_folder, old, new, words):
    run = mlir_lens("check", plugged(my_folder, (SYNTAX + INTERFACES).replace(old, new), TEXT), "--trust")
    assert run.status == 0
    assert [words in line for line in run.errors.splitlines()] == ([True] if words else [])


@pytest.mark.parametrize(
    ("old", "new", "flaw"),
    [
        ('yield from print_keeps(api.value_of(type)["keeps"])', 'yield "x"', "reads back with another 'pattern'"),
        ('yield "keeping ["', 'yield "keep ["', "cannot be read: expected 'keeping'"),
        ('(counter, " below ", end)', '(end, " below ", counter)', "reads back with other operands"),
        ('" : ", value.type)', '" : f16")', "reads back with other operands"),
        ('yield from (" ", body)', 'yield from (" ", body, " more")', "reads back with text left over"),
    ],
)
def test_an_op_whose_text_would_say_something_else_is_printed_in_generic_form(my_folder, old, new, flaw):
    assert old in SYNTAX
    wanted = mlir_lens("opt", plugged(my_folder, SYNTAX, TEXT), "--trust").output
    run = mlir_lens("opt", plugged(my_folder, SYNTAX.replace(old, new), TEXT), "--trust")
    assert re.fullmatch(f"warning: the plug-in 'my' failed.*its printer writes `my.*`, which {flaw}.*\n", run.errors)
    assert mlir_lens("opt", plugged(my_folder, SYNTAX, run.output), "--trust").output == wanted


def test_a_type_whose_text_would_say_something_else_is_not_read(my_folder):
    file = plugged(my_folder, SYNTAX.replace('"x" if each else "."', '"x"'), TEXT)
    run = mlir_lens("check", file, "--trust")
    assert (run.status, "`x x x`, which reads back as something else" in run.errors) == (0, True)
    run = mlir_lens("opt", file, "--trust")
    assert (run.status, run.output) == (1, "")


def test_a_fault_with_no_line_of_its_own_names_the_function(tmp_path):
    code = f'{HEAD}@dialect.lowers("arith.divf")\ndef mistyped(op, b):\n    return b.op("arith.divsi", op.operands)'
    errors = mlir_lens("opt", project(tmp_path, code), "--trust", "--house-lower").errors
    assert re.search(r"failed on 'arith.divf': the result would not be valid: .* \(mistyped, at .*house.py:3\)", errors)


def test_the_pattern_that_keeps_matching_is_the_one_that_is_named():
    dialect = api.Dialect("house")
    dialect.lowers("arith.divf")(lambda op, build: None)

    @dialect.lowers("arith.divf")
    def doubles(op, build):
        return build.op("arith.divf", [build.op("arith.divf", op.operands).result, op.operands[1]])

    with pytest.raises(api.PassError, match="the pattern 'doubles' never stops matching"):
        api.parse(HALF, dialects=[dialect]).run("--house-lower")


def test_a_pass_is_refused_where_it_is_declared():
    dialect = api.Dialect("house")
    with pytest.raises(ValueError, match="'p' is no name for a pass, which is a letter and then more"):
        dialect.defines_pass("p")
    with pytest.raises(TypeError, match="must not yield"):
        dialect.defines_pass("lazy")(lambda root, build: (yield))


def test_the_later_of_two_plugins_has_the_say(my_folder):
    code = """
later = api.Dialect("later")
for each, id in ((dialect, "block_id"), (later, "thread_id")):
    each.reads_id("my.thread")(lambda op, id=id: f"{id} x")
    each.lowers("my.thread")(lambda op, build, id=id: build.op(f"gpu.{id}", attributes={"dimension": "x"}))
"""
    file = plugged(my_folder, code, in_kernel("memref.store %x, %out[%t] : memref<64xf32>"))
    assert "62.0, 63.0]" in mlir_lens("run", file, "--trust").output
    assert "nvvm.read.ptx.sreg.tid.x" in mlir_lens("lower", file, "--trust", "--to", "nvvm").output


def test_a_builder_ends_with_its_call(tmp_path):
    kept = []

    def erase_later(op, build):
        kept.append((op, build))
        if op.name == "arith.divf":
            kept[0][1].erase(kept[0][0])

    (file := tmp_path / "a.mlir").write_text(HALF)
    assert "it uses the builder of an earlier call" in str(api.rewrite(file, {"arith": erase_later}))
    assert str(api.rewrite(file, {"arith": lambda op, build: list(op.results)})).endswith("files changed: 0; left: 0")
