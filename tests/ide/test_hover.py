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
