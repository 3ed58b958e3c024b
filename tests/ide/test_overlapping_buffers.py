"""An action that needs two buffers to differ has proof, or refuses. What it writes is run, and must not race."""

import pytest

from tests.ide.test_transformations import applied, at, reason
from tests.simulator.programs import simulate

M = "memref<9xi32>"
GLOBALS = f"memref.global @g : {M} = dense<1>\nmemref.global @h : {M} = dense<1>\n"
FRESH = f"%p = memref.alloc() : {M}\n%q = memref.alloc() : {M}\n%r = memref.alloc() : {M}\n"
DOUBLING = f"""affine.$0for %i = 0 to 8 {{
  %x = affine.load %a[%i] : {M}
  %y = arith.addi %x, %x : i32
  affine.store %y, %b[%i + 1] : {M}
}}"""


def function(before, parameters="", header="@f", after=""):
    return f"{GLOBALS}func.func {header}({parameters}) {{\n{before}\n{DOUBLING}\nreturn\n}}\n{after}"


def caller(*calls):
    lines = "".join(f"call @f({each}) : ({M}, {M}) -> ()\n" for each in calls)
    return f"func.func @main(%s: {M}, %t: {M}) {{\n{FRESH}{lines}return\n}}\n"


def either(name, first, second):
    return f"%{name} = arith.select %c, %{first}, %{second} : {M}\n"


def named(name, symbol):
    return f"%{name} = memref.get_global @{symbol} : {M}\n"


BOTH = f"%a: {M}, %b: {M}"
BRANCH = f"cf.cond_br %c, ^next(%p, %q : {M}, {M}), ^next(%r, OTHER : {M}, {M})\n^next(%a: {M}, %b: {M}):"
CHOSEN = f"""%b = memref.cast %q : {M} to {M}
%a = scf.if %c -> {M} {{\nscf.yield %p : {M}\n}} else {{\nscf.yield OTHER : {M}\n}}"""


@pytest.mark.parametrize(
    "text",
    [
        function(named("a", "g") + named("b", "g")),
        function(named("a", "g"), f"%b: {M}"),
        function("", BOTH),
        function("", BOTH, after=caller("%p, %q")),
        function("", BOTH, "private @f"),
        function("", BOTH, "private @f", caller("%p, %q", "%r, %r")),
        function("", BOTH, "private @f", caller("%s, %t")),
        function("", BOTH, "private @f", caller("%p, %q") + "my.call @f\n"),
        function(f"%a = memref.cast %b : {M} to {M}", f"%b: {M} {{llvm.noalias}}"),
        function(FRESH + either("a", "p", "q") + either("b", "q", "r"), "%c: i1"),
        function(FRESH + BRANCH.replace("OTHER", "%r"), "%c: i1"),
        function(FRESH + CHOSEN.replace("OTHER", "%q"), "%c: i1"),
        function(
            f"%b = memref.alloc() : {M}\nmemref.store %b, %box[] : memref<{M}>\n%a = memref.load %box[] : memref<{M}>",
            f"%box: memref<{M}>",
        ),
    ],
)
def test_a_loop_over_buffers_that_may_overlap_is_not_mapped(text):
    assert "the loop writes %b and uses %a, which may overlap" in reason("map", text)


@pytest.mark.parametrize(
    "text",
    [
        function(named("a", "g") + named("b", "h")),
        function(f"%a = memref.alloc() : {M}", f"%b: {M}"),
        function("", f"%a: {M}, %b: {M} {{llvm.noalias}}"),
        function(f"%a, %b = memref.distinct_objects %s, %t : {M}, {M}", f"%s: {M}, %t: {M}"),
        function("", BOTH, "private @f", caller("%p, %q", "%s, %r")),
        function(FRESH + either("a", "p", "q") + either("b", "r", "r"), "%c: i1"),
        function(FRESH + BRANCH.replace("OTHER", "%q"), "%c: i1"),
        function(FRESH + CHOSEN.replace("OTHER", "%r"), "%c: i1"),
    ],
)
def test_a_loop_over_buffers_that_differ_is_mapped(text):
    assert "gpu.launch" in applied("map", text)


def test_the_reason_says_what_to_state():
    assert "mark %b with llvm.noalias or use the results of 'memref.distinct_objects'" in reason(
        "map", function("", BOTH)
    )


@pytest.mark.parametrize(
    ("view", "type"),
    [
        ("offset: [%back], sizes: [8], strides: [1]", "memref<8xi32, strided<[1], offset: ?>>"),
        ("offset: [0], sizes: [8], strides: [0]", "memref<8xi32, strided<[0]>>"),
    ],
)
def test_a_view_may_bring_two_iterations_to_one_element(view, type):
    cast = f"%view = memref.reinterpret_cast %m to {view} : {M} to {type}\n"
    inside = "%back" in view
    back = "%back = affine.apply affine_map<(d0) -> (8 - d0)>(%i)\n"
    loop = f"affine.$0for %i = 0 to 8 {{\n{(back + cast) * inside}affine.store %x, %view[%i] : {type}\n}}"
    text = f"func.func @f(%m: {M}, %x: i32) {{\n{cast * (not inside)}{loop}\nreturn\n}}\n"
    assert "may use the same element of %view" in reason("map", text)


