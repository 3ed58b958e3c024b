"""What the preview shows, where its lines come from, and what applying it does."""

import textwrap

import pytest

from mlir_lens import dialects, ir
from mlir_lens.document import Document
from mlir_lens.ide.lowerings import lowerings_at
from mlir_lens.ide.preview import views
from mlir_lens.ide.preview.chips import chips_at
from mlir_lens.ide.preview.choices import choices_at
from mlir_lens.ide.preview.subjects import kernels
from mlir_lens.ide.preview.views import Request, preview
from mlir_lens.passes.lowering import TARGET_TITLES, ChipChoice
from mlir_lens.passes.pipeline import Step, step_named
from mlir_lens.passes.registry import NoOptions, Pass
from mlir_lens.syntax.whole_printer import print_program
from mlir_lens.targets import chip_named
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import opened, without_cursor
from tests.support import GENERIC, SAMPLES, mlir_opt

TWO_KERNELS = """
    // About the file.
    gpu.module @kernels {
      // About the first.
      gpu.func @first() kernel {
        gpu.return
      }  // ends the first
      // About the second: é𝄞.
      gpu.func @second(%on: i1) kernel {
        %row = gpu.$0block_id
            y  // one block a row
        scf.if %on {
          gpu.barrier
        }
        gpu.return
      }
      func.func @helper() {
        return
      }
    }
"""


def previewed(text, view="nvvm", **options):
    document, span = opened(text)
    return document, preview(document, Request(view, span.start, **options), ChipChoice())


def sources_of(document, result, needle):
    """The source text of each line of the preview that holds `needle`."""
    lines = zip(result.listing.text.split("\n")[:-1], result.listing.origins, strict=True)
    return [
        origin and " ".join(document.buffer.line_text(at).strip() for at in range(origin.first, origin.last + 1))
        for line, origin in lines
        if needle in line
    ]


def test_a_function_is_shown_without_those_beside_it():
    _, result = previewed(TWO_KERNELS)

    assert result.title == "@second lowered to NVVM for sm_90"
    assert result.listing.text.startswith("gpu.module @kernels {\n  // About the second: é𝄞.\n  llvm.func @second(")
    assert result.listing.text.endswith("    llvm.return\n  }\n}\n")
    assert "first" not in result.listing.text


def test_a_module_is_shown_whole():
    _, result = previewed(TWO_KERNELS, "rocdl", scope="module")

    assert result.title == "@kernels lowered to ROCDL for gfx942"
    assert all(f"llvm.func @{name}(" in result.listing.text for name in ("first", "second", "helper"))


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("earlier", ["", "func.func private @other()\n// -----\n"])
def test_each_line_knows_the_lines_of_its_op(newline, earlier):
    document, result = previewed((earlier + textwrap.dedent(TWO_KERNELS)).replace("\n", newline))

    assert sources_of(document, result, "%row") == ["%row = gpu.block_id y  // one block a row"] * 2
    assert sources_of(document, result, "nvvm.barrier") == ["gpu.barrier"]
    assert sources_of(document, result, "llvm.cond_br") == ["scf.if %on {"]
    assert sources_of(document, result, "llvm.func") == ["gpu.func @second(%on: i1) kernel {"]
    assert sources_of(document, result, "// About") == [None]
    assert "\r" not in result.listing.text
    applied = apply_edits(document.text, result.edits)
    assert applied.count("\n") == applied.count(newline)
    assert applied.startswith(earlier.replace("\n", newline))
    assert not Document(applied, dialects.upstream()).diagnostics()


def test_applying_it_is_the_code_action():
    document, span = opened(TWO_KERNELS)
    (offer,) = (each for each in lowerings_at(document, span, ChipChoice()) if each.kind.endswith("function.nvvm"))

    assert preview(document, Request("nvvm", span.start), ChipChoice()).edits == offer.edits()


@pytest.mark.parametrize("options", [{"view": "nvvm"}, {"view": "pipeline", "pipeline": "convert-scf-to-cf"}])
def test_the_document_keeps_its_own_ir(options):
    document, result = previewed(TWO_KERNELS, **options)
    fresh = Document(document.text, dialects.upstream())

    assert result.edits
    assert print_program(document.chunks[0].program) == print_program(fresh.chunks[0].program)


