"""The llvm dialect's attributes, other than debug information."""

from typing import Any

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, Reader
from mlir_lens.ir import Attribute, DialectAttr, Show, Type
from mlir_lens.ir.locations import FusedLoc
from mlir_lens.syntax.printing.printer import spell_stripped

dialect = Dialect("llvm")


dialect.class_test("FusedLoc")(lambda value: isinstance(value, FusedLoc))
dialect.class_test("TBAANodeAttr")(
    lambda value: isinstance(value, DialectAttr) and value.name in ("llvm.tbaa_root", "llvm.tbaa_type_desc")
)

_ALIASED = (
    "access_group", "alias_scope", "alias_scope_domain", "loop_annotation", "loop_distribute", "loop_interleave",
    "loop_licm", "loop_peeled", "loop_pipeline", "loop_unroll", "loop_unroll_and_jam", "loop_unswitch",
    "loop_vectorize", "mmra_tag", "tbaa_root", "tbaa_tag", "tbaa_type_desc",
)  # fmt: skip


@dialect.names_alias(*(f"#llvm.{mnemonic}" for mnemonic in _ALIASED))
def mnemonic_of(value: Type | Attribute) -> str:
    assert isinstance(value, DialectAttr)
    return value.name.removeprefix("llvm.")


@dialect.parses_parameters("#llvm.constant_range")
def _parse_range(p: Reader) -> tuple[int, int, int]:
    p.expect("<")
    width = p.type_of_class(ir.IntegerType).width
    p.expect(",")
    lower = p.integer()
    p.expect(",")
    upper = p.integer()
    p.expect(">")
    signed = ir.IntegerType(width, "s")
    return signed.wrap(lower), signed.wrap(upper), width


@dialect.prints_parameters("#llvm.constant_range")
def _spell_range(show: Show, lower: int, upper: int, width: int) -> str:
    return f"<i{width}, {lower}, {upper}>"


@dialect.parses_custom_parameter("#llvm.tbaa_type_desc.members")
def _parse_members(p: Reader) -> tuple[Attribute, ...]:
    definition = p.context.attr_or_type_def("#llvm.tbaa_member")
    assert definition

    def member() -> Any:
        start = p.pos
        if not ir.is_dialect_attr(
            found := p.attribute() if p.at("#") else definition.parse_stripped(p), definition.name
        ):
            raise p.error("invalid kind of attribute specified", start)
        return found

    p.expect("{")
    members = p.separated(member)
    p.expect("}")
    return tuple(members)


@dialect.prints_custom_parameter("#llvm.tbaa_type_desc.members")
def _spell_members(show: Show, members: tuple[Attribute, ...]) -> str:
    return f"{{{', '.join(spell_stripped(member, show) for member in members)}}}"


@dialect.verifies_parameters("#llvm.alias_scope")
def _verify_alias_scope(identity: Attribute, domain: Attribute, description: Attribute | None) -> str | None:
    is_valid = isinstance(identity, ir.StringAttr | ir.DistinctAttr)
    return None if is_valid else "id of an alias scope must be a StringAttr or a DistrinctAttr"


@dialect.verifies_parameters("#llvm.target_features")
def _verify_features(features: tuple[ir.StringAttr, ...]) -> str | None:
    for feature in features:
        if not feature.value:
            return "target features can not be null or empty"
        if feature.value[0] not in "+-":
            return "target features must start with '+' or '-'"
        if "," in feature.value:
            return "target features can not contain ','"
    return None


MODULE_FLAGS_WITH_RULES = ("CG Profile", "ProfileSummary")


@dialect.verifies_parameters("#llvm.mlir.module_flag", until=22)
def module_flag_fault(behavior: str, key: ir.StringAttr, value: Attribute) -> str | None:
    if key.value == "CG Profile":
        if isinstance(value, ir.ArrayAttr) and all(ir.is_dialect_attr(each, "llvm.cgprofile_entry") for each in value):
            return None
        return "'CG Profile' key expects an array of '#llvm.cgprofile_entry'"
    if key.value == "ProfileSummary":
        if ir.is_dialect_attr(value, "llvm.profile_summary"):
            return None
        return "'ProfileSummary' key expects a '#llvm.profile_summary' attribute"
    if isinstance(value, ir.IntegerAttr | ir.StringAttr):
        return None
    return f"only integer and string values are currently supported for unknown key '{key}'"
