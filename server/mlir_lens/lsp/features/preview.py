"""The preview: textDocument/codeLens, our own requests, and the same preview as a command for any editor."""

from collections.abc import Iterator, Mapping
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING, Any

from lsprotocol import types
from pygls.exceptions import JsonRpcInvalidParams

from mlir_lens.extras import PACKAGES
from mlir_lens.ide import Refused
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.features.code_actions import workspace_edit
from mlir_lens.lsp.server import Server
from mlir_lens.workspace.scheduling import Superseded

if TYPE_CHECKING:  # the passes take long to import, so they wait for the first request
    from mlir_lens.backends.results import BackendError, Compiled
    from mlir_lens.ide.preview.chips import ChosenChip
    from mlir_lens.ide.preview.views import Preview, Request

PREVIEW = "mlirLens/preview"
CHOICES = "mlirLens/previewChoices"
COMMAND = "mlirLens.preview"
_MOST_KERNELS_WITH_ALL_LENSES = 100
_LONGEST_SEARCHED = 200_000
"""In a longer file, the lenses do not depend on the ops in a kernel."""

Json = dict[str, Any]


def as_json(params: Any) -> Any:
    """pygls hands over the parameters of a request that it does not know as named tuples."""
    return {key: as_json(value) for key, value in params._asdict().items()} if hasattr(params, "_asdict") else params


def lens_place(file: ClientFile, offset: int) -> Json:
    """Parameters that mean the same op after the text around it has been edited."""
    position, anchor = file.positions.position(offset), [file.version, file.document.history.revision, offset]
    return {"textDocument": {"uri": file.uri}, "position": position, "anchor": anchor}


def place(server: Server, params: object) -> tuple[ClientFile, int]:
    """The file and the offset that a request of ours is about."""
    match params:
        case {"textDocument": {"uri": str(uri)}, "anchor": [version, int(revision), int(offset)], **others}:
            file = server.file(uri)
            now = offset if version == file.version else file.document.history.moved(offset, revision)
            if now is not None and 0 <= now <= file.document.buffer.length:
                return file, now
            if "symbol" not in others:
                raise Refused("The file has changed, and what this link was for is no longer there.")
    match params:
        case {"textDocument": {"uri": str(uri)}, "position": {"line": int(line), "character": int(column)}}:
            if min(line, column) >= 0:
                file = server.file(uri)
                return file, file.positions.offset(types.Position(line, column))
    raise JsonRpcInvalidParams("expected a textDocument and a position")


def preview_request(params: Json, offset: int) -> "Request":
    from mlir_lens.ide.preview.views import VIEWS, Request

    def field(name: str, default: Any, kind: Any) -> Any:
        if not isinstance(value := params.get(name, default), kind):
            raise JsonRpcInvalidParams(f"{name} has the wrong type")
        return value

    if (view := field("view", "nvvm", str)) not in VIEWS:
        raise JsonRpcInvalidParams(f"view must be one of {', '.join(VIEWS)}")
    if (scope := field("scope", "function", str)) not in ("function", "module"):
        raise JsonRpcInvalidParams("scope must be function or module")
    if not all(isinstance(each, str) for each in field("runLines", [], list)):
        raise JsonRpcInvalidParams("runLines must hold strings")
    return Request(
        view,
        offset,
        symbol=field("symbol", None, str | None),
        scope=scope,
        pipeline=field("pipeline", "", str),
        run_line=field("runLine", 0, int),
        run_lines=tuple(params.get("runLines", ())),
        has_steps=field("steps", False, bool),
    )


def _params(file: ClientFile, request: "Request") -> Json:
    params = {"textDocument": {"uri": file.uri}, "position": file.positions.position(request.offset)}
    if request.symbol:
        return params | {"view": request.view, "symbol": request.symbol}
    return params | {"view": request.view, "runLine": request.run_line, "runLines": list(request.run_lines)}


def chip_json(chip: "ChosenChip") -> Json:
    return {
        "name": chip.name,
        "vendor": chip.vendor.value,
        "subgroupSize": chip.subgroup_size,
        "chosenBy": chip.chosen_by,
    }


def extra_json(extra: str, need: str) -> Json:
    return {"name": extra, "need": need, "packages": list(PACKAGES[extra])}


