"""The mode that scores the editor's lowering actions."""

import random
import re
from collections.abc import Iterator

from tools.conformance.gpu_modules import gpu_modules
from tools.conformance.trial import Row, Trial, outputs_of, texts_of
from tools.corpus import Case, group_of
from tools.lsp_session import Session
from tools.oracle import Outcome, dataflow_of

_TARGETS = {"nvvm": "--convert-gpu-to-nvvm", "rocdl": "--convert-gpu-to-rocdl=chipset=gfx942"}
# The lines on which the action of each scope is asked for.
_SCOPES = {
    "op": re.compile(r"\s*(%[^=]*= )?gpu\.(?!module|func|return|yield)\w+(?!.*\{ //)"),
    "function": re.compile(r"\s*gpu\.func"),
    "module": re.compile(r".* // note 0\.$"),
}
_NEEDS_OTHER_PASSES = re.compile(r"\.target<|affine\.|memref\.subview|cf\.assert")
_UNLOWERED_OP = re.compile(r'"(?!gpu\.module|builtin\.|sink\.|llvm\.|nvvm\.|rocdl\.)[\w.]+"\(')


def inline(trial: Trial) -> Iterator[Row]:
    """A lowering in place verifies, keeps the comments and the other lines, and lowers on to mlir-opt's IR."""
    rng = random.Random(trial.seed)
    cases = trial.sample(
        [_with_notes(case) for case in gpu_modules(trial) if not _NEEDS_OTHER_PASSES.search(case.text)]
    )
    for target, flag in _TARGETS.items():
        passes = ("--convert-scf-to-cf", flag, "--reconcile-unrealized-casts")
        results = zip(cases, outputs_of(trial.canonical(trial.theirs(texts_of(cases), *passes))), strict=True)
        wanted = {case: result for case, result in results if result and not _UNLOWERED_OP.search(result)}
        for scope in _SCOPES:
            lines = {case: line for case in wanted if (line := _pick_line(case.text, scope, rng)) is not None}
            edited = _after_actions(trial, lines, f"{scope}.{target}")
            finished = trial.canonical(trial.theirs(edited, *(() if scope == "module" else passes)))
            faults = (
                _fault_of_text(case.text, line, scope, text) or _fault_of_ir(result, wanted[case])
                for (case, line), text, result in zip(lines.items(), edited, finished, strict=True)
            )
            yield Row.of(f"inline {scope} to {target}", lines, faults)
    yield _to_spirv(trial)


def _to_spirv(trial: Trial) -> Row:
    """The result must only verify, since where the spirv.module goes in the file is our choice."""
    kernels = [
        case
        for case in trial.corpus.cases("llvm")
        if "spirv.entry_point_abi" in case.text and "gpu.module" in case.text and group_of(case.text) == "gpu"
    ]
    lines = {
        case: case.text.count("\n", 0, case.text.index("gpu.module"))
        for case, theirs in trial.accepted(trial.sample(kernels), "--convert-gpu-to-spirv").items()
        if "spirv.func" in theirs
    }
    verdicts = trial.theirs(_after_actions(trial, lines, "module.spirv"))
    faults = ("" if "spirv.func" in each.output else f"no valid result {each.message}" for each in verdicts)
    return Row.of("inline module to spirv", lines, faults)


def _with_notes(case: Case) -> Case:
    return Case(case.name, "".join(f"{line} // note {at}.\n" for at, line in enumerate(case.text.splitlines())))


def _pick_line(text: str, scope: str, rng: random.Random) -> int | None:
    """Each name of an op has the same chance, so that the common ones do not crowd out the rest."""
    lines = text.split("\n")
    sites = [at for at, line in enumerate(lines) if _SCOPES[scope].match(line)]
    by_name = {re.findall(r"gpu\.\w+", lines[at])[0]: at for at in rng.sample(sites, len(sites))}
    return rng.choice(list(by_name.values())) if sites else None


def _after_actions(trial: Trial, lines: dict[Case, int], kind: str) -> list[str]:
    """Each text after the action on its line; empty where none is enabled."""
    texts = []
    with Session(trial.command("serve")) as session:
        for case, line in lines.items():
            session.open(case.text)
            actions = session.actions(line, case.text.split("\n")[line].index("gpu.") + 1)
            action = next((each for each in actions if each.get("kind") == f"refactor.rewrite.lower.{kind}"), None)
            texts.append(session.text_after(action, case.text) if action else "")
    return texts


def _fault_of_text(before: str, line: int, scope: str, after: str) -> str:
    lines = before.split("\n")
    lowered = lines.pop(line)
    if not after or (scope != "module" and lowered in after):
        return "no action, or it left the op"
    must_stay = re.findall(r"// note \d+\.", before) + (lines if scope == "op" else [])
    return "" if all(each in after for each in must_stay) else "lost a comment or changed another line"


def _fault_of_ir(ours: Outcome, theirs: str) -> str:
    if not ours.output:
        return f"mlir-opt rejects the result: {ours.message}"
    first, second = (re.sub(r' \{llvm\.data_layout = "[^"]*"\}', "", text) for text in (ours.output, theirs))
    return "" if dataflow_of(first) == dataflow_of(second) else "lowers to other IR"
