"""What the server leaves undone until it is needed."""

import subprocess
import sys


def test_it_starts_without_the_lowerings_the_upgrader_or_the_simulator():
    script = "import sys; from mlir_lens.lsp.features import make_server; make_server(trusts_everything=False)"
    modules = subprocess.check_output([sys.executable, "-c", f"{script}; print(*sys.modules)"], text=True).split()
    slow = "passes.rewriter", "passes.lowering", "document.upgrading.planning", "document.advice", "ide.assists"
    assert {"numpy", "lark", *(f"mlir_lens.{name}" for name in slow)}.intersection(modules) == set()


def test_every_message_class_is_the_same_when_it_is_completed_late():
    """The server's way to import lsprotocol rests on the release that pygls pins."""
    script = """
import attrs
from lsprotocol import converters, types
converters.get_converter()
for cls in filter(attrs.has, filter(lambda each: isinstance(each, type), types.ALL_TYPES_MAP.values())):
    print(cls.__name__, [(each.name, each.type, each.default) for each in attrs.fields(cls)], cls.__match_args__)
print(types.Position(1, 2) < types.Position(1, 3), types.Hover("text") == types.Hover("text"), types.Hover("text"))
"""
    deferring = "from mlir_lens.lsp.quick_imports import prepare_for_pygls; prepare_for_pygls()"
    late, usual = (subprocess.check_output([sys.executable, "-c", each + script]) for each in (deferring, ""))
    assert late == usual


def test_code_that_is_loaded_in_steps_is_the_same_as_if_imported_at_once():
    script = """
import importlib, sys
from mlir_lens.importing import in_steps
from mlir_lens.lsp import preparing
groups = *preparing._FOR_REQUESTS.values(), preparing._FOR_WARNINGS, preparing._FOR_HOVERS_AND_ERRORS
most = 0
for name in (f"mlir_lens.{each}" for group in groups for each in group):
    before = len(sys.modules)
    for _ in in_steps(name) if sys.argv[1] == "steps" else [importlib.import_module(name)]:
        most, before = max(most, len(sys.modules) - before), len(sys.modules)
print(most, *sorted(sys.modules))
"""
    (few, *stepped), (many, *usual) = (
        subprocess.check_output([sys.executable, "-c", script, way]).split() for way in ("steps", "at once")
    )
    assert stepped == usual
    assert int(few) * 3 < int(many)
