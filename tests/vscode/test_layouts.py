"""Show Layout, on screen and in Restricted Mode."""

import pytest

from tests.layouts.kernels import KERNEL, MMA
from tests.vscode.editor import eventually

pytestmark = pytest.mark.xdist_group("vscode")

# In #rows, the first is of the thread that holds [9, 6]. The second is of another lane, and the last of another warp.
CELLS = [[9, 4, 16], [9, 12, 16], [20, 4, 16]]
MARKUP = '!my.element<"<b>bold</b>">'


def shows(editor, part, wanted):
    return eventually(editor.layout_view, lambda view: view[part] == wanted)


def test_a_conversion_is_drawn_pointed_at_and_follows_an_edit(editor, open_file):
    open_file("convert.ttgir", KERNEL)
    editor.select_refactor("convert_layout", "Show both layouts", "Control+Period")
    editor.press("Enter")
    view = shows(editor, "types", ["tensor<32x16xf16, #rows>", "tensor<32x16xf16, #mma>"])
    assert view["movement"].startswith("Through workgroup memory. Elements move to other warps")
    assert view["legend"] == ["warp 0", "warp 1", "warp 2", "warp 3"] * 2
    assert "Restricted Mode" in editor.status_bar()

    editor.point_at_cell(1, [9, 6, 16])
    shows(editor, "readouts", ["[9, 6] warp 1 · lane 5 · register 2", "[9, 6] warp 0 · lane 7 · register 2"])
    lit, other_lane, other_warp = editor.cell_colours(0, CELLS)
    assert sum(lit) > 1.5 * max(sum(other_lane), sum(other_warp))
    assert other_lane != other_warp
    editor.screenshot("layout")

    editor.click("#mma =", "source")
    editor.press("Home")
    editor.insert(f"#mma = {MMA.replace('[2, 2]', '[2, 4]')} // ")
    eventually(editor.layout_view, lambda view: view["legend"][4:5] == ["warps 0, 2"])


def test_a_large_tile_is_explored_by_keyboard_and_survives_being_hidden(editor, open_file):
    open_file("large.ttgir", KERNEL.replace("256x256xf16", f"256x256x{MARKUP}"))
    editor.click("%large")
    editor.command("MLIR Lens: Show Layout")
    type = f"tensor<256x256x{MARKUP}, #mma>"
    assert shows(editor, "focus", f"Layout of {type}")["types"] == [type]

    editor.press("ArrowDown", "ArrowDown", "End")
    shows(editor, "spoken", "Element [1, 255]. warp 1, lane 7, register 61.")
    editor.press(*["+"] * 6, "n")
    before = shows(editor, "spoken", "Element [9, 14]. warp 1, lane 7, register 2.")

    editor.press("Tab")  # out of the grid, where the Escape that opening a file starts with would remove the cursor
    open_file("cover.txt", "")
    eventually(lambda: not editor.has_webview())
    editor.click_tab("Layout: large.ttgir:10")
    after = shows(editor, "readouts", ["[9, 14] warp 1 · lane 7 · register 2"])
    assert after["widths"] == before["widths"]
    assert after["widths"][0] > 256 * 6

    editor.click("256x256", "source")
    editor.insert("3")
    outdated = eventually(editor.layout_view, lambda view: "power of two" in view["problem"])
    assert outdated["types"] == [type]
