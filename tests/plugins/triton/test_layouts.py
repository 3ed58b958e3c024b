"""layouts.jsonl has the `triton` wheel's answers. docs/triton.md has the command that writes it."""

import json
import random
import re
from pathlib import Path

import pytest

from mlir_lens.api import Refusal
from mlir_lens.plugins.triton.layouts import layout_of
from mlir_lens.plugins.triton.layouts.tiles import flattened, rank_of
from tests.support import mlir_lens
from tools.triton_generator import any_generator
from tools.triton_trial import bases_of

TABLE = [json.loads(line) for line in Path(__file__).with_name("layouts.jsonl").read_text().splitlines()]
GRID = "sizePerThread = [1, 4], threadsPerWarp = [8, 4], warpsPerCTA = [4, 1], order = [1, 0]"
MFMA = "warpsPerCTA = [2, 2], isTransposed = true"


def tensor(layout, shape="64x64"):
    return f"tensor<{shape}xf16, #ttg.{layout}>"


def test_every_kind_of_layout_has_the_bases_that_triton_gives_it():
    assert len({name for type, _ in TABLE for name in re.findall(r"#ttg\.(\w+)<", type)}) == 11
    assert [type for type, bases in TABLE if bases_of(type) != bases] == []


def test_the_command_prints_them():
    for type, bases in TABLE[:12]:
        printed = json.loads(mlir_lens("layout", type, "--format", "json").output)
        assert {place: printed[place] for place in bases} == bases


def test_every_element_has_a_place():
    source, answered = random.Random(1), 0
    for _ in range(300):
        try:
            layout = layout_of(any_generator(source).any_type())
        except Refusal:
            continue
        bases = layout.register + layout.lane + layout.warp + layout.block + (layout.offset or ())
        assert rank_of(flattened(bases, layout.shape)) == sum(size.bit_length() - 1 for size in layout.shape)
        answered += 1
    assert answered > 260


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (
            f"blocked<{{{GRID}, CTAsPerCGA = [4, 2], CTASplitNum = [2, 2], CTAOrder = [1, 0]}}>",
            f"blocked<{{{GRID}, CGALayout = [[0, 1], [1, 0], [0, 0]]}}>",
        ),
        (
            f"amd_mfma<{{versionMajor = 3, versionMinor = 0, instrShape = [32, 32], {MFMA}}}>",
            f"amd_mfma<{{version = 3, instrShape = [32, 32, 8], {MFMA}}}>",
        ),
        (
            'slice<{"dim" = 0 : i32, // the rows\r\n\tparent = '
            "#ttg.linear<{register = [[0, 0, 1]], lane = [], warp = [], block = []}>}>",
            "slice<{dim=0,parent=#ttg.linear<{block=[],warp=[],lane=[],register=[[0,0,1]]}>}>",
        ),
    ],
)
def test_another_spelling_means_the_same(old, new):
    assert layout_of(tensor(old)) == layout_of(tensor(new))


def test_a_buffer_has_the_layout_of_one_whole_stage_of_its_allocation():
    def buffer(shape, allocation=""):
        swizzle = "#ttg.swizzled_shared<{vec = 8, perPhase = 1, maxPhase = 8, order = [1, 0]}>"
        return layout_of(f"!ttg.memdesc<{shape}xbf16, {swizzle}, #ttg.shared_memory, mutable{allocation}>")

    assert buffer("64x64") == buffer("3x64x64") == buffer("64x16", ", 3x64x64")
    assert buffer("64x64").element_bits == 16


@pytest.mark.parametrize(
    ("type", "reason"),
    [
        (tensor(f"blocked<{{{GRID}, skew = 1}}>"), "the parameter 'skew', which we do not know"),
        (tensor("partitioned_shared<[2] {order = [1, 0]}>"), "is no layout that we know"),
        ("!ttg.memdesc<8xf16, #ttg.padded_shared<[4:+4] {order = [0], shape = [8]}>, #ttg.shared_memory>", "gaps"),
        (tensor("slice<{dim = 0, parent = #ttg.future<{}>}>"), "#ttg.future is no layout that we know"),
        (tensor(f"amd_mfma<{{version = 5, instrShape = [32, 32, 8], {MFMA}}}>"), "value of version"),
        (tensor("blocked<{sizePerThread = true}>"), "value of sizePerThread"),
        (tensor("blocked<{}>"), "lacks sizePerThread"),
        (tensor(f"blocked<{{{GRID}}}>", "64x48"), "power of two"),
        (tensor(f"blocked<{{{GRID}}}>", "64"), "the layout has rank 2, but the tensor has rank 1"),
        (tensor(f"blocked<{{{GRID}}}>", "?x64"), "static shape"),
        (tensor(f"blocked<{{{GRID}}}>", f"{2**40}x2"), "more than 2^30 elements"),
        (tensor(f"blocked<{{sizePerThread = {[1] * 9}}}>"), "more than 8 entries"),
        (tensor(f"blocked<{{sizePerThread = [{2**40}]}}>"), "is above"),
        (tensor(f"blocked<{{order = {'[' * 5000}{']' * 5000}}}>"), "nested more than"),
        (tensor(f"blocked<{{order = [{'9' * 5000}]}}>"), "not written in a way that we know"),
        ("tensor<64xf16>", "has no layout"),
    ],
    ids=lambda text: text[-30:],
)
def test_what_is_unknown_wrong_or_too_large_gets_a_reason(type, reason):
    with pytest.raises(Refusal, match=re.escape(reason)):
        layout_of(type)


def test_damaged_text_gets_a_layout_or_a_refusal():
    source, refused = random.Random(2), 0
    for _ in range(1500):
        tokens = re.findall(r"\d+|[a-zA-Z_.]+|\S", source.choice(TABLE)[0])
        tokens[source.randrange(len(tokens))] = source.choice(["", "0", "1", "3", "64", "-1", "[]", "1,1", *tokens])
        try:
            layout = layout_of("".join(tokens))
        except Refusal:
            refused += 1
        else:
            bases = layout.register + layout.lane + layout.warp + layout.block + (layout.offset or ())
            assert all(0 <= step < size for basis in bases for step, size in zip(basis, layout.shape, strict=True))
    assert 1000 < refused < 1500
