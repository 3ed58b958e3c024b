"""Makes previews. Every one works on a copy of the IR."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mlir_lens.analysis.targets import ChipChoice, targets_at
from mlir_lens.backends import compilation, results
from mlir_lens.catalog.passes import versions_of
from mlir_lens.checks.run_lines import flags_among
from mlir_lens.document import Chunk, Document, problems
from mlir_lens.document.release_reports import release_to_write
from mlir_lens.document.rewriting.attempts import CannotRewrite, errors_in
from mlir_lens.document.rewriting.draft import Draft
from mlir_lens.document.rewriting.lowering import Job, functions_tied_to
from mlir_lens.document.rewriting.rendering import Renderer
from mlir_lens.document.rewriting.rereading import require_faithful
from mlir_lens.document.transforming import run_steps
from mlir_lens.ide.lowerings import text_length
from mlir_lens.ide.preview.chips import ChosenChip, chip_for, chosen_chips, named_by_a_pipeline
from mlir_lens.ide.preview.generation import ASSEMBLY_VIEWS, CODE_TITLES, length_of, unit_for
from mlir_lens.ide.preview.listing import Lines, Listing, excerpt, listing_of
from mlir_lens.ide.preview.run_lines import CHIP_OPTIONS, RunLine, index_again, run_lines
from mlir_lens.ide.preview.subjects import Subject, program_at, subject_again, subject_at
from mlir_lens.ide.preview.substitutions import filled_in
from mlir_lens.ir import Block, Operation, Region
from mlir_lens.passes.default_path import OWN_STEPS, default_flags, default_steps, takes_default_path
from mlir_lens.passes.invocations import ANY, MODULE, Invocation, invocations_in_flags, invocations_in_pipeline
from mlir_lens.passes.lowering import TARGET_TITLES
from mlir_lens.passes.origins import reading_from
from mlir_lens.passes.pipeline import Step, narrowed, require_well_nested, steps_for, why_lacking
from mlir_lens.passes.registry import PipelineError
from mlir_lens.project.compiler import CompilerError
from mlir_lens.targets import Vendor
from mlir_lens.text.edits import Edit
from mlir_lens.text.words import split_words

MOST_TEXT = 1_000_000
"""More would take many seconds at each key."""
_VENDORS = {"nvvm": Vendor.NVIDIA, "rocdl": Vendor.AMD} | {view: vendor for vendor, view in ASSEMBLY_VIEWS.items()}
SOURCE = "source"


@dataclass(frozen=True)
class Request:
    view: str
    """One of `VIEWS`."""
    offset: int
    symbol: str | None = None
    """That of an earlier preview, to stay with its subject."""
    scope: Literal["function", "module"] = "function"
    pipeline: str = ""
    """For the view `pipeline`: pass names, mlir-opt's flags, or `builtin.module(...)`."""
    run_line: int = 0
    """For the view `run`: an index into `run_lines`."""
    run_lines: tuple[str, ...] = ()
    """The texts of the lines that the index was meant for, to stay with its line."""
    has_steps: bool = False
    installed_opt: str = ""
    """The name of an mlir-opt that lacks what we lack."""


class Stage(NamedTuple):
    name: str
    """What has been done last."""
    text: str


class SubjectName(NamedTuple):
    symbol: str
    offset: int


class RunLinePlace(NamedTuple):
    number: int
    among: tuple[str, ...]


class NoPreview(Exception):
    def __init__(self, reason: str, offset: int | None = None) -> None:
        super().__init__(reason)
        self.offset = offset
        """Of the text at fault, in the document."""


