"""Running a kernel, through the protocol."""

import pytest

from tools.raw_client import DOCUMENT, RawClient, change, hover, opening

KERNEL = """\
gpu.module @kernels {
  // mlir-lens run: --grid 2 --block 4 --arg zeros@8
  // mlir-lens run: --watch 1
  gpu.func @ids(%out: memref<?xindex>) kernel {
    %id = gpu.global_id x
    memref.store %id, %out[%id] : memref<?xindex>
    gpu.printf "%ld;", %id : index
    gpu.return
  }
}
"""
ZERO = "%zero = arith.constant 0 : index\n    "
ENDLESS = """\
// mlir-lens run: --max-steps 999999999999
func.func @main() {
  cf.br ^again
^again:
  cf.br ^again
}
"""
RUN, PUBLISHED = "mlirLens.run", "textDocument/publishDiagnostics"


class Editor(RawClient):
    def __init__(self):
        super().__init__()
        self.seen = []
        self.request("initialize", {"capabilities": {"window": {"workDoneProgress": True}}})

    def until(self, is_wanted):
        while not is_wanted(message := self.receive()):
            self.seen.append(message)
            if message.get("method") == "window/workDoneProgress/create":
                self.send({"id": message["id"], "result": None})
        return message

    def request(self, method, params):
        self.send({"id": 7, "method": method, "params": params})
        return self.until(lambda message: message.get("id") == 7 and "method" not in message)

    def lenses(self):
        lenses = self.request("textDocument/codeLens", DOCUMENT)["result"]
        return {each["command"]["title"]: each["command"] for each in lenses if "command" in each}

    def click(self, title):
        """Without waiting for the answer."""
        command = self.lenses()[title]
        params = {key: command[key] for key in ("command", "arguments")}
        self.send({"id": command["command"], "method": "workspace/executeCommand", "params": params})

    def answer(self):
        """To the command that runs."""
        earlier = next((each for each in self.seen if each.get("id") == RUN), None)
        return earlier or self.until(lambda message: message.get("id") == RUN)

    def finished(self):
        return self.answer()["result"]

    def last(self, method):
        return [each["params"] for each in self.seen if each.get("method") == method][-1]

    def findings(self):
        found = [each for each in self.last(PUBLISHED)["diagnostics"] if each.get("code") == "run"]
        return sorted((each["range"]["start"]["line"], each["severity"], each["message"]) for each in found)

    def hover(self, line, column):
        return self.request("textDocument/hover", hover(0, line, column)["params"])["result"]["contents"]["value"]


@pytest.fixture
def editor():
    editor = Editor()
    yield editor
    editor.process.kill()
    assert not editor.process.communicate()[1]


def test_output_stands_at_its_line_and_hover_shows_the_lanes_until_the_next_edit(editor):
    editor.send(opening(KERNEL))
    editor.click("Run")
    assert editor.finished()["output"] == "0;1;2;3;4;5;6;7;out = [0, 1, 2, 3, 4, 5, 6, 7]\n"
    assert editor.findings() == [(5, 3, "out = [0, 1, 2, 3, 4, 5, 6, 7]"), (6, 3, "0;1;2;3;4;5;6;7;")]
    shown = editor.hover(5, 18)
    assert "subgroup 0 of block (1, 0, 0)" in shown
    assert " 0-15 | 4 5 6 7 - - - - - - - - - - - -\n16-31 | all -" in shown

    editor.send(change(2, 0, 0, " "))
    assert "last run" not in editor.hover(5, 18)
    editor.seen.append(editor.until(lambda message: message.get("method") == PUBLISHED) if editor.findings() else {})
    assert not editor.findings()


def test_a_fault_is_a_warning_at_its_line(editor):
    editor.send(opening(KERNEL.replace("zeros@8", "zeros@7")))
    editor.click("Run")
    assert editor.finished()["status"] == "faulted"
    message = "block (1, 0, 0), thread (3, 0, 0): out of bounds: index 7 in %out, whose size is 7"
    assert (5, 2, message) in editor.findings()
    assert "4 5 6 7" in editor.hover(4, 5)


