"""Dialects from `.td` files."""

import re

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide import navigation
from mlir_lens.ide.hover import hover
from mlir_lens.process import Runner
from mlir_lens.project.context import ProjectContext
from mlir_lens.project.importing import import_sources, key_of
from mlir_lens.project.programs import tblgens_on_path
from mlir_lens.project.sources import Sources
from mlir_lens.project.stamps import have_changed
from mlir_lens.settings import DialectSettings
from mlir_lens.syntax.context import Context, Release
from mlir_lens.trust import Trust
from tests.project.projects import errors, in_function, project_in, replace_in, upstream_files
from tests.support import SAMPLES, mlir_lens, mlir_opt, upstream_test

TOY = SAMPLES / "toy"
HEADER = """
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpAsmInterface.td"
include "mlir/IR/RegionKindInterface.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
"""


def project_of(folder, records):
    (folder / "Ops.td").write_text(HEADER + records)
    (folder / "mlir-lens.toml").write_text('[dialects]\ntablegen = ["Ops.td"]')
    project = project_in(folder)
    assert not project.problems
    return project


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%0 = toy.blend %i, %i : i32", "custom op 'toy.blend' invalid kind of type specified"),
        ('%0 = "toy.blend"(%i, %i) : (i32, i32) -> i32', "operand #0 must be floating-point, but got 'i32'"),
        ("%0 = toy.blnd %f, %f : f32", "custom op 'toy.blnd' is unknown; did you mean 'toy.blend'?"),
        ("%0 = toy.create -> !toy.queue<f32>", "expected ','"),
        ('"toy.create"() : () -> ()', "requires one result"),
        ("%q = toy.create -> !toy.queue<f32, 2>\ntoy.push %i, %q block : !toy.queue<f32, 2>", "'f32' vs 'i32'"),
        ("%q = toy.create -> !toy.queue<f32, 2>\ntoy.push %f, %q blok : !toy.queue<f32, 2>", "did you mean 'block'"),
    ],
)
def test_what_the_records_declare_is_checked(line, message):
    (found,) = errors(in_function(line), project_in(TOY).context)
    assert message in found


def test_what_needs_cpp_is_never_an_error():
    body = "toy.print %i : i32\ntoy.thin %i any words <at> [all]"
    assert errors(in_function(body, "%i: i32, %p: !toy.pattern<x . x>"), project_in(TOY).context) == []


def test_choices_that_traits_leave_to_cpp_are_allowed(tmp_path):
    context = project_of(
        tmp_path,
        """
        def D : Dialect { let name = "hw"; let cppNamespace = "::hw"; }
        def Net : Op<D, "net", [RegionKindInterface, OpAsmOpInterface, SingleBlockImplicitTerminator<"other::End">]> {
          let regions = (region AnyRegion:$body);
          let assemblyFormat = "$body attr-dict";
        }
        def Width : Attr<CPred<"::llvm::isa<::hw::WidthAttr>($_self)">> { let storageType = "::hw::WidthAttr"; }
        def Wire : Op<D, "wire"> {
          let arguments = (ins Type<CPred<"::hw::isCompatibleType($_self)">>:$input, Width:$width);
          let assemblyFormat = "$input $width attr-dict `of` type($input)";
        }
        """,
    ).context
    context.load("llvm")  # it has an `isCompatibleType` too
    text = """
        hw.net {
          wire %later
          hw.wire %later <8> of index
          hw.wire %later #hw.width<8> of index
          %later = arith.constant 0 : index
        }"""
    assert errors(text, context) == []


def test_an_upstream_op_is_replaced_and_loses_our_hooks(tmp_path):
    context = project_of(
        tmp_path,
        """
        def D : Dialect { let name = "arith"; let cppNamespace = "::mlir::arith"; }
        def Arith_ConstantOp : Op<D, "constant", [InferTypeOpInterface]> {
          let summary = "Their constant";
          let arguments = (ins StrAttr:$digits);
          let results = (outs AnyInteger:$number);
          let assemblyFormat = "`of` $digits attr-dict `->` type($number)";
        }
        """,
    ).context
    text = in_function('%0 = arith.constant of "1" -> i32\n%1 = arith.addi %0, %i : i32')
    assert errors(text, context) == []
    assert errors(text, dialects.upstream())
    assert errors(in_function("%0 = arith.constant 1 : i32"), context) == ["custom op 'arith.constant' expected 'of'"]
    assert context.definition("arith.addi").hook_name == "arith.addi"
    assert hover(Document(text, context), text.index("constant")).markdown.startswith("**`arith.constant`**: Their")


