"""Finds the device code of a corpus."""

import re

from tools.conformance.trial import Trial
from tools.corpus import Case, group_of
from tools.oracle import GENERIC

_GPU_MODULE = re.compile(r"^( +)gpu\.module .*?^\1}", re.MULTILINE | re.DOTALL)


def gpu_modules(trial: Trial) -> list[Case]:
    """Each different gpu.module as a case of its own, with those that outlining makes of launches."""
    sources = [case for case in trial.corpus.cases() if re.search(r"gpu\.(module|launch\b)", case.text)]
    names: dict[str, str] = {}
    for source, outlined in trial.accepted(sources, "--gpu-kernel-outlining", "--mlir-print-local-scope").items():
        for number, module in enumerate(_GPU_MODULE.finditer(outlined)):
            if group_of(module[0]) == "gpu":
                names.setdefault(module[0], f"{source.name}:{number}")
    generic = trial.judged([Case(name, text + "\n") for text, name in names.items()], *GENERIC)
    return [Case(case.name, _with_users(case.text, form.output)) for case, form in generic.items()]


def _with_users(text: str, generic: str) -> str:
    """Give each gpu op's results an opaque user, so that a wrong lowering is not removed as dead code."""
    signatures = iter(re.findall(r'^\s*%[^=\n]*= "gpu\.\w+"(.*)', generic, re.MULTILINE))

    def each_result(group: re.Match[str]) -> str:
        return ", ".join(f"{group[1]}#{number}" for number in range(int(group[2])))

    def with_user(op: re.Match[str]) -> str:
        _, arrow, types = next(signatures, "").rpartition(") -> ")
        if not arrow or op[0].endswith("{"):
            return op[0]
        operands = re.sub(r"(%\w+):(\d+)", each_result, op["results"])
        types = types if types.startswith("(") else f"({types})"
        return f'{op[0]}\n{op["indent"]}"sink.use"({operands}) : {types} -> ()'

    return re.sub(r"^(?P<indent> *)(?P<results>%[^=\n]*) = gpu\.\w+.*", with_user, text, flags=re.MULTILINE)