@dataclass
class Preview:
    """Plain data. It has a `listing`, a `problem`, or a `job` for one. The rest is filled in as far as the work got."""

    title: str = ""
    notes: list[str] = field(default_factory=list)
    """What was assumed to make it."""
    subject: SubjectName | None = None
    run_line: RunLinePlace | None = None
    chips: list[ChosenChip] = field(default_factory=list)
    """Those that it is made for."""
    listing: Listing | None = None
    problem: NoPreview | None = None
    edits: list[Edit] = field(default_factory=list)
    """Those that put the result in the document."""
    why_not_applied: str = ""
    """Where MLIR that differs from the source has no edits."""
    stages: list[Stage] = field(default_factory=list)
    """Only on request: the source, and the text after each step."""
    missing_passes: list[str] = field(default_factory=list)
    """Those that cannot be run. It stops before the first."""
    job: compilation.Job | None = None
    """To be run off the server's thread. Its outcome goes to `complete`."""
    shortfall: str = ""
    """What is wrong with code that can be shown all the same."""
    missing_extra: results.MissingExtra | None = None

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        """What stops the work inside becomes its `problem`."""
        try:
            yield
        except NoPreview as problem:
            self.problem = problem
        except CannotRewrite as refusal:
            self.problem = NoPreview(str(refusal).removeprefix("it has an error: "), refusal.span.start)
        except (PipelineError, CompilerError) as error:
            self.problem = NoPreview(str(error))


def preview(document: Document, request: Request, chips: ChipChoice) -> Preview:
    result = Preview()
    with result.noting_problems():
        VIEWS[request.view](result, document, request, chips)
    return result


def _subject(result: Preview, document: Document, request: Request) -> Subject:
    if request.symbol is None:
        subject = subject_at(document, request.offset)
    elif (subject := subject_again(document, request.offset, request.symbol)) is None:
        raise _syntax_error_on_the_line(document, request.offset) or NoPreview(f"{request.symbol} is no longer here")
    if subject is None:
        raise NoPreview("there is no function or gpu.module here")
    if request.scope == "module" and (subject := subject.module) is None:
        raise NoPreview("this function is not in a gpu.module")
    result.subject = SubjectName(subject.symbol, subject.span.start)
    return subject


def _syntax_error_on_the_line(document: Document, offset: int) -> NoPreview | None:
    """A typo in the first line of a function hides it, but it is still there."""
    chunk, line_of = document.chunk_at(offset), document.buffer.line_of
    errors = (NoPreview(each.message, chunk.start + each.span.start) for each in problems.syntax_errors(chunk))
    return next((each for each in errors if line_of(each.offset or 0) == line_of(offset)), None)


def check_size(length: int, command: str) -> None:
    if length > MOST_TEXT:
        raise NoPreview(f"more than {MOST_TEXT:,} characters are too many for a preview; use `mlir-lens {command}`")


def _show(result: Preview, document: Document, draft: Draft) -> None:
    edits = Renderer(draft, document.buffer.newline).edits()
    result.listing = listing_of(draft, edits, document.buffer)
    try:
        require_faithful(draft, edits)
        result.edits = [edit.shifted(draft.chunk.start) for edit in edits]
    except CannotRewrite as refusal:
        result.why_not_applied = str(refusal)


def _lowering(result: Preview, document: Document, request: Request, chips: ChipChoice) -> None:
    subject = _subject(result, document, request)
    if subject.is_lowered:
        raise NoPreview(f"@{subject.op.symbol_name or ''} has been lowered already")
    chunk, op = subject
    target, vendor = TARGET_TITLES[request.view], _VENDORS.get(request.view)
    result.chips = [chip_for(op, chips, vendor)] if vendor else []
    chip = "".join(f" for {each.name}" for each in result.chips)
    result.title = f"@{op.symbol_name or ''} lowered to {target}{chip}"
    chunk.read_all()
    ops = [op] if subject.is_module else functions_tied_to(op)
    check_size(text_length(ops), "lower")
    job, path = Job(chunk, "module" if subject.is_module else "function", ops, request.view, chips), Preview()
    if job.makes_kernels:
        check_size(len(chunk.text), "lower")
    _show(result, document, job.lowered())
    if job.makes_kernels:
        result.notes += _about_the_default_path(chunk)
        if request.has_steps:
            _default_path(path, document, request, chips)
    if request.has_steps and result.listing:
        earlier = path.stages or [Stage(SOURCE, excerpt(Draft(chunk, ops), []))]
        result.stages = [*earlier, Stage(target, result.listing.text)]


def _about_the_default_path(chunk: Chunk) -> list[str]:
    return [
        f"The default path, as flags for mlir-opt: {default_flags(chunk.program)}",
        f"It also takes these steps where they are needed, and mlir-opt has no pass for them: {', '.join(OWN_STEPS)}.",
    ]


