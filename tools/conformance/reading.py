"""The modes that score the parser, the verifier and the printer."""

import random
import re
import subprocess
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from tools.conformance.gpu_modules import gpu_modules
from tools.conformance.trial import Errors, Row, Trial, outputs_of, texts_of
from tools.corpus import Case, Group
from tools.oracle import GENERIC, MLIR_OPT, QUOTED_OP, Outcome, run_each

_FULLY_CHECKED: tuple[Group, ...] = ("gpu", "core")
_TYPOS = {
    r"\b[if](?:8|16|32|64)\b|\bindex\b(?!\.)": ["i1", "i32", "i64", "si32", "f16", "f32", "index"],
    r"(?<=[<x])\d+(?=x)": ["1", "3", "5", "?"],
    r"(?<=, )%[\w#]+": ["%missing"],
    r", %[\w#]+": [""],
    r"\b(?:Workgroup|Subgroup|Reduce|xor|add)\b": ["Device", "ClusteredReduce", "and", "maxsi"],
    r"(?<=@)\w+": ["missing"],
    r"^\s*(?:gpu\.return|return|scf\.yield|spirv\.Return)\b.*$": [""],
}
_LOWERINGS = {"nvvm": "--convert-gpu-to-nvvm", "rocdl": "--convert-gpu-to-rocdl=chipset=gfx942"}
_BYTECODE_SAMPLE = 150
"""Each program takes four processes."""
_LONGEST_TO_MUTATE = 8000
_ONE_LINE_OP = re.compile(r"^(\s*%\w+ = \w+\.[\w.]+) [^{}\n]* : [^{}\n]*[\w>)]$(?=\n\s*(%\w+ = |return))", re.MULTILINE)


def _false_error(errors: Errors) -> str:
    if errors is None:
        return "crashed"
    return f"false error on line {errors[0].line}: {errors[0].message}" if errors else ""


def _missed_error(verdict: Outcome, errors: Errors, *, needs_words: bool = False) -> str:
    is_found = any(
        each.line == verdict.line and (not needs_words or verdict.message in each.message) for each in errors or ()
    )
    return "" if is_found else f"mlir-opt says, on line {verdict.line}: {verdict.message}"


def _is_real_error(verdict: Outcome) -> bool:
    """It has a place, and is not for meeting another project's dialect."""
    return verdict.line > 0 and not re.search(r"Dialect `\w+' not found", verdict.message)


def _without_errors(trial: Trial, label: str, cases: Collection[Case]) -> Row:
    return Row.of(label, cases, map(_false_error, trial.errors(cases)))


def read(trial: Trial) -> Iterator[Row]:
    """A valid program gets no error, and prints back as the same IR."""
    for group in (*_FULLY_CHECKED, "rest"):
        valid = trial.accepted(trial.upstream(group), *GENERIC)
        yield _without_errors(trial, f"read {group}: no false error", valid)
        if group in _FULLY_CHECKED:
            yield Row(f"read {group}: prints back, generic", list(_printed_back(trial, valid, GENERIC[0])))
            yield Row(f"read {group}: prints back, custom", list(_printed_back(trial, valid)))


def _printed_back(trial: Trial, valid: dict[Case, str], *flags: str) -> Iterator[tuple[Case, str]]:
    theirs = dict(zip(valid, outputs_of(trial.theirs(texts_of(valid), *flags)), strict=True))
    # mlir-opt is no judge of a program that does not survive its own printer.
    reread = trial.theirs(list(theirs.values()), *GENERIC)
    stable = [case for case, again in zip(valid, reread, strict=True) if again.output == valid[case]]
    printed = trial.ours(texts_of(stable), *flags)
    for case, ours, again in zip(stable, printed, trial.theirs(outputs_of(printed), *GENERIC), strict=True):
        if len(QUOTED_OP.findall(ours.output)) != len(QUOTED_OP.findall(theirs[case])):
            yield case, "prints other ops in generic form than mlir-opt"
        else:
            yield case, "" if again.output == valid[case] else f"prints as other IR {ours.message or again.message}"


def _as_printed(trial: Trial, cases: Sequence[Case], *flags: str) -> list[Case]:
    """After `flags`. A program whose syntax the judge does not know reaches it in the generic form of MLIR 22."""
    generic = outputs_of(run_each([MLIR_OPT, *GENERIC], texts_of(cases)))
    direct, carried = trial.theirs(texts_of(cases), *flags), trial.theirs([each or "?" for each in generic], *flags)
    texts = (first.output or second.output for first, second in zip(direct, carried, strict=True))
    return list(trial.accepted([Case(case.name, text + "\n") for case, text in zip(cases, texts, strict=True) if text]))


