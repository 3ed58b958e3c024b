"""Loading plug-ins, trust, faults, and what a plug-in says about a text."""

import json
import random
import re
import shutil
import sys
import textwrap

import pytest
from lsprotocol import types

from mlir_lens import api
from mlir_lens.cli import check, parallel
from mlir_lens.ide.hover import hover
from mlir_lens.ide.plugin_help import plugin_hints
from mlir_lens.text.edits import Edit, Span
from mlir_lens.workspace import Workspace
from tests.project.projects import replace_in
from tests.project.test_server import opened, shown, start, until
from tests.support import REPOSITORY, SAMPLES, mlir_lens

PAGE = (REPOSITORY / "docs/plugins.md").read_text()
HOUSE, _, CAST_TYPES = (re.findall(r"^```python\n(.*?)^```", PAGE, re.MULTILINE | re.DOTALL)[at] for at in (0, 1, -1))
HEAD = 'from mlir_lens import api\ndialect = api.Dialect("house")\n'
LEAVES_A_MARK = "import pathlib\npathlib.Path(__file__ + '.ran').touch()\n"
HALF = """\
func.func @half(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %half = arith.divf %x, %two : f32
  return %half : f32
}
"""
CASTS = f"""{HEAD}{CAST_TYPES}
@dialect.warns("my")
def keeps_its_type(op, source):
    if op.operands and source.result_types(op) == (source.type(op.operands[0]),) != (None,):
        yield api.Finding("needless", f"{{op.result.name}} has {{source.attribute(op, 'bits')}}")

@dialect.hints("my.cast")
def bits(op, source):
    return api.Hint(source.attribute(op, "bits") or "all")

@dialect.describes("my.cast")
def text(op, source):
    return api.as_code(source.stated(op).text)

@dialect.describes_types
def width(type):
    return f"Its text has {{len(str(type))}} characters."
"""
CASTING = """\
#four = 4 : i32
!narrow = tensor<4xf16, #my.tile<{rows = #four}>>
my.func @f(%a: f32) {
  %b = my.cast %a {exact, bits = #four} : f32 -> !narrow loc("a.py":1:1)
  %c = my.cast %b {bits = 2} // why: {not = this}
    : !narrow -> tensor<4xf16, #my.tile<{rows = #four}>>
}
"""


def project(folder, code, text=HALF):
    (folder / "house.py").write_text(code)
    (folder / "mlir-lens.toml").write_text('[dialects]\nplugins = ["house.py"]\n')
    (folder / "a.mlir").write_text(text)
    return folder / "a.mlir"


def codes(run):
    return [each["code"] for each in json.loads(run.output) if each["severity"] != "hint"]


def checked(*arguments):
    return mlir_lens("check", "--format", "json", *arguments)


def document_of(file):
    return Workspace(trusts_everything=True).open(file, file.name, file.read_text()).document


def test_a_file_loads_only_with_trust(tmp_path):
    file = project(tmp_path, LEAVES_A_MARK + HOUSE)
    run = checked(file)
    assert (codes(run), list(tmp_path.glob("*.ran"))) == ([], [])
    assert "house.py, which only --trust will run" in run.errors
    assert codes(checked(file, "--trust")) == ["house-division"]
    file.write_text("// mlir-lens: ignore-file house-division\n" + HALF)
    assert codes(checked(file, "--trust")) == []


@pytest.fixture
def install(monkeypatch):
    def into(folder, code):
        (folder / "house-1.0.dist-info").mkdir(parents=True)
        (folder / "house-1.0.dist-info/METADATA").write_text("Name: house\nVersion: 1.0\n")
        (folder / "house-1.0.dist-info/entry_points.txt").write_text("[mlir_lens.dialects]\nhouse = house_lens:dialect")
        (folder / "house_lens.py").write_text(LEAVES_A_MARK + code)
        monkeypatch.syspath_prepend(folder)

    yield into
    sys.modules.pop("house_lens", None)


def test_a_package_applies_to_a_file_with_no_settings_and_not_to_a_script(tmp_path, install):
    install(tmp_path / "site", HOUSE + '@dialect.verifies("arith.mulf")\ndef never(op):\n    yield "is banned"\n')
    (tmp_path / "work").mkdir()
    (file := tmp_path / "work/a.mlir").write_text(HALF)
    assert codes(checked(file)) == ["house-division"]
    file.write_text(product := HALF.replace("divf", "mulf"))
    assert "3:11: error: 'arith.mulf' op is banned" in mlir_lens("check", file).output
    api.parse(product).verify()
    with pytest.raises(api.VerificationError, match="is banned"):
        api.parse(product, dialects=[sys.modules["house_lens"].dialect]).verify()


