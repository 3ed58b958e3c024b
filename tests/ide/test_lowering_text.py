"""What lowering in place does to the text. What it does to the IR is tested with each pass."""

import re
import textwrap

import pytest

from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide.lowerings import lowerings_at
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import opened
from tests.support import mlir_opt


def offer(action, text):
    document, span = opened(text)
    (found,) = [each for each in lowerings_at(document, span, ChipChoice()) if each.kind.endswith(action)]
    return found


def lowered(action, text):
    found = offer(action, text)
    return apply_edits(found.document.text, found.edits())


def kernel(body, arguments=""):
    lines = textwrap.indent(textwrap.dedent(body).strip("\n"), "    ")
    return f"gpu.module @m {{\n  gpu.func @k({arguments}) kernel {{\n{lines}\n    gpu.return\n  }}\n}}\n"


def check_action(action, before, after, arguments=""):
    result = lowered(action, kernel(before, arguments))
    assert result == kernel(after, arguments)
    return result


def test_a_lowered_op_keeps_its_name_and_comments():
    check_action(
        "op.rocdl",
        before="""
            // rows come first

            %row = gpu.$0block_id y  // one block a row
            // and nothing else
            "my.use"(%row) : (index) -> ()""",
        after="""
            // rows come first

            %row_i32 = rocdl.workgroup.id.y : i32  // one block a row
            %row = arith.index_cast %row_i32 : i32 to index
            // and nothing else
            "my.use"(%row) : (index) -> ()""",
    )


def test_a_new_name_keeps_clear_of_those_in_regions_around_and_inside():
    text = kernel(
        """
        %row = gpu.$0block_id y
        scf.if %flag {
          %row_i32 = arith.index_cast %row : index to i32
        }""",
        "%flag: i1",
    )
    assert "%row_i32_1 = rocdl" in mlir_accepted(lowered("op.rocdl", text))


def mlir_accepted(text):
    mlir_opt(stdin=text).checked()
    return text


def test_a_numbered_value_gives_legal_names():
    assert "%0 = arith.index_cast" in mlir_accepted(lowered("op.nvvm", kernel("%0 = gpu.$0thread_id x")))


def test_users_of_a_group_of_results_are_not_touched():
    use = '"my.use"(%pair#0, %pair#1) : (f32, i1) -> ()'
    text = kernel(f"%pair:2 = gpu.$0shuffle idx %x, %n, %n : f32\n{use}", "%x: f32, %n: i32")
    for target in ("nvvm", "rocdl"):
        assert use in mlir_accepted(lowered(f"op.{target}", text))


def test_casts_cancel_as_neighbours_are_lowered():
    text = kernel(
        '%sum = arith.$0addi %a, %a : index\n%twice = arith.muli %sum, %sum : index\n"my.use"(%twice) : (index) -> ()',
        "%a: index",
    )
    once = lowered("op.nvvm", text)
    assert once.count("unrealized_conversion_cast") == 2
    twice = mlir_accepted(lowered("op.nvvm", once.replace("arith.muli", "arith.$0muli")))
    assert twice.count("unrealized_conversion_cast") == 2
    assert "arith." not in twice


def test_lowering_a_definition_cancels_the_cast_that_follows_it():
    text = kernel(
        '%sum = arith.addi %a, %a : index\n%twice = arith.$0muli %sum, %sum : index\n"my.use"(%twice) : (index) -> ()',
        "%a: index",
    )
    twice = mlir_accepted(lowered("op.nvvm", lowered("op.nvvm", text).replace("arith.addi", "arith.$0addi")))
    assert twice.count("unrealized_conversion_cast") == 2


def test_a_selection_lowers_each_op_in_it():
    text = kernel("$0%x = gpu.thread_id x\n%y = gpu.thread_id y$1\n%z = gpu.thread_id z")
    assert offer("op.nvvm", text).title == "Lower the 2 selected ops to NVVM"
    assert re.findall(r"gpu\.thread_id \w", lowered("op.nvvm", text)) == ["gpu.thread_id z"]


