"""The preview, its code lenses and the chip, through the protocol."""

import pytest
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from mlir_lens.lsp.features.preview import as_json
from tests.lsp.editing import File

KERNEL = """\
// 𝄞
gpu.module @kernels {
  gpu.func @ids() kernel {
    %tid = gpu.thread_id x  // mine
    gpu.return
  }
}
"""


async def ask(file, method, **params):
    place = {"textDocument": {"uri": file.uri}, "position": {"line": 3, "character": 4}}
    return await file.client.protocol.send_request_async(method, place | params)


def configure(client, settings):
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"mlirLens": settings}))


async def test_a_lens_names_a_command_that_gives_the_text_and_the_edit(client):
    file = File(client, KERNEL)
    lenses = await client.text_document_code_lens_async(types.CodeLensParams(file.id))
    titles = [lens.command.title for lens in lenses if lens.command]
    assert titles == ["Preview NVVM", "ROCDL", "SPIR-V", "Run", "Compare lowerings"]
    assert file.slice(lenses[0].range) == "gpu.func"

    command = lenses[1].command
    result = await client.workspace_execute_command_async(
        types.ExecuteCommandParams(command.command, command.arguments)
    )
    at = next(at for at, line in enumerate(result["text"].split("\n")) if "rocdl.workitem.id.x" in line)
    assert result["origins"][at] == [3, 3]
    file.apply(client.protocol._converter.structure(result["edit"], types.WorkspaceEdit))
    assert file.text == "// 𝄞\n" + result["text"]


async def test_a_lens_that_is_clicked_after_an_edit_means_its_own_kernel(client):
    file = File(client, f"{KERNEL}// -----\n{KERNEL.replace('thread_id', 'block_id')}")
    lenses = await client.text_document_code_lens_async(types.CodeLensParams(file.id))
    lenses = [lens for lens in lenses if lens.range.start.line == 10]
    figures = await client.code_lens_resolve_async(lenses[-1])
    commands = {lens.command.title: lens.command for lens in lenses if lens.command}

    def click(command):
        return client.workspace_execute_command_async(types.ExecuteCommandParams(command.command, command.arguments))

    file.replace("// 𝄞", "\n" * 8)  # now the first kernel is where the second was
    file.replace("%tid = gpu.block_id x", 'gpu.printf "second"\n    %tid = gpu.block_id x')
    assert "ctaid" in (await click(commands["Preview NVVM"]))["text"]
    assert (await click(figures.command))["subject"]["position"]["line"] == 18
    assert "second" in (await click(commands["Run"]))["output"]

    file.replace(file.text[file.text.index("// -----") :], "")
    with pytest.raises(JsonRpcException, match="no longer there"):
        await click(commands["Run"])


async def test_a_vulkan_kernel_has_only_the_lenses_that_fit_it(client):
    abi = "kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {"
    file = File(client, KERNEL.replace("kernel {", abi))
    lenses = await client.text_document_code_lens_async(types.CodeLensParams(file.id))

    assert [lens.command and lens.command.title for lens in lenses] == ["Preview SPIR-V", "Run", "Compare lowerings"]


async def test_a_broken_source_gives_a_problem_and_its_place(client):
    file = File(client, KERNEL, uri="untitled:Untitled-1")
    file.replace("thread_id x", "thread_id w")

    result = as_json(await ask(file, "mlirLens/preview", view="nvvm"))
    assert (result["version"], result["problem"]["position"]["line"]) == (2, 3)
    assert result["subject"] == {"symbol": "@kernels::@ids", "position": {"line": 2, "character": 2}}
    assert not result.keys() & {"text", "edit"}


async def test_each_choice_is_a_request_that_can_be_sent_back(client):
    file = File(client, KERNEL.replace("𝄞", "RUN: mlir-opt --convert-gpu-to-nvvm"))

    offered = await ask(file, "mlirLens/previewChoices")
    assert "convert-gpu-to-nvvm" in [each.name for each in offered.passes]
    result = await ask(file, "mlirLens/preview", **as_json(offered.choices[-1].params), steps=True)
    assert [step.name for step in result.steps] == ["source", "convert-gpu-to-nvvm"]


async def test_bad_parameters_are_refused(client):
    file = File(client, KERNEL)
    bad = [{"view": "x86"}, {"scope": "op"}, {"runLine": "1"}, {"position": None}, {"textDocument": {"uri": "a:b"}}]

    for params in bad:
        with pytest.raises(JsonRpcException) as refusal:
            await ask(file, "mlirLens/preview", **params)
        assert refusal.value.code == types.ErrorCodes.InvalidParams


async def test_settings_apply_at_once(uninitialized_client):
    client = uninitialized_client
    workspace = types.WorkspaceClientCapabilities(
        code_lens=types.CodeLensWorkspaceClientCapabilities(refresh_support=True),
        inlay_hint=types.InlayHintWorkspaceClientCapabilities(refresh_support=True),
    )
    await client.initialize_session(types.InitializeParams(types.ClientCapabilities(workspace=workspace)))
    file = File(client, KERNEL)
    refreshes = []
    client.feature(types.WORKSPACE_CODE_LENS_REFRESH)(lambda params: refreshes.append("lenses"))
    client.feature(types.WORKSPACE_INLAY_HINT_REFRESH)(lambda params: refreshes.append("hints"))
    configure(client, {"target": "gfx1100", "preview": {"codeLens": False}, "inlayHints": {"uniformity": True}})

    chips = await ask(file, "mlirLens/chips")
    assert [(chip["name"], chip["subgroupSize"], chip["chosenBy"]) for chip in chips] == [
        ("sm_90", 32, "default"),
        ("gfx1100", 32, "settings"),
    ]
    assert (await ask(file, "mlirLens/preview", view="rocdl")).title == "@ids lowered to ROCDL for gfx1100"
    assert not await client.text_document_code_lens_async(types.CodeLensParams(file.id))
    assert refreshes == ["lenses", "hints"]
