"""LLVM IR, PTX and AMDGCN in the preview, and the lens with a kernel's figures, through the protocol."""

import asyncio
import re
import sys

import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from tests.lsp.editing import File

KERNELS = """\
func.func @earlier() {
  return
}
// -----
// 𝄞
gpu.module @kernels {
  func.func @twice(%x: f32) -> f32 {
    %y = arith.addf %x, %x : f32
    return %y : f32
  }
  gpu.func @broken() {
    %id = gpu.thread_id w
    gpu.return
  }
  gpu.func @swap(%data: memref<64xf32>) workgroup(%tile: memref<512xf32, #gpu.address_space<workgroup>>) kernel
      attributes {known_block_size = array<i32: 64, 4, 1>} {
    %i = gpu.thread_id x
    %j = gpu.thread_id y
    %x = memref.load %data[%i] : memref<64xf32>
    memref.store %x, %tile[%i] : memref<512xf32, #gpu.address_space<workgroup>>
    gpu.barrier
    %y = memref.load %tile[%j] : memref<512xf32, #gpu.address_space<workgroup>>
    %z = func.call @twice(%y) : (f32) -> f32
    memref.store %z, %data[%i] : memref<64xf32>
    gpu.return
  }
}
"""
LAUNCHES = """\
func.func @main(%data: memref<64xindex>, %n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%x, %y, %z) in (%u = %n, %v = %n, %w = %n) {
    memref.store %x, %data[%x] : memref<64xindex>
    gpu.terminator
  }
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%x, %y, %z) in (%u = %n, %v = %n, %w = %n) {
    gpu.barrier
    gpu.terminator
  }
  return
}
llvm.func amdgpu_cscc @shader(%x: f32) -> f32 {
  llvm.return %x : f32
}
"""
WITHOUT_LLVMLITE = (
    "import runpy, sys; sys.modules['llvmlite'] = None; runpy.run_module('mlir_lens', run_name='__main__')"
)


@pytest_lsp.fixture(config=ClientServerConfig(server_command=[sys.executable, "-c", WITHOUT_LLVMLITE, "serve"]))
async def bare_client(lsp_client: LanguageClient):
    await lsp_client.initialize_session(types.InitializeParams(client_capabilities("visual-studio-code")))
    yield
    await lsp_client.shutdown_session()


def send(client, method, params):
    """At once, rather than when the answer is awaited."""
    return asyncio.wrap_future(client.protocol.send_request(method, params))


def execute(client, command, arguments):
    return send(client, types.WORKSPACE_EXECUTE_COMMAND, types.ExecuteCommandParams(command, arguments))


def preview(file, view, at="@swap"):
    params = {"textDocument": {"uri": file.uri}, "position": file.at(at), "view": view}
    return execute(file.client, "mlirLens.preview", [params])


def source_of(file, result, instruction):
    pairs = zip(result["text"].splitlines(), result["origins"], strict=True)
    return next(file.text.split("\n")[origin[0]].strip() for line, origin in pairs if origin and instruction in line)


async def unresolved(file):
    lenses = await file.client.text_document_code_lens_async(types.CodeLensParams(file.id))
    return [lens for lens in lenses if lens.command is None]


async def figures(file):
    return [(await file.client.code_lens_resolve_async(lens)).command for lens in await unresolved(file)]


async def test_each_view_links_its_lines_to_the_source_and_cannot_be_applied(client):
    file = File(client, KERNELS)
    for view, title, barrier, sum in [
        ("llvm", "LLVM IR for sm_90", "llvm.nvvm.barrier", "fadd"),
        ("ptx", "PTX for sm_90", "bar.sync", "add.rn.f32"),
        ("amdgcn", "AMDGCN for gfx942", "s_barrier", "v_add_f32"),
    ]:
        result = await preview(file, view)
        assert result["title"] == f"@swap as {title}"
        assert source_of(file, result, barrier) == "gpu.barrier"
        assert source_of(file, result, sum).startswith("%y = arith.addf")
        assert not result.keys() & {"edit", "shortfall", "problem"}
        assert "broken" not in result["text"]

    assert (await preview(file, "ptx", "@kernels"))["problem"]["position"]["line"] == file.at("thread_id w").line


