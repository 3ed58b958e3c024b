"""Slow work holds up nothing, ends when it is not wanted, and does not outlive the server."""

import os
import select
import signal
import time
from contextlib import suppress
from pathlib import Path

import pytest

from mlir_lens.backends import toolchain
from tests.project.projects import script
from tools.raw_client import DOCUMENT, change, hover, opening, started

CHAIN = "".join(f"  %v{n + 1} = arith.addf %v{n}, %v0 : f32\n" for n in range(3000))
LONG = f"func.func @long(%v0: f32) -> f32 {{\n{CHAIN}  return %v3000 : f32\n}}\n"
ENDLESS = """gpu.module @kernels {
  // mlir-lens run: --max-steps 1000000000000
  gpu.func @wait() kernel {
    cf.br ^again
  ^again:
    cf.br ^again
  }
}
"""
KERNEL = "gpu.module @kernels {\n  gpu.func @wait() kernel {\n    gpu.barrier\n    gpu.return\n  }\n}\n"


def at(line):
    return {**DOCUMENT, "position": {"line": line, "character": 12}}


def preview(id, **params):
    return {"id": id, "method": "mlirLens/preview", "params": at(1) | params}


def run(id):
    return {"id": id, "method": "workspace/executeCommand", "params": {"command": "mlirLens.run", "arguments": [at(2)]}}


def cancellation(id):
    return {"method": "$/cancelRequest", "params": {"id": id}}


def actions(id):
    place = at(1)["position"]
    params = {**DOCUMENT, "range": {"start": place, "end": place}, "context": {"diagnostics": []}}
    return {"id": id, "method": "textDocument/codeAction", "params": params}


FOR_HOURS = preview(1, view="pipeline", pipeline=",".join(["canonicalize,cse"] * 5000))


def states():
    """Each running process with its parent."""
    for file in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, parent = file.read_text().rpartition(")")[2].split()[:2]
        except OSError:
            continue
        if state != "Z":
            yield int(file.parent.name), int(parent)


def children(client):
    return {process for process, parent in states() if parent == client.process.pid}


