import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.run_line_help import run_line_completions, run_line_hover
from tests.ide.fixtures import at_cursor


def offered(text):
    document, found = at_cursor(run_line_completions, text)
    return found and (document.buffer.slice(*found.span), [item.label for item in found.items])


def hovered(text):
    document, found = at_cursor(run_line_hover, text)
    return found and (document.buffer.slice(*found.span), found.markdown)


@pytest.mark.parametrize(
    "line",
    [
        "// RUN: mlir-opt %s --canoni$0cal | FileCheck %s",
        "// RUN: not mlir-lens opt -canoni$0cal",
        "// RUN: cat %s | /opt/bin/mlir-opt-22 --cse --canoni$0cal\r\n",
        "// RUN: triton-opt %s \\\n// RUN:   --canoni$0cal",
        "// DEFINE: %{flags} = --canoni$0cal",
        "// RUN: mlir-opt --pass-pipeline='builtin.module(cse, func.func(canoni$0cal",
        '// RUN: mlir-opt -p "builtin.module(convert-gpu-to-nvvm{index-bitwidth=32}, \\\n// RUN: canoni$0cal)"',
    ],
)
def test_a_pass_name_is_completed(line):
    word, labels = offered(line)
    assert (word, labels[0]) == ("canonical", "canonicalize")


def test_passes_are_marked_as_ours():
    _, found = at_cursor(run_line_completions, "// RUN: mlir-opt --gpu-$0")
    details = {item.label: item.detail for item in found.items}
    assert details["gpu-module-to-binary"] == "pass in mlir-lens"
    assert details["gpu-lower-to-nvvm-pipeline"] == "pipeline in mlir-lens"


def test_a_pipeline_also_takes_the_names_of_ops():
    assert offered("// RUN: mlir-opt --pass-pipeline='builtin.module(gpu.m$0") == ("gpu.m", ["gpu.module"])


@pytest.mark.parametrize("flag", ["--canonicalize=", "--canonicalize='top-down ", "-p 'any(canonicalize{a={b} "])
def test_options_and_their_values_are_completed(flag):
    assert offered(f"// RUN: mlir-opt {flag}max-$0") == ("max-", ["max-iterations", "max-num-rewrites"])
    assert offered(f"// RUN: mlir-opt {flag}region-simplify=$0") == ("", ["disabled", "normal", "aggressive"])
    assert offered(f"// RUN: mlir-opt {flag}top-down=f$0") == ("f", ["false"])


def test_options_are_spelled_as_mlir_opt_wants_them():
    assert offered("// RUN: mlir-opt --spirv-attach-target=client$0") == ("client", ["client_api"])


def test_passes_that_we_lack_are_completed_with_their_options():
    assert offered("// RUN: mlir-opt --one-shot-buf$0")[1][0] == "one-shot-bufferize"
    assert offered("// RUN: mlir-opt --inline=max$0") == ("max", ["max-iterations"])
    assert offered("// RUN: mlir-opt --affine-loop-fusion=mode=$0") == ("", ["greedy", "producer", "sibling"])
    assert offered("// RUN: mlir-opt --our-own=$0") == ("", [])


def test_only_the_passes_of_the_program_are_offered():
    assert "func-bufferize" in offered("// RUN: mlir-opt-19 --func-buf$0")[1]
    assert "func-bufferize" not in offered("// RUN: mlir-opt-22 --func-buf$0")[1]
    assert "gpu-expand-ops" not in offered("// RUN: mlir-opt --gpu-expand-$0")[1]
    assert offered("// RUN: mlir-lens opt --gpu-expand-$0")[1] == ["gpu-expand-ops"]


@pytest.mark.parametrize(
    "line",
    [
        "// mlir-opt --cse$0",
        "// RUN: mlir-opt %s | FileCheck --cse$0",
        "// RUN: mlir-opt %s\n// RUN: --cse$0",
        "// RUN: mlir-opt cse$0",
        "// RUN: mlir-opt --cse $0",
    ],
)
def test_other_places_get_nothing(line):
    assert offered(line) is None
    assert hovered(line) is None


@pytest.mark.parametrize("flag", ["--convert-gpu-to-$0nvvm", "-p 'builtin.module($0convert-gpu-to-nvvm{has-redux})'"])
def test_hover_describes_a_pass(flag):
    word, markdown = hovered(f"// RUN: mlir-opt {flag}")
    assert word == "convert-gpu-to-nvvm"
    assert "a pass that mlir-lens has. It runs on `gpu.module`." in markdown
    assert "- `index-bitwidth`: integer" in markdown


def test_hover_describes_an_option():
    word, markdown = hovered("// RUN: mlir-opt --canonicalize='top-down region-$0simplify=normal'")
    assert word == "region-simplify"
    assert "one of `disabled`, `normal`, `aggressive`; default `normal`" in markdown
    assert hovered("// RUN: mlir-opt --sc$0cp")[1].startswith("`sccp`: a pass of MLIR 19 to 23.")
    assert hovered("// RUN: mlir-opt --our-$0own") is None


def test_any_place_in_a_half_typed_line_is_answered():
    text = "// RUN: mlir-opt -p 'builtin.module(cse{a={é}}, \\\r\n// RUN:canonicalize{top-down=1})' --cse=\"x y\" | a\n"
    for end in range(len(text) + 1):
        document = Document(text[:end], dialects.upstream())
        for offset in (end // 2, end):
            for found in filter(None, (run_line_completions(document, offset), run_line_hover(document, offset))):
                assert 0 <= found.span.start <= found.span.end <= end
