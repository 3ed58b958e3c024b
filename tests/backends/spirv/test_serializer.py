import re
import subprocess
from pathlib import Path

import pytest

from mlir_lens import dialects
from mlir_lens.backends.spirv import serialize
from mlir_lens.document import Chunk, problems
from mlir_lens.passes.patterns import PassError
from tests.support import SAMPLES, mlir_lens, program, run_program, upstream_test

FOLDER = Path(__file__).parent
CORPUS_SAMPLE = ("atomic-ops", "constant", "image-ops", "loop", "memory-ops", "selection", "spec-constant")


def pieces(path):
    return path.read_text().split("// -----")


def binary_of(text):
    chunk = Chunk(text, dialects.upstream(), 0)
    assert not [*problems.syntax_errors(chunk), *problems.verification_errors(chunk)]
    return serialize(next(op for op in chunk.program.walk() if op.name == "spirv.module"))


def piped(data, name, *arguments):
    done = subprocess.run([program(name), *arguments, "-"], input=data, capture_output=True, timeout=120, check=False)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def with_constants_inlined(text):
    """The deserializer puts the constants of phis in an order that changes from run to run."""
    constants, lines = {}, []
    for line in text.splitlines():
        if found := re.fullmatch(r"\s*(%\S+) = spirv.Constant (.*)", line):
            constants[found[1]] = found[2]
        else:
            lines.append(re.sub(r"%[\w-]+", lambda use: constants.get(use[0], use[0]), line))
    return lines, sorted(re.findall(r"spirv.Constant .*", text))


def assert_same_as_mlir_translate(text):
    theirs = piped(text.encode(), "mlir-translate-22", "--no-implicit-module", "--serialize-spirv")
    ours, theirs = (
        piped(binary, "mlir-translate-22", "--no-implicit-module", "--deserialize-spirv").decode()
        for binary in (binary_of(text), theirs)
    )
    assert with_constants_inlined(ours) == with_constants_inlined(theirs)


def module(members):
    return f"spirv.module Logical GLSL450 requires #spirv.vce<v1.3, [Shader, Linkage], []> {{ {members} }}"


def function(body):
    return module(f'spirv.func @f(%p: i1, %n: i32) "None" {{ {body} }}')


def valid_listing(text):
    binary = binary_of(text)
    piped(binary, "spirv-val")
    return piped(binary, "spirv-dis").decode()


@pytest.mark.parametrize(
    "path", sorted(set(SAMPLES.glob("*.mlir")) - {SAMPLES / "mistakes.mlir"}), ids=lambda p: p.stem
)
def test_a_sample_is_valid_for_vulkan(path, tmp_path):
    mlir_lens("emit", path, "--to", "spv", "-o", tmp_path / "out.spv").checked()
    run_program("spirv-val", "--target-env", "vulkan1.2", tmp_path / "out.spv").checked()


def test_our_shaders_are_valid():
    for text in pieces(FOLDER / "shaders.mlir"):
        piped(binary_of(text), "spirv-val")


@pytest.mark.parametrize("name", ["shaders", "extensions"])
def test_our_modules_read_back_as_those_of_mlir_translate(name):
    for text in pieces(FOLDER / f"{name}.mlir"):
        assert_same_as_mlir_translate(text)


@pytest.mark.parametrize("name", CORPUS_SAMPLE)
def test_the_corpus_reads_back_as_with_mlir_translate(name):
    for text in pieces(upstream_test(f"Target/SPIRV/{name}.mlir")):
        assert_same_as_mlir_translate(text)


def test_values_keep_their_names_and_lines():
    listing = valid_listing(function('%twice = spirv.IAdd %n, %n : i32 loc("a.glsl":7:3) spirv.Return'))
    assert 'OpString "a.glsl"' in listing
    assert re.search(r"OpLine %\w+ 7 3\s+%twice = OpIAdd %uint %n %n", listing)


def test_signless_and_unsigned_integers_are_one_type():
    listing = valid_listing(function("%u = spirv.Constant dense<1> : vector<2xui32> spirv.Return"))
    assert listing.count("OpTypeInt") == 1


def test_a_variable_in_a_later_block_is_initialized_there():
    body = """
        %five = spirv.Constant 5 : i32
        spirv.Branch ^later
      ^later:
        %count = spirv.Variable init(%five) : !spirv.ptr<i32, Function>
        spirv.Return"""
    listing = valid_listing(function(body))
    assert re.search(r"OpVariable \S+ Function\s+OpBranch \S+\s+\S+ = OpLabel\s+OpStore %count %uint_5", listing)


SELECTION = """spirv.mlir.selection {{
      {}
      spirv.BranchConditional %p, ^then, ^end
    ^then:
      spirv.Branch ^end
    ^end:
      spirv.mlir.merge
    }}"""


def test_a_header_may_hold_a_selection():
    inner = SELECTION.format("")
    loop = f"""spirv.mlir.loop {{
          spirv.Branch ^header(%n : i32)
        ^header(%i: i32):
          {SELECTION.format(inner)}
          spirv.BranchConditional %p, ^latch, ^done
        ^latch:
          {inner}
          spirv.Branch ^header(%i : i32)
        ^done:
          spirv.mlir.merge
        }}
        spirv.Return"""
    assert valid_listing(function(loop)).count("OpSelectionMerge") == 3


def test_a_struct_inside_a_buffer_is_not_a_block():
    inner = "!spirv.struct<(f32 [0])>"
    buffer = f"!spirv.ptr<!spirv.struct<({inner} [0])>, StorageBuffer>"
    members = f"""
        spirv.GlobalVariable @data bind(0, 0) : {buffer}
        spirv.func @f() "None" {{
          %zero = spirv.Constant 0 : i32
          %data = spirv.mlir.addressof @data : {buffer}
          %part = spirv.AccessChain %data[%zero] : {buffer}, i32 -> !spirv.ptr<{inner}, StorageBuffer>
          spirv.Return
        }}"""
    assert valid_listing(module(members)).count(" Block") == 1


@pytest.mark.parametrize(
    ("text", "culprit", "reason"),
    [
        ("spirv.module Logical GLSL450 {}", "spirv.module", "must state its version"),
        (module('spirv.func @f(%i: index) "None" { spirv.Return }'), "spirv.func", "no type for 'index'"),
        (
            module('spirv.GlobalVariable @v built_in("Lane") : !spirv.ptr<i32, Input>'),
            "spirv.GlobalVariable",
            "'Lane' is not a known BuiltIn",
        ),
        (
            module("spirv.SpecConstantComposite @c (@gone) : !spirv.array<1 x i32>"),
            "spirv.SpecConstantComposite",
            "@gone",
        ),
        (
            function("%s = spirv.IAdd %n, %n {no_wrap} : i32 spirv.Return"),
            "spirv.IAdd",
            "'no_wrap' names no decoration",
        ),
        (
            function("""
                %z = spirv.Constant 0 : i32
                spirv.BranchConditional %p, ^b(%n : i32), ^b(%z : i32)
              ^b(%x: i32):
                spirv.Return"""),
            "spirv.BranchConditional",
            "different values to one block",
        ),
        (
            function("%c = spirv.Constant dense<0> : tensor<70000xi32> : !spirv.array<70000 x i32> spirv.Return"),
            "spirv.Constant",
            "the limit is 65,535",
        ),
    ],
)
def test_what_a_binary_cannot_hold_is_refused(text, culprit, reason):
    with pytest.raises(PassError, match=reason) as raised:
        binary_of(text)
    assert raised.value.op.name == culprit
