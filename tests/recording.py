"""A fixture that lets a test compare with mlir-opt on a machine that lacks it."""

import hashlib
import json
import shutil

import pytest

from tests.support import EXPECTED, Run, assert_recorded, mlir_opt
from tools.oracle import MLIR_OPT


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "recorded_mlir_opt" in item.fixturenames:
            item.add_marker("expected")


@pytest.fixture
def recorded_mlir_opt(request):
    """`mlir_opt`, for a fixed input. Its committed answer stands in for it, or is checked where it is installed."""

    def recorded_mlir_opt(*flags, stdin=""):
        digest = hashlib.sha256(json.dumps([flags, stdin]).encode()).hexdigest()[:10]
        path = EXPECTED / "mlir-opt" / request.node.originalname.removeprefix("test_") / f"{digest}.json"
        if path.exists() and not shutil.which(MLIR_OPT):
            return Run(**json.loads(path.read_text("utf-8"))["answer"])
        answer = mlir_opt(*flags, stdin=stdin)
        assert_recorded(path, json.dumps({"flags": flags, "input": stdin, "answer": answer._asdict()}, indent=1) + "\n")
        return answer

    return recorded_mlir_opt
