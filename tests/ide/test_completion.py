import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.completion import completions
from mlir_lens.ide.completion.ops import op_documentation
from mlir_lens.ide.completion.templates import as_snippet
from mlir_lens.ide.signature_help import signature_help
from mlir_lens.syntax.tree.items import OpItem
from tests.ide.fixtures import at_cursor
from tests.support import REPOSITORY, SAMPLES


def offered(text):
    """By label, in their order."""
    return {item.label: item for item in at_cursor(completions, text)[1].items}


def labels(text):
    return list(offered(text))


def inserted(text, label):
    item = offered(text)[label]
    return as_snippet(item.template) if item.template else item.label


def in_function(body):
    header = "func.func @f(%n: index, %x: f32, %k: i32, %data: memref<?xf32>, %h: f16) -> i32 {"
    return f"{header}\n  {body}\n  return %k : i32\n}}\n"


# Ops


def test_a_word_gives_dialects_and_the_ops_that_need_no_prefix():
    assert labels(in_function("gp$0"))[0] == "gpu"
    assert labels(in_function("ret$0"))[0] == "return"
    assert "gpu.barrier" in labels("func.func @f() attributes {a} {gpu.b$0}")
    assert {"module", "func", "gpu"} <= set(labels("$0"))


def test_the_first_op_of_a_region_is_completed_while_the_op_around_it_has_a_typo():
    assert "gpu.func" in labels("gpu.module name {\n  gpu.fun$0\n}")
    assert "arith.addf" in labels("gpu.module @m {\n  gpu.func @f(%a: f3) kernel {\n    arith.a$0\n  }\n}")
    assert "arith.addf" not in labels("func.func @f(%a: f3) attributes {\n  arith.a$0\n}")


def test_a_loop_carries_a_number_rather_than_a_buffer():
    assert ":%x})" in inserted("func.func @f(%m: memref<8xf32>, %x: f32) {\n  %r = scf.for$0\n}", "scf.for")


def test_floats_are_first_compared_for_equality():
    assert inserted(in_function("%r = arith.cmpf$0"), "arith.cmpf").startswith("arith.cmpf ${1|oeq,")


def test_an_op_of_a_dialect_in_use_is_found_without_its_prefix():
    assert "gpu.shuffle" in labels(in_function("%t = gpu.thread_id x\n  %a, %b = shuf$0"))


@pytest.mark.parametrize(
    ("name", "snippet"),
    [
        ("gpu.shuffle", " ${1|xor,up,down,idx|} ${2:%value}, ${3:%offset}, ${4:%width} : ${5:f32}"),
        ("memref.load", " ${1:%memref}[${2:%indices}] : ${3:memref<?xf32>}"),
        ("arith.addi", " ${1:%lhs}, ${2:%rhs} : ${3:i32}"),
        ("scf.if", " ${1:%condition} {\n\t$0\n}"),
    ],
)
def test_an_op_is_a_snippet_of_its_syntax(name, snippet):
    assert inserted(f"func.func @f() {{\n  {name[:-1]}$0\n}}", name) == name + snippet


def test_a_terminator_hands_back_what_its_parent_gives():
    assert (
        inserted("func.func @f() -> (i32, f16) {\n  ret$0\n}", "return")
        == "return ${1:%value1}, ${2:%value2} : i32, f16"
    )
    assert inserted("func.func @f() {\n  ret$0\n}", "return") == "return"


def test_only_the_name_changes_in_an_op_that_is_already_written():
    document, (span, items) = at_cursor(completions, in_function("%y = arith.mul$0i %x, %x : f32"))
    assert document.text[span.start : span.end] == "arith.muli"
    assert next(item for item in items if item.label == "arith.mulf").template is None
    assert inserted(in_function('"gpu.barr$0"() : () -> ()'), "gpu.barrier") == "gpu.barrier"


def test_ops_that_cannot_stand_here_are_left_out():
    assert "memref.store" not in labels(in_function("%y = memref.$0"))
    assert "memref.store" in labels(in_function("memref.$0"))
    assert "gpu.return" not in labels(in_function("gpu.$0"))


