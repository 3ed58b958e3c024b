import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide.assists import assists_at
from mlir_lens.text.edits import apply_edits
from tests.ide.fixtures import at_cursor, without_cursor
from tests.support import mlir_opt
from tools.oracle import GENERIC

FUNCTION = "func.func @f(%x: f32, %p: i1, %n: i32, %s: si16) {{\n  {}\n  return\n}}"


def results(text):
    """By title."""
    document, assists = at_cursor(assists_at, text)
    return {assist.title: apply_edits(document.text, assist.edits()) for assist in assists}


def fixes(text):
    return [assist.title for assist in at_cursor(assists_at, FUNCTION.format(text))[1] if assist.mends]


FIXES = [
    (
        "Change the scope to Workgroup",
        "%y = $0spirv.GroupNonUniformElect <Device> : i1  // why",
        "%y = spirv.GroupNonUniformElect <Workgroup> : i1  // why",
    ),
    (
        "Change the scope to Subgroup",
        '%y = $0"spirv.GroupNonUniformAll"(%p) <{execution_scope = #spirv.scope<Device>}> : (i1) -> i1',
        '%y = "spirv.GroupNonUniformAll"(%p) <{execution_scope = #spirv.scope<Subgroup>}> : (i1) -> i1',
    ),
    (
        "Change the result type to vector<4xi32>",
        "%y = $0spirv.GroupNonUniformBallot <Subgroup> %p : i32",
        "%y = spirv.GroupNonUniformBallot <Subgroup> %p : vector<4xi32>",
    ),
    (
        "Change the result type to vector<4xi32>",
        '%y = $0"spirv.KHR.SubgroupBallot"(%p) {a = 1 : i8} : (i1) -> vector<3xi32> loc("f":1:2)',
        '%y = "spirv.KHR.SubgroupBallot"(%p) {a = 1 : i8} : (i1) -> vector<4xi32> loc("f":1:2)',
    ),
    (
        "Change the result type to i32",
        "%y = $0nvvm.vote.sync ballot %n, %p -> i1",
        "%y = nvvm.vote.sync ballot %n, %p -> i32",
    ),
    (
        "Cast %s to i16",
        "%s_i16 = $0spirv.GroupNonUniformShuffleXor <Subgroup> %x, %s : f32, si16",
        "%s_i16_1 = spirv.Bitcast %s : si16 to i16\n"
        "  %s_i16 = spirv.GroupNonUniformShuffleXor <Subgroup> %x, %s_i16_1 : f32, i16",
    ),
    (
        "Change the cluster size to 8",
        "%y = $0gpu.subgroup_reduce add %x cluster(size = 6) : (f32) -> f32",
        "%y = gpu.subgroup_reduce add %x cluster(size = 8) : (f32) -> f32",
    ),
    (
        "Change the cluster stride to 2",
        "%y = $0gpu.subgroup_reduce add %x cluster(size = 4, stride = 3) : (f32) -> f32",
        "%y = gpu.subgroup_reduce add %x cluster(size = 4, stride = 2) : (f32) -> f32",
    ),
    (
        "Use a cluster size of 16",
        "%c = spirv.Constant 20 : i32\n"
        "  %y = $0spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %x cluster_size(%c) : f32, i32 -> f32",
        "%c = spirv.Constant 20 : i32\n  %cluster_size = spirv.Constant 16 : i32\n"
        "  %y = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %x "
        "cluster_size(%cluster_size) : f32, i32 -> f32",
    ),
    (
        "Use a cluster size of 4",
        "%y = $0spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %x : f32 -> f32",
        "%cluster_size = spirv.Constant 4 : i32\n"
        "  %y = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %x "
        "cluster_size(%cluster_size) : f32, i32 -> f32",
    ),
    (
        "Reduce over the whole group",
        "%y = $0spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %x : f32 -> f32",
        "%y = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %x : f32 -> f32",
    ),
]


