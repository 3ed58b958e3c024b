"""The cache policies of rocdl's memory ops: a number, or flags of one family of chips, as in `gfx942<sc0|nt>`."""

from mlir_lens import ir
from mlir_lens.dialects.dialect import Dialect, OpParser, Printer
from mlir_lens.ir import Attribute, Operation

dialect = Dialect("rocdl", since=23)

_FAMILIES = ("pre_gfx12", "gfx942", "gfx12", "gfx12_atomic")
_SUFFIX = "_cache_policy"


@dialect.parses_directive("rocdl.CachePolicy")
def parse_cache_policy(p: OpParser) -> tuple[Attribute]:
    start = p.pos
    if (bits := p.optional_integer()) is not None:
        if not -(2**31) <= bits < 2**32:
            raise p.error("integer value too large", start)
        return (ir.IntegerAttr(ir.I32.wrap(bits), ir.I32),)
    if (family := p.optional_keyword()) not in _FAMILIES:
        listed = ", ".join(map(repr, _FAMILIES))
        raise p.misspelt(f"expected cache policy family {listed}, or a 32-bit integer", start, _FAMILIES)
    kind = p.context.attr_or_type_def(f"#rocdl.{family}{_SUFFIX}")
    assert kind
    p.expect("<")
    policy = kind.parse_stripped(p)
    p.expect(">")
    return (policy,)


@dialect.prints_directive("rocdl.CachePolicy")
def print_cache_policy(p: Printer, op: Operation, policy: Attribute | None) -> None:
    if isinstance(policy, ir.DialectAttr):
        p.write(f"{policy.name.removeprefix('rocdl.').removesuffix(_SUFFIX)}<{policy.parameters[0]}>")
    else:
        p.write(str(policy.value % 2**32 if isinstance(policy, ir.IntegerAttr) else 0))
