"""What names the release, on the command line and in the Python API."""

import pytest

from mlir_lens import api
from tests.project.projects import script
from tests.support import mlir_home, mlir_lens, program

BALLOT = "func.func @f(%p: i1) {\n  %b = gpu.ballot %p : i32\n  return\n}\n"
SPLAT = "func.func @f(%x: f32) {\n  %v = vector.splat %x : vector<4xf32>\n  return\n}\n"


@pytest.fixture(autouse=True)
def own_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))


def checked(folder, text, *flags):
    (folder / "a.mlir").write_text(text)
    return mlir_lens("check", folder / "a.mlir", *flags)


def listed_dialects(*arguments):
    return {line.split()[0] for line in mlir_lens("dialects", *arguments).output.splitlines()}


def verdicts(folder, *flags):
    """On an op that is new in 23, and one that 22 has retired."""
    outputs = (checked(folder, text, *flags).output for text in (BALLOT, SPLAT))
    return [next((kind for kind in ("error", "warning", "hint") if f": {kind}: " in each), "") for each in outputs]


ANY, OLD, BASE, NEW = ["hint", "warning"], ["error", ""], ["error", "error"], ["", "error"]


@pytest.mark.parametrize("command", ["serve", "fmt", "dialects", "check"])
@pytest.mark.parametrize("value", ["18", "24", "latest"])
def test_a_release_that_is_not_in_the_list_is_wrong_usage(command, value):
    run = mlir_lens(command, "--mlir", value, *["-"] * (command != "serve"))
    assert (run.status, "invalid choice" in run.errors) == (2, True)


@pytest.mark.parametrize(("value", "expected"), [("23", NEW), ('"23"', NEW), ("21", OLD), ("22", BASE)])
def test_the_settings_name_it_unless_the_flag_does(tmp_path, value, expected):
    (tmp_path / "mlir-lens.toml").write_text(f"mlir = {value}")
    assert verdicts(tmp_path) == expected
    assert verdicts(tmp_path, "--mlir", "20") == OLD


@pytest.mark.parametrize("value", ["18", "24", '"newest"', "true", "23.0", "[23]", '""'])
def test_a_bad_value_gives_one_message(tmp_path, value):
    (tmp_path / "mlir-lens.toml").write_text(f"mlir = {value}")
    run = checked(tmp_path, BALLOT)
    (message,) = run.errors.splitlines()
    assert (run.status, message.endswith("""'mlir' must be a release from 19 to 23, or "trunk\"""")) == (2, True)


def test_the_list_of_dialects_follows_the_release(tmp_path):
    (tmp_path / "mlir-lens.toml").write_text('mlir = "trunk"')
    differing = {"mesh", "shard", "x86", "x86vector"}
    assert listed_dialects(tmp_path) & differing == {"shard", "x86"}
    assert listed_dialects(tmp_path, "--mlir", "19") & differing == {"mesh", "x86vector"}


def test_fmt_reads_with_the_release():
    assert mlir_lens("fmt", "--mlir", "23", "-", stdin=BALLOT.replace("  %b", "%b")).output == BALLOT


def compiler_that_says(folder, words):
    """It fails on any text, without a word about a place."""
    (folder / "mlir-lens.toml").write_text('[compiler]\nopt = "./opt"\ntimeout = 2')
    return script(folder / "opt", f'[ "$1" = --version ] || exit 3\n{words}')


@pytest.mark.parametrize(
    ("words", "dialects"),
    [
        ("echo 'Debian LLVM version 23.1.4'", {"x86", "shard"}),
        ("printf 'LLVM (http://llvm.org/):\\n  LLVM version 19.1.7\\n'", {"x86vector", "mesh"}),
        ("echo 'LLVM version 24.0.0git'", {"x86", "shard"}),
        ("echo 'LLVM version 21.0.0git'", {"x86vector", "shard"}),
        ("echo 'LLVM version 27.1.0'", {"x86", "shard"}),
        ("echo 'LLVM version 18.0.0git'", {"x86vector", "shard"}),
        ("echo 'toy-opt version 19.1'", {"x86vector", "shard"}),
        ("echo 'LLVM version 23.1.4'; exit 1", {"x86vector", "shard"}),
        ("exec sleep 60", {"x86vector", "shard"}),
    ],
)
def test_a_trusted_compiler_tells_it(tmp_path, words, dialects):
    compiler_that_says(tmp_path, words)
    assert listed_dialects(tmp_path, "--trust") & {"mesh", "shard", "x86", "x86vector"} == dialects


