"""Kernels, and the ops that call a function or launch a kernel."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mlir_lens import ir
from mlir_lens.interfaces.threads import Register
from mlir_lens.ir import Attribute, Operation, Value
from mlir_lens.ir.hooks import Hook, Interface


class Calling(NamedTuple):
    arguments: Callable[[Operation], Sequence[Value]] = lambda op: op.operands
    callee: str = "callee"
    """The attribute that names it."""


class Launching(NamedTuple):
    sizes: Callable[[Operation, str], Sequence[Value]]
    """Of the `grid`, `block` or `cluster`, in x, y and z; or none."""
    ids: Sequence[Register] = ()
    """What the first arguments of its body hold."""


class Sizes(NamedTuple):
    source: str
    """The attribute or word that states them."""
    values: tuple[int, ...]
    """In x, y and z."""
    hold_on_every_target: bool = False


Call: Hook[Calling] = Interface()
Launch: Hook[Launching] = Interface()
"""It is a `Call` too, unless the kernel is its own body."""
Kernel: Hook[bool] = Interface()
"""By a function, a dialect's attribute on one, or a declaration of one: threads start there."""
KernelFlag: Hook[str] = Interface()
"""By a function: the unit attribute of its own that makes it a kernel."""
StatedSizes: Hook[Callable[[Operation, str], Sizes | None]] = Interface()
"""By the same: what it says of the `grid`, `block` or `cluster`."""
Convention: Hook[str] = Interface()
"""By a dialect's attribute on a function: the calling convention of LLVM that it stands for."""
Declarations: Hook[frozenset[str]] = Interface()
"""By a function: the names of the ops beside it that may declare something about it."""
DeviceModule: Hook[bool] = Interface()
"""All the code inside it runs on the GPU."""


def is_flagged_as_kernel(function: Operation) -> bool:
    flag = KernelFlag.of(function.kind)
    return flag is not None and function.attributes.get(flag) is ir.UNIT


def is_call(op: Operation) -> bool:
    return bool(Call.of(op.kind) and not Launch.of(op.kind))


def launches_its_body(op: Operation) -> bool:
    return bool(Launch.of(op.kind) and not Call.of(op.kind))


def launched_sizes(op: Operation, level: str) -> Sequence[Value]:
    return launch.sizes(op, level) if (launch := Launch.of(op.kind)) else ()


def id_in_argument(op: Operation, index: int) -> Register | None:
    return launch.ids[index] if (launch := Launch.of(op.kind)) and index < len(launch.ids) else None


def sizes_in(source: str, array: Attribute | None, *, hold_on_every_target: bool = False) -> Sizes | None:
    """An axis that is left out has the size 1."""
    if isinstance(array, ir.DenseArrayAttr) and array.element is ir.I32 and 0 < len(array.values) <= 3:
        return Sizes(source, (*array.values, 1, 1)[:3], hold_on_every_target)
    return None


def size_attributes(**names: str) -> Callable[[Operation, str], Sizes | None]:
    """An answer to `StatedSizes`, from the name of the attribute for each level."""
    return lambda op, level: sizes_in(names[level], op.attributes.get(names[level])) if level in names else None