def test_a_replaced_op_is_not_lowered_as_if_it_were_ours(tmp_path):
    project_of(
        tmp_path,
        """
        def D : Dialect { let name = "gpu"; }
        def Barrier : Op<D, "barrier"> {
          let arguments = (ins StrAttr:$scope);
          let assemblyFormat = "$scope attr-dict";
        }
        """,
    )
    (file := tmp_path / "k.mlir").write_text('gpu.module @m { gpu.func @k() kernel { gpu.barrier "x" gpu.return } }')
    assert "there is no lowering of this form of 'gpu.barrier'" in mlir_lens("lower", file, "--to", "nvvm").errors


GPU_WITH_MORE = """
def D : Dialect { let name = "gpu"; }
def Barrier : Op<D, "barrier"> {
  let arguments = (ins OptionalAttr<StrAttr>:$tag);
  let assemblyFormat = "(`tagged` $tag^)? attr-dict";
}
"""
DIVERGENT = """gpu.module @m {
  gpu.func @k() kernel {
    %thread = gpu.thread_id x
    %five = arith.constant 5 : index
    %few = arith.cmpi ult, %thread, %five : index
    scf.if %few {
      gpu.barrier TAG
    }
    gpu.return
  }
}
"""


def test_a_replaced_op_that_keeps_its_parts_keeps_its_warnings_and_docs(tmp_path):
    text = DIVERGENT.replace("TAG", 'tagged "t"')
    document = Document(text, project_of(tmp_path, GPU_WITH_MORE).context)
    assert [each.code for each in document.diagnostics()] == ["divergent-barrier"]
    assert "**Rules**" in hover(document, text.index("barrier")).markdown


def test_a_replaced_op_that_keeps_its_parts_is_lowered_and_run_unless_it_uses_a_new_one(tmp_path):
    project_of(tmp_path, GPU_WITH_MORE)
    file, kernel = tmp_path / "k.mlir", "gpu.module @m {\n  gpu.func @k() kernel {\n    %s\n    gpu.return\n  }\n}\n"
    file.write_text(kernel % "gpu.barrier")
    assert "nvvm.barrier" in mlir_lens("lower", file, "--to", "nvvm").checked()
    assert "nvvm.barrier" in mlir_lens("lower", file, "--to", "nvvm", "--line", 3).checked()
    assert "nvvm.barrier" in mlir_lens("opt", file, "--convert-gpu-to-nvvm").checked()
    mlir_lens("run", file, "--block", 2).checked()
    file.write_text(kernel % 'gpu.barrier tagged "t"')
    assert "has no 'tag'" in mlir_lens("lower", file, "--to", "nvvm").errors
    assert 'gpu.barrier tagged "t"' in mlir_lens("opt", file, "--cse").checked()


def test_a_replaced_op_that_has_lost_a_part_gets_no_warning_that_reads_it(tmp_path):
    records = """
        def D : Dialect { let name = "gpu"; }
        def Id : Op<D, "thread_id"> {
          let arguments = (ins StrAttr:$unit);
          let results = (outs Index:$result);
          let assemblyFormat = "$unit attr-dict";
        }"""
    text = DIVERGENT.replace("TAG", "").replace("thread_id x", 'thread_id "cluster"')
    assert Document(text, project_of(tmp_path, records).context).diagnostics() == []