def test_the_compiler_is_asked_only_with_trust_and_when_nothing_else_tells(tmp_path):
    mark = compiler_that_says(tmp_path, "echo 'LLVM version 23.1.4'")
    assert verdicts(tmp_path) == ANY
    assert "mesh" in listed_dialects(tmp_path, "--trust", "--mlir", "19")
    (tmp_path / "mlir-lens.toml").write_text('mlir = 19\n[compiler]\nopt = "./opt"')
    assert "mesh" in listed_dialects(tmp_path, "--trust")
    assert not mark.exists()


@pytest.mark.parametrize("settings", ['[dialects]\ntblgen = "build/bin/llvm-tblgen"', ""])
def test_the_projects_own_tblgen_tells_it(tmp_path, settings):
    mark = script(tmp_path / "build/bin/llvm-tblgen", "echo 'LLVM version 23.1.4'")
    (tmp_path / "mlir-lens.toml").write_text(settings)
    if not settings:
        (tmp_path / "build/tablegen_compile_commands.yml").touch()
    assert (verdicts(tmp_path), mark.exists()) == (ANY, False)
    assert verdicts(tmp_path, "--trust") == NEW


def test_a_tblgen_that_is_merely_installed_tells_nothing(tmp_path):
    program("llvm-tblgen-22")
    (tmp_path / "mlir-lens.toml").write_text('[dialects]\ntablegen = ["Toy.td"]')
    (tmp_path / "Toy.td").write_text(TOY)
    assert verdicts(tmp_path, "--trust") == ANY


TOY = """\
include "mlir/IR/OpBase.td"
include "mlir/Dialect/GPU/IR/GPUOps.td"
def Toy_Dialect : Dialect { let name = "toy"; }
def Toy_RestOp : Op<Toy_Dialect, "rest"> { let assemblyFormat = "attr-dict"; }
"""


def test_a_projects_dialects_rest_on_it_whichever_mlir_is_installed(tmp_path):
    mlir_home(22)
    (tmp_path / "mlir-lens.toml").write_text('mlir = 23\n[dialects]\ntablegen = ["Toy.td"]')
    (tmp_path / "Toy.td").write_text(TOY)
    text = BALLOT.replace("  return", "  toy.rest\n  gpu.barrier memfence [#gpu.address_space<global>]\n  return")
    assert checked(tmp_path, text) == (0, "", "")
    assert "toy.nap" in checked(tmp_path, text.replace("toy.rest", "toy.nap")).output
    assert checked(tmp_path, text, "--mlir", "22").status == 1


def test_the_python_api_takes_it():
    for release in (23, "23", "trunk", None):
        assert "gpu.ballot" in api.parse(BALLOT, mlir=release).to_text()
    assert "vector.splat" in api.parse(SPLAT.encode(), mlir=19).run("--symbol-dce").to_text()
    with pytest.raises(api.ParseError, match=r"gpu\.ballot"):
        api.parse(BALLOT, mlir=22)
    for bad in (18, 24, 0, "", True):
        with pytest.raises(ValueError, match="from 19 to 23"):
            api.parse("", mlir=bad)


def test_trying_other_releases_leaves_nothing_of_an_alias_to_the_next_text():
    header = "func.func @f(%a: memref<77x!e>, %i: index) {"
    faulty = f"!e = f32\n{header}\n%b = memref.assume_alignment %a, 3 : memref<77x!e>\nreturn\n}}"
    assert mlir_lens("check", "-", stdin=faulty).status == 1
    valid = f"!e = f16\n{header}\n%v = memref.load %a[%i] : memref<77xf16>\nreturn\n}}"
    for release in (19, 23):
        assert mlir_lens("check", "-", "--mlir", release, stdin=valid).checked() == ""