@pytest.mark.parametrize("part", ["house_lens.py", "house-1.0.dist-info"])
def test_a_package_with_a_part_in_the_workspace_needs_trust(tmp_path, install, monkeypatch, part):
    install(tmp_path / "site", HOUSE)
    (tmp_path / "work").mkdir()
    shutil.move(tmp_path / "site" / part, tmp_path / "work")
    monkeypatch.syspath_prepend(tmp_path / "work")
    (file := tmp_path / "work/a.mlir").write_text(HALF)
    run = checked(file)
    assert (codes(run), list(tmp_path.rglob("*.ran"))) == ([], [])
    assert "the plug-in house, which lies in the workspace, needs trust" in run.errors
    assert codes(checked(file, "--trust")) == ["house-division"]


def test_a_package_brings_its_own_records(tmp_path, install):
    shutil.copytree(SAMPLES / "toy/include", tmp_path / "site/include")
    declaration = re.search(r"^HERE = .*\n.*\n", PAGE, re.MULTILINE)[0]
    install(tmp_path / "site", f"from pathlib import Path\nfrom mlir_lens import api\n{declaration}")
    (tmp_path / "work").mkdir()
    (file := tmp_path / "work/a.mlir").write_text("func.func @f(%i: i32) {\n%m = toy.blend %i, %i : i32\nreturn\n}")
    assert "error: custom op 'toy.blend' invalid kind of type" in mlir_lens("check", file).output


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("def f(:\n", "was not loaded: SyntaxError"),
        ("import sys\nprint('hello')\nsys.exit(3)", r"was not loaded: SystemExit: 3 \(.*house.py:3\)"),
        ("x = 1", "has no `Dialect`"),
        (HEAD + "@dialect.warns\ndef f(op, source): ...", "was not loaded: TypeError"),
    ],
)
def test_one_that_cannot_load_gives_one_message(tmp_path, code, cause):
    run = checked(project(tmp_path, code, HALF.replace("%two :", "%three :")), "--trust")
    assert len(re.findall(cause, run.errors)) == 1
    assert [each["message"] for each in json.loads(run.output)] == ["use of undeclared SSA value name"]


@pytest.mark.parametrize(
    ("decorator", "body", "cause"),
    [
        (
            "warns()",
            "yield api.Finding('early', 'x'); 1 / 0",
            r"ZeroDivisionError: division by zero \(.*house.py:\d+\)",
        ),
        ("warns()", "yield 'words'", "it gave str where Finding is needed"),
        ("warns()", "return api.Finding('a', 'b')", "it returned a result that it must yield"),
        ("warns()", "yield api.Finding('a', 'b', at=op.operands)  if op.operands else 0", "is needed"),
        ("verifies('arith.divf')", "raise SystemExit", "SystemExit"),
    ],
)
def test_a_fault_costs_its_own_result_and_is_named_once(tmp_path, decorator, body, cause):
    run = checked(project(tmp_path, f"{HOUSE}@dialect.{decorator}\ndef f(op, source=None):\n    {body}\n"), "--trust")
    assert (run.status, codes(run)) == (0, ["house-division"])
    assert re.fullmatch(f"warning: the plug-in 'house' failed.*{cause}.*\n", run.errors)


def test_several_processes_name_it_once(tmp_path, monkeypatch):
    monkeypatch.setattr(check, "_BYTES_WORTH_A_POOL", 0)
    monkeypatch.setattr(parallel, "most_workers", lambda: 2)
    project(tmp_path, f"{HOUSE}@dialect.warns()\ndef f(op, source):\n    raise KeyError(op.name)\n")
    for name in "bcdef":
        (tmp_path / f"{name}.mlir").write_text(HALF)
    run = checked(tmp_path, "--trust")
    assert (codes(run), run.errors.count("failed")) == (["house-division"] * 6, 1)