def _default_path(result: Preview, document: Document, request: Request, chips: ChipChoice) -> None:
    chunk, op = _subject(result, document, request)
    _require_runnable(chunk)
    if not takes_default_path(op):
        raise NoPreview("the default path is for a host function that has linalg ops, and launches no kernel yet")
    result.title = f"@{op.symbol_name or ''} as kernels, by the default path"
    result.notes += _about_the_default_path(chunk)
    _show_steps(result, document, chunk, default_steps(chunk.program), has_steps=request.has_steps)
    pairs = zip(result.stages, [None, *result.stages], strict=False)
    result.stages = [new for new, old in pairs if not (old and new.name in OWN_STEPS and new.text == old.text)]


def _code(result: Preview, document: Document, request: Request, chips: ChipChoice) -> None:
    chunk, op = _subject(result, document, request)
    vendor = _VENDORS.get(request.view)
    check_size(length_of(chunk, op), "emit")
    unit = unit_for(document, chunk, op, vendor, chips, has_line_table=vendor is not None)
    result.chips = [chip_for(op, chips, unit.machine.chip.vendor)]
    result.notes += _about_the_default_path(chunk) if takes_default_path(op) else []
    result.title = f"@{op.symbol_name or ''} as {CODE_TITLES[request.view]} for {unit.machine.chip.name}"
    if vendor is None:
        result.listing = _linked(unit.llvm_ir)
    else:
        result.job = compilation.Job(unit, wants_resources=True)  # so that ptxas has its say


def _linked(code: results.Listing) -> Listing:
    return Listing(code.text, [None if line is None else Lines(line, line) for line in code.origins])


def complete(result: Preview, document: Document, outcome: results.Compiled | results.BackendError) -> None:
    """The document must be as it was when the job was made."""
    fault = outcome if isinstance(outcome, results.BackendError) else outcome.shortfall
    result.missing_extra = fault if isinstance(fault, results.MissingExtra) else None
    line = fault.line if fault and fault.line is not None and fault.line < document.buffer.line_count else None
    if isinstance(outcome, results.Compiled) and outcome.listing:
        result.listing = _linked(outcome.listing)
        result.shortfall = f"{'' if line is None else f'line {line + 1}: '}{fault or ''}"
    else:
        result.problem = NoPreview(str(fault), None if line is None else document.buffer.line_start(line))


def _picked(text: str) -> list[Invocation]:
    """Outside `builtin.module(...)`, a pass is nested for the user."""
    if text.startswith("-"):
        return invocations_in_flags(list(flags_among(iter(words_of(text)))))
    if text.startswith(MODULE):
        return invocations_in_pipeline(text)

    def nested(each: Invocation) -> Invocation:
        anchor = next((facts.anchor for facts in versions_of(each.name, None)), None)
        return each._replace(nesting=(MODULE, ANY) if anchor and "." not in anchor else None)

    return [
        nested(each) if each.nesting == (MODULE,) else each for each in invocations_in_pipeline(f"{MODULE}({text})")
    ]


def words_of(flags: str) -> list[str]:
    try:
        return split_words(flags)
    except ValueError:
        raise NoPreview(f"a quote is not closed in {flags}") from None


def chosen_run_line(result: Preview, document: Document, request: Request, chips: ChipChoice) -> RunLine:
    """With values for its substitutions."""
    lines = run_lines(document.text)
    texts = tuple(line.text for line in lines)
    if (number := index_again(request.run_line, request.run_lines or texts, texts)) is None:
        raise NoPreview(
            "the RUN line is no longer here" if request.run_lines else "there is no such RUN line with passes"
        )
    result.run_line = RunLinePlace(number, texts)
    line, result.notes = filled_in(lines[number], chosen_chips(document, request.offset, chips))
    return line


def passes_asked_for(result: Preview, document: Document, request: Request, chips: ChipChoice) -> list[Invocation]:
    if request.view == "run":
        return chosen_run_line(result, document, request, chips).invocations()
    return _picked(request.pipeline.strip())


