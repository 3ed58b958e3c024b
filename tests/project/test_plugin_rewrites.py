"""The fixes, canonicalizations, passes and lowerings of plug-ins, in the commands and in the editor."""

import json
import re
import shutil

import pytest
from lsprotocol import types

from mlir_lens import api
from mlir_lens.ide.run_line_help import run_line_completions, run_line_hover
from tests.project.test_plugins import HALF, HEAD, document_of, project
from tests.project.test_server import opened, shown, start, until
from tests.support import SAMPLES, lacking, mlir_lens, mlir_opt

MIX = """\
// RUN: mlir-opt %s --convert-toy-to-arith | FileCheck %s
// CHECK: arith.mulf
func.func @mix(%x: f32, %y: f32) -> f32 {
  %same = toy.blend %x, %x : f32
  %mean = toy.blend %same, %y : f32  // why
  return %mean : f32
}
"""
KERNEL = """\
gpu.module @kernels {
  gpu.func @smooth(%data: memref<4xf32>, %y: f32) kernel {
    %i = gpu.thread_id x
    %x = memref.load %data[%i] : memref<4xf32>
    %mean = toy.blend %x, %y : f32
    memref.store %mean, %data[%i] : memref<4xf32>
    gpu.return
  }
}
"""


@pytest.fixture
def mix(tmp_path):
    (file := shutil.copytree(SAMPLES / "toy", tmp_path / "toy") / "mix.mlir").write_text(MIX)
    return file


def with_a_fix(folder, pattern, *, certain=True, text=HALF):
    """The warning's own `divisor` is in the pattern's reach."""
    code = f"""{HEAD}
@dialect.warns("arith.divf")
def slow(op, source):
    divisor = op.operands[1]
    def mend(op, build):
        open(__file__ + ".ran", "a").close()
        {pattern}
    yield api.Finding("slow", "it is slow", fixes=[api.Fix("Multiply", mend, certain={certain})])
"""
    return project(folder, code, text)


MULTIPLY = 'return build.op("arith.mulf", [op.operands[0], divisor])'


def test_a_fix_runs_only_when_it_is_wanted_and_only_a_certain_one_is_made(tmp_path):
    file = with_a_fix(tmp_path, MULTIPLY, certain=False)
    assert "it is slow" in mlir_lens("check", file, "--trust", "--fix").output
    assert (file.read_text(), list(tmp_path.glob("*.ran"))) == (HALF, [])
    ((fix,),) = (each["fixes"] for each in json.loads(mlir_lens("check", file, "--trust", "--format=json").output))
    assert (fix["title"], fix["certain"], "arith.mulf %x, %two" in fix["edits"][0]["text"]) == ("Multiply", False, True)
    silenced = "// mlir-lens: ignore-file slow\n" + HALF
    for text, mended in ((HALF, HALF.replace("divf", "mulf")), (silenced, silenced)):
        assert mlir_lens("check", with_a_fix(tmp_path, MULTIPLY, text=text), "--trust", "--fix").output == ""
        assert file.read_text() == mended


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ('build.op("gpu.barrier"); 1 / 0', "ZeroDivisionError"),
        ('return build.op("arith.addi", op.operands)', "would not be valid"),
        ('build.op("gpu.barrier")', "'slow' is still there after 20 rounds of 'Multiply'"),
    ],
)
def test_a_faulty_fix_changes_nothing_and_is_named_once(tmp_path, pattern, cause):
    file = with_a_fix(tmp_path, pattern, text=(text := HALF + HALF.replace("@half", "@other")))
    run = mlir_lens("check", file, "--trust", "--fix")
    assert (file.read_text(), run.output.count("it is slow")) == (text, 2)
    assert re.fullmatch(f"warning: .*the plug-in 'house'.*{cause}.*\n", run.errors)


def test_a_long_chain_of_fixes_is_made(mix):
    chain = "".join(f"  %v{at + 1} = toy.blend %v{at}, %v{at} : f32\n" for at in range(100))
    mix.write_text(f"func.func @f(%v0: f32) -> f32 {{\n{chain}  return %v100 : f32\n}}\n")
    assert mlir_lens("check", mix, "--trust", "--fix").output == ""
    assert mix.read_text() == "func.func @f(%v0: f32) -> f32 {\n  return %v0 : f32\n}\n"


def test_its_passes_are_known_in_its_context_alone(mix):
    flags = "--pass-pipeline=builtin.module(func.func(canonicalize,convert-toy-to-arith))"
    run = mlir_lens("opt", mix, flags, "--trust", "--mlir-print-ir-after=convert-toy-to-arith")
    assert (mlir_opt(stdin=run.checked()).checked().count("arith.addf"), run.errors.count("IR Dump After")) == (1, 1)
    assert "'convert-toy-to-arith' is not a pass" in mlir_lens("opt", mix, flags).errors
    assert "bad-pipeline" in mlir_lens("check", mix).output
    assert "bad-pipeline" not in mlir_lens("check", mix, "--trust").output
    assert mlir_lens("test", mix, "--trust").checked().startswith("1 passed")
    document, offset = document_of(mix), MIX.index("-to-arith")
    assert run_line_completions(document, offset).items[0].label == "convert-toy-to-arith"
    assert "a pass of a plug-in" in run_line_hover(document, offset).markdown


@pytest.mark.parametrize(("target", "product"), [("nvvm", "llvm.fmul"), ("spirv", "FMul")])
def test_lowering_gets_through_its_ops(mix, target, product):
    mix.write_text(KERNEL)
    assert product in mlir_opt(stdin=mlir_lens("lower", mix, "--trust", "--to", target).checked()).checked()
    alone = mlir_lens("lower", mix, "--trust", "--to", target, "--line", "5").checked()
    assert (product in alone, "memref.load" in alone) == (True, True)


