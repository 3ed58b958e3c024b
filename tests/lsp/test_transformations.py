"""The GPU transformations, through a real client."""

from tests.lsp.editing import File

FILL = """\
func.func @fill(%data: memref<?xf32>, %x: f32, %n: index) {
  affine.for %i = 0 to %n {  // every element
    affine.store %x, %data[%i] : memref<?xf32>
  }
  return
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
    assert action.disabled.reason == "iterations of %i may use the same element of %data, which the loop writes"
