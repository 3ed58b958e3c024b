"""Programs that grow in one respect each. They are not indented, or the text of a deep one would grow faster."""

from collections.abc import Callable

BUFFER = "memref<64xf32>"

_ARGUMENTS = f"%data: {BUFFER}, %n: index, %x: f32"
_CONSTANTS = ["%zero = arith.constant 0 : index", "%one = arith.constant 1 : index"]
_ENTRY_POINT = "spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [32, 1, 1]>"
_KERNEL = f"kernel attributes {{known_block_size = array<i32: 32, 1, 1>, {_ENTRY_POINT}}}"


def kernel(name: str, body: list[str]) -> list[str]:
    header = f"gpu.func @{name}({_ARGUMENTS}) {_KERNEL} {{"
    return [header, *_CONSTANTS, "%id = gpu.thread_id x", *body, "gpu.return", "}"]


def host_function(name: str, body: list[str]) -> list[str]:
    return [
        f"func.func @{name}({_ARGUMENTS}) {{",
        *_CONSTANTS,
        "%id = arith.addi %n, %one : index",
        *body,
        "return",
        "}",
    ]


def module(name: str, lines: list[str]) -> list[str]:
    return [f"gpu.module @{name} {{", *lines, "}"]


def _step(number: int, other: str) -> list[str]:
    return [
        f"%l{number} = memref.load %data[%id] : {BUFFER}",
        f"%s{number} = arith.addf %l{number}, {other} : f32",
        f"%v{number} = math.sqrt %s{number} : f32",
        f"memref.store %v{number}, %data[%id] : {BUFFER}",
    ]


def _chain(size: int) -> list[str]:
    return [line for at in range(size) for line in _step(at, f"%v{at - 1}" if at else "%x")]


def _nest(size: int) -> list[str]:
    """Each loop runs once, or running the nest would take exponential time."""
    loops = [f"scf.for %i{at} = %zero to %once step %one {{" for at in range(size)]
    return ["%once = arith.minui %n, %one : index", *loops, *_step(0, "%x"), *["}"] * size]


def _branches(size: int) -> list[str]:
    flag = "%flag = arith.cmpi ult, %id, %n : index"
    return [flag, *(line for at in range(size) for line in ("scf.if %flag {", *_step(at, "%x"), "}"))]


def _uses(size: int) -> list[str]:
    products = [f"%v{at} = arith.mulf %x, {f'%v{at - 1}' if at else '%x'} : f32" for at in range(4 * size)]
    return [*products, f"memref.store %v{4 * size - 1}, %data[%id] : {BUFFER}"]


def _one_function(body: Callable[[int], list[str]]) -> Callable[[int, bool], list[str]]:
    return lambda size, on_host: host_function("f0", body(size)) if on_host else module("m0", kernel("f0", body(size)))


def _functions(size: int, on_host: bool) -> list[str]:
    lines = [line for at in range(size) for line in (host_function if on_host else kernel)(f"f{at}", _step(0, "%x"))]
    return lines if on_host else module("m0", lines)


def _modules(size: int, on_host: bool) -> list[str]:
    if on_host:
        return [line for at in range(size) for line in (f"module @m{at} {{", *host_function("f0", _step(0, "%x")), "}")]
    return [line for at in range(size) for line in module(f"m{at}", kernel("f0", _step(0, "%x")))]


SHAPES = {
    "ops": _one_function(_chain),
    "depth": _one_function(_nest),
    "regions": _one_function(_branches),
    "uses": _one_function(_uses),
    "functions": _functions,
    "modules": _modules,
}
"""Each gives lines from a size, and from whether they are host code rather than kernels."""


def program(shape: str, size: int, *, on_host: bool = False) -> str:
    return "\n".join([*SHAPES[shape](size, on_host), ""])