@pytest.mark.parametrize("above", ["%y = arith.addf %x,", "gpu.barrier", "my.op %x", "%y = gpu.thread_id"])
def test_a_new_line_starts_an_op_whatever_is_above(above):
    assert "arith.addf" in labels(in_function(f"{above}\n  arith.ad$0"))
    assert "arith.addf" in labels(in_function(f"{above}\n  %z = arith.ad$0"))
    assert labels(in_function(f"{above}\n  %z = arith.addf %$0"))[0] in ("%x", "%y")


def test_docs_hold_the_summary_and_the_syntax():
    docs = op_documentation(dialects.upstream(), "gpu.lane_id")
    assert "position within its subgroup" in docs
    assert "gpu.lane_id (upper_bound upper_bound)?" in docs


# Values


def test_values_are_those_that_dominate_the_cursor():
    text = """
        %outside = arith.constant 0 : i32
        func.func @f(%c: i1) {
          %above = arith.constant 1 : i32
          scf.if %c {
            %sibling = arith.constant 2 : i32
          }
          %own = scf.execute_region -> i32 {
            %pair:2 = arith.addui_extended %above, %above : i32, i1
            %itself = my.op %$0
            %below = arith.constant 3 : i32
          }
        }
    """
    assert labels(text) == ["%pair#0", "%pair#1", "%above", "%c"]


def test_a_value_of_another_branch_is_not_offered():
    text = """
        func.func @f(%c: i1) {
          cf.cond_br %c, ^left, ^right
        ^left:
          %left = arith.constant 1 : i32
          cf.br ^join(%left : i32)
        ^right:
          %right = arith.constant 2 : i32
          cf.br ^join(%right : i32)
        ^join(%joined: i32):
          %sum = arith.addi %$0
        }
    """
    assert labels(text) == ["%joined", "%c"]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("%v = memref.load %$0", "%data"),
        ("%v = memref.load %data[$0", "%n"),
        ("%v = arith.addf %h, %$0", "%h"),
        ("%v = arith.addf %$0, %rhs : f16", "%h"),
        ("%v, %ok = gpu.shuffle xor %x, %$0", "%k"),
        ("scf.for %i = %n to %$0", "%n"),
        ("%v = arith.select %c, %$0, %b : f16", "%h"),
        ("%v = call @f(%n, %x, %k, %$0) : (f32) -> f32", "%data"),
        ("return %$0", "%k"),
        ("cf.br ^next(%$0\n^next(%a: f16):", "%h"),
        ('"my.op"(%$0) : (f16) -> ()', "%h"),
    ],
)
def test_a_value_of_a_fitting_type_comes_first(line, first):
    assert labels(in_function(line))[0] == first


@pytest.mark.parametrize("text", [in_function("%$0"), in_function("scf.for %$0"), "func.func @f(%a: i32, %$0"])
def test_nothing_is_offered_for_a_new_name(text):
    assert labels(text) == []


@pytest.mark.parametrize(
    "path", [REPOSITORY / "tests/checks/regions.mlir", *sorted(SAMPLES.glob("*.mlir"))], ids=lambda path: path.stem
)
def test_nothing_is_offered_for_any_name_that_a_program_defines(path):
    """Each is typed as far as its sigil, which any name would match, with the rest of its line still to come."""
    text, offered_at = path.read_text("utf-8"), []
    for start in definitions(text):
        typed, below = text[: start + 1], text[start:].partition("\n")[2]
        line = typed.rpartition("\n")[2]
        closers = ")" * (line.count("(") - line.count(")"))
        if completions(Document(f"{typed}{closers}\n{below}", dialects.upstream()), len(typed)).items:
            offered_at.append(line)
    assert offered_at == []


def definitions(text):
    for chunk in Document(text, dialects.upstream()).chunks:
        for item in chunk.source.root.walk():
            if isinstance(item, OpItem):
                arguments = [slot for region in item.form.regions for slot, _ in region.arguments]
                slots = [*range(len(item.form.result_counts)), *arguments]
                yield from (chunk.start + item.slot_span(slot).start for slot in slots)
                yield from [text.index("@", chunk.start + item.start)] if item.op.symbol_name else ()
            else:
                starts = [item.slot_span(slot).start for slot in range(len(item.names))] or [item.start]
                yield from (chunk.start + start for start in starts)


@pytest.mark.parametrize("text", ["#m = affine_map<(i$0)>", "#m = affine_map<(i)[s$0]>", "#s = affine_set<(i, d$0)>"])
def test_nothing_is_offered_for_a_new_dimension(text):
    assert labels(text) == []


