"""Lit tests through the protocol."""

import os

import pytest

from tests.lsp.test_explaining import applied
from tests.support import MLIR_OPT, program
from tools.raw_client import DOCUMENT, change, hover, opening, position, started

TEST = """\
// RUN: mlir-opt %s --canonicalize | FileCheck %s
// CHECK-LABEL: @f
// CHECK: %[[TWO:.*]] = arith.constant 3
func.func @f() -> i32 {
  %two = arith.constant 2 : i32
  return %two : i32
}
func.func @g() {
  return
}
"""


def next_failures(client, is_wanted=bool):
    def found(message):
        return [each for each in message["params"]["diagnostics"] if each.get("code") == "check-failed"]

    def is_awaited(message):
        return message.get("method") == "textDocument/publishDiagnostics" and is_wanted(found(message))

    return found(client.until(is_awaited)[-1])


def ask(client, method, **params):
    return client.reply({"id": 1, "method": method, "params": DOCUMENT | params})["result"]


def actions_at(client, line):
    place = {"start": position(line, 4), "end": position(line, 4)}
    found = ask(client, "textDocument/codeAction", range=place, context={"diagnostics": []})
    return {each["title"]: each for each in found}


def test_a_directive_fails_is_explained_and_is_updated():
    program(MLIR_OPT)
    with started() as client:
        client.send(opening(TEST))
        (failure,) = next_failures(client)
        assert (failure["range"]["start"]["line"], failure["severity"]) == (2, 2)
        assert "from mlir-opt" in failure["message"]
        assert "output line 3: %c2_i32 = arith.constant 2 : i32" in failure["message"]
        assert "func.func @f() -> i32 {" in client.reply(hover(1, 1, 6))["result"]["contents"]["value"]
        assert ask(client, "textDocument/codeLens")[0]["command"]["title"].startswith("Fails, with mlir-opt")
        preview = "// a title\nfunc.func @f() -> i32 {\n  %two = arith.constant 2 : i32\n  return %two : i32\n}\n"
        assert ask(client, "mlirLens/matchedLines", position=position(1, 0), preview=preview) == [1]

        update = actions_at(client, 2)["Update the CHECK lines that fail here"]
        assert applied(TEST, update) == TEST.replace("constant 3", "constant 2")
        client.send(change(2, 2, 39, "2", (2, 40)))
        next_failures(client, lambda found: not found)
        text = applied(TEST, actions_at(client, 8)["Generate or update the CHECK lines of @g"])
        assert "}\n// CHECK-LABEL: func.func @g() {\n// CHECK-NEXT:" in text


def test_under_our_own_passes_a_mismatch_is_a_hint():
    with started(env=os.environ | {"PATH": ""}) as client:
        client.send(opening(TEST))
        (failure,) = next_failures(client)
        assert (failure["severity"], "from mlir-lens's own passes" in failure["message"]) == (4, True)


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_trusted_project_with_a_build_is_run_by_its_own_lit(tmp_path, is_trusted):
    files = {
        "mlir-lens.toml": '[compiler]\nopt = "build/bin/toy-opt"\n',
        "test/lit.cfg.py": "import lit.formats\nconfig.name, config.suffixes = 'toy', ['.mlir']\n"
        f"config.test_format, config.test_source_root = lit.formats.ShTest(), {str(tmp_path / 'test')!r}\n"
        f"config.substitutions += [('%check', {program('FileCheck-22')!r})]\n",
        "build/test/lit.site.cfg.py": f"config.test_exec_root = {str(tmp_path / 'build/test')!r}\n"
        f"lit_config.load_config(config, {str(tmp_path / 'test/lit.cfg.py')!r})\n",
        "test/one.mlir": "// RUN: echo other | %check %s\n\n// CHECK: something\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    (tmp_path / "build/bin").mkdir()
    (tmp_path / "build/bin/toy-opt").symlink_to(program(MLIR_OPT))
    with started(options={"trusted": is_trusted}) as client:
        result = ask(client, "mlirLens/runTest", textDocument={"uri": (tmp_path / "test/one.mlir").as_uri()})
    seen = result["status"], result["source"], result["problems"][0]["range"]["start"]["line"]
    assert seen == (("failed", "the project's lit", 2) if is_trusted else ("skipped", "", 0)), result
