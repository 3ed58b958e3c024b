"""Triton: layouts, what their conversions cost, and mistakes in them."""

from mlir_lens import api
from mlir_lens.plugins.triton import conversions, hovers, signatures
from mlir_lens.plugins.triton.layouts import layout_of
from mlir_lens.plugins.triton.mistakes import mistakes_in

_OWN_DIALECTS = ("tt", "ttg", "ttng", "amdg", "nvg")
_HOSTED_DIALECTS = ("arith", "cf", "math", "scf", "ub")
"""Triton also gives their ops tensors with layouts."""

dialect = api.Dialect("triton")
dialect.states_types(*_OWN_DIALECTS)(signatures.stated_types)
dialect.describes(*_OWN_DIALECTS)(hovers.describe_op)
dialect.describes_types(hovers.describe_type)
dialect.describes_attributes(hovers.describe_attribute)
dialect.hints("ttg.convert_layout")(conversions.hint)
dialect.warns(*_OWN_DIALECTS, *_HOSTED_DIALECTS)(mistakes_in)


@dialect.lays_out
def layout_of_type(type: api.Type) -> api.Layout | None:
    text = str(type)
    return layout_of(text) if text.startswith(("tensor<", "!ttg.memdesc<")) and "#ttg." in text else None
