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
