import pytest

from mlir_lens.ide.locations import file_locations_at
from tests.ide.fixtures import at_cursor

ALIASES = '\n#a = loc("a.py":1:2)\n#both = loc(callsite("inlined"(#a) at "b.py":3:4))'


@pytest.mark.parametrize(
    ("text", "places"),
    [
        ('my.op loc("k$0.py":12:5)', [("k.py", 12, 5)]),
        ('func.func private @f() l$0oc(fused["a.py":1:2, "b.py":7])', [("a.py", 1, 2), ("b.py", 7, 0)]),
        ('my.op loc(fused["a.py":1:2, "b$0.py":7:8 to :9])', [("b.py", 7, 8)]),
        ('my.func @f(%x: i32 loc("x"($0"a\\20b.py":1:2)))', [("a b.py", 1, 2)]),
        ("my.op loc(#bo$0th)" + ALIASES, [("a.py", 1, 2), ("b.py", 3, 4)]),
        ("my.op loc(#no$0ne)" + ALIASES, []),
        ('my.op {text = "k$0.py"} loc("k.py":1:1)', []),
        ('my.op alloc("k$0.py":1:1)', []),
    ],
)
def test_the_places_that_a_location_names(text, places):
    assert [(each.file, each.line, each.column) for each in at_cursor(file_locations_at, text)[1]] == places