def soon(observe):
    deadline = time.monotonic() + 60
    while not (seen := observe()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return seen


def has_ended(processes):
    return soon(lambda: processes.isdisjoint(dict(states())))


@pytest.mark.parametrize("slow", [FOR_HOURS, actions(1)], ids=["preview", "lowerings"])
def test_hover_and_diagnostics_overtake_slow_work_and_an_edit_ends_it(slow):
    with started() as client:
        client.ask(opening(LONG))
        client.send(slow)
        assert client.ask(hover(2, 1))["id"] == 2
        assert client.ask(opening("oops", "file:///other.mlir"))["params"]["diagnostics"]
        assert client.ask(change(2, 0, 0, "\n"))["error"]["code"] == -32801
        assert client.receive()["params"]["version"] == 2


@pytest.mark.parametrize(("text", "slow"), [(LONG, FOR_HOURS), (ENDLESS, run(1))], ids=["preview", "run"])
def test_cancelling_ends_the_worker_and_the_next_request_is_answered(text, slow):
    with started() as client:
        client.ask(opening(text))
        client.send(slow)
        workers = soon(lambda: children(client))
        client.send(cancellation(1))
        assert client.until(lambda each: "id" in each)[-1]["error"]["code"] == -32800
        assert has_ended(workers)
        assert "text" in client.reply(preview(2, view="pipeline", pipeline="cse"))["result"]


@pytest.fixture
def toolkit(tmp_path):
    return {"env": {**os.environ, "CUDA_HOME": str(tmp_path)}}


@pytest.mark.parametrize("ending", ["cancel", "kill", "shutdown"])
def test_a_native_program_and_its_own_children_end_too(tmp_path, toolkit, ending):
    script(tmp_path / "bin/ptxas", f"cd {tmp_path}; sleep 1000 & echo $$ $! > draft; mv draft ids; wait")
    with started(**toolkit) as client:
        client.ask(opening(KERNEL))
        client.send(preview(1, view="ptx"))
        soon((tmp_path / "ids").exists)
        processes = set(map(int, (tmp_path / "ids").read_text().split()))
        if ending == "kill":
            processes |= children(client)
            client.process.kill()
        else:
            message = cancellation(1) if ending == "cancel" else {"id": 2, "method": "shutdown"}
            assert client.ask(message)["error"]["code"] == -32800
        assert has_ended(processes)


def test_a_run_that_is_still_starting_ends_with_a_killed_server():
    with started() as client:
        client.ask(opening(ENDLESS))
        client.send(run(1))
        workers = soon(lambda: len(found := children(client)) > 1 and found)
    assert has_ended(workers)


def test_a_kernel_that_has_only_moved_is_not_compiled_again(tmp_path, toolkit):
    script(tmp_path / "bin/ptxas", f'echo >> {tmp_path}/runs; exec {toolchain.ptxas()[0]} "$@"')
    with started(options={"target": "sm_80"}, **toolkit) as client:
        client.ask(opening(KERNEL))
        for version in (2, 3):
            lenses = client.reply({"id": 1, "method": "textDocument/codeLens", "params": DOCUMENT})["result"]
            (lens,) = (each for each in lenses if "command" not in each)
            resolved = client.reply({"id": 2, "method": "codeLens/resolve", "params": lens})["result"]
            assert " regs" in resolved["command"]["title"]
            client.ask(change(version, 0, 0, "\n"))
    assert (tmp_path / "runs").read_text() == "\n"


@pytest.mark.parametrize("answer", [{"result": None}, {"error": {"code": -32603, "message": "no"}}])
def test_progress_begins_only_once_its_token_is_accepted(answer):
    with started({"window": {"workDoneProgress": True}}) as client:
        client.send(opening(ENDLESS), run(1))
        creation = client.until(lambda each: each.get("method") == "window/workDoneProgress/create")[-1]
        client.send(hover(2, 2))
        assert not [each for each in client.until(lambda each: each.get("id") == 2) if "$/progress" in each.values()]
        client.send({"id": creation["id"], **answer}, hover(3, 2))
        sent = [
            each["params"] for each in client.until(lambda each: each.get("id") == 3) if "$/progress" in each.values()
        ]
        assert [each["token"] for each in sent] == [creation["params"]["token"]] * ("result" in answer)


def test_slow_previews_leave_room_for_actions_and_a_dead_worker_is_replaced():
    with started() as client:
        client.ask(opening(KERNEL))
        assert client.reply(actions(1))["result"]
        workers = children(client)
        for worker in workers:
            os.kill(worker, signal.SIGKILL)
        assert has_ended(workers)
        assert client.reply(actions(2))["result"]
        client.ask(opening(LONG, "file:///long.mlir"))
        elsewhere = FOR_HOURS["params"] | {"textDocument": {"uri": "file:///long.mlir"}}
        client.send(*(FOR_HOURS | {"id": id, "params": elsewhere} for id in range(10, 14)))
        assert client.ask(actions(3))["id"] == 3


def test_the_lenses_of_many_kernels_are_whole_or_given_up():
    lenses = {"method": "textDocument/codeLens", "params": DOCUMENT}
    with started() as client:
        client.send(opening("".join(KERNEL.replace("@kernels", f"@kernels{at}") for at in range(400))))
        lines = {each["range"]["start"]["line"] for each in client.reply({"id": 1, **lenses})["result"]}
        assert lines == set(range(1, 400 * 6, 6))
        client.send({"id": 2, **lenses}, change(2, 0, 0, "\n"))
        answer = client.until(lambda each: each.get("id") == 2)[-1]
        if "result" in answer:  # it was done before the edit was taken up
            assert {each["range"]["start"]["line"] for each in answer["result"]} == lines
        else:
            assert answer["error"]["message"] == "the file has changed"


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="reading ahead needs a spare core")
@pytest.mark.parametrize("event", ["nothing", "edit", "death"])
def test_a_long_file_gets_all_its_errors_whatever_becomes_of_those_who_read_ahead(event):
    count, faulty = 1500, (3, 700, 1400)
    padding = "x" * 400
    text = "".join(
        f"func.func @f{n}(%a: f32) {{ // {padding}\n  %b = arith.negf %a : f{32 - 16 * (n in faulty)}\n  return\n}}\n"
        for n in range(count)
    )
    lines, version = {4 * n + 1 for n in faulty}, 1
    with started() as client:
        client.send(opening(text))
        if event == "edit":
            client.reply(hover(1, 1))
            client.send(change(version := 2, 4 * 1450 + 2, 0, "oops\n"))
            lines.add(4 * 1450 + 2)
        while event == "death" and not select.select([client.process.stdout], [], [], 0.005)[0]:
            for child in children(client):
                with suppress(ProcessLookupError):
                    os.kill(child, signal.SIGKILL)
        shown = client.until(lambda each: each.get("params", {}).get("version") == version)[-1]["params"]
        assert {each["range"]["start"]["line"] for each in shown["diagnostics"]} == lines
        assert has_ended(children(client))


def test_code_actions_do_not_wait_until_another_file_is_read():
    other, start = "file:///other.mlir", {"line": 0, "character": 0}
    params = {**DOCUMENT, "range": {"start": start, "end": start}, "context": {"diagnostics": []}}
    long = "".join(f"func.func private @f{n}(tensor<{n}xf32>)\n" for n in range(6000))
    with started() as client:
        actions = {"id": 1, "method": "textDocument/codeAction", "params": params}
        client.send(opening("func.func private @f()\n"))
        client.reply({**actions, "id": 0})
        client.send(opening(long, other), change(2, 1, 0, "\n"), actions)
        earlier = client.until(lambda each: each.get("id") == 1)
        assert "result" in earlier[-1]
        assert not [each for each in earlier if each.get("params", {}).get("uri") == other]
