"""The release, through a real client: what names it, and the features that follow it."""

import pytest
from lsprotocol import types

from tests.lsp.editing import File
from tests.project.projects import script
from tests.project.test_server import opened, shown, start, until
from tests.support import mlir_home
from tools import raw_client

NEWER = """\
gpu.module @kernels {
  gpu.func @vote(%p: i1, %x: f32) kernel {
    %mask = gpu.ballot %p : i32
    gpu.barrier memfence [#gpu.address_space<global>]
    %twice = arith.addi %mask, %mask : i32
    gpu.return
  }
}
"""
OLDER = "func.func @f(%x: f32) {\n  %v = vector.splat %x : vector<4xf32>\n  return\n}\n"


def configure(client, release):
    client.workspace_did_change_configuration(types.DidChangeConfigurationParams({"mlirLens": {"mlir": release}}))


@pytest.fixture
def quiet_client(uninitialized_client):
    client = uninitialized_client
    client.changes = []
    client.feature("mlirLens/releaseChanged")(lambda params: client.changes.append(params.textDocument.uri))
    for feature in ("semanticTokens", "inlayHint", "codeLens"):
        client.feature(f"workspace/{feature}/refresh")(lambda params: None)
    client.feature(types.CLIENT_REGISTER_CAPABILITY)(lambda params: None)
    return client


async def chosen(file):
    answer = await file.client.protocol.send_request_async("mlirLens/release", {"textDocument": {"uri": file.uri}})
    return answer.release, answer.chosenBy, answer.source


async def hover(file, needle):
    return (await file.client.text_document_hover_async(types.HoverParams(file.id, file.at(needle)))).contents.value


async def offers(client, typed):
    file = File(client, f"func.func @f(%p: i1, %x: f32) {{\n  {typed}\n  return\n}}\n", "file:///typed.mlir")
    found = await client.text_document_completion_async(types.CompletionParams(file.id, file.at("\n  return", 0)))
    return {item.label: item for item in found.items}


def has_errors(file):
    return any(each.severity == types.DiagnosticSeverity.Error for each in shown(file))


async def test_the_setting_goes_before_the_toml_and_that_before_the_compiler(quiet_client, tmp_path):
    client, settings = quiet_client, tmp_path / "mlir-lens.toml"
    script(tmp_path / "opt", '[ "$1" = --version ] && echo "LLVM version 23.1.0"')
    settings.write_text('mlir = 22\n[compiler]\nopt = "./opt"')
    await start(client, tmp_path, trusted=True)
    file = opened(client, tmp_path / "a.mlir", NEWER)
    await until(lambda: has_errors(file))
    assert await chosen(file) == ("22", "toml", str(settings))

    configure(client, "trunk")
    await until(lambda: client.changes and not any(each.source == "mlir-lens" for each in shown(file)))
    assert (await chosen(file), client.changes) == (("trunk", "editor", None), [file.uri])

    configure(client, "")
    await until(lambda: len(client.changes) == 2)
    settings.write_text('[compiler]\nopt = "./opt"')
    await until(lambda: len(client.changes) > 2)
    assert await chosen(file) == ("23", "compiler", str(tmp_path / "opt"))

    settings.unlink()
    await until(lambda: any(each.code == "newer-than-mlir-22" for each in shown(file)))
    assert await chosen(file) == (None, "default", None)


async def test_a_bad_setting_is_told_once_and_faulty_settings_keep_the_release(quiet_client, tmp_path):
    client, settings = quiet_client, tmp_path / "mlir-lens.toml"
    settings.write_text("mlir = 23")
    await start(client, tmp_path, mlir=18)
    file = opened(client, tmp_path / "a.mlir", NEWER)
    configure(client, 18)
    assert await file.diagnostics() == []
    assert ["'mlirLens.mlir' must be a release" in each.message for each in client.messages] == [True]
    settings.write_text("mlir = 2")
    await until(lambda: len(client.messages) > 1)
    assert (await chosen(file))[:2] == ("23", "toml")


def test_the_flag_holds_where_the_editor_names_none():
    ask = {"id": 7, "method": "mlirLens/release", "params": raw_client.DOCUMENT}
    for options, expected in (({"mlir": ""}, ("21", "flag")), ({"mlir": 19}, ("19", "editor"))):
        with raw_client.started(options=options, command=[*raw_client.SERVER, "--mlir", "21"]) as client:
            client.send(raw_client.opening(OLDER))
            result = client.reply(ask)["result"]
            assert (result["release"], result["chosenBy"]) == expected