async def test_compiling_holds_nothing_up_and_an_edit_supersedes_it(client):
    file = File(client, KERNELS)
    await file.diagnostics()
    earlier = preview(file, "ptx")
    assert await client.text_document_hover_async(types.HoverParams(file.id, file.at("gpu.barrier")))
    assert not earlier.done()

    file.replace("thread_id y", "block_id z")
    earlier, later = await asyncio.gather(earlier, preview(file, "ptx"), return_exceptions=True)
    assert earlier.code == types.LSPErrorCodes.ContentModified.value
    assert (later["version"], source_of(file, later, "%ctaid.z")) == (2, "%j = gpu.block_id z")


async def test_a_lens_gives_the_figures_for_each_chip_in_force(client):
    file = File(client, KERNELS)
    nvidia, amd = await figures(file)
    assert re.fullmatch(r"sm_90: \d+ regs, 2 KiB, 100%", nvidia.title)
    assert re.fullmatch(r"gfx942: \d+ VGPRs, 2 KiB, 100%", amd.title)
    assert re.match(r"2,048 B of workgroup memory, \d+ VGPRs, \d+ SGPRs, no spills\noccupancy 100%: ", amd.tooltip)
    assert (await execute(client, amd.command, amd.arguments))["title"] == "@swap as AMDGCN for gfx942"

    stale, _ = await unresolved(file)
    file.replace("// 𝄞", "\n\n")
    with pytest.raises(JsonRpcException, match="the file has changed"):
        await client.code_lens_resolve_async(stale)

    assert (await figures(file))[0].title == nvidia.title

    file.replace("@kernels", '@kernels [#rocdl.target<chip = "gfx1100">]')
    assert [each.title.partition(":")[0] for each in await figures(file)] == ["gfx1100"]
    file.replace("%x, %x : f32", "%x, %w : f32")
    assert [each.title for each in await figures(file)] == ["gfx1100: no figures until the errors are fixed"]


async def test_launches_and_shaders_are_compiled_too(client):
    file = File(client, LAUNCHES)
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"mlirLens": {"target": "sm_80"}}))
    shader, *launches = await figures(file)
    assert re.match(r"gfx942: \d+ VGPR", shader.title)
    assert [bool(re.match(r"sm_80: \d+ regs", each.title)) for each in launches] == [True, True]

    result = await execute(client, launches[0].command, launches[0].arguments)
    assert result["text"].count(".entry") == 2
    assert source_of(file, result, "bar.sync") == "gpu.barrier"
    assert "is for AMD chips" in (await preview(file, "ptx", "@shader"))["problem"]["message"]
    assert "lowered already" in (await preview(file, "rocdl", "@shader"))["problem"]["message"]


async def test_what_a_compiler_rejects_is_placed_in_the_source(client):
    text = "llvm.func @k() attributes {nvvm.kernel} {\n  nvvm.cluster.wait\n  llvm.return\n}\n"
    file = File(client, text)
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"mlirLens": {"target": "sm_80"}}))
    problem = (await preview(file, "ptx", "@k"))["problem"]
    assert (problem["message"][:27], problem["position"]["line"]) == ("LLVM has no instruction for", 1)
    assert [each.tooltip for each in await figures(file)] == [problem["message"]]

    file.replace("nvvm.cluster.wait", 'llvm.inline_asm has_side_effects "nothing;", "" : () -> ()')
    result = await preview(file, "ptx", "@k")
    assert "nothing;" in result["text"]
    assert result["shortfall"].startswith("line 2: ptxas rejects the PTX")


async def test_a_missing_extra_is_named_and_the_lens_stays_away(bare_client):
    file = File(bare_client, KERNELS)
    result = await preview(file, "amdgcn")
    need, packages = "llvmlite is needed to compile LLVM IR", ["llvmlite>=0.50,<0.51"]
    assert result["missingExtra"] == {"name": "isa", "need": need, "packages": packages}
    assert 'pip install "llvmlite>=' in result["problem"]["message"]
    assert "define" in (await preview(file, "llvm"))["text"]
    assert await unresolved(file) == []