def test_a_run_goes_on_after_a_warning_and_if_asked_after_a_race(editor):
    text = KERNEL.replace('gpu.printf "%ld;", %id', '%any = ub.poison : index\n    gpu.printf "%ld;", %any')
    editor.send(opening(text.replace("%out[%id]", "%out[%slot]").replace("%id =", "%slot = gpu.thread_id x %id =")))
    place = {**DOCUMENT, "position": {"line": 3, "character": 4}}

    def run(flags):
        params = {"command": RUN, "arguments": [place | {"flags": flags}]}
        return editor.request("workspace/executeCommand", params)["result"]

    assert run("--grid 1")["status"] == "finished"
    assert (7, 2, "block (0, 0, 0), thread (0, 0, 0): prints a value that is undefined") in editor.findings()
    raced = run("--keep-going")
    assert (raced["status"], "race" in raced["message"]) == ("faulted", True)
    assert "out = [4, 5, 6, 7, 0, 0, 0, 0]" in raced["output"]


def test_comparing_lowerings(editor):
    editor.send(opening(KERNEL))
    editor.click("Compare lowerings")
    assert editor.finished()["output"].count(": same\n") == 4
    assert "lowerings: 4 same. NVVM for sm_90, 32 lanes: same; " in editor.last("window/showMessage")["message"]
    assert "Compare lowerings: 4 same" in editor.lenses()


@pytest.mark.parametrize("how", ["lens", "progress", "edit"])
def test_the_server_answers_during_a_run_which_can_be_cancelled(editor, how):
    editor.send(opening(ENDLESS))
    editor.click("Run")
    assert "func.func" in editor.hover(1, 3)
    assert list(editor.lenses()) == ["Cancel run"]
    if how == "lens":
        editor.click("Cancel run")
    elif how == "progress":
        editor.send(
            {"method": "window/workDoneProgress/cancel", "params": {"token": editor.last("$/progress")["token"]}}
        )
    else:
        editor.send(change(2, 1, 0, " "))
    assert editor.finished()["status"] == "cancelled"
    assert editor.last("$/progress")["value"]["kind"] == "end"
    assert list(editor.lenses()) == ["Run"]


def test_errors_and_wrong_flags_are_explained(editor):
    editor.send(opening(KERNEL.replace("global_id x", "global_id w")))
    editor.click("Run")
    assert "there is an error on line 5" in editor.answer()["error"]["message"]
    editor.send(opening(KERNEL.replace("--grid 2", "--grid two")))
    editor.click("Run")
    assert "'two' is not one to three numbers" in editor.finished()["message"]


def test_a_long_run_tells_how_many_blocks_are_done(editor):
    loop = (
        "%n = arith.constant 999999999 : index\n%one = arith.constant 1 : index\nscf.for %i = %one to %n step %one {}"
    )
    editor.send(
        opening(KERNEL.replace("--watch 1", "--max-steps 999999999999").replace("gpu.return", f"{loop}\ngpu.return"))
    )
    editor.click("Run")
    report = editor.until(
        lambda each: each.get("method") == "$/progress" and each["params"]["value"]["kind"] == "report"
    )
    assert report["params"]["value"] == {"kind": "report", "message": "0 of 2 blocks", "percentage": 0}
    editor.click("Cancel run")
    assert editor.finished()["status"] == "cancelled"


def test_the_action_of_a_race_runs_its_witness_and_not_the_comment(editor):
    editor.send(opening(KERNEL.replace("%id, %out[%id]", "%id, %out[%zero]").replace("%id =", ZERO + "%id =")))
    editor.until(
        lambda message: any(each["code"] == "race" for each in message.get("params", {}).get("diagnostics", ()))
    )
    place = {"line": 6, "character": 8}
    params = DOCUMENT | {"range": {"start": place, "end": place}, "context": {"diagnostics": [], "only": ["quickfix"]}}
    (action,) = editor.request("textDocument/codeAction", params)["result"]
    assert (action["title"], action["diagnostics"][0]["code"]) == ("Show this in the simulator", "race")
    command = {key: action["command"][key] for key in ("command", "arguments")}
    editor.send({"id": RUN, "method": "workspace/executeCommand", "params": command})
    message = editor.finished()["message"]
    assert message.startswith("line 7: ")
    assert "race: writes byte 0 of %out" in message
