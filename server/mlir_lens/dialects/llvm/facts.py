"""What TableGen does not say about the llvm dialect."""

from mlir_lens.catalog.schema import DialectFacts, Parameter, handwritten_facts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import types

dialect = Dialect("llvm")

_HANDWRITTEN = types.VOID, types.TOKEN, types.LABEL, types.METADATA, types.PPC_FP128

for _type in _HANDWRITTEN:
    dialect.makes_instance(f"!{_type.name}")(lambda type=_type: type)


@dialect.defines("llvm")
def _extend(facts: DialectFacts) -> None:
    for type in _HANDWRITTEN:
        own = handwritten_facts(classes=list(type.definition.classes))
        facts["types"].setdefault(type.name.removeprefix("llvm."), own)
    struct = facts["types"].setdefault("struct", handwritten_facts("body", classes=["DataLayoutTypeInterface"]))
    struct["parameters"] = [
        Parameter(name="body", kind="custom", is_list=True),
        Parameter(name="name", kind="custom"),
        Parameter(name="form", kind="custom", default=""),
    ]
    if constant_range := facts["attributes"].get("constant_range"):
        constant_range["parameters"] = [Parameter(name=name, kind="integer") for name in ("lower", "upper", "width")]
    for name in facts["ops"].keys() & {"mlir.global", "mlir.alias"}:
        facts["ops"][name].pop("terminator", None)  # their parsers do not add it, whatever their trait says
