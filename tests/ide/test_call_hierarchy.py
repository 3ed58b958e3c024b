import pytest

from mlir_lens.ide.call_hierarchy import function_at, incoming_calls, outgoing_calls
from tests.ide.fixtures import at_cursor

PROGRAM = """
    module attributes {gpu.container_module} {
      gpu.module @kernels {
        func.func private @helper()
        gpu.func @kernel() kernel {
          func.call @helper() : () -> ()
          func.call @helper() : () -> ()
          gpu.return
        }
      }
      func.func @main(%n: index) {
        gpu.launch_func @kernels::@kernel blocks in (%n, %n, %n) threads in (%n, %n, %n)
        %address = func.constant @main : (index) -> ()
        my.call @foreign()
        return
      }
      my.func @foreign() {
        my.return
      }
    }"""


def calls(direction, place):
    document, found = at_cursor(direction, PROGRAM.replace(place, f"$0{place}", 1))
    return {other.name: [document.text[start:end] for start, end in spans] for other, spans in found}


def test_calls_and_launches_lead_out():
    assert calls(outgoing_calls, "@main") == {"@kernel": ["@kernel"], "@foreign": ["@foreign"]}
    assert calls(outgoing_calls, "@kernel(") == {"@helper": ["@helper", "@helper"]}


def test_calls_and_launches_lead_in():
    assert calls(incoming_calls, "@kernel(") == {"@main": ["@kernel"]}
    assert calls(incoming_calls, "@helper") == {"@kernel": ["@helper", "@helper"]}
    assert calls(incoming_calls, "@main") == {}


@pytest.mark.parametrize(("place", "name"), [("@kernel b", "@kernel"), ("gpu.return", "@kernel"), ("gpu.module", None)])
def test_the_function_is_the_one_named_or_else_the_one_around(place, name):
    function = at_cursor(function_at, PROGRAM.replace(place, f"$0{place}"))[1]
    assert (function and function.name) == name