ROWS = "memref<2x64xi32>"
SUM = f"""%sum = scf.parallel (%j) = (%c0) to (%c64) step (%c1) init (%zero) -> i32 {{
  %x = memref.load %m[%i, %j] : {ROWS}
  scf.reduce(%x : i32) {{
  ^bb0(%l: i32, %r: i32):
    %s = arith.addi %l, %r : i32
    scf.reduce.return %s : i32
  }}
}}
memref.store %sum, %m[%i, %c0] : {ROWS}"""
SHIFT = f"""%first = memref.load %m[%i, %c1] : {ROWS}
scf.parallel (%j) = (%c0) to (%c64) step (%c1) {{  // columns
  %x = memref.load %m[%i, %j] : {ROWS}
  %y = arith.subi %x, %first : i32
  memref.store %y, %m[%i, %j] : {ROWS}
}}"""


def by_rows(body):
    constants = "".join(f"%c{each} = arith.constant {each} : index\n" for each in (0, 1, 2, 64))
    loop = f"scf.$0parallel (%i) = (%c0) to (%c2) step (%c1) {{\n{body}\n}}"
    return f"func.func @main(%m: {ROWS}) {{\n{constants}%zero = arith.constant 0 : i32\n{loop}\nreturn\n}}\n"


@pytest.mark.parametrize("body", [SHIFT, SUM])
def test_threads_wait_for_each_other_around_an_inner_loop(body):
    text = by_rows(body)
    assert simulate(applied("map", text))["m"].tolist() == simulate(text.replace("$0", ""))["m"].tolist()


def test_threads_cannot_share_what_each_allocates():
    body = f"%own = memref.alloca() : {ROWS}\n" + SHIFT.replace("%m[", "%own[")
    assert "each thread would get its own" in reason("map", by_rows(body))


COUNT = f"%old = memref.atomic_rmw addi %one, %a[%i] : (i32, {M}) -> i32"
COPY = f"%x = memref.load %a[%i] : {M}\nmemref.store %x, %b[%i] : {M}"


def launched(body, *launches):
    lines = "".join(
        f"gpu.launch_func @kernels::@k blocks in (%{blocks}, %c1, %c1) threads in (%c9, %c1, %c1) "
        f"args(%{first} : {M}, %{second} : {M})\n"
        for blocks, first, second in map(str.split, launches)
    )
    return f"""module attributes {{gpu.container_module}} {{
gpu.module @kernels {{
gpu.func @k({at("%a", BOTH)}) kernel {{
%i = gpu.thread_id x
%one = arith.constant 1 : i32
{body}
gpu.return
}}
}}
func.func @main(%s: {M}, %n: index) {{
%c1 = arith.constant 1 : index
%c9 = arith.constant 9 : index
{FRESH.replace("memref.alloc", "gpu.alloc host_shared ")}{lines}return
}}
}}
"""


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (launched(COUNT), "state known_grid_size"),
        (launched(COUNT, "c9 s p"), "blocks would overwrite"),
        (launched(COUNT, "c1 s p", "n s p"), "blocks would overwrite"),
        (launched(COPY), "mark %a with llvm.noalias"),
        (launched(COPY, "c1 s p", "c1 s s"), "%a and %b may overlap"),
        (launched(f"{COUNT}\n%x = memref.load %b[%i] : {M}", "c1 s s"), "%a and %b may overlap"),
    ],
)
def test_an_argument_that_others_may_use_is_not_promoted(text, expected):
    assert expected in reason("promote", text)


@pytest.mark.parametrize("text", [launched(COUNT, "c1 s s"), launched(COPY, "c1 p s"), launched(COPY, "n p s")])
def test_promotion_keeps_the_result(text):
    assert simulate(applied("promote", text))["s"].tolist() == simulate(text.replace("$0", ""))["s"].tolist()


@pytest.mark.parametrize(
    ("ends", "count"),
    [("%c2, %c700", 0), ("%c700, %c2", 0), ("%n, %c2", 700), ("%c2, %n", 700), ("%n, %n", 40), ("%c2, %n", 0)],
)
def test_threads_take_turns_where_a_block_may_be_too_small(ends, count):
    type = "memref<2x1400xi32>"
    constants = "".join(f"%c{each} = arith.constant {each} : index\n" for each in (0, 1, 2, 700))
    text = f"""func.func @main(%m: {type}, %n: index) {{
{constants}%one = arith.constant 1 : i32
scf.$0parallel (%i) = (%c0) to (%c2) step (%c1) {{
  scf.parallel (%j, %k) = (%c0, %c0) to ({ends}) step (%c1, %c1) {{  // both
    %at = affine.apply affine_map<(j, k) -> (j + k * 2)>(%j, %k)
    %old = memref.atomic_rmw addi %one, %m[%i, %at] : (i32, {type}) -> i32
  }}
}}
return
}}
"""
    before, after = (simulate(each, 0, count)["m"] for each in (text.replace("$0", ""), applied("map", text)))
    assert before.tolist() == after.tolist()


def test_a_reduction_must_fit_into_a_block():
    assert "a block cannot have that many" in reason("map", by_rows(SUM).replace("constant 64", "constant 2000"))


def promoting(type, use):
    return f"gpu.module @m {{\ngpu.func @k({at('%a', f'%a: {type}')}) kernel {{\n{use}\ngpu.return\n}}\n}}\n"


def test_a_copy_is_not_read_by_the_layout_of_its_original():
    type = "memref<5xi32, strided<[2]>>"
    cast = f"%all = memref.reinterpret_cast %a to offset: [0], sizes: [9], strides: [1] : {type} to {M}"
    assert "relies on the layout of %a" in reason("promote", promoting(type, cast))


def test_a_copy_is_as_aligned_as_its_uses_say():
    promoted = applied("promote", promoting(M, f"%same = memref.assume_alignment %a, 16 : {M}"))
    assert "{llvm.align = 16 : i64}" in promoted