def test_values_come_through_unknown_and_broken_ops():
    text = """
        tt.func @kernel(%pointer: !tt.ptr<f32>) {
          %id = tt.get_program_id x : i32
          %bad = arith.addi %id
          tt.store %$0
        }
    """
    assert labels(text) == ["%bad", "%id", "%pointer"]


def test_a_long_function_gives_the_nearest_values_and_its_arguments():
    constants = "\n  ".join(f"%c{at} = arith.constant {at} : i32" for at in range(1000))
    found = labels(in_function(f"{constants}\n  %v = arith.addf %$0"))
    assert (found[:3], len(found) < 300) == (["%x", "%h", "%c999"], True)
    assert "%c7" in labels(in_function(f"{constants}\n  %v = arith.addi %c7$0"))


# Keywords


@pytest.mark.parametrize(
    ("line", "wanted"),
    [
        ("%t = gpu.thread_id $0", ["x", "y", "z"]),
        ("%v, %ok = gpu.shuffle x$0", ["xor", "idx"]),
        ("%v = arith.cmpi ul$0, %k, %k : i32", ["ult", "ule"]),
        ("%v = gpu.subgroup_reduce maxn$0", ["maxnumf"]),
        ("%v = gpu.subgroup_reduce add %x $0", ["uniform", "cluster"]),
        ("%v = arith.addf %x, %x f$0", ["fastmath"]),
        ("%v = arith.addf %x, %x fastmath<nnan,con$0", ["contract"]),
        ("scf.for %i = %n $0", ["to"]),
        ("scf.for %i = %n to %n step %n\n      it$0", ["iter_args"]),
        ('%v = spirv.Load "Workg$0"', ["Workgroup", "CrossWorkgroup", "TaskPayloadWorkgroupEXT"]),
        ("%v = memref.alloc() : memref<4xf32, #gpu.address_space<w$0", ["workgroup"]),
        ("my.op {space = #gpu.address_space<w$0", ["workgroup"]),
        ("my.op {shape = #nvvm.shape<m = 8, $0", ["k", "n"]),
    ],
)
def test_keywords_are_those_that_the_parser_asks_for(line, wanted):
    assert labels(in_function(line))[: len(wanted)] == wanted


def test_a_case_is_written_as_its_op_wants_it():
    assert inserted(in_function("%v = spirv.GroupNonUniformIAdd Sub$0"), "Subgroup") == "<Subgroup>"
    assert inserted(in_function("%v = spirv.Load Func$0"), "Function") == '"Function"'


# Dictionaries and attributes


def test_keys_are_the_attributes_that_are_not_written_yet():
    assert labels(in_function("%v = memref.load %data[%n] {$0")) == ["nontemporal", "alignment"]
    assert labels(in_function("%v = memref.load %data[%n] {nontemporal = true, $0}")) == ["alignment"]
    assert labels(in_function("%v = memref.load %data[%n] {$0, alignment = 4}")) == ["nontemporal"]
    assert labels(in_function("%v, %ok = gpu.shuffle xor %x, %k, %k {$0}")) == []
    assert "iterator_types" in labels(in_function("%v = vector.contract {$0}"))
    assert "in_bounds" in labels(in_function("vector.transfer_write %v, %data[%n] {$0}"))
    assert labels(in_function('%v, %ok = "gpu.shuffle"(%x, %k, %k) <{$0}>')) == ["mode"]


def test_a_key_comes_with_a_value():
    assert inserted(in_function("%v = memref.alloc() {al$0}"), "alignment") == "alignment = ${1:1} : i64"


def test_dialects_have_attributes_for_other_ops():
    assert labels("module attributes {gpu.$0} {}") == ["gpu.container_module"]
    assert labels("llvm.func @f(%p: !llvm.ptr {llvm.noa$0})")[0] == "llvm.noalias"


def test_the_value_of_an_enum_attribute():
    text = in_function('%t = "gpu.thread_id"() <{dimension = $0}>')
    assert (labels(text), inserted(text, "y")) == (["x", "y", "z"], "#gpu<dim y>")


