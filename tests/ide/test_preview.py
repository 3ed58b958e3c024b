"""What the preview shows, where its lines come from, and what applying it does."""

import pickle
import textwrap

import pytest

from mlir_lens import dialects, ir
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.backends import toolchain
from mlir_lens.document import Document
from mlir_lens.ide.lowerings import lowerings_at
from mlir_lens.ide.preview import views
from mlir_lens.ide.preview.chips import chosen_chips
from mlir_lens.ide.preview.choices import choices_at, fitting_lowerings
from mlir_lens.ide.preview.subjects import kernels
from mlir_lens.ide.preview.views import Request, preview
from mlir_lens.passes.lowering import TARGET_TITLES
from mlir_lens.passes.pipeline import Step, steps_named
from mlir_lens.passes.registry import NoOptions, Pass
from mlir_lens.syntax.printing.whole_printer import print_program
from mlir_lens.targets import chip_named
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import opened, without_cursor
from tests.support import SAMPLES, mlir_opt
from tools.oracle import GENERIC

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


EMPTY_KERNEL = "gpu.func @k() kernel { gpu.return }"
VULKAN = "#spirv.target_env<#spirv.vce<v1.0, [Shader], []>, #spirv.resource_limits<>>"
LAUNCH = """\
// Fills nothing.
func.func @host(%n: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.barrier  // all wait
    gpu.terminator
  }
  return
}
"""


def previewed(text, view="nvvm", chips=ChipChoice(), **options):  # noqa: B008
    document, span = opened(text)
    return document, pickle.loads(pickle.dumps(preview(document, Request(view, span.start, **options), chips)))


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
    assert "'gpu.fnuc' is unknown" in str(again(text.replace("gpu.func @second", "$0gpu.fnuc @second")).problem)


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
        views, "steps_for", lambda _, context: [Step(mark, NoOptions(), ()), *steps_named("convert-scf-to-cf")]
    )
    document, result = previewed(TWO_KERNELS, "pipeline")

    assert "module attributes {ours.marked} {\n" in result.listing.text
    assert "cf.cond_br" in result.listing.text
    assert sources_of(document, result, "gpu.barrier") == ["gpu.barrier"]
    assert apply_edits(document.text, result.edits).count("//") == document.text.count("//")


@pytest.mark.parametrize("later", ["", ",cse", ",mark", ",mark,cse"])
def test_outlining_writes_one_module(later, monkeypatch):
    mark = Pass("mark", "", None, NoOptions, lambda module, _: module.set_attribute("ours.marked", ir.UNIT))
    steps = [
        Step(mark, NoOptions(), ()) if name == "mark" else steps_named(name)[0]
        for name in f"gpu-kernel-outlining{later}".split(",")
    ]
    monkeypatch.setattr(views, "steps_for", lambda _, context: steps)
    document, result = previewed(f"$0{LAUNCH}", "pipeline", has_steps=True)
    applied = apply_edits(document.text, result.edits)

    for text in (applied, result.listing.text, *(stage.text for stage in result.stages[1:])):
        assert text.count("module attributes") == 1
        assert "// all wait" in text
    assert mlir_opt(*GENERIC, stdin=applied).checked().count("builtin.module") == 1
    assert sources_of(document, result, "gpu.barrier") == ["gpu.barrier  // all wait"]


@pytest.mark.parametrize("view", ["run", "nvvm"])
@pytest.mark.parametrize("text", ["$0{run}// -----\n\n// -----\n{kernels}", "{run}{kernels}// -----\n$0// The end."])
def test_a_chunk_with_no_op_stands_for_its_neighbour(text, view):
    kernels = textwrap.dedent(without_cursor(TWO_KERNELS))
    _, result = previewed(text.format(run="// RUN: mlir-opt -split-input-file -cse\n", kernels=kernels), view)

    assert "gpu.module @kernels" in result.listing.text


@pytest.mark.parametrize(
    ("flags", "shown", "notes"),
    [
        ("-rocdl-attach-target=chip=%chip", 'chip = "gfx1100"', ["%chip is gfx1100, the chip in the status bar."]),
        (
            "-p 'builtin.module(nvvm-attach-target{O=%{level} chip=%{arch} ftz=1},rocdl-attach-target{O=%level})'",
            '#nvvm.target<chip = "sm_90", flags = {ftz}>',
            [
                "O keeps its default, as only lit knows %{level}.",
                "%{arch} is sm_90, the chip in the status bar.",
                "O keeps its default, as only lit knows %level.",
            ],
        ),
        ("-nvvm-attach-target=chip=%{own}", 'chip = "sm_75"', ["With the values of the test's DEFINE lines."]),
        (
            "-gpu-lower-to-nvvm-pipeline='cubin-chip=%chip cubin-format=isa'",
            ".target sm_90",
            [
                "%chip is sm_90, the chip in the status bar.",
                "cubin-features is left to LLVM, as sm_90 is too new for +ptx60.",
            ],
        ),
    ],
)
def test_a_substitution_gets_a_value_and_a_note(flags, shown, notes):
    text = f"// DEFINE: %{{own}} = sm_75\n// RUN: mlir-opt %s {flags}\n{textwrap.dedent(TWO_KERNELS)}"
    _, result = previewed(text, "run", ChipChoice(fallback=chip_named("gfx1100")))

    assert shown in result.listing.text
    assert result.notes == notes