def test_an_error_in_the_function_is_the_problem_and_one_elsewhere_is_not():
    document, result = previewed(TWO_KERNELS.replace("scf.if %on", "scf.if %off"))
    assert result.listing is None
    assert "undeclared SSA value" in str(result.problem)
    assert document.text.startswith("%off", result.problem.offset)
    assert result.subject.symbol == "@kernels::@second"

    assert previewed(TWO_KERNELS.replace("        return", "        return %none : i1"))[1].problem is None


def test_outside_any_function_the_next_kernel_is_meant():
    text = "$0// Nothing here.\n" + without_cursor(TWO_KERNELS)

    assert previewed(text)[1].subject.symbol == "@kernels::@first"
    assert str(previewed("$0#map = affine_map<() -> ()>")[1].problem) == "there is no function or gpu.module here"
    assert "not in a gpu.module" in str(previewed("func.func @f() { $0return }", scope="module")[1].problem)


def test_a_subject_is_found_again_when_moved_or_renamed_but_not_mistaken_for_its_neighbour():
    text = without_cursor(TWO_KERNELS)

    def again(text):
        return previewed(text, symbol="@kernels::@second")[1]

    assert again(text.replace("gpu.func @first", "$0gpu.func @first")).title.startswith("@second ")
    assert again(text.replace("gpu.func @second", "$0gpu.func @renamed")).title.startswith("@renamed ")
    gone = text[: text.index("  // About the second")] + "$0" + text[text.index("  func.func") :]
    assert str(again(gone).problem) == "@kernels::@second is no longer here"


@pytest.mark.parametrize(
    "pipeline",
    [
        "convert-scf-to-cf, convert-gpu-to-nvvm{index-bitwidth=32}",
        "--convert-scf-to-cf -convert-gpu-to-nvvm='index-bitwidth=32'",
        "builtin.module(convert-scf-to-cf,gpu.module(convert-gpu-to-nvvm{index-bitwidth=32}))",
    ],
)
def test_a_pipeline_has_a_stage_for_each_pass(pipeline):
    document, result = previewed(TWO_KERNELS, "pipeline", pipeline=pipeline, has_steps=True)
    source, branches, lowered = result.stages

    assert [stage.name for stage in result.stages] == ["source", "convert-scf-to-cf", "convert-gpu-to-nvvm"]
    assert source.text == document.text.removeprefix("// About the file.\n")
    assert "cf.cond_br %on" in branches.text
    assert "gpu.barrier" in branches.text
    assert lowered.text == result.listing.text
    assert "i64" not in lowered.text
    assert apply_edits(document.text, result.edits) == "// About the file.\n" + lowered.text
    assert "// ends the first" in lowered.text
    assert sources_of(document, result, "nvvm.barrier") == ["gpu.barrier"]


def test_a_lowering_is_one_step_from_its_source():
    _, result = previewed(TWO_KERNELS, has_steps=True)

    assert [stage.name for stage in result.stages] == ["source", "NVVM"]
    assert "gpu.func @second" in result.stages[0].text
    assert "@first" not in result.stages[0].text


def test_a_module_that_the_text_leaves_out_is_written_once_a_pass_gives_it_attributes(monkeypatch):
    mark = Pass("mark", "", None, NoOptions, lambda module, _: module.set_attribute("ours.marked", ir.UNIT))
    monkeypatch.setattr(
        views, "parse_pipeline", lambda _: [Step(mark, NoOptions(), ()), step_named("convert-scf-to-cf")]
    )
    document, result = previewed(TWO_KERNELS, "pipeline")

    assert "module attributes {ours.marked} {\n" in result.listing.text
    assert "cf.cond_br" in result.listing.text
    assert sources_of(document, result, "gpu.barrier") == ["gpu.barrier"]
    assert apply_edits(document.text, result.edits).count("//") == document.text.count("//")


def test_a_pass_that_fails_is_named_and_the_steps_before_it_remain():
    pipeline = "convert-scf-to-cf,convert-gpu-to-nvvm{allowed-dialects=nonsense}"
    _, result = previewed(TWO_KERNELS, "pipeline", pipeline=pipeline, has_steps=True)

    assert str(result.problem).startswith("convert-gpu-to-nvvm failed: ")
    assert [stage.name for stage in result.stages] == ["source", "convert-scf-to-cf"]
    assert not result.edits