@pytest.mark.parametrize(("title", "before", "after"), FIXES, ids=[title for title, _, _ in FIXES])
def test_a_quick_fix_mends_its_error(title, before, after):
    fixed = results(FUNCTION.format(before))[title]
    assert fixed == FUNCTION.format(after)
    assert Document(fixed, dialects.upstream()).diagnostics() == []


def test_only_fixes_that_mend_are_offered():
    assert fixes("%y = $0spirv.GroupNonUniformAll <Device> %p : i1") == ["Change the scope to Subgroup"]
    assert fixes("%y = $0spirv.GroupNonUniformBallot <Subgroup> %p : vector<4xui32>") == []


FORMS = {
    "names, aliases and location": (
        '!t = f32\n%x = my.op\n%y, %ok = $0gpu.shuffle xor %x, %n, %n : !t loc("k.py":1:2)  // swap\n%n = my.op',
        '!t = f32\n%x = my.op\n%y, %ok = $0"gpu.shuffle"(%x, %n, %n) <{mode = #gpu<shuffle_mode xor>}> '
        ': (!t, i32, i32) -> (!t, i1) loc("k.py":1:2)  // swap\n%n = my.op',
    ),
    "arguments and an implied terminator": (
        """
        func.func @f(%n: index) {
          $0scf.for %i = %n to %n step %n {  // each row
            // as it was
            "my.use"( %i ) : (index) -> ()  // last
          }
          return
        }""",
        """
        func.func @f(%n: index) {
          $0"scf.for"(%n, %n, %n) ({  // each row
          ^bb0(%i: index):
            // as it was
            "my.use"( %i ) : (index) -> ()  // last
            scf.yield
          }) : (index, index, index) -> ()
          return
        }""",
    ),
    "location of an argument": (
        """
        $0func.func @f(%x: f32 loc("k.py":1:2)) {
          func.return
        }""",
        """
        $0"func.func"() <{function_type = (f32) -> (), sym_name = "f"}> ({
        ^bb0(%x: f32 loc("k.py":1:2)):
          func.return
        }) : () -> ()""",
    ),
}


def switched(text):
    (result,) = results(text).values()
    return result


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("forms", FORMS.values(), ids=FORMS)
def test_an_op_switches_its_form_and_back(forms, newline):
    custom, generic = (without_cursor(form.replace("$0", "\0")).replace("\n", newline) for form in forms)
    assert switched(custom.replace("\0", "$0")) == generic.replace("\0", "")
    assert switched(generic.replace("\0", "$0")) == custom.replace("\0", "")


def test_a_comment_inside_an_op_goes_above_it():
    assert switched("%y = $0arith.addf %x, // left\n  %x : f32").startswith('// left\n%y = "arith.addf"(%x, %x)')


@pytest.mark.parametrize(
    "text",
    [
        "$0func.func @f() { call @f() : () -> () return }",
        "$0module {}",
        "func.func @f(%m: vector<2xi1>, %v: vector<2xf32>) {\n"
        "  %r = $0vector.mask %m { vector.reduction <add>, %v : vector<2xf32> into f32 } : vector<2xi1> -> f32\n"
        "  return\n}",
        FUNCTION.format("$0scf.if %p {} else { // nothing\n}"),
        "func.func @f(%m: memref<4xf32>) {\n  $0linalg.add ins(%m, %m : memref<4xf32>, memref<4xf32>) "
        "outs(%m : memref<4xf32>)\n  return\n}",
    ],
)
def test_the_generic_form_spells_out_what_the_custom_one_implies(text):
    generic = switched(text)
    assert mlir_opt(*GENERIC, stdin=generic).checked() == mlir_opt(*GENERIC, stdin=without_cursor(text)).checked()


@pytest.mark.parametrize("text", ["%y = $0my.op", "%y = $0arith.addf %x,", '%y = $0"arith.addf"(%x) : (f32) -> f32'])
def test_an_op_that_is_unknown_or_broken_keeps_its_form(text):
    assert results(FUNCTION.format(text)) == {}
