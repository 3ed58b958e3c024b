"""Makes previews. Every one works on a copy of the IR."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from mlir_lens.backends import compilation, results
from mlir_lens.document import Chunk, Document, problems
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.document.rewriting.lowering import Job, functions_tied_to
from mlir_lens.document.rewriting.rendering import Renderer
from mlir_lens.document.rewriting.workspace import Workspace
from mlir_lens.document.transforming import run_steps
from mlir_lens.ide.preview.generation import ASSEMBLY_VIEWS, CODE_TITLES, length_of, unit_for
from mlir_lens.ide.preview.listing import Lines, Listing, excerpt, listing_of
from mlir_lens.ide.preview.run_lines import RunLine, run_lines
from mlir_lens.ide.preview.subjects import Subject, subject_again, subject_at
from mlir_lens.ir import Block, Operation, Region
from mlir_lens.passes.lowering import TARGET_TITLES, ChipChoice
from mlir_lens.passes.pipeline import Step, parse_pipeline, steps_from_flags
from mlir_lens.passes.registry import PipelineError
from mlir_lens.syntax.tree import OpItem
from mlir_lens.targets import Vendor
from mlir_lens.text.edits import Edit

MOST_TEXT = 1_000_000
"""More would hold up the server for many seconds at each key."""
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
    has_steps: bool = False


class Stage(NamedTuple):
    name: str
    """What has been done last."""
    text: str


class NoPreview(Exception):
    def __init__(self, reason: str, offset: int | None = None) -> None:
        super().__init__(reason)
        self.offset = offset
        """Of the text at fault, in the document."""


@dataclass
class Preview:
    """It has a `listing`, a `problem`, or a `job` to give one. The rest is filled in as far as the work got."""

    title: str = ""
    subject: Subject | None = None
    listing: Listing | None = None
    problem: NoPreview | None = None
    edits: list[Edit] = field(default_factory=list)
    """Those that put the result in the document."""
    stages: list[Stage] = field(default_factory=list)
    """Only on request: the source, and the text after each step."""
    missing_passes: list[str] = field(default_factory=list)
    job: compilation.Job | None = None
    """To be run off the server's thread. Its outcome goes to `complete`."""
    shortfall: str = ""
    """What is wrong with code that can be shown all the same."""
    missing_extra: results.MissingExtra | None = None


def preview(document: Document, request: Request, chips: ChipChoice) -> Preview:
    result = Preview()
    try:
        VIEWS[request.view](result, document, request, chips)
    except NoPreview as problem:
        result.problem = problem
    except PipelineError as error:
        result.problem = NoPreview(str(error))
    return result


def _subject(document: Document, request: Request) -> Subject:
    if request.symbol is None:
        subject = subject_at(document, request.offset)
    elif (subject := subject_again(document, request.offset, request.symbol)) is None:
        raise NoPreview(f"{request.symbol} is no longer here")
    if subject is None:
        raise NoPreview("there is no function or gpu.module here")
    if request.scope == "module" and (subject := subject.module) is None:
        raise NoPreview("this function is not in a gpu.module")
    return subject


def check_size(length: int, command: str) -> None:
    if length > MOST_TEXT:
        raise NoPreview(f"more than {MOST_TEXT:,} characters are too many for a preview; use `mlir-lens {command}`")


def _show(result: Preview, document: Document, workspace: Workspace) -> None:
    edits = Renderer(workspace, document.buffer.newline).edits()
    result.listing = listing_of(workspace, edits, document.buffer)
    result.edits = [edit.shifted(workspace.chunk.start) for edit in edits]


def _refused(chunk: Chunk, refusal: CannotRewrite) -> NoPreview:
    return NoPreview(str(refusal).removeprefix("it has an error: "), chunk.start + refusal.span.start)