def test_a_replaced_op_with_hand_written_syntax_is_read_as_upstreams_where_that_fits(tmp_path):
    source = (upstream_files() / "GPU/IR/GPUOps.td").read_text()
    more = source.replace(
        "OptionalAttr<DictArrayAttr>:$res_attrs,", "OptionalAttr<DictArrayAttr>:$res_attrs, UnitAttr:$hot,"
    )
    context = project_of(tmp_path, more).context
    assert context.own_definitions["gpu"] == {"gpu.func"}
    text = DIVERGENT.replace("TAG", "")
    assert [each.code for each in Document(text, context).diagnostics()] == ["divergent-barrier"]
    assert errors(text.replace("kernel {", "kernel hot {"), context) == []


def test_a_replaced_attribute_reaches_the_ops_of_other_dialects(tmp_path):
    base = (upstream_files() / "Arith/IR/ArithBase.td").read_text().replace('"nnan"', '"no_nan"')
    enum_attribute = """def Flags : EnumAttr<Arith_Dialect, FastMathFlags, "fastmath"> {
        let assemblyFormat = "`<` $value `>`"; }"""
    context = project_of(tmp_path, base + enum_attribute).context
    assert errors(in_function("%0 = math.sqrt %f fastmath<no_nan> : f32"), context) == []
    assert errors(in_function("%0 = math.sqrt %f fastmath<nnan> : f32"), context)


def test_including_upstream_as_it_is_changes_nothing(tmp_path):
    context = project_of(
        tmp_path, 'include "mlir/Dialect/LLVMIR/LLVMTypes.td"\ninclude "mlir/Dialect/SCF/IR/SCFOps.td"'
    ).context
    assert context.own_definitions == {"llvm": set(), "scf": set()}
    assert context.attr_or_type_def("!llvm.ptr") is dialects.upstream().attr_or_type_def("!llvm.ptr")
    assert context.load("scf").facts["ops"] == dialects.upstream().load("scf").facts["ops"]


def test_an_import_is_cached_by_content(toy, monkeypatch):
    first = project_in(toy)
    (toy / "include/Toy/ToyBase.td").write_text((TOY / "include/Toy/ToyBase.td").read_text())
    with monkeypatch.context() as patch:
        patch.delattr(Runner, "run_python")
        assert project_in(toy).context.key == first.context.key
    replace_in(toy / "include/Toy/ToyBase.td", '"queue"', '"fifo"')
    assert have_changed(first.stamps)
    assert project_in(toy).context.attr_or_type_def("!toy.fifo")


def test_a_broken_file_gives_one_message_and_the_rest_goes_on(toy):
    (toy / "include/Toy/More.td").write_text('include "Toy/ToyBase.td"\ndef Oops : Nothing;')
    (toy / "more.mlir").write_text(in_function("toy.oops\n%0 = toy.blend %i, %i : i32"))
    run = mlir_lens("check", toy)
    (message,) = run.errors.splitlines()
    assert "More.td:2:12: error: Couldn't find class 'Nothing'" in message
    assert run.output.count(": error: ") == 1
    assert "invalid kind of type" in run.output


@pytest.mark.parametrize("settings", ["[dialects", "[dialects]\ntablegen = 1", "[compiler]\ntimeout = -1"])
def test_broken_settings_give_one_message_and_checking_goes_on(tmp_path, settings):
    (tmp_path / "mlir-lens.toml").write_text(settings)
    for name in "ab":
        (tmp_path / f"{name}.mlir").write_text("arith.nothing")
    run = mlir_lens("check", tmp_path)
    assert (run.status, run.errors.count("mlir-lens.toml"), run.output.count(": error: ")) == (2, 1, 2)


def test_files_and_includes_are_found_from_the_compile_commands(toy):
    (toy / "mlir-lens.toml").write_text("[dialects]")
    (toy / "build").mkdir()
    files = [*sorted(toy.rglob("*.td")), toy / "Gone.td", upstream_files() / "SCF/IR/SCFOps.td"]
    entries = (f'--- !FileInfo:\n  filepath: "{file}"\n  includes: "/nowhere;{toy}/include"\n' for file in files)
    (toy / "build/tablegen_compile_commands.yml").write_text("".join(entries))
    project = project_in(toy)
    assert (list(project.context.imported), project.problems) == (["toy"], [])


