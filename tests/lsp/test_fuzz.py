"""No request fails, wherever a file is cut off. `FUZZ_STRIDE=1` tries every offset."""

import itertools
import os

import pytest

from tests.support import SAMPLES
from tools.raw_client import DOCUMENT, RawClient, change, opening

STRIDE = int(os.environ.get("FUZZ_STRIDE", "97"))
CAPABILITIES = {"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}}}}
REFUSED = -32803
OF_A_PLACE = "hover definition documentHighlight completion signatureHelp prepareRename prepareCallHierarchy"
OF_THE_FILE = "documentSymbol foldingRange codeLens semanticTokens/full"


def requests(place):
    up_to_it = {"start": {"line": max(place["line"] - 3, 0), "character": 0}, "end": place}
    layout = {"options": {"tabSize": 2, "insertSpaces": True}}
    yield from ((method, {"position": place}) for method in OF_A_PLACE.split())
    yield from ((method, {}) for method in OF_THE_FILE.split())
    yield "references", {"position": place, "context": {"includeDeclaration": True}}
    yield "rename", {"position": place, "newName": "renamed"}
    yield "selectionRange", {"positions": [place]}
    yield "inlayHint", {"range": up_to_it}
    yield "semanticTokens/range", {"range": up_to_it}
    yield "formatting", layout
    yield "rangeFormatting", {"range": up_to_it, **layout}
    yield "codeAction", {"range": {"start": place, "end": place}, "context": {"diagnostics": []}}


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.mlir")), ids=lambda path: path.stem)
def test_every_feature_answers_at_the_end_of_a_cut_sample(sample):
    text, client, ids = sample.read_text(), RawClient(), itertools.count(1)
    client.ask({"id": 0, "method": "initialize", "params": {"capabilities": CAPABILITIES}})
    client.send(opening(""))
    place = {"line": 0, "character": 0}
    for version, start in enumerate(range(0, len(text), STRIDE), 2):
        client.send(change(version, place["line"], place["character"], text[start : start + STRIDE]))
        lines = text[: start + STRIDE].split("\n")
        place = {"line": len(lines) - 1, "character": len(lines[-1])}
        for method, params in requests(place):
            client.send({"id": (id := next(ids)), "method": f"textDocument/{method}", "params": {**DOCUMENT, **params}})
            while (reply := client.receive()).get("id") != id or "method" in reply:
                continue
            assert "error" not in reply or reply["error"]["code"] == REFUSED, (method, start, reply)
    assert client.process.communicate(timeout=60)[1] == b""