def _lowering(result: Preview, document: Document, request: Request, chips: ChipChoice) -> None:
    result.subject = subject = _subject(document, request)
    if subject.is_lowered:
        raise NoPreview(f"@{subject.op.symbol_name or ''} has been lowered already")
    chunk, op = subject
    target, vendor = TARGET_TITLES[request.view], _VENDORS.get(request.view)
    chip = f" for {chips.at(op, vendor).name}" if vendor else ""
    result.title = f"@{op.symbol_name or ''} lowered to {target}{chip}"
    chunk.read_all()
    ops = [op] if subject.is_module else functions_tied_to(op)
    check_size(sum(each.origin.length for each in ops if isinstance(each.origin, OpItem)), "lower")
    try:
        workspace = Job(chunk, "module" if subject.is_module else "function", ops, request.view, chips).lowered()
    except CannotRewrite as refusal:
        raise _refused(chunk, refusal) from None
    _show(result, document, workspace)
    if request.has_steps and result.listing:
        result.stages = [Stage(SOURCE, excerpt(Workspace(chunk, ops), [])), Stage(target, result.listing.text)]


def _code(result: Preview, document: Document, request: Request, chips: ChipChoice) -> None:
    result.subject = chunk, op = _subject(document, request)
    vendor = _VENDORS.get(request.view)
    check_size(length_of(chunk, op), "emit")
    try:
        unit = unit_for(document, chunk, op, vendor, chips, has_line_table=vendor is not None)
    except CannotRewrite as refusal:
        raise _refused(chunk, refusal) from None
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


def _picked_pipeline(result: Preview, document: Document, request: Request, chips: ChipChoice) -> None:
    text = request.pipeline.strip()
    steps = steps_from_flags(words_of(text)) if text.startswith("-") else parse_pipeline(anchored(text))
    _run(result, document, request, steps)


def anchored(pipeline: str) -> str:
    return pipeline if pipeline.startswith("builtin.module") else f"builtin.module({pipeline})"


def words_of(flags: str) -> list[str]:
    try:
        return shlex.split(flags)
    except ValueError:
        raise NoPreview(f"a quote is not closed in {flags}") from None


def chosen_run_line(document: Document, request: Request) -> RunLine:
    lines = run_lines(document.text)
    if not 0 <= request.run_line < len(lines):
        raise NoPreview("there is no such RUN line with passes")
    return lines[request.run_line]


def _run_line(result: Preview, document: Document, request: Request, chips: ChipChoice) -> None:
    line = chosen_run_line(document, request)
    result.missing_passes = line.missing
    if not (steps := line.steps()):
        raise NoPreview(f"mlir-lens has none of this RUN line's passes: {', '.join(line.missing)}")
    _run(result, document, request, steps)


def _run(result: Preview, document: Document, request: Request, steps: Sequence[Step]) -> None:
    """On the whole program, as mlir-opt does."""
    if not steps:
        raise NoPreview("the pipeline has no passes")
    result.title = "After " + ", ".join(step.pass_.name for step in steps)
    chunk = document.chunk_at(request.offset)
    check_size(len(chunk.text), "opt")
    _check_source(chunk)
    workspace = Workspace(chunk, [chunk.module])
    program = workspace.copy_of(chunk.program)
    if request.has_steps:
        result.stages.append(Stage(SOURCE, excerpt(workspace, [])))
    for step in steps:
        if errors := run_steps(program, [step]):
            raise NoPreview(f"{step.pass_.name} failed: {errors[0].message}", chunk.start + errors[0].span.start)
        if program is workspace.root and program.attributes:
            program = _made_explicit(program)
        if request.has_steps:
            result.stages.append(Stage(step.pass_.name, excerpt(workspace, Renderer(workspace, "\n").edits())))
    _show(result, document, workspace)


def _check_source(chunk: Chunk) -> None:
    if errors := [*problems.syntax_errors(chunk), *problems.verification_errors(chunk)]:
        first = min(errors, key=lambda error: error.span)
        raise NoPreview(first.message, chunk.start + first.span.start)


def _made_explicit(root: Operation) -> Operation:
    """A pass has given attributes to the module that the text leaves out, so now it has to be written."""
    outer, inner = root.regions[0].entry, Block()
    for op in outer.ops:
        inner.insert(op)
    module = Operation(root.kind, attributes=root.attributes, regions=[Region([inner])])
    outer.insert(module)
    return module


VIEWS: dict[str, Callable[[Preview, Document, Request, ChipChoice], None]] = {
    **dict.fromkeys(TARGET_TITLES, _lowering),
    **dict.fromkeys(CODE_TITLES, _code),
    "pipeline": _picked_pipeline,
    "run": _run_line,
}
