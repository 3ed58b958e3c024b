import ast
import importlib.metadata
import json
import tomllib
from array import array

from lsprotocol import types
from pygls.lsp.server import LanguageServer

from mlir_lens.lsp.server import Server
from tests.support import REPOSITORY


def test_only_one_file_uses_or_overrides_a_private_name_of_pygls():
    server = LanguageServer("any", "1")
    parts = server, server.protocol, server.protocol.fm, server.work_done_progress
    private = {name for part in parts for name in dir(part) if name.startswith("_") and not name.endswith("__")}

    def names(node, *, is_in_a_subclass=False):
        is_in_a_subclass |= any("LanguageServer" in ast.unparse(base) for base in getattr(node, "bases", ()))
        if isinstance(node, ast.Attribute) and (is_in_a_subclass or ast.unparse(node.value) != "self"):
            yield node.attr
        elif isinstance(node, ast.FunctionDef) and is_in_a_subclass:
            yield node.name
        for child in ast.iter_child_nodes(node):
            yield from names(child, is_in_a_subclass=is_in_a_subclass)

    files = (REPOSITORY / "server/mlir_lens/lsp").rglob("*.py")
    assert [file.name for file in files if private & set(names(ast.parse(file.read_text())))] == ["protocol.py"]


def test_the_release_of_pygls_that_is_tested_is_the_one_that_users_get():
    dependencies = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())["project"]["dependencies"]
    assert f"pygls=={importlib.metadata.version('pygls')}" in dependencies


def test_messages_are_written_as_pygls_would_write_them():
    place = types.Range(types.Position(0, 0), types.Position(1, 2))
    diagnostic = types.Diagnostic(place, "", types.DiagnosticSeverity.Hint, code=0, tags=())
    edits = types.TextDocumentEdit(types.OptionalVersionedTextDocumentIdentifier("a"), [types.TextEdit(place, "")])
    action = types.CodeAction(
        "a", types.CodeActionKind.QuickFix, [diagnostic], False, edit=types.WorkspaceEdit({}, [edits])
    )
    item = types.CallHierarchyItem("a", types.SymbolKind.Function, "a", place, place, data={"at": [place]})
    ours, theirs = Server().protocol, LanguageServer("any", "1").protocol
    for message in (
        types.CodeActionResponse(1, [action]),
        types.HoverResponse(1, None),
        types.CallHierarchyIncomingCallsResponse(1, [types.CallHierarchyIncomingCall(item, [])]),
        types.SemanticTokensResponse(1, types.SemanticTokens(array("q", [1, 2]))),
        types.SignatureHelpResponse(1, types.SignatureHelp([types.SignatureInformation("a")])),
    ):
        written = [json.dumps(message, default=each._serialize_message, sort_keys=True) for each in (ours, theirs)]
        assert written[0] == written[1]
