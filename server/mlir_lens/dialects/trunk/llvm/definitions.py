"""What trunk adds to the ops of the llvm dialect, and their new formats."""

from mlir_lens.catalog.schema import AttrOrTypeFacts, Constraint, DialectFacts, EnumFacts, Parameter
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.constraints import (
    ARRAY,
    BOOLEAN,
    DICTIONARY,
    FLAG,
    STRING,
    SYMBOL,
    array_of,
    instance_of,
    integer_attribute,
)
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.dialects.trunk.llvm import intrinsics
from mlir_lens.releases import TRUNK

dialect = Dialect("llvm", since=TRUNK)

_NO_LONGER_PREDICATED = """add and ashr fadd fdiv fma fmul fmuladd fneg fpext fptosi fptoui fptrunc frem fsub inttoptr
    lshr mul or ptrtoint select sext shl sitofp smax smin sub trunc uitofp umax umin xor zext"""


@dialect.defines("llvm")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    _define_memory_ops(edit)
    _define_symbols(edit)
    _define_metadata(edit)
    edit.ops("intr.ldexp").constrain("power", edit.constraint_of("intr.ctpop", "in"))
    intrinsics.add(edit)
    edit.ops("br cond_br").write("(loop_annotation = $loop_annotation^)?")
    edit.ops("switch").write("(weights `(` $branch_weights^ `)`)?")
    edit.ops("call invoke func").attribute("uniform_work_group_size", FLAG)
    edit.ops("invoke").attribute("default_func_attrs", DICTIONARY)
    dialect_clause = "(asm_dialect = $asm_dialect^)?"
    edit.ops("inline_asm").attribute("convergent", FLAG).replace(
        dialect_clause, f"(convergent $convergent^)? {dialect_clause}"
    )
    edit.ops("intr.ubsantrap").replace("prop-dict", "failureKind = $failureKind")
    edit.ops("intr.matrix.column.major.load intr.matrix.column.major.store").write(", is_volatile = $isVolatile")
    edit.leaving_out("rows").write(", rows = $rows, columns = $columns")
    edit.ops("intr.matrix.multiply").write(
        ", lhs_rows = $lhs_rows, lhs_columns = $lhs_columns, rhs_columns = $rhs_columns"
    )
    edit.ops("intr.vector.reduce.fadd intr.vector.reduce.fmul").format(
        "`(` operands `)` attr-dict : functional-type(operands, results)"
    )
    edit.leaving_out("fastmathFlags").write("(fastmath `` $fastmathFlags^)?")
    edit.remove(
        " ".join(["intr.strip.invariant.group", *(f"intr.vp.{name}" for name in _NO_LONGER_PREDICATED.split())])
    )


def _define_memory_ops(edit: Edits) -> None:
    value_range = instance_of("#llvm.constant_range", "A range of two integers, corresponding to LLVM's ConstantRange")
    edit.ops("load").attribute("noundef", FLAG).attribute("range", value_range).replace(
        "(invariant $invariant^)? (invariant_group $invariantGroup^)? (dereferenceable `` $dereferenceable^)?",
        "oilist(invariant $invariant | invariant_group $invariantGroup | dereferenceable `` $dereferenceable"
        " | noundef $noundef | range `` $range)",
    )
    edit.ops("getelementptr").attribute("inrange", value_range).replace("$base", "(inrange $inrange^)? $base")
    edit.ops("atomicrmw").attribute("ignore_denormal_mode", FLAG).replace(
        "$bin_op", "(ignore_denormal_mode $ignore_denormal_mode^)? $bin_op"
    )
    edit.ops("intr.masked.load intr.masked.gather").replace("operands", "`(` operands `)`")
    edit.ops("intr.masked.store").replace("$value, $data, $mask", "`(` $value, $data, $mask `)`")
    edit.ops("intr.masked.scatter").replace("$value, $ptrs, $mask", "`(` $value, $ptrs, $mask `)`")
    masked = edit.ops("intr.masked.load intr.masked.store intr.masked.gather intr.masked.scatter")
    masked.attribute("alignment", integer_attribute(64)).write("(, alignment `(` $alignment^ `)`)?")
    for name in ("access_groups", "alias_scopes", "noalias_scopes", "tbaa"):
        masked.attribute(name, edit.constraint_of("load", name))
    edit.leaving_out("tbaa").write("prop-dict")


def _define_symbols(edit: Edits) -> None:
    edit.facts["enums"]["ThreadLocalMode"] = EnumFacts(
        qualified_name="::mlir::LLVM::ThreadLocalMode",
        summary="LLVM thread-local storage mode",
        width=64,
        cases={"": 0, "generaldynamic": 1, "localdynamic": 2, "initialexec": 3, "localexec": 4},
    )
    mode = integer_attribute(64, *range(5)) | Constraint(summary="TLS Mode", enum="ThreadLocalMode")
    edit.ops("mlir.global mlir.alias").without("thread_local_").attribute("tls_mode", mode, 0)
    edit.ops("mlir.global").attribute("associated", SYMBOL).attribute("absolute_symbol", ARRAY)
    edit.ops("mlir.global mlir.alias mlir.ifunc comdat comdat_selector").attribute("sym_visibility", STRING)
    edit.ops("comdat comdat_selector").replace("$sym_name", "($sym_visibility^)? $sym_name")
    edit.ops("mlir.ifunc").replace(
        "custom<LLVMLinkage>($linkage)", "($sym_visibility^)? custom<LLVMLinkage>($linkage)"
    ).write("(dso_local $dso_local^ (, addr_space = $address_space^)?) : ((addr_space = $address_space^)?)?")
    function = (
        edit.ops("func")
        .attribute("function_metadata", array_of("#llvm.func_metadata"))
        .attribute("disable_tail_calls", BOOLEAN)
    )
    function.attribute("sample_profile_suffix_elision_policy", STRING)


def _define_metadata(edit: Edits) -> None:
    attributes = edit.facts["attributes"]

    def add(mnemonic: str, *parameters: Parameter) -> None:
        attributes[mnemonic] = AttrOrTypeFacts(parameters=list(parameters), syntax=["<", ["params"], ">"])

    loop = attributes["loop_annotation"]["parameters"]
    after = [each["name"] for each in loop].index("startLoc")
    loop.insert(after, Parameter(name="align", kind="integer", optional=True))
    loop.insert(0, Parameter(name="id", kind="attribute", of="DistinctAttr", optional=True))

    space = Parameter(name="addressSpace", kind="integer")
    attributes["md_global_value"] = attributes.pop("md_func")
    add("md_null", space)
    add("md_addrspacecast", Parameter(name="arg", kind="attribute", of="Attribute"), space)
    node = Parameter(name="node", kind="attribute", of="#llvm.md_node")
    add("func_metadata", Parameter(name="metadataName", kind="attribute", of="StringAttr"), node)
    names = "md_string", "md_const", "md_global_value", "md_null", "md_addrspacecast", "md_node"
    summary = f"LLVM metadata attribute ({', '.join(names[:-1])}, or {names[-1]})"
    metadata = Constraint(summary=summary, test=["or", *(["isa", "$self", f"#llvm.{name}"] for name in names)])
    edit.ops("mlir.metadata_as_value").constrain("metadata", metadata)
    edit.ops("named_metadata").constrain("nodes", array_of("#llvm.md_node"))
