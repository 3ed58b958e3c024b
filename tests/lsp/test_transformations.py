"""The GPU transformations, through a real client."""

import ast

import pytest
from lsprotocol import types

from tests.lsp.editing import File

FILL = """\
func.func @fill(%data: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {  // every element
    affine.store %x, %data[%i] : memref<?xf32>
  }
  return
}
"""
BALLOT = """\
gpu.module @kernels {
  gpu.func @vote() kernel {
    %p = arith.constant true
    %v = gpu.ballot %p : i7
    gpu.return
  }
}
"""


async def test_a_loop_becomes_an_async_launch_of_a_kernel(client):
    file = File(client, FILL)
    for needle, title in (
        ("affine.for", "Map these loops to the GPU"),
        ("gpu.launch", "Outline this launch"),
        ("gpu.launch_func", "Make these ops async"),
    ):
        action = (await file.actions(needle))[title]
        assert (action.disabled, action.edit) == (None, None)
        file.apply((await client.code_action_resolve_async(action)).edit)
    assert await file.diagnostics() == []
    assert "gpu.launch_func async [%stream] @fill_kernel::@fill_kernel" in file.text
    assert "1, 1, 1>} {  // every element\n      %i = gpu.block_id x\n" in file.text


async def test_a_loop_that_is_not_parallel_has_a_disabled_action(client):
    file = File(client, FILL.replace("[%i]", "[0]"))
    action = (await file.actions("affine.for"))["Map these loops to the GPU"]
    assert action.disabled.reason.startswith("iterations of %i may use the same element of %data: 'affine.")


@pytest.mark.parametrize("resolves", [False, True])
async def test_a_client_that_cannot_disable_an_action_gets_the_reason_as_one(uninitialized_client, resolves):
    client, support = uninitialized_client, types.ClientCodeActionResolveOptions(["edit"]) if resolves else None
    text_document = types.TextDocumentClientCapabilities(
        code_action=types.CodeActionClientCapabilities(resolve_support=support)
    )
    await client.initialize_session(types.InitializeParams(types.ClientCapabilities(text_document=text_document)))
    file = File(client, BALLOT)
    actions = await file.actions("gpu.ballot")

    (title,) = (title for title in actions if "NVVM" in title)
    assert title.startswith("Cannot lower gpu.ballot to NVVM: ")
    # lsprotocol reads an action that has a command as a `Command`, whose `command` is then the text of that.
    command = ast.literal_eval(actions[title].command)
    assert all(each.edit or each.data for each in actions.values() if not each.title.startswith("Cannot "))
    assert not any(getattr(each, "disabled", None) for each in actions.values())
    await client.workspace_execute_command_async(types.ExecuteCommandParams(command["command"], command["arguments"]))
    assert "i32 or i64" in client.messages[-1].message


@pytest.mark.parametrize("target", ["NVVM", "ROCDL", "SPIR-V"])
async def test_what_is_lowered_has_no_such_action(client, target):
    file = File(client, BALLOT.replace("%v = gpu.ballot %p : i7", "gpu.barrier"))
    action = (await file.actions("gpu.module"))[f"Lower module @kernels to {target}"]
    file.apply((await client.code_action_resolve_async(action)).edit)

    for needle in ("module @", ".func @"):
        assert [title for title in await file.actions(needle) if title.startswith("Lower")] == []
