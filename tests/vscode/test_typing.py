"""Typing as a person does, in VS Code with its default settings."""

import os
import re

import pytest

from tests.support import SAMPLES, mlir_opt
from tests.vscode.editor import eventually

pytestmark = pytest.mark.xdist_group("vscode")

KERNEL = """\
gpu.module @kernels {
  gpu.func @halve(%data: memref<?xf16>, %size: index, %mine: f16) kernel {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %start = arith.constant 0.0 : f32  // go on here
    gpu.return
  }
}
"""
SHORT = """\
gpu.module @m {
  gpu.func @f(%a: memref<8xf32>) kernel {
    %i = gpu.thread_id x
    cf.br ^end
  ^end:
    %x = memref.load %a[%i] : memref<8xf32>
    gpu.return
  }
}
"""


def indent_of(line):
    return len(line) - len(line.lstrip())


def shift(editor, columns, *, back):
    editor.press(*["Tab"] * (columns // 2), *["Space"] * (max(columns, 0) % 2), *[back] * (-columns // 2))


def type_line(editor, line, *, is_hurried):
    """Says whether suggestions are open at its end.

    A key costs the browser about 50 ms. So a hurried typist presses only those that the editor may act on, and the text
    between them arrives in one go, as from an input method.
    """
    code, slashes, comment = line.partition("//")
    for piece in re.findall(r'[^][(){}"]+(?=.)|.' if is_hurried else ".", code):
        (editor.insert if len(piece) > 1 else editor.type)(piece)
    if slashes:
        editor.insert(slashes + comment)
    return bool(re.search(r"[a-z]\w*\Z", code)) and not slashes and editor.suggests_soon()


def type_lines(editor, text, *, is_hurried):
    """The editor indents and closes braces. The typist moves past those, and aligns the lines that continue an op."""
    given, opened, with_suggestions = 0, [], 0
    for number, line in enumerate(text.splitlines()):
        typed, code = line.strip(), line.partition("//")[0].strip()
        if code.startswith("}"):
            editor.press("Escape", "ArrowDown", "End")
            shift(editor, indent_of(line) - opened.pop(), back="Control+BracketLeft")
            typed = typed[1:]
        else:
            editor.press(*["Enter"] * bool(number))
            shift(editor, indent_of(line) + 2 * code.startswith("^") - given if line else 0, back="Backspace")
        editor.catch_up()
        with_suggestions += type_line(editor, typed, is_hurried=is_hurried)
        opened += [indent_of(line)] * code.endswith("{")
        given = indent_of(line) + 2 * code.endswith(("{", ":")) if line else given
    editor.press("Enter")
    assert with_suggestions, "no line ended with suggestions open, so nothing was tested"


@pytest.fixture
def typed(editor, open_file, vscode, request):
    """`typed(text)` is what an empty file holds once that has been typed into it."""
    # This changes no behaviour. But nothing tells when a worker has tokenized, and a test types faster than a person.
    vscode.configure({"editor.experimental.asyncTokenization": False})

    def typed(text, *, is_hurried):
        open_file(re.sub(r"\W", "-", request.node.name) + ".mlir", "")
        editor.insert("gpu.modul")
        eventually(editor.ask_for_suggestions, lambda shown: "gpu.module" in shown)  # the server is up
        editor.press("Escape", "Control+A", "Backspace")
        type_lines(editor, text, is_hurried=is_hurried)
        return editor.text()

    return typed


@pytest.fixture
def new_line(editor, open_file, request):
    """The cursor is on an empty line of a kernel, and the server is up."""
    open_file(f"{request.node.name}.mlir", KERNEL)
    eventually(editor.lenses)
    editor.click("go on here")
    editor.press("End", "Enter")


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.mlir")), ids=lambda path: path.stem)
def test_typing_a_sample_gives_the_sample(typed, sample):
    text = sample.read_text("utf-8")
    assert typed(text, is_hurried=not os.environ.get("TYPE_EVERY_KEY")) == text


def test_typing_every_key_of_a_kernel_gives_the_kernel(typed):
    assert typed(SHORT, is_hurried=False) == SHORT


@pytest.mark.usefixtures("new_line")
def test_there_is_nothing_for_tab_to_put_in_place_of_a_new_name(editor):
    for name in ("%mi", "^ke", "scf.for %si"):
        editor.type(name)
        assert editor.ask_for_suggestions() == "No suggestions."
        editor.press("Tab")
        editor.wait_for_text(f"{name} ")
        editor.press("Escape", "Shift+Home", "Backspace")


def accept(editor, typed, label):
    editor.type(typed)
    eventually(editor.suggestions, lambda labels: labels[:1] == [label])
    editor.press("Tab")


@pytest.mark.usefixtures("new_line")
def test_snippets_are_filled_in_with_tab(editor):
    accept(editor, "%sum = scf.fo", "scf.for")
    editor.wait_for_text("iter_args(%carried = %start) -> (f32)")
    editor.press("Tab")
    for bound in ("%c0", "%size", "%c1"):
        accept(editor, bound, bound)
        editor.press("Tab")
    editor.type("%so_far")
    editor.press("Tab", "Tab", "Tab")
    accept(editor, "%half = memref.loa", "memref.load")
    editor.wait_for_text("memref.load %data[%i] : memref<?xf16>")
    editor.press("Tab", "Tab", "Tab", "Enter")
    accept(editor, "%wide = arith.extf", "arith.extf")
    editor.wait_for_text("%wide = arith.extf %half : f16 to f32")
    editor.screenshot("snippets")
    editor.press("Escape")

    text = editor.text()
    assert "%sum = scf.for %i = %c0 to %size step %c1 iter_args(%so_far = %start) -> (f32) {\n      %half" in text
    assert "      scf.yield %so_far : f32\n    }\n" in text
    mlir_opt(stdin=text).checked()


@pytest.mark.usefixtures("new_line")
def test_signature_help_marks_the_operand_being_typed(editor):
    for typed, marked in [("%a, %b = gpu.shuffle xor %mine", "%value"), (", ", "%offset"), ("%c1, %c", "%width")]:
        editor.type(typed)
        eventually(editor.active_parameter, marked.__eq__)
    editor.screenshot("signature-help")


def test_mistakes_are_mended_from_the_light_bulb(editor, open_file):
    mistaken = KERNEL.replace("%size: index", "%size: indx").replace("    gpu.return\n", "")
    open_file("mended.mlir", mistaken)
    for place, title in [("indx", "Change to 'index'"), ("%start", "Add 'gpu.return'")]:
        editor.open_light_bulb(place, title)
        editor.screenshot("light-bulb")
        editor.press("Enter")
    editor.wait_for_text("gpu.return")
    assert editor.text() == KERNEL
