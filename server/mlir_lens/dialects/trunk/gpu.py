"""How the gpu dialect differs in trunk."""

from mlir_lens import ir
from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect, Faults, OpParser, OpState, Printer
from mlir_lens.dialects.trunk.constraints import (
    ANY_TYPE,
    STRING,
    SYMBOL_NAME,
    TARGET_DESCRIPTION,
)
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.dialects.trunk.wrapping import parse_the_rest, print_the_rest
from mlir_lens.ir import Operation
from mlir_lens.ir.kinds import OPERAND_SEGMENTS
from mlir_lens.releases import TRUNK

dialect = Dialect("gpu", since=TRUNK)


@dialect.defines("gpu")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.bracket_enums("gpu")
    edit.add_cases("AllReduceOperation", minimumnumf=13, maximumnumf=14)
    edit.ops("subgroup_mma_compute").write("(a_transpose $a_transpose^)? (b_transpose $b_transpose^)?")
    edit.ops("subgroup_mma_load_matrix subgroup_mma_store_matrix").write(
        "leadDimension $leadDimension (transpose $transpose^)?"
    )
    edit.ops("func").attribute("sym_name", SYMBOL_NAME, required=True).attribute("sym_visibility", STRING)
    edit.ops("module binary").attribute("sym_visibility", STRING).replace("$sym_name", "($sym_visibility^)? $sym_name")
    edit.ops("module").attribute("dlti", TARGET_DESCRIPTION).write("(dlti = $dlti^)?")
    edit.ops("launch").operand("asyncObject", ANY_TYPE, "optional")


@dialect.parses("gpu.launch")
def parse_launch(p: OpParser, op: OpState) -> None:
    stream = []
    if p.accept("<"):
        stream.append((p.use(), p.colon_type()))
        p.expect(">")
    parse_the_rest(p, op)
    sizes = op.attributes[OPERAND_SEGMENTS]
    assert isinstance(sizes, ir.DenseArrayAttr)
    op.operands += stream
    op.set_segments(*map(int, sizes.values), len(stream))


@dialect.prints("gpu.launch")
def print_launch(p: Printer, op: Operation) -> None:
    if stream := op.optional_operand("asyncObject"):
        p.write(f" <{p.name(stream)} : {p.show(stream.type)}>")
    print_the_rest(p, op)


@dialect.verifies("gpu.launch", "gpu.launch_func")
def waits_by_a_stream_or_by_tokens(op: Operation) -> Faults:
    dependencies = op.operand_group("asyncDependencies")
    if op.optional_operand("asyncObject") and (op.results or dependencies):
        yield "stream-based and dependency-based async models are mutually exclusive"
    if dependencies and not op.results:
        yield "dependency operands require the dependency-based async model i.e. returning a token"
