"""What TableGen does not say about the llvm dialect."""

from mlir_lens.catalog.schema import DialectFacts, Parameter, handwritten_facts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.llvm import types

dialect = Dialect("llvm")

_PIXEL_SHADER = 89
_HANDWRITTEN = types.VOID, types.TOKEN, types.LABEL, types.METADATA

for _type in (*_HANDWRITTEN, types.PPC_FP128):
    dialect.makes_instance(f"!{_type.name}")(lambda type=_type: type)


@dialect.defines("llvm")
def _extend(facts: DialectFacts) -> None:
    for type in _HANDWRITTEN:
        facts["types"][type.name.removeprefix("llvm.")] = handwritten_facts(classes=list(type.definition.classes))
    facts["types"]["struct"]["parameters"] = [
        Parameter(name="body", kind="custom", is_list=True),
        Parameter(name="name", kind="custom"),
        Parameter(name="form", kind="custom", default=""),
    ]
    facts["attributes"]["constant_range"]["parameters"] = [
        Parameter(name=name, kind="integer") for name in ("lower", "upper", "width")
    ]
    facts["enums"]["CConv"]["cases"]["amdgpu_pscc"] = _PIXEL_SHADER  # MLIR 22 has no spelling for it
    for name in ("mlir.global", "mlir.alias"):
        facts["ops"][name].pop("terminator", None)  # their parsers do not add it, whatever their trait says
