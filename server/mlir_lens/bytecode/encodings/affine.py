"""Affine maps and integer sets, which are encoded since MLIR 23."""

from mlir_lens import ir
from mlir_lens.bytecode.fields import Fields
from mlir_lens.bytecode.stream import BytecodeError
from mlir_lens.ir.affine import Binary, Constant, Dim, Expr, Symbol
from mlir_lens.syntax.limits import MAX_ALIAS_DEPTH

_OPERATORS = ["+", "*", "mod", "floordiv", "ceildiv"]
_COST_OF_AN_INPUT = 50
"""An input takes no bytes in the file, and about this many in memory."""


def affine_map(f: Fields) -> ir.AffineMapAttr:
    dims, form = divmod(f.number(), 4)
    symbols = f.number() if form == 3 else 0
    f.source.budget.spend((dims + symbols) * _COST_OF_AN_INPUT)
    if form == 0:
        return ir.AffineMapAttr.identity(dims)
    if form == 3:
        return ir.AffineMapAttr(dims, symbols, f.many(lambda: _expression(f)))
    is_permutation = form == 1
    return ir.AffineMapAttr(dims, 0, f.many(lambda: Dim(f.number()), dims if is_permutation else None))


def integer_set(f: Fields) -> ir.IntegerSetAttr:
    dims, symbols = f.number(), f.number()
    f.source.budget.spend((dims + symbols) * _COST_OF_AN_INPUT)
    expressions = f.many(lambda: _expression(f))
    return ir.IntegerSetAttr(dims, symbols, tuple([(expression, f.boolean()) for expression in expressions]))


def _expression(f: Fields, depth: int = 0) -> Expr:
    if depth > MAX_ALIAS_DEPTH:
        raise BytecodeError(f"this bytecode nests an affine expression more than {MAX_ALIAS_DEPTH:,} levels deep")
    match code := f.number():
        case 0:
            return Dim(f.number())
        case 1:
            return Symbol(f.number())
        case 2:
            return Constant(f.signed())
    operator = f.choose(_OPERATORS, "affine operator", code - 3)
    return Binary(operator, _expression(f, depth + 1), _expression(f, depth + 1))