def test_it_speaks_of_ops_whose_syntax_is_not_known(tmp_path):
    document = document_of(project(tmp_path, CASTS, CASTING))
    narrow = "tensor<4xf16, #my.tile<{rows = 4 : i32}>>"
    assert [each.message for each in document.diagnostics() if each.severity != "hint"] == ["%c has 2"]
    assert [hint.label for _, hint in plugin_hints(document, Span(0, len(CASTING)))] == ["4 : i32", "2"]
    assert f"`% {{exact, bits = 4 : i32}} : f32 -> {narrow}`" in hover(document, CASTING.index("my.cast")).markdown
    assert f"%b : {narrow}" in hover(document, CASTING.index("%b")).markdown
    for offset in (CASTING.index("%c"), CASTING.rindex("tensor"), CASTING.rindex("!narrow")):
        assert f"has {len(narrow)} characters" in hover(document, offset).markdown


@pytest.mark.parametrize(
    ("text", "attributes", "stated_types", "results"),
    [
        ("%a {exact, bits = 4 : i32} : f32 -> f16", {"exact": "unit", "bits": "4 : i32"}, ("f32",), ("f16",)),
        ("%a, %a, mode = fast : !my.m<2, 2> * f32 to f32", {}, ("!my.m<2, 2>", "f32"), ("f32",)),
        (
            '%a <{axis = [1, 2]}> {"x.y" = "}, :"} : (f32, i1) -> ()',
            {"axis": "[1, 2]", "x.y": '"}, :"'},
            ("f32", "i1"),
            (),
        ),
        ('%a : f32 attributes {late} loc(callsite("f(" at fused["a"]))', {"late": "unit"}, ("f32",), None),
        ("%a to %a -> <4xf32, mutable>", {}, (), ("<4xf32, mutable>",)),
        ("%a {\n  my.end : i1\n} : f32", {}, ("f32",), None),
    ],
)
def test_the_parts_of_a_text(tmp_path, text, attributes, stated_types, results):
    code = f'{HEAD}@dialect.warns("my.op")\ndef f(op, source):\n    dialect.seen = source.stated(op)\n'
    document_of(project(tmp_path, code, f"my.func @f(%a: f32) {{\nmy.op {text}\n}}")).diagnostics()
    module = next(
        each for each in list(sys.modules.values()) if getattr(each, "__file__", "") == str(tmp_path / "house.py")
    )
    assert module.dialect.seen[1:] == (attributes, stated_types, results)


def test_an_edit_gives_the_warnings_of_a_fresh_reading(tmp_path):
    document, pick = document_of(project(tmp_path, CASTS, CASTING)), random.Random(1).choice
    seen = set()
    for _ in range(150):
        old, new = pick([("2", "3"), ("4 :", "8 :"), ("f16", "f32"), ("#four", "#five"), ("%b", "%a")])[
            :: pick([1, -1])
        ]
        if places := [found.start() for found in re.finditer(old, document.text)]:
            document.apply(Edit(at := pick(places), at + len(old), new))
            assert document.diagnostics() == document.with_text(document.text).diagnostics()
            seen.update(each.message for each in document.diagnostics() if each.code == "needless")
    assert len(seen) > 1


async def test_the_editor_loads_it_again_when_it_is_saved_and_names_a_fault_once(client, tmp_path):
    faulty = textwrap.dedent("""
        @dialect.hints("arith")
        def hint(op, source):
            return api.Hint("slow") if op.name == "arith.divf" else {}["oops"]
    """)
    path = project(tmp_path, HOUSE + faulty)
    await start(client, tmp_path, trusted=True)
    file = opened(client, path)
    await until(lambda: shown(file))
    for _ in range(2):
        hints = await client.text_document_inlay_hint_async(types.InlayHintParams(file.id, file.range_of(HALF)))
        assert [(each.label, each.position) for each in hints] == [("slow", file.at("divf", 4))]
    replace_in(tmp_path / "house.py", "multiply by", "better use")
    await until(lambda: shown(file) and shown(file)[0].message == "better use the reciprocal")
    (message,) = client.messages
    assert "the plug-in 'house' failed" in message.message


async def test_the_editor_loads_none_without_trust(client, tmp_path):
    path = project(tmp_path, LEAVES_A_MARK + HOUSE)
    await start(client, tmp_path)
    assert await opened(client, path).diagnostics() == []
    assert "house.py will not run" in client.messages[0].message
    assert not list(tmp_path.glob("*.ran"))