def test_code_is_made_of_its_ops_unless_the_lowering_refuses(mix):
    mix.write_text(KERNEL)
    assert "fmul float" in mlir_lens("emit", mix, "--trust", "--to", "llvm").checked()
    plugin = mix.with_name("toy.py")
    plugin.write_text(plugin.read_text().replace("    half =", "    raise api.Refusal('not on a GPU')\n    half ="))
    assert re.search("5:13: error: .*not on a GPU", mlir_lens("emit", mix, "--trust", "--to", "llvm").errors)


def test_a_function_is_a_pass_with_options():
    dialect = api.Dialect("house")

    @dialect.defines_pass("house-mark", anchor="func.func")
    def mark(root, build, *, first_line: int = 0, strict: bool = False):
        if strict:
            raise api.Refusal("it is not marked")
        build.change(root, attributes={"line": first_line})
        build.op("gpu.barrier")

    program = api.parse(HALF, dialects=[dialect])
    assert "attributes {line = 3 : i64} {\n    gpu.barrier" in str(program.run("--house-mark=first-line=3"))
    with pytest.raises(api.PassError, match="1:1: it is not marked"):
        program.run("--house-mark=strict")
    with pytest.raises(api.PipelineError, match="its options are first-line, strict"):
        program.run("--house-mark=last-line=3")
    with pytest.raises(api.PipelineError, match="is not a pass"):
        api.parse(HALF).run("--house-mark")


def test_a_faulty_pattern_fails_its_pass_and_is_passed_over_in_canonicalize(tmp_path):
    decorators = '@dialect.canonicalizes("arith.divf")\n@dialect.lowers("arith.divf")\n'
    file = project(tmp_path, f'{HEAD}{decorators}def f(op, build):\n    build.op("gpu.barrier")\n    1 / 0\n')
    run = mlir_lens("opt", file, "--trust", "--canonicalize", "--canonicalize")
    assert (run.output, run.errors.count("failed")) == (mlir_lens("opt", file, "--canonicalize").output, 1)
    run = mlir_lens("opt", file, "--trust", "--house-lower")
    assert run.status == 1
    assert re.search(r"3:11: error: the plug-in 'house' failed on 'arith.divf': ZeroDiv.*house.py:7", run.errors)


@pytest.mark.parametrize("flag", ["--canonicalize", "--house-lower"])
def test_a_pattern_that_never_stops_matching_is_an_error(flag):
    dialect = api.Dialect("house")

    @dialect.canonicalizes("arith.divf")
    @dialect.lowers("arith.divf")
    def again(op, build):
        return build.op("arith.divf", op.operands)

    with pytest.raises(api.PassError, match="3:11: the pattern 'again' never stops matching"):
        api.parse(HALF, dialects=[dialect]).run(flag)


def test_the_inliner_runs_a_plug_ins_pass(mix):
    assert "toy.blend" not in (
        output := mlir_lens("opt", mix, "--trust", "--inline=default-pipeline=convert-toy-to-arith").output
    )
    assert "arith.mulf" in output


def test_a_device_runs_what_the_plug_in_has_lowered(mix):
    mix.write_text(KERNEL)
    run = mlir_lens("run", mix, "--trust", "--device", "vulkan", "--block", "4", "--arg", "iota", "--arg", "2")
    if run.status == 2:
        lacking(run.errors)
    assert run.output == "data = [1.0, 1.5, 2.0, 2.5]\n"


def test_a_script_has_a_files_plug_ins_only_with_trust(mix):
    def empty(op, build):
        build.op("toy.create", [], ["!toy.queue<f32, 0>"])

    def blend(op, build):
        return build.op("toy.blend", op.operands[::-1])

    assert "which only trust=True will run" in str(api.rewrite(mix, {"toy.blend": blend}))
    assert "%mean = toy.blend %y, %same : f32  // why" in mix.read_text()
    assert "needs room for at least one element" in str(api.rewrite(mix, {"toy.blend": empty}, trust=True))


async def test_the_editor_fixes_lowers_and_previews(client, mix):
    client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: None)
    await start(client, mix.parent, trusted=True)
    file = opened(client, mix)
    await until(lambda: shown(file) and shown(file)[-1].code == "toy-blend-of-equals")
    params = {"textDocument": {"uri": file.uri}, "position": {"line": 3, "character": 0}, "view": "run"}
    assert "arith.mulf" in (await client.protocol.send_request_async("mlirLens/preview", params)).text
    actions = await file.actions("toy.blend")
    assert "Lower function @mix with convert-toy-to-arith" in actions
    assert actions["Use the value itself"].is_preferred
    file.apply(actions["Use the value itself"].edit)
    assert file.text == (mended := MIX.replace("  %same = toy.blend %x, %x : f32\n", "").replace("%same", "%x"))
    action = (await file.actions("toy.blend"))["Lower toy.blend with convert-toy-to-arith"]
    file.apply((await client.code_action_resolve_async(action)).edit)
    assert "  // why\n  %mean_addf = arith.addf %x, %y : f32\n  %mean = arith.mulf" in file.text

    padding = f"  // {'-' * 30_000}\n  return"
    file.replace(file.text, MIX.replace("  return", padding))
    fix_all = (await file.actions("toy.blend", only=[types.CodeActionKind.SourceFixAll]))["Fix all"]
    later = (await file.actions("toy.blend"))["Use the value itself"]
    assert (later.edit, bool(fix_all.edit)) == (None, True)
    file.apply((await client.code_action_resolve_async(later)).edit)
    assert file.text == mended.replace("  return", padding)