def _result(server: Server, file: ClientFile, preview: "Preview") -> Json:
    result: Json = {"version": file.version, "title": preview.title, "missingPasses": preview.missing_passes}
    result |= {"notes": preview.notes, "chips": list(map(chip_json, preview.chips))}
    if subject := preview.subject:
        result["subject"] = {"symbol": subject.symbol, "position": file.positions.position(subject.offset)}
    if line := preview.run_line:
        result["subject"] = {"runLine": line.number, "runLines": list(line.among)}
    if problem := preview.problem:
        result["problem"] = {"message": str(problem)}
        if problem.offset is not None:
            result["problem"]["position"] = file.positions.position(problem.offset)
    if listing := preview.listing:
        result |= {"text": listing.text, "origins": [lines and list(lines) for lines in listing.origins]}
    if preview.shortfall:
        result["shortfall"] = preview.shortfall
    if missing := preview.missing_extra:
        result["missingExtra"] = extra_json(missing.extra, missing.need)
    if preview.edits:
        result["edit"] = workspace_edit(server, file, preview.edits)
    if preview.why_not_applied:
        result["whyNoEdit"] = preview.why_not_applied
    if preview.stages:
        result["steps"] = [stage._asdict() for stage in preview.stages]
    return result


def _completed(server: Server, file: ClientFile, view: str, preview: "Preview") -> Json | Future[Json]:
    from mlir_lens.ide.preview.views import complete

    version, slot = file.version, (view, preview.subject and preview.subject.symbol)

    def finish(outcome: "Compiled | BackendError") -> Json:
        if file.version != version:
            raise Superseded
        complete(preview, file.document, outcome)
        return _result(server, file, preview)

    if preview.job:
        return server.live.compile(file, slot, preview.job, finish)
    file.compilations.give_up(slot)
    return _result(server, file, preview)


def wants_lenses(server: Server) -> bool:
    options = server.options.get("preview")
    return not isinstance(options, dict) or options.get("codeLens") is not False


def _lenses(file: ClientFile) -> Iterator[types.CodeLens]:
    from mlir_lens.ide.preview.choices import fitting_lowerings
    from mlir_lens.ide.preview.subjects import kernels

    found = kernels(file.document)
    for kernel in found:
        range = file.positions.range(kernel.span)
        choices = fitting_lowerings(kernel, looks_inside=file.document.buffer.length <= _LONGEST_SEARCHED)
        for at, choice in enumerate(choices if len(found) <= _MOST_KERNELS_WITH_ALL_LENSES else choices[:1]):
            title = choice.title if at else f"Preview {choice.title}"
            params = _params(file, choice.request) | lens_place(file, kernel.span.start)
            command = types.Command(title, COMMAND, arguments=[params])
            yield types.CodeLens(range, command)


def register(server: Server) -> None:
    def answer(params: Any) -> Json | Future[Json]:
        from mlir_lens.ide.preview.compiled import COMPILED_VIEWS, pipeline_preview
        from mlir_lens.ide.preview.views import preview

        file, offset = place(server, params)
        request, chips = preview_request(params, offset), server.live.configure(file).chips
        task = partial(preview, request=request, chips=chips)
        if request.view in COMPILED_VIEWS:
            task = partial(pipeline_preview, request=request, compiler=file.project.compiler, chips=chips)
        return server.live.in_a_worker(file, "the preview", task, partial(_completed, server, file, request.view))

    @server.feature(PREVIEW)
    def on_preview(params: Any) -> Json | Future[Json]:
        return answer(as_json(params))

    @server.command(COMMAND)
    def on_command(*arguments: Any) -> Json | Future[Json]:
        return answer(arguments[0] if arguments else None)

    @server.feature(CHOICES)
    def on_choices(params: Any) -> Json | Future[Json]:
        from mlir_lens.ide.preview.choices import choices_at
        from mlir_lens.passes.pipeline import known_passes
        from mlir_lens.passes.plugins.declared import passes_in
        from mlir_lens.project.opt_programs import outside_opt

        file, offset = place(server, params := as_json(params))
        compiler = outside_opt(
            file.project, server.live.configure(file).trust, file.release.number if file.release else None
        )
        found = choices_at(file.document, offset, preview_request(params, offset).symbol, has_compiler=bool(compiler))
        choices = [
            {"group": group, "title": title, "detail": detail, "params": _params(file, request)}
            for group, title, detail, request in found
        ]

        def with_passes(passes: Mapping[str, str]) -> Json:
            return {"choices": choices, "passes": [{"name": name, "summary": passes[name]} for name in passes]}

        known = (passes_in if file.project.compiler else known_passes)(file.document.context)
        ours = {name: each.summary for name, each in known.items()}
        if compiler:
            return server.live.scheduler.in_background(lambda: {**ours, **compiler.passes(), **ours}, with_passes)
        return with_passes(ours)

    @server.feature(types.TEXT_DOCUMENT_CODE_LENS)
    def on_code_lens(params: types.CodeLensParams) -> Future[list[types.CodeLens]]:
        file = server.file(params.text_document.uri)
        sources = (_lenses, *server.lens_sources) if wants_lenses(server) else ()
        lenses = (lens for source in sources for lens in source(file))
        links_first = partial(sorted, key=lambda lens: lens.command is None)  # late titles must not move the links
        return file.until_changed(server.live.scheduler.in_slices(lenses, links_first))
