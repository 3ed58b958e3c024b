"""The hints on costly accesses, their hover and their fix, through the protocol."""

import asyncio

from lsprotocol import types

from tests.costs.kernels import GATHER, TRANSPOSE
from tests.lsp.editing import File, position


async def cost_hints(file, refreshed):
    """It asks again if the first answer has come without them."""
    params = types.InlayHintParams(file.id, types.Range(types.Position(0, 0), position(file.text, len(file.text))))
    while True:
        refreshed.clear()
        if hints := [each for each in await file.client.text_document_inlay_hint_async(params) if each.tooltip]:
            return hints
        await asyncio.wait_for(refreshed.wait(), 120)


async def test_hints_follow_a_fix_an_edit_and_a_run(client):
    refreshed = asyncio.Event()
    client.feature(types.WORKSPACE_INLAY_HINT_REFRESH)(lambda params: refreshed.set())
    file = File(client, TRANSPOSE.replace("%output[%y, %x]", "%output[%x, %y]"))
    conflict, strided = await cost_hints(file, refreshed)
    assert (conflict.label, conflict.position) == ("32-way bank conflict", file.at(" %tile[%x, %y]", 0))
    assert "Lanes 0-31 want 32 different words of bank 0" in conflict.tooltip.value
    assert "lane 16 17 18" in conflict.tooltip.value
    assert strided.label == "32 sectors instead of 4"
    hover = await client.text_document_hover_async(types.HoverParams(file.id, file.at("load %tile")))
    assert hover.contents.value.startswith(conflict.tooltip.value)

    file.apply((await file.actions("load %tile"))["Pad the rows of %tile from 32 to 33 elements"].edit)
    assert [each.label for each in await cost_hints(file, refreshed)] == [strided.label]

    places = ",".join(str(lane * 8) for lane in range(32))
    file.replace(file.text, GATHER.replace("0@32 --arg iota@32", f"zeros@256 --arg [{places}]"))
    at = file.at("gpu.func")
    where = {"textDocument": {"uri": file.uri}, "position": {"line": at.line, "character": at.character}}
    await client.workspace_execute_command_async(types.ExecuteCommandParams("mlirLens.run", [where]))
    (measured,) = await cost_hints(file, refreshed)
    assert (measured.label, measured.tooltip.value[-26:]) == ("32 sectors instead of 4", "This is from the last run.")
