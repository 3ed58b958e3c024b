import pytest

from mlir_lens.ide.hover import hover
from tests.ide.fixtures import at_cursor


def hovered(text):
    document, found = at_cursor(hover, text)
    return document.text[found.span.start : found.span.end], found.markdown


def test_an_op_shows_its_meaning_rules_lowerings_and_example():
    subject, markdown = hovered("%a, %b = gpu.shu$0ffle xor %x, %y, %z : f32")
    assert subject == "gpu.shuffle"
    for part in ("lane ^ offset", "**Rules**", "**Lowers to**", "nvvm.shfl.sync", "**Example**\n```mlir"):
        assert part in markdown


def test_a_broken_op_still_shows_its_docs():
    assert "**Lowers to**" in hovered("%a = gpu.shu$0ffle xor")[1]


def test_a_short_name_shows_the_op_that_it_stands_for():
    assert "`func.return`" in hovered("func.func @f() { ret$0urn }")[1]


def test_a_value_shows_its_type_and_definition():
    subject, markdown = hovered("""
        func.func @f(%x: f32, %n: i32) -> i1 {
          %other, %valid = gpu.shuffle xor %x, %n, %n : f32
          return %va$0lid : i1
        }""")
    assert subject == "%valid"
    assert "%valid : i1" in markdown
    assert "Result 1 of\n\n```mlir\n%other, %valid = gpu.shuffle xor %x, %n, %n : f32\n```" in markdown


def test_a_result_of_an_unknown_op_shows_the_type_that_its_users_state():
    assert "%x : f16" in hovered("%$0x = my.make\n%y = arith.negf %x : f16")[1]


@pytest.mark.parametrize(
    ("type", "subject", "words"),
    [
        (
            "mem$0ref<4x8xf32, #gpu.address_space<workgroup>>",
            "memref<4x8",
            "32 `f32` elements (128 bytes). In workgroup",
        ),
        ("mem$0ref<?x8xf32>", "memref<?x8xf32>", "Strides 8, 1; offset 0"),
        ("vector<4xb$0f16>", "bf16", "8 of exponent and 7 of fraction"),
        ("u$0i8", "ui8", "Unsigned integer of 8 bits"),
        ("!llvm.p$0tr<3>", "!llvm.ptr<3>", "addressSpace: `3`"),
    ],
)
def test_a_type_is_explained(type, subject, words):
    found, markdown = hovered(f"func.func @f(%x: {type}) {{ return }}")
    assert found.startswith(subject)
    assert words in markdown


def test_the_users_text_cannot_leave_its_code_block():
    markdown = hovered('%$0x = "my.op"() {a = "``` [go](command:quit) <b>"} : () -> i32')[1]
    assert markdown.endswith('````mlir\n%x = "my.op"() {a = "``` [go](command:quit) <b>"} : () -> i32\n````')


def test_blank_text_has_no_hover():
    assert at_cursor(hover, "func.func @f() {\n $0 \n  return\n}")[1] is None


def test_an_op_shows_its_generic_form_and_links_to_the_reference():
    markdown = hovered("func.func @f(%p: i1) { scf.i$0f %p { my.op } return }")[1]
    assert '```mlir\n"scf.if"(%p) ({...}, {}) : (i1) -> ()\n```' in markdown
    assert markdown.endswith("(https://mlir.llvm.org/docs/Dialects/SCFDialect/#scfif-scfifop)")


def test_an_op_without_docs_shows_its_signature():
    markdown = hovered("%n = sha$0pe.rank %s : !shape.shape -> !shape.size")[1]
    assert "**Operands**\n- `shape`: shape or extent tensor\n\n**Results**\n- `rank`: size or index" in markdown


@pytest.mark.parametrize(
    ("text", "subject", "words"),
    [
        ("%c = arith.cmpi s$0lt, %a, %a : i32", "slt", "case 2 of CmpIPredicate, for `predicate`."),
        ("%c = arith.cmpi s$0lt, %a,", "slt", "case 2 of CmpIPredicate"),
        (
            "%c = arith.addf %a, %a fastmath<nnan, ni$0nf> : f32",
            "ninf",
            "Other flags: `none`, `reassoc`, `nnan`, `nsz`",
        ),
        ("func.func private @f(memref<f32, #gpu.address_space<pri$0vate>>)", "private", "`global`, `workgroup`"),
        ("%e = spirv.GroupNonUniformElect <Queue$0Family> : i1", "QueueFamily", "capability `VulkanMemoryModel`"),
        ("%m = memref.alloc() {align$0ment = 16} : memref<f32>", "alignment", "an attribute of `memref.alloc`: 64-bit"),
        ("%m = memref.alloc() {mi$0ne} : memref<f32>", "mine", "a pass may drop it"),
        ("%c = arith.constant -$01 : i8", "-1 : i8", "`0xFF`; read as unsigned, `255`"),
        ("%c = arith.constant 0.$01 : f16", "0.1 : f16", "`0.0999755859375`"),
        ("%c = arith.constant den$0se<0> : vector<2xi8>", "dense<0> : vector<2xi8>", "all the same"),
        ("#m = affine_$0map<(d0)[s0] -> (d0)>", "affine_map<(d0)[s0] -> (d0)>", "1 dimension and 1 symbol to 1 result"),
        ('#t = #nvvm.tar$0get<chip = "sm_80">', '#nvvm.target<chip = "sm_80">', "- chip: `sm_80`"),
        ("#a = 1\n#b = [#a, #a]\nmy.op #$0b", "#b", "Stands for\n```mlir\n[1, 1]\n```\n\nArray of 2 attributes."),
    ],
)
def test_attributes_keywords_and_aliases_are_explained(text, subject, words):
    found, markdown = hovered(text)
    assert found == subject
    assert words in markdown


def lanes_read(op, **constants):
    """What the drawing says that each lane reads."""
    lines = [f"%{name} = arith.constant {value} : i32" for name, value in constants.items()]
    markdown = hovered("\n".join(("func.func @f(%x: f32, %any: i32) {", *lines, op, "return }")))[1]
    return " ".join(cell for line in markdown.splitlines() if line.startswith("from ") for cell in line.split()[1:])


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("xor", "2 3 0 1 - -"), ("up", "- - 0 1 2 3"), ("down", "2 3 4 5 - -"), ("idx", "2 2 2 2 2 2")],
)
def test_a_shuffle_is_drawn(mode, expected):
    assert lanes_read(f"%y, %ok = gpu.$0shuffle {mode} %x, %by, %width : f32", by=2, width=6) == expected


@pytest.mark.parametrize(
    ("kind", "packed", "expected"),
    [
        ("down", 0x1C1F, "1 2 3 - 5 6 7 -"),
        ("up", 0x1C00, "- 0 1 2 - 4 5 6"),
        ("idx", 0x1C1F, "1 1 1 1 5 5 5 5"),
        ("bfly", 2, "1 0 - 2 - - - -"),
    ],
)
def test_an_nvvm_shuffle_is_drawn_in_its_segments(kind, packed, expected):
    op = f"%y = nvvm.shfl.sync $0{kind} %mask, %x, %by, %packed : f32 -> f32"
    assert lanes_read(op, mask=0xFF, by=1, packed=packed) == expected


def test_a_spirv_shuffle_is_drawn_only_for_a_constant():
    op = "%y = spirv.Group$0NonUniformShuffleDown <Subgroup> %x, {} : f32, i32"
    assert lanes_read(op.format("%by"), by=30) == "30 31" + " -" * 30
    assert lanes_read(op.format("%any")) == ""