def up_to_an_obstacle(
    result: Preview, passes: Sequence[Invocation], obstacle: Callable[[Invocation], str | None]
) -> Sequence[Invocation]:
    """What follows a pass that cannot be run would show a result that the pipeline never has."""
    blocked = [(at, reason) for at, each in enumerate(passes) if (reason := obstacle(each))]
    result.missing_passes = list(dict.fromkeys(passes[at].name for at, _ in blocked))
    if not blocked:
        return passes
    at, reason = blocked[0]
    if not at:
        raise NoPreview(reason)
    result.notes.insert(0, f"Stopped before {passes[at].name}: {reason}" + "." * (reason[-1] != "?"))
    return passes[:at]


def _pipeline(result: Preview, document: Document, request: Request, chips: ChipChoice) -> None:
    def obstacle(invocation: Invocation) -> str | None:
        reason = why_lacking(invocation, document.context)
        if reason is None or reason.endswith("?"):
            return reason
        other = request.installed_opt
        return f"{reason}, and " + (f"{other} lacks it too" if other else "no mlir-opt is on the PATH")

    chunk = program_at(document, request.offset)
    asked = narrowed(passes_asked_for(result, document, request, chips), document.context)
    passes = up_to_an_obstacle(result, asked, obstacle)
    run_ours(result, document, chunk, passes, has_steps=request.has_steps)


def run_ours(
    result: Preview, document: Document, chunk: Chunk, passes: Sequence[Invocation], *, has_steps: bool
) -> None:
    """On the whole program, as mlir-opt does."""
    if not (steps := steps_for(passes, document.context)):
        raise NoPreview("the pipeline has no passes")
    require_well_nested(passes, document.context)
    result.title = "After " + ", ".join(each.name for each in passes)
    _require_runnable(chunk)
    _show_steps(result, document, chunk, steps, has_steps=has_steps)


def _require_runnable(chunk: Chunk) -> None:
    check_size(len(chunk.text), "opt")
    if errors := errors_in(chunk):
        raise NoPreview(errors[0].message, errors[0].span.start)


def _show_steps(result: Preview, document: Document, chunk: Chunk, steps: Sequence[Step], *, has_steps: bool) -> None:
    result.chips = _chips_of(steps, chunk)
    draft = Draft(chunk, [chunk.module])
    program = draft.copy_of(chunk.program)
    if has_steps:
        result.stages.append(Stage(SOURCE, excerpt(draft, [])))
    for step in steps:
        with reading_from(document.name, document.buffer, chunk.start):
            failure = run_steps(program, [step], release_to_write(chunk))
        if failure:
            error, cause = failure
            result.missing_extra = cause if isinstance(cause, results.MissingExtra) else None
            raise NoPreview(f"{step.pass_.name} failed: {error.message}", chunk.start + error.span.start)
        # The renderer itself writes a module whose only attribute says that it launches kernels.
        if program is draft.root and program.attributes and not draft.becomes_a_container(program):
            program = _made_explicit(program)
        if has_steps:
            result.stages.append(Stage(step.pass_.name, excerpt(draft, Renderer(draft, "\n").edits())))
    _show(result, document, draft)


def _chips_of(steps: Sequence[Step], chunk: Chunk) -> list[ChosenChip]:
    """Passes go by their options and by the modules' targets, and never by the settings."""
    options = (vars(step.options) for step in steps)
    named = named_by_a_pipeline(each[key] for each in options for key in CHIP_OPTIONS if key in each)
    modules = (op for op in chunk.module.walk() if op.name == "gpu.module")
    targets = ((op, targets_at(op, ChipChoice())) for op in modules)
    declared = (
        chip_for(op, ChipChoice(), chip.vendor) for op, each in targets if each.are_named for chip in each.chips
    )
    return list({chip.name: chip for chip in (*named, *declared)}.values())


def _made_explicit(root: Operation) -> Operation:
    """A pass has given attributes to the module that the text leaves out, so now it has to be written."""
    outer, inner = root.regions[0].entry, Block()
    for op in outer.ops:
        inner.insert(op)
    module = Operation(root.kind, attributes=root.attributes, regions=[Region([inner])])
    outer.insert(module)
    root.attributes = {}
    return module


VIEWS: dict[str, Callable[[Preview, Document, Request, ChipChoice], None]] = {
    **dict.fromkeys(TARGET_TITLES, _lowering),
    **dict.fromkeys(CODE_TITLES, _code),
    "kernels": _default_path,
    "pipeline": _pipeline,
    "run": _pipeline,
}
