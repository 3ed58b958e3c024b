import sys
import threading
import time

import pytest

from mlir_lens.process import ProcessError, Runner


def test_a_python_child_imports_from_where_its_parent_does(tmp_path, monkeypatch):
    (tmp_path / "bundled_only.py").write_text(
        "import sys; print(sys.stdin.read().upper()); print('log', file=sys.stderr)"
    )
    monkeypatch.syspath_prepend(tmp_path)
    done = Runner().run_python("bundled_only", title="it", seconds=60, stdin=b"input")
    assert (done.output.strip(), done.log.strip()) == (b"INPUT", "log")


def test_a_child_that_dies_silently_is_reported_with_its_status():
    with pytest.raises(ProcessError, match="it ended with status 3"):
        Runner().run([sys.executable, "-c", "raise SystemExit(3)"], seconds=60)


def test_cancelling_ends_a_running_child_and_refuses_the_next():
    runner, command, start = Runner(), [sys.executable, "-c", "import time; time.sleep(60)"], time.monotonic()
    threading.Timer(0.1, runner.cancel).start()
    for _ in range(2):
        with pytest.raises(ProcessError, match="was cancelled"):
            runner.run(command, seconds=60)
    assert time.monotonic() - start < 30