@pytest.mark.parametrize(
    ("pipeline", "problem"),
    [
        ("", "the pipeline has no passes"),
        ("convert-scf-to-fc", "did you mean 'convert-scf-to-cf'?"),
        ("lower-affine{", "malformed pass pipeline"),
        ("--lower-affine='", "a quote is not closed"),
    ],
)
def test_a_bad_pipeline_is_explained(pipeline, problem):
    assert problem in str(previewed(TWO_KERNELS, "pipeline", pipeline=pipeline)[1].problem)


def test_a_run_line_runs_the_passes_that_we_have_on_the_program_at_the_cursor():
    run = "// RUN: mlir-opt %s -split-input-file -theirs -convert-scf-to-cf\nfunc.func private @other()\n// -----\n"
    _, result = previewed(run + textwrap.dedent(TWO_KERNELS), "run")

    assert (result.title, result.missing_passes) == ("After convert-scf-to-cf", ["theirs"])
    assert "cf.cond_br" in result.listing.text
    assert "@other" not in result.listing.text
    assert "none of this RUN line's passes: theirs" in str(previewed("// RUN: mlir-opt -theirs\n$0", "run")[1].problem)
    assert "no such RUN line" in str(previewed("$0", "run")[1].problem)


def test_too_much_text_is_refused(monkeypatch):
    monkeypatch.setattr(views, "MOST_TEXT", 200)

    assert previewed(TWO_KERNELS)[1].listing
    assert "use `mlir-lens lower`" in str(previewed(TWO_KERNELS, scope="module")[1].problem)
    assert "use `mlir-lens opt`" in str(previewed(TWO_KERNELS, "pipeline", pipeline="lower-affine")[1].problem)


def test_a_place_offers_its_function_its_module_and_the_run_lines():
    document, span = opened("// RUN: mlir-opt %s --lower-affine --theirs\n" + textwrap.dedent(TWO_KERNELS))
    titles = [*TARGET_TITLES.values(), "LLVM IR", "PTX", "AMDGCN"]

    assert [choice[:3] for choice in choices_at(document, span.start)] == [
        *((group, title, "") for group in ("function @second", "module @kernels") for title in titles),
        ("RUN line", "lower-affine theirs", "mlir-lens lacks theirs"),
    ]
    assert [kernel.op.symbol_name for kernel in kernels(document)] == ["first", "second"]


def test_each_vendor_has_a_chip_and_a_reason_for_it():
    def chips(text, choice):
        document, span = opened(text)
        return [(chip.name, chosen_by) for chip, chosen_by in chips_at(document, span.start, choice)]

    module = 'gpu.module @m [#nvvm.target<chip = "sm_80">] { $0 }'
    assert chips("$0", ChipChoice()) == [("sm_90", "default"), ("gfx942", "default")]
    assert chips(module, ChipChoice(fallback=chip_named("gfx1100"))) == [("sm_80", "module"), ("gfx1100", "settings")]


@pytest.mark.parametrize("view", TARGET_TITLES)
@pytest.mark.parametrize("name", ["vector-add", "warp-reduction", "scan", "tiled-matmul"])
def test_the_preview_of_a_sample_is_a_program_and_every_result_in_it_is_linked(name, view):
    document = Document((SAMPLES / f"{name}.mlir").read_text(), dialects.upstream())
    result = preview(document, Request(view, kernels(document)[0].span.start), ChipChoice())

    assert result.problem is None
    mlir_opt(*GENERIC, stdin=result.listing.text).checked()
    assert None not in sources_of(document, result, "    %")


def test_no_cut_of_a_file_raises():
    text = "// RUN: mlir-opt -pass-pipeline='any(lower-affine)'\n" + without_cursor(TWO_KERNELS)
    for length in range(0, len(text), 3):
        document = Document(text[:length], dialects.upstream())
        assert len(list(chips_at(document, length, ChipChoice()))) == 2
        for choice in choices_at(document, length):
            result = preview(document, choice.request, ChipChoice())
            assert [result.listing, result.problem, result.job].count(None) == 2
