"""What TableGen does not say about the llvm dialect."""

from mlir_lens.catalog.schema import DialectFacts, Parameter
from mlir_lens.syntax.formats.attr_or_type_defs import handwritten_facts
from mlir_lens.syntax.hooks import extends

_PIXEL_SHADER = 89


@extends("llvm")
def _extend(facts: DialectFacts) -> None:
    for name in ("void", "token", "label", "metadata"):
        facts["types"][name] = handwritten_facts(classes=[f"LLVM.LLVM{name.title()}Type"])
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
