"""Explaining a pipeline, through the protocol."""

import pytest

from tests.support import mlir_lens
from tools.raw_client import DOCUMENT, URI, change, offset_of, opening, position, started

LOOP = """\
func.func @fill(%out: memref<8xindex>) {
  affine.for %i = 0 to 8 {
    memref.store %i, %out[%i] : memref<8xindex>
  }
  return
}
"""
EXPLAIN = "Explain what keeps this pipeline from LLVM IR"
REST = "--gpu-to-llvm --reconcile-unrealized-casts"


@pytest.fixture(scope="module")
def client():
    with started() as client:
        yield client


def actions_at(client, line, column):
    place = position(line, column)
    params = DOCUMENT | {"range": {"start": place, "end": place}, "context": {"diagnostics": [], "only": ["quickfix"]}}
    found = client.reply({"id": 1, "method": "textDocument/codeAction", "params": params})["result"]
    return {each["title"]: each for each in found}


def execute(client, arguments):
    """The result, and the lines that get a warning from it."""
    params = {"command": "mlirLens.explainPipeline", "arguments": arguments}
    client.send({"id": 2, "method": "workspace/executeCommand", "params": params})
    *earlier, answer = client.until(lambda message: message.get("id") == 2)
    published = [each["params"] for each in earlier if each.get("method") == "textDocument/publishDiagnostics"]
    return answer["result"], warned_lines(published[-1])


def warned_lines(published):
    found = [each for each in published["diagnostics"] if each.get("code") == "explain"]
    assert all(each["severity"] == 2 for each in found)
    return sorted(each["range"]["start"]["line"] for each in found)


def applied(text, action):
    for edit in reversed(action["edit"]["changes"][URI]):
        start, end = (offset_of(text, at["line"], at["character"]) for at in map(edit["range"].get, ("start", "end")))
        text = text[:start] + edit["newText"] + text[end:]
    return text


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (
            f"// RUN: mlir-opt --convert-scf-to-cf %s -o - \\\n// RUN:   --lower-affine {REST} | FileCheck %s\n",
            f"// RUN: mlir-opt --lower-affine --convert-scf-to-cf {REST} %s -o - \\\n// RUN:   | FileCheck %s\n",
        ),
        (
            "// RUN: mlir-opt %s -p 'builtin.module(convert-scf-to-cf,lower-affine, \\\n"
            "// RUN: gpu-to-llvm,canonicalize)'\n",
            "// RUN: mlir-opt %s "
            "'--pass-pipeline=builtin.module(lower-affine,convert-scf-to-cf,gpu-to-llvm,canonicalize)'\n",
        ),
        (
            f"// DEFINE: %{{passes}} = --lower-affine {REST}\n// RUN: mlir-opt %s %{{passes}}\n",
            f"// DEFINE: %{{passes}} = --lower-affine --convert-scf-to-cf {REST}\n// RUN: mlir-opt %s %{{passes}}\n",
        ),
    ],
    ids=["flags", "pipeline", "define"],
)
def test_a_run_line_is_explained_and_mended(client, before, after):
    client.send(opening(before + LOOP))
    result, lines = execute(client, actions_at(client, 1, 12)[EXPLAIN]["command"]["arguments"])
    assert (result["status"], lines[:2]) == ("mended", [0, 3])
    assert applied(before + LOOP, actions_at(client, 3, 4)["Use the mended pipeline"]) == after + LOOP
    assert mlir_lens("explain", "-", *result["flags"], "--no-mlir-opt", stdin=LOOP).status == 0

    client.send(change(2, 0, 0, "\n"))
    *_, published = client.until(lambda message: message.get("params", {}).get("version") == 2)
    assert (warned_lines(published["params"]), actions_at(client, 4, 4)) == ([], {})


def test_the_pipeline_of_a_preview_is_explained(client):
    client.send(opening(LOOP))
    preview = DOCUMENT | {"position": position(0, 0), "view": "pipeline"}
    result, lines = execute(client, [preview | {"pipeline": f"--lower-affine {REST}"}])
    assert (result["status"], lines[0]) == ("mended", 1)
    fix = actions_at(client, 1, 4)["Add a RUN line with the mended pipeline"]
    assert applied(LOOP, fix) == f"// RUN: mlir-opt %s --lower-affine --convert-scf-to-cf {REST}\n{LOOP}"

    result, lines = execute(client, [preview | {"pipeline": " ".join(result["flags"])}])
    assert (result["status"], lines) == ("works", [])
    result, _ = execute(client, [preview | {"pipeline": "lower-afine"}])
    assert result["status"] == "unknown"
    assert "did you mean 'lower-affine'?" in result["message"]