def test_the_commands_use_the_nearest_settings():
    note = f"note: {TOY / 'mlir-lens.toml'} names toy.py, which only --trust will run\n"
    assert mlir_lens("check", TOY) == (0, "", note)
    assert mlir_lens("check", TOY, "--trust") == (0, "", "")
    assert mlir_lens("fmt", "--check", TOY)[:2] == (0, "")
    assert "custom syntax of 'toy.thin' is not known" in mlir_lens("opt", TOY / "smooth.mlir").errors


def test_the_listing_says_what_is_checked(monkeypatch):
    monkeypatch.chdir(TOY)
    lines = mlir_lens("dialects", "--verbose").checked().splitlines()
    assert lines[1].split() == ["toy", "5/6", "2/3", "14/15", "1", "include/Toy/ToyBase.td"]
    assert lines[2:4] == ["  read tolerantly: toy.thin", "  read tolerantly: !toy.pattern"]
    assert any(line.startswith("gpu ") and line.endswith("built in") for line in lines)


def test_hover_shows_the_description_of_an_installed_mlir():
    document = Document(text := in_function("%0 = gpu.lane_id"), dialects.upstream())
    record = navigation.record(document, text.index("lane_id"))
    source = (upstream_files() / "GPU/IR/GPUOps.td").read_text().split("\n")
    assert source[record["line"]][record["column"] :].startswith("GPU_LaneIdOp")
    assert record["details"]
    assert record["details"] in hover(document, text.index("lane_id")).markdown


@pytest.fixture
def without_three():
    """tosa, emitc and async are not in the catalog, and come from their `.td` files."""
    files = ("Tosa/IR/TosaOps.td", "EmitC/IR/EmitC.td", "Async/IR/AsyncOps.td")
    sources, tblgens = (
        Sources(upstream_files(), DialectSettings(files), upstream_files().parents[1], Trust()),
        tblgens_on_path(Trust()),
    )
    whole = dialects.upstream().release
    release = Release(whole.number, whole.load, whole.numbered)
    release.names -= {"tosa", "emitc", "async"}
    base = Context(release)
    return ProjectContext(base, import_sources(sources, tblgens, key_of(sources, tblgens)))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%0 = tosa.abs %i : (i32) -> i32", "'tosa.abs' op operand #0 must be"),
        (
            "%t = tensor.empty() : tensor<i32>\n%0 = tosa.abss %t : (tensor<i32>) -> tensor<i32>",
            "did you mean 'tosa.abs'",
        ),
        ('"emitc.conditional"(%f, %i, %i) : (f32, i32, i32) -> i32', "operand #0 must be 1-bit"),
        ("%0 = emitc.logical_nott %i : i32", "did you mean 'emitc.logical_not'"),
        ("async.runtime.set_available %i : i32", "'async.runtime.set_available' op operand #0 must be"),
        ("%g = ub.poison : !async.group\nasync.await_al %g", "did you mean 'async.await_all'"),
    ],
)
def test_mistakes_are_found_in_dialects_that_the_catalog_lacks(without_three, line, message):
    assert any(message in each for each in errors(in_function(line), without_three))


@pytest.mark.parametrize("folder", ["Tosa", "EmitC", "Async"])
def test_their_valid_corpus_cases_get_no_error(without_three, folder):
    texts = [
        re.sub(r"(?m)^\s*//.*", "", text).replace("expected-", "")
        for file in sorted(upstream_test(f"Dialect/{folder}").glob("*.mlir"))
        for text in file.read_text().split("// -----")
    ]
    printed = mlir_opt("--split-input-file", stdin="\n// -----\n".join(texts)).output.split("// -----")
    valid = [text for text, output in zip(texts, printed, strict=True) if output.strip()]
    assert len(valid) > 2
    assert [message for text in valid for message in errors(text, without_three)] == []


def test_the_simulator_reads_a_file_with_its_own_projects_dialects(toy):
    """Only who knows the type spells it afresh."""
    for file, spelling in ((toy / "a.mlir", "<f32, 8>"), (toy.with_name("b.mlir"), "<f32,8>")):
        file.write_text("func.func @main(%queue: !toy.queue<f32,8>) {\n  return\n}\n")
        assert f"!toy.queue{spelling}" in mlir_lens("run", file).errors
