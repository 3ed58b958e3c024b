"""textDocument/codeAction and codeAction/resolve"""

from collections.abc import Iterable, Iterator
from textwrap import shorten
from typing import Any

from lsprotocol import types

from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide import fixes
from mlir_lens.ide.assists import assists_at, transformations_at
from mlir_lens.ide.assists.site import Assist
from mlir_lens.ide.assists.transformation import Transformation
from mlir_lens.ide.lowerings import Offer, lowerings_at
from mlir_lens.lsp import diagnostics
from mlir_lens.lsp.open_file import OpenFile
from mlir_lens.lsp.server import RequestFailed, Server
from mlir_lens.text.edits import Edit, Span

_KINDS = [types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite, types.CodeActionKind.SourceFixAll]
_SWITCH_FORM = "refactor.rewrite.form"
_EXPLAIN = "mlirLens.explain"
_LONGEST_TITLE = 160
_MOST_TEXT_TRIED = 60_000
"""A lowering of no more text than this is tried when the user asks for the list, to say why it cannot work."""


def workspace_edit(server: Server, file: OpenFile, edits: Iterable[Edit]) -> types.WorkspaceEdit:
    converted = [file.positions.edit(edit) for edit in sorted(edits, key=lambda edit: (edit.start, edit.end))]
    if not server.client_supports("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={file.uri: converted})
    document = types.OptionalVersionedTextDocumentIdentifier(file.uri, file.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, converted)])


def _is_wanted(kind: str, only: Iterable[str] | None) -> bool:
    return only is None or any(f"{kind}.".startswith(f"{getattr(wanted, 'value', wanted)}.") for wanted in only)


def _fixes(server: Server, file: OpenFile, span: Span, only: Iterable[str] | None) -> Iterator[types.CodeAction]:
    if _is_wanted("quickfix", only):
        for diagnostic, fix in fixes.fixes_at(file.document, span):
            yield types.CodeAction(
                fix.title,
                types.CodeActionKind.QuickFix,
                diagnostics=[diagnostics.converted(file, diagnostic)],
                is_preferred=fix.is_certain or None,
                edit=workspace_edit(server, file, fix.edits),
            )
    if only is not None and _is_wanted("source.fixAll", only) and (edits := fixes.fix_all(file.document)):
        yield types.CodeAction("Fix all", types.CodeActionKind.SourceFixAll, edit=workspace_edit(server, file, edits))


def _deferred(server: Server, file: OpenFile, span: Span) -> object:
    """What resolving an action needs, where the client can ask for its edit later."""
    can_resolve = "edit" in server.client_supports("text_document.code_action.resolve_support.properties", ())
    return {"uri": file.uri, "version": file.version, "span": list(span)} if can_resolve else None


def _kind(assist: Assist) -> str:
    return types.CodeActionKind.QuickFix.value if assist.mends else _SWITCH_FORM


def _assist(server: Server, file: OpenFile, assist: Assist, span: Span) -> types.CodeAction:
    """A quick fix is offered seldom and its edit is small, so that comes at once."""
    action = types.CodeAction(assist.title, _kind(assist))
    if assist.mends:
        action.diagnostics = [diagnostics.converted(file, assist.mends)]
    else:
        action.data = _deferred(server, file, span)
    action.edit = None if action.data else workspace_edit(server, file, assist.edits())
    return action


def _rewrites(server: Server, file: OpenFile, span: Span) -> list[Offer | Transformation]:
    chips = server.chips_for(file)
    lowerings = (
        each for each in lowerings_at(file.document, span, chips) if not each.is_needless(most_text=_MOST_TEXT_TRIED)
    )
    return [*transformations_at(file.document, span.start, chips), *lowerings]


def _edits(offer: Offer | Transformation | Assist) -> list[Edit]:
    if not (edits := list(offer.edits())):
        raise CannotRewrite("it would change nothing", Span(0, 0))
    return edits


def _refusal(title: str, reason: str) -> str:
    return f"Cannot {title[0].lower()}{title[1:]}: {reason}"


def _can_disable(server: Server) -> bool:
    return bool(server.client_supports("text_document.code_action.disabled_support"))


def _with_reasons_as_actions(actions: list[types.CodeAction]) -> list[types.CodeAction]:
    """They come last. Where an op stands in the way, its function and its module are not named as well."""
    reasons: dict[tuple[str, str], types.CodeAction] = {}
    for action in actions:
        if action.disabled:
            message = _refusal(action.title, action.disabled.reason)
            command = types.Command("Say why", _EXPLAIN, arguments=[message])
            title = shorten(message, _LONGEST_TITLE, placeholder=" ...")
            key = str(action.kind).rpartition(".")[2], action.disabled.reason
            reasons.setdefault(key, types.CodeAction(title, f"{action.kind}.refused", command=command))
    return [*(action for action in actions if not action.disabled), *reasons.values()]


def _rewrite(
    server: Server, file: OpenFile, offer: Offer | Transformation, params: types.CodeActionParams
) -> types.CodeAction:
    action = types.CodeAction(offer.title, offer.kind)
    action.data = _deferred(server, file, file.positions.span(params.range))
    if action.data:
        is_automatic = params.context.trigger_kind == types.CodeActionTriggerKind.Automatic
        is_wide = isinstance(offer, Offer) and offer.job.scope != "op"
        obstacle = offer.obstacle(most_text=0 if is_automatic and is_wide else _MOST_TEXT_TRIED)
    else:
        try:
            action.edit, obstacle = workspace_edit(server, file, _edits(offer)), None
        except CannotRewrite as refusal:
            obstacle = str(refusal)
    action.disabled = types.CodeActionDisabled(obstacle) if obstacle else None
    return action


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(_KINDS, resolve_provider=True))
    def list_actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        file = server.file(params.text_document.uri)
        span, only = file.positions.span(params.range), params.context.only
        actions = list(_fixes(server, file, span, only))
        offers = _rewrites(server, file, span)
        actions += [_rewrite(server, file, offer, params) for offer in offers if _is_wanted(offer.kind, only)]
        assists = (assist for assist in assists_at(file.document, span.start) if _is_wanted(_kind(assist), only))
        actions += [_assist(server, file, assist, span) for assist in assists]
        return actions if _can_disable(server) else _with_reasons_as_actions(actions)

    @server.command(_EXPLAIN)
    def explain(*arguments: Any) -> None:
        server.window_show_message(types.ShowMessageParams(types.MessageType.Warning, " ".join(map(str, arguments))))

    @server.feature(types.CODE_ACTION_RESOLVE)
    def resolve(action: types.CodeAction) -> types.CodeAction:
        if not isinstance(action.data, dict):
            return action
        file = server.file(action.data["uri"])
        span = Span(*action.data["span"])
        offer: Offer | Transformation | Assist | None
        if file.version != action.data["version"]:
            offer = None
        elif action.kind == _SWITCH_FORM:
            offer = next((each for each in assists_at(file.document, span.start) if each.title == action.title), None)
        else:
            offers = _rewrites(server, file, span)
            offer = next((each for each in offers if (each.kind, each.title) == (action.kind, action.title)), None)
        if offer is None:
            raise RequestFailed("The file has changed since this action was offered.")
        try:
            action.edit = workspace_edit(server, file, _edits(offer))
        except CannotRewrite as refusal:
            # Editors apply what they get here without a word, so the reason needs a message of its own.
            action.edit = workspace_edit(server, file, ())
            action.disabled = types.CodeActionDisabled(str(refusal)) if _can_disable(server) else None
            explain(_refusal(offer.title, str(refusal)))
        return action