def test_builtin_and_dialect_attributes():
    assert inserted("#map = affine_m$0", "affine_map") == "affine_map<(${1:d0}) -> (${2:d0})>"
    assert inserted("#a = #gpu.addr$0", "#gpu.address_space") == "#gpu.address_space<${1|global,workgroup,private|}>"
    assert inserted("#a = #gpu.di$0", "#gpu.dim") == "#gpu<dim ${1|x,y,z|}>"
    assert "#nvvm" in labels("#a = #nv$0")


def test_aliases_are_those_defined_above():
    text = "#first = 1\n!row = vector<4xf32>\nfunc.func private @f({})\n#later = 2\n!rest = i1"
    assert labels(text.format("memref<4xf32, #$0>"))[0] == "#first"
    assert "#later" not in labels(text.format("memref<4xf32, #$0>"))
    assert offered(text.format("!r$0"))["!row"].detail == "vector<4xf32>"
    assert "!rest" not in labels(text.format("!r$0"))
    assert labels("#n = 1\nmodule {} loc(#$0)\n#here = loc(unknown)")[0] == "#here"


# Types


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("%v = arith.addf %h, %h : $0", "f16"),
        ("memref.store %x, %data[%n] : $0", "memref<?xf32>"),
        ("%v = call @f(%n) : $0", "(index, f32, i32, memref<?xf32>, f16) -> i32"),
        ("my.op %h : $0", "f16"),
        ("%v = memref.alloc() : memref<4x?xbf$0", "bf16"),
        ("%v = my.op : !gpu.mma$0", "!gpu.mma_matrix"),
    ],
)
def test_the_likely_type_comes_first(line, first):
    assert labels(in_function(line))[0] == first


def test_an_element_type_keeps_the_dimensions_before_it():
    document, (span, _) = at_cursor(completions, "!t = vector<4x8xf$0>")
    assert document.text[span.start : span.end] == "f"


# Blocks and symbols

PROGRAM = """
    module attributes {gpu.container_module} {
      memref.global @table : memref<4xf32>
      gpu.module @kernels {
        gpu.func @helper() { gpu.return }
        gpu.func @scale(%by: f32) kernel { gpu.return }
      }
      func.func @main() {
        LINE
      }
      func.func private @"odd name"(i32) -> f32
    }
"""


def test_blocks_are_those_of_the_region_but_its_entry():
    found = offered("func.func @f() {\n^entry:\n  cf.br ^$0\n^loop(%i: index):\n  return\n^exit:\n  return\n}")
    assert [(label, item.detail) for label, item in found.items()] == [("^loop", "(index)"), ("^exit", "")]


def test_symbols():
    assert labels(PROGRAM.replace("LINE", "call @$0")) == ["@main", '@"odd name"', "@table", "@kernels"]
    assert labels(PROGRAM.replace("LINE", "gpu.launch_func $0"))[:2] == ["async", "@kernels::@scale"]
    assert labels(PROGRAM.replace("LINE", "gpu.launch_func @kernels::@$0")) == ["@scale", "@helper"]
    assert labels(PROGRAM.replace("@main", "@$0")) == []


# Everywhere


def test_nothing_is_offered_in_comments_strings_and_numbers():
    for line in ("// gpu.$0", 'gpu.printf "%$0"', "%c = arith.constant 1$0"):
        assert labels(in_function(line)) == []


def test_a_later_chunk_with_other_line_ends():
    text = in_function("// é😀") + "// -----\n" + "func.func @g(%only: f32) {\n\t%y = math.exp %o$0\n}\n"
    document, (span, items) = at_cursor(completions, text.replace("\n", "\r\n"))
    assert (document.text[span.start : span.end], [item.label for item in items]) == ("%o", ["%only"])


@pytest.mark.parametrize("sample", sorted(SAMPLES.glob("*.mlir")), ids=lambda path: path.stem)
def test_any_place_in_a_half_typed_file_gets_an_answer(sample):
    text = sample.read_text("utf-8")
    for offset in range(0, len(text), max(len(text) // 40, 1)):
        for cut in (text[:offset], text[:offset] + "\n" + text[offset:].partition("\n")[2]):
            document = Document(cut, dialects.upstream())
            assert completions(document, offset).span.touches(offset)
            signature = signature_help(document, offset)
            assert signature is None or signature.active is None or signature.active < len(signature.parameters)