def test_an_op_on_a_line_with_others():
    text = "gpu.module @m { gpu.func @k() { %x = gpu.$0thread_id x gpu.return } } // all in one"
    result = mlir_accepted(lowered("op.nvvm", text))
    assert result.endswith("gpu.return } } // all in one")


def test_an_op_inside_an_op_of_an_unknown_dialect():
    check_action(
        "op.nvvm",
        before="""
            my.loop %i = %n {
              %lane = gpu.$0thread_id x
              my.use %lane, %i
            }""",
        after="""
            my.loop %i = %n {
              %lane_i32 = nvvm.read.ptx.sreg.tid.x : i32
              %lane = arith.index_cast %lane_i32 : i32 to index
              my.use %lane, %i
            }""",
        arguments="%n: index",
    )


def test_tabs_line_ends_aliases_and_locations_survive():
    text = (
        '!word = f32\r\n#at = loc("k.py":1:2)\r\ngpu.module @m {\r\n\tgpu.func @k(%x: !word) {\r\n'
        "\t\t%y = arith.$0negf %x : !word loc(#at)\r\n\t\tgpu.return\r\n\t}\r\n}"
    )
    assert lowered("op.nvvm", text) == text.replace("arith.$0negf", "llvm.fneg")


COMMENTED = """
    // above the module
    gpu.module @m {  // after the module's brace
      // above the kernel
      gpu.func @k(%data: memref<?xf32>,  // inside the header
                  %n: index) kernel {  // after the kernel's brace
        %one = arith.constant 1 : index  // folded away, perhaps
        %zero = arith.constant 0.0 : f32

        // above the loop
        %total = scf.$0for %i = %one to %n step %one iter_args(%sum = %zero) -> f32 {  // after the loop's brace
          %x = memref.load %data[%i] :  // inside an op
              memref<?xf32>
          my.trace %x, %i  // after an unknown op
          %next = arith.addf %sum, %x : f32
          scf.yield %next : f32  // after the yield
          // before the loop's end
        }  // after the loop
        %unused = arith.mulf %total, %total : f32
        gpu.printf "total %f // no comment", %total : f32  // after the print
        gpu.return
      }  // after the kernel

      gpu.func @other() { gpu.return }  // beside it
    }
"""


@pytest.mark.parametrize("action", ["function.nvvm", "function.rocdl", "module.nvvm", "module.rocdl"])
def test_every_comment_and_name_survives_in_order(action):
    result = lowered(action, COMMENTED)
    comments = re.findall(r"// (?!no comment).*", COMMENTED)
    assert sorted(re.findall(r"// (?!no comment).*", result)) == sorted(comments)
    places = [
        result.index(comment + "\n")
        for comment in ("// above the loop", "// after an unknown op", "// after the print")
    ]
    assert places == sorted(places)
    for name in ("%one", "%zero", "%x", "%next", "%unused"):
        assert f"{name} = " in result
    assert "my.trace %x, %i  // after an unknown op" in result
    assert ("gpu.func @other() { gpu.return }  // beside it" in result) == action.startswith("function")
    mlir_accepted(result.replace("my.trace %x, %i", '"my.trace"(%x, %i) : (f32, index) -> ()'))


def test_a_loop_that_ends_in_an_op_of_an_unknown_dialect():
    text = kernel("affine.$0for %i = 0 to %n {\n  my.trace %i\n}", "%n: index")
    assert "my.trace %i\n" in lowered("function.nvvm", text)


def test_a_function_takes_along_those_that_calls_tie_to_it():
    text = """
        gpu.module @m {
          func.func @hel$0per() { return }
          func.func @apart() { return }
          gpu.func @k() kernel {
            func.call @helper() : () -> ()
            gpu.return
          }
        }"""
    assert offer("function.nvvm", text).title == "Lower functions @helper and @k to NVVM"
    result = mlir_accepted(lowered("function.nvvm", text))
    assert re.findall(r"(\w+)\.func @([a-z]+)", result) == [("llvm", "helper"), ("func", "apart"), ("llvm", "k")]


def test_a_lowering_that_cannot_work_says_why():
    with pytest.raises(CannotRewrite, match=r"i32 (or|and) i64"):
        lowered("op.rocdl", kernel("%mask = gpu.$0ballot %p : i7", "%p: i1"))