async def test_workers_read_with_the_same_release(quiet_client, tmp_path):
    await start(client := quiet_client, tmp_path)
    file = File(client, OLDER)
    params = {"textDocument": {"uri": file.uri}, "position": {"line": 1, "character": 4}}
    for release, is_read in ((21, True), (22, False), ("", True)):
        configure(client, release)
        request = params | {"view": "pipeline", "pipeline": "symbol-dce"}
        assert hasattr(await client.protocol.send_request_async("mlirLens/preview", request), "text") == is_read


async def test_with_none_named_an_op_of_another_release_has_every_feature(client):
    file = File(client, NEWER.replace("    %mask", "%mask", 1) + OLDER)
    assert "since MLIR 23" in await hover(file, "gpu.ballot")
    assert "until MLIR 21" in await hover(file, "vector.splat")
    assert "This op exists" not in await hover(file, "arith.addi")
    assert "address_spaces" in await hover(file, "gpu.barrier")
    assert "workgroup" in await hover(file, "global>")
    assert "%mask : i32" in await hover(file, "%mask,")

    helped = await client.text_document_signature_help_async(types.SignatureHelpParams(file.id, file.at("%p : i32")))
    assert helped.signatures[0].label.startswith("gpu.ballot ")
    inside = await client.text_document_completion_async(types.CompletionParams(file.id, file.at("global>")))
    assert "global" in {item.label for item in inside.items}
    symbols = await client.workspace_symbol_async(types.WorkspaceSymbolParams("vote"))
    assert [each.name for each in symbols] == ["@vote"]

    tokens = await client.text_document_semantic_tokens_full_async(types.SemanticTokensParams(file.id))
    line, lengths = 0, []
    for at in range(0, len(tokens.data), 5):
        line += tokens.data[at]
        lengths += [tokens.data[at + 2]] * (line == 3)
    assert len("memfence") in lengths

    file.apply(await client.text_document_rename_async(types.RenameParams(file.id, file.at("%p:"), "%vote")))
    options = types.FormattingOptions(2, insert_spaces=True)
    for edit in reversed(await client.text_document_formatting_async(types.DocumentFormattingParams(file.id, options))):
        file.change(edit.range, edit.new_text)
    assert file.text == NEWER.replace("%p", "%vote") + OLDER


async def test_with_none_named_newer_ops_are_offered_and_marked_but_not_retired_ones(client):
    found = await offers(client, "%m = gpu.")
    assert (found["gpu.ballot"].detail, found["gpu.shuffle"].detail) == ("since MLIR 23", None)
    assert found["gpu.ballot"].text_edit.new_text.startswith("gpu.ballot ${1:%p}")
    assert "since MLIR 23" in (await client.completion_item_resolve_async(found["gpu.ballot"])).documentation.value
    assert "vector.splat" not in await offers(client, "%v = vector.s")
    assert (await offers(client, "nvvm.barrier"))["nvvm.barrier0"].detail == "until MLIR 22"
    assert (await offers(client, '"a.b"() : () -> !gpu.n'))["!gpu.named_barrier"].detail == "since MLIR 23"
    dialects = await offers(client, "")
    assert (dialects["x86"].detail, "mesh" in dialects) == ("dialect, since MLIR 23", False)


async def test_completion_and_hover_follow_the_named_release(quiet_client, tmp_path):
    await start(client := quiet_client, tmp_path, mlir=21)
    assert "gpu.ballot" not in await offers(client, "%m = gpu.")
    splat = (await offers(client, "%v = vector.s"))["vector.splat"]
    assert (splat.detail, splat.text_edit.new_text.startswith("vector.splat $")) == ("until MLIR 21", True)
    assert "until MLIR 21" in (await client.completion_item_resolve_async(splat)).documentation.value
    assert "mesh.all_gather" in await offers(client, "%v = mesh.")
    assert "since MLIR 23" in await hover(File(client, NEWER), "gpu.ballot")
    assert "memfence" not in await offers(client, "gpu.barrier m")

    configure(client, 23)
    assert "x86.avx.rsqrt" in await offers(client, "%v = x86.")
    assert "memfence" in await offers(client, "gpu.barrier m")


async def test_an_installed_description_is_not_passed_off_as_another_releases(quiet_client, tmp_path):
    mlir_home(22)
    await start(client := quiet_client, tmp_path, mlir=22)
    file = File(client, NEWER)
    assert "**MLIR's description**" in await hover(file, "arith.addi")
    configure(client, "trunk")
    assert "Description in MLIR 22, which may not hold for MLIR trunk" in await hover(file, "arith.addi")
