import logging

import pytest

from mlir_lens.interpreter import prepare_own_process

pytest.register_assert_rewrite("tests.support", "tests.pass_cases")


def pytest_configure(config):
    prepare_own_process()  # many tests call the parts of the product directly
    config.addinivalue_line("markers", "expected: compares with a committed file, which `make expected` writes anew")


@pytest.fixture(autouse=True)
def no_contained_faults(caplog):
    """The product logs a fault in one rule or handler and goes on. In a test that is a failure."""
    yield
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, caplog.text
