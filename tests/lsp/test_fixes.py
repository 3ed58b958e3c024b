"""Retired syntax and lit annotations, through a real client."""

from tests.lsp.editing import File

OLD = "func @f(%x: f32) {  // größe 😀\r\n  %y = negf %x : f32\r\n  std.return\r\n}\r\n"


async def test_fix_all(client):
    file = File(client, OLD)
    assert [each.code for each in await file.diagnostics()] == ["retired-syntax"] * 3
    file.apply((await file.actions("negf", only=["source.fixAll"]))["Fix all"].edit)
    assert await file.diagnostics() == []
    assert file.text == OLD.replace("func", "func.func").replace("negf", "arith.negf").replace("std.", "func.")


async def test_a_test_can_expect_an_error(client):
    file = File(client, "// RUN: mlir-opt %s -verify-diagnostics\n%y = arith.negf %x : f32\n")
    assert len(await file.diagnostics()) == 1
    file.apply((await file.actions("%x"))["Expect this error in the test"].edit)
    assert await file.diagnostics() == []
    assert file.text.splitlines()[1] == "// expected-error @below {{use of undeclared SSA value name}}"