def dumps(trial: Trial) -> Iterator[Row]:
    """What mlir-opt itself prints gets no error, lowered kernels included."""
    for group in (*_FULLY_CHECKED, "rest"):
        yield _without_errors(trial, f"dumps {group}: no false error", _as_printed(trial, trial.upstream(group)))
    modules = trial.sample(gpu_modules(replace(trial, mlir_opt=MLIR_OPT)))
    for target, flag in _LOWERINGS.items():
        lowered = _as_printed(trial, modules, "--convert-scf-to-cf", flag)
        yield _without_errors(trial, f"dumps lowered to {target}: no false error", lowered)


def bytecode(trial: Trial) -> Iterator[Row]:
    """mlir-opt's bytecode reads as the same IR."""

    def output_of(*command: str, given: bytes) -> bytes:
        return subprocess.run([*command, "--allow-unregistered-dialect"], input=given, capture_output=True).stdout

    def fault(case: Case) -> str:
        encoded = output_of(trial.mlir_opt, "--emit-bytecode", given=case.text.encode())
        ours = output_of(*trial.command("opt"), given=encoded)
        wanted, found = (output_of(trial.mlir_opt, *GENERIC, given=each) for each in (encoded, ours))
        return "" if ours and found == wanted else "reads as other IR"

    for group in _FULLY_CHECKED:
        cases = _as_printed(trial, trial.upstream(group)[: trial.sample_size or _BYTECODE_SAMPLE])
        yield Row.of(f"bytecode {group}: same IR", cases, map(fault, cases))


def reject(trial: Trial, groups: Sequence[Group] = _FULLY_CHECKED) -> Iterator[Row]:
    """An invalid program gets mlir-opt's first error: on the same line, and in the same words."""
    for group in groups:
        invalid = {case: each for case, each in trial.judged(trial.upstream(group)).items() if _is_real_error(each)}
        answers = list(zip(invalid.values(), trial.errors(invalid), strict=True))
        for label, needs_words in (("same line", False), ("same words", True)):
            faults = (_missed_error(verdict, errors, needs_words=needs_words) for verdict, errors in answers)
            yield Row.of(f"reject {group}: {label}", invalid, faults)


def mutate(trial: Trial, groups: Sequence[Group] = _FULLY_CHECKED) -> Iterator[Row]:
    """A valid program with one seeded typo gets mlir-opt's verdict and line."""
    rng = random.Random(trial.seed)
    for group in groups:
        short = (case for case in trial.accepted(trial.upstream(group)) if len(case.text) < _LONGEST_TO_MUTATE)
        mutants = [Case(case.name, text) for case in short if (text := _with_a_typo(case.text, rng))]
        verdicts = {case: each for case, each in trial.judged(mutants).items() if each.output or _is_real_error(each)}
        faults = (
            _missed_error(verdict, errors) if verdict.line else _false_error(errors)
            for verdict, errors in zip(verdicts.values(), trial.errors(verdicts), strict=True)
        )
        yield Row.of(f"mutate {group}: same verdict and line", verdicts, faults)


def linalg(trial: Trial) -> Iterator[Row]:
    """`reject` and `mutate`, for the programs of linalg and bufferization."""
    yield from reject(trial, ["linalg"])
    yield from mutate(trial, ["linalg"])


def _with_a_typo(text: str, rng: random.Random) -> str | None:
    places = [(found, typos) for word, typos in _TYPOS.items() for found in re.finditer(word, text, re.MULTILINE)]
    if not places:
        return None
    place, typos = rng.choice(places)
    typo = rng.choice(typos)
    # Half the typos are made everywhere, which gets past the parser and reaches the verifier.
    everywhere = place.re.sub(lambda found: typo if found[0] == place[0] else found[0], text)
    return rng.choice([everywhere, text[: place.start()] + typo + text[place.end() :]])


def recover(trial: Trial) -> Iterator[Row]:
    """One broken op gets an error on its own line, and no other line does."""
    rng = random.Random(trial.seed)
    for group in _FULLY_CHECKED:
        broken_lines = {}
        for name, text in trial.accepted(trial.upstream(group)):
            if ops := list(_ONE_LINE_OP.finditer(text)):
                op = rng.choice(ops)
                broken = Case(name, f"{text[: op.end(1)]} = ,{text[op.end() :]}")
                broken_lines[broken] = text.count("\n", 0, op.end(1)) + 1
        blamed = (sorted({error.line for error in errors or ()}) for errors in trial.errors(broken_lines))
        faults = (
            "" if lines == [line] else f"line {line} is broken, and the errors are on {lines}"
            for line, lines in zip(broken_lines.values(), blamed, strict=True)
        )
        yield Row.of(f"recover {group}: one fault, one line", broken_lines, faults)


def wild(trial: Trial) -> Iterator[Row]:
    """Other projects' programs, with their own dialects, get no error."""
    for project in trial.corpus.projects:
        if project != "llvm":
            # One that mlir-opt rejects before it meets the project's own dialect is outdated.
            verdicts = trial.judged(trial.sample(trial.corpus.cases(project)))
            cases = [case for case, verdict in verdicts.items() if not _is_real_error(verdict)]
            yield _without_errors(trial, f"wild {project}: no error", cases)