@pytest.mark.parametrize(
    ("now", "title"),
    [
        (["symbol-dce", "cse", "lower-affine"], "After lower-affine"),
        (["lower-affine"], "After lower-affine"),
        (["canonicalize", "cse", "lower-affine -cse"], "After lower-affine, cse"),
        (["cse"], ""),
        (["cse -cse"], ""),
    ],
)
def test_a_run_line_is_found_again_when_moved_or_edited_but_not_mistaken_for_its_neighbour(now, title):
    def text(lines):
        return "".join(f"// RUN: mlir-opt -{line}\n" for line in lines) + textwrap.dedent(TWO_KERNELS)

    number, among = previewed(text(["cse", "lower-affine"]), "run", run_line=1)[1].run_line
    _, result = previewed(text(now), "run", run_line=number, run_lines=among)

    assert result.title == title
    assert title or str(result.problem) == "the RUN line is no longer here"


def test_a_pass_that_needs_an_extra_names_it(monkeypatch):
    monkeypatch.setattr(toolchain, "ptxas", list)
    _, result = previewed(TWO_KERNELS, "pipeline", pipeline="gpu-lower-to-nvvm-pipeline")

    assert result.missing_extra.extra == "cuda"
    assert "pip" not in result.missing_extra.need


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
        ("gpu.module(gpu-to-llvm)", "move it out of gpu.module(...)"),
        ("lower-affine{", "malformed pass pipeline"),
        ("--lower-affine='", "a quote is not closed"),
    ],
)
def test_a_bad_pipeline_is_explained(pipeline, problem):
    assert problem in str(previewed(TWO_KERNELS, "pipeline", pipeline=pipeline)[1].problem)


def test_a_run_line_runs_up_to_a_pass_that_we_lack_on_the_program_at_the_cursor():
    flags = "-split-input-file -convert-scf-to-cf -theirs -convert-gpu-to-nvvm"
    run = f"// RUN: mlir-opt %s {flags}\nfunc.func private @other()\n// -----\n"
    _, result = previewed(run + textwrap.dedent(TWO_KERNELS), "run")

    assert (result.title, result.missing_passes) == ("After convert-scf-to-cf", ["theirs"])
    assert result.notes[0].startswith("Stopped before theirs: ")
    assert "cf.cond_br" in result.listing.text
    assert "nvvm" not in result.listing.text
    assert "@other" not in result.listing.text
    assert "'theirs' is not a pass that" in str(previewed("// RUN: mlir-opt -theirs -cse\n$0", "run")[1].problem)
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
        return [(chip.name, chip.chosen_by) for chip in chosen_chips(document, span.start, choice)]

    module = 'gpu.module @m [#nvvm.target<chip = "sm_80">] { $0 }'
    assert chips("$0", ChipChoice()) == [("sm_90", "default"), ("gfx942", "default")]
    assert chips(module, ChipChoice(fallback=chip_named("gfx1100"))) == [("sm_80", "module"), ("gfx1100", "settings")]
    assert chips("$0// Above it.\n" + module.replace("$0", EMPTY_KERNEL), ChipChoice())[0] == ("sm_80", "module")
    assert chips(module.replace("sm_80", "sm_x"), ChipChoice())[0] == ("sm_x", "module")


@pytest.mark.parametrize(
    ("options", "chips"),
    [
        ({"view": "nvvm"}, [("sm_90", "default")]),
        ({"view": "rocdl"}, [("gfx1100", "settings")]),
        ({"view": "llvm"}, [("gfx1100", "settings")]),
        ({"view": "pipeline", "pipeline": "nvvm-attach-target"}, [("sm_50", "pipeline")]),
        ({"view": "pipeline", "pipeline": "convert-gpu-to-rocdl{chipset=gfx908}"}, [("gfx908", "pipeline")]),
        ({"view": "pipeline", "pipeline": "convert-gpu-to-rocdl"}, []),
    ],
)
def test_a_preview_names_the_chips_that_it_is_made_for(options, chips):
    _, result = previewed(TWO_KERNELS, chips=ChipChoice(fallback=chip_named("gfx1100")), **options)

    assert [(chip.name, chip.chosen_by) for chip in result.chips] == chips


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"gpu.module @m {{ {EMPTY_KERNEL} }}", ["NVVM", "ROCDL", "SPIR-V"]),
        (f"gpu.module @m [{VULKAN}] {{ {EMPTY_KERNEL} }}", ["SPIR-V"]),
        (f"module attributes {{spirv.target_env = {VULKAN}}} {{ gpu.module @m {{ {EMPTY_KERNEL} }} }}", ["SPIR-V"]),
        (f"gpu.module @m [{VULKAN}, #nvvm.target] {{ {EMPTY_KERNEL} }}", ["NVVM", "ROCDL", "SPIR-V"]),
        ("gpu.module @m { gpu.func @k() kernel { rocdl.s.barrier\n gpu.return } }", ["ROCDL"]),
    ],
)
def test_a_kernel_for_one_target_is_offered_that_one(text, titles):
    (kernel,) = kernels(Document(text, dialects.upstream()))

    assert [choice.title for choice in fitting_lowerings(kernel, looks_inside=True)] == titles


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
        assert len(list(chosen_chips(document, length, ChipChoice()))) == 2
        for choice in choices_at(document, length):
            result = preview(document, choice.request, ChipChoice())
            assert [result.listing, result.problem, result.job].count(None) == 2
