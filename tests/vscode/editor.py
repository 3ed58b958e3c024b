"""The tests' handle on a VS Code window."""

import json
import select
import time
from functools import partial

from tests.vscode.processes import TIME_LIMIT

_PATIENCE = 45


def eventually(observe, is_wanted=bool):
    """What `observe` gives, as soon as that is wanted."""
    __tracebackhide__ = True
    deadline = time.monotonic() + _PATIENCE
    while not is_wanted(seen := observe()):
        assert time.monotonic() < deadline, f"the editor still shows {seen}"
        time.sleep(0.1)
    return seen


class Editor:
    """Forwards `editor.some_method(...)` to `someMethod` of the `Workbench` in workbench.mjs."""

    def __init__(self, driver):
        self._driver = driver

    def __getattr__(self, name):
        first, *rest = name.split("_")
        return partial(self._call, first + "".join(word.title() for word in rest))

    def _call(self, method, *args):
        __tracebackhide__ = True
        print(json.dumps({"method": method, "args": args}, default=str), file=self._driver.stdin, flush=True)
        ready, _, _ = select.select([self._driver.stdout], [], [], TIME_LIMIT)
        line = self._driver.stdout.readline() if ready else ""
        assert line, f"the browser gave no answer to {method}"
        reply = json.loads(line)
        if "error" in reply:
            raise AssertionError(f"{method}{args}: {reply['error']}")
        return reply.get("result")
