"""Many cases in one kernel, for each target."""

import re
from collections import Counter
from typing import NamedTuple

_NOT_IN_SPIRV = ("cbrt", "clampf", "erfc", "isnormal", "multi_reduction", "outerproduct")
_NOT_ON_BOOLEANS = (
    *(f"{name}{sign}i" for name in ("div", "ceildiv", "floordiv", "rem", "shr") for sign in "su"),
    *("shli", "absi", "ctlz", "cttz", "ctpop", "addui", "mulsi", "mului"),
)
_NOT_ON_DOUBLES = re.compile(r"a?(sin|cos|tan)h?|sincos|(exp|log).*|powf|fpowi")
_EVERYWHERE = "Int8, Int16, Int64, Float16, Float64, BFloat16TypeKHR"


class Target(NamedTuple):
    lowering: str
    index_width: int
    capabilities: str = ""
    """Those that the module declares."""


TARGETS = {
    "nvvm": Target("nvvm", 64),
    "rocdl": Target("rocdl", 64),
    "vulkan": Target("spirv", 32),
    "opencl": Target("spirv", 32, f"Kernel, Addresses, {_EVERYWHERE}"),
    "least-vulkan": Target("spirv", 32, "Shader"),
}


def module(parameters, body, target, threads=1, others=""):
    triple = f"#spirv.vce<v1.6, [{target.capabilities}], [SPV_KHR_bfloat16]>"
    declared = f"[#spirv.target_env<{triple}, #spirv.resource_limits<>>]" if target.capabilities else ""
    return f"""gpu.module @kernels {declared} {{
gpu.func @kernel({parameters}) kernel attributes {{known_block_size = array<i32: {threads}, 1, 1>}} {{
%t = gpu.thread_id x
{body}
gpu.return
}}
{others}
}}
"""


def is_refused(case, name):
    """Each target lowers all the other cases."""
    op, types = case.name.split()[0].partition(".")[2], {*case.operands, case.result}
    if TARGETS[name].lowering != "spirv":
        return False
    if op in _NOT_IN_SPIRV or (case.operands[0] == "i1" and op.removesuffix("_extended") in _NOT_ON_BOOLEANS):
        return True
    if name == "least-vulkan" and (
        types & {"i64", "f16", "bf16", "f64"} or ("_extended" in op and types & {"i8", "i16"})
    ):
        return True
    return name != "opencl" and (op in ("atan2", "erf") or ("f64" in types and bool(_NOT_ON_DOUBLES.fullmatch(op))))


class Batch:
    """Each operand and result is a row in the buffer for its type, and each thread takes a column."""

    def __init__(self, cases):
        self.cases, self.counts = cases, Counter()
        self.rows = [[self._new_row(type) for type in (*case.operands, case.result)] for case in cases]

    def _new_row(self, type):
        self.counts[type] += 1
        return type, self.counts[type] - 1

    def text(self, target, threads, *, on_vectors=False):
        def buffer(type):
            return f"memref<{self.counts[type]}x{threads}x{type}>"

        lines = [f"%c{at} = arith.constant {at} : index" for at in range(max(self.counts.values()))]
        for at, (case, (*operands, (result, row))) in enumerate(zip(self.cases, self.rows, strict=True)):
            is_vector = on_vectors and re.search(r" <\w+\d>| <index>", case.text)
            steps = []
            for name, (type, own) in zip("xyz", operands, strict=False):
                loaded = f"%{name}_" if is_vector else f"%{name}"
                steps.append(f"{loaded} = memref.load %{type}s[%c{own}, %t] : {buffer(type)}")
                if is_vector:
                    steps.append(f"%{name} = vector.broadcast {loaded} : {type} to vector<2x{type}>")
            steps.append(re.sub(r" <(\w+\d|index)>", r" vector<2x\1>" if is_vector else r" \1", case.text))
            if is_vector:
                steps.append(f"%r_ = vector.extract %r[1] : {result} from vector<2x{result}>")
            steps.append(f"memref.store {'%r_' if is_vector else '%r'}, %{result}s[%c{row}, %t] : {buffer(result)}")
            lines.append(re.sub(r"%([xyzr]|\w+_)\b", rf"%\g<1>{at}", "\n".join(steps)))
        return module(", ".join(f"%{type}s: {buffer(type)}" for type in self.counts), "\n".join(lines), target, threads)
