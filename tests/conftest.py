import logging

import pytest

pytest.register_assert_rewrite("tests.support", "tests.pass_cases")
pytest_plugins = ["tests.recording"]


@pytest.fixture(autouse=True)
def no_contained_faults(caplog):
    """The product logs a fault in one rule or handler and goes on. In a test that is a failure."""
    yield
    faults = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not faults, caplog.text
