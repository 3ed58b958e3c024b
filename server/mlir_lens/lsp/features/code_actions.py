"""textDocument/codeAction and codeAction/resolve"""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from functools import partial
from textwrap import shorten
from typing import TYPE_CHECKING, Any

from lsprotocol import types

from mlir_lens.ide import Refused
from mlir_lens.lsp import diagnostics
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.server import Server
from mlir_lens.text.diagnostics import Diagnostic, Fix
from mlir_lens.text.edits import Edit, Span
from mlir_lens.workspace.live import LONGEST_COPIED_UNASKED

if TYPE_CHECKING:  # the actions bring the upgrader and the lowerings, and start-up time counts
    from mlir_lens.ide.actions import Action, Effort

_KINDS = [types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite, types.CodeActionKind.SourceFixAll]
_EXPLAIN = "mlirLens.explain"
_LONGEST_TITLE = 160
_OUTDATED = "The file has changed since this action was offered."

_Actions = list[types.CodeAction]


def workspace_edit(server: Server, file: ClientFile, edits: Iterable[Edit]) -> types.WorkspaceEdit:
    converted = [file.positions.edit(edit) for edit in sorted(edits, key=lambda edit: (edit.start, edit.end))]
    if not server.client_supports("workspace.workspace_edit.document_changes"):
        return types.WorkspaceEdit(changes={file.uri: converted})
    document = types.OptionalVersionedTextDocumentIdentifier(file.uri, file.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, converted)])


def _can_resolve(server: Server) -> bool:
    return "edit" in server.client_supports("text_document.code_action.resolve_support.properties", ())


def _fixes(server: Server, file: ClientFile, span: Span, only: Iterable[str] | None) -> Iterator[types.CodeAction]:
    """They are offered seldom and their edits are small, so those come at once."""
    from mlir_lens.document.rewriting.rereading import is_harmless
    from mlir_lens.ide import fixes
    from mlir_lens.ide.actions import Action, is_wanted
    from mlir_lens.ide.assists import assists_at

    def quick_fix(title: str, mended: Diagnostic, edits: Iterable[Edit], is_certain: bool = False) -> types.CodeAction:
        shown, edit = [diagnostics.converted(file, mended)], workspace_edit(server, file, edits)
        return types.CodeAction(title, types.CodeActionKind.QuickFix, shown, is_certain or None, edit=edit)

    if is_wanted("quickfix", only):
        for diagnostic, fix in fixes.fixes_at(file.document, span):
            if not isinstance(fix, Fix) and _can_resolve(server):
                later = _converted(server, file, diagnostic.span, Action(fix.title, "quickfix"))
                later.diagnostics = [diagnostics.converted(file, diagnostic)]
                yield later
            elif whole := fix if isinstance(fix, Fix) else fix.worked_out():
                yield quick_fix(whole.title, diagnostic, whole.edits, whole.is_certain)
        for assist in assists_at(file.document, span.start):
            if assist.mends and is_harmless(file.document, edits := assist.edits()):
                yield quick_fix(assist.title, assist.mends, edits)
        yield from (action for source in server.fix_sources for action in source(file, span))


def _effort(server: Server, file: ClientFile, params: types.CodeActionParams) -> "Effort":
    from mlir_lens.ide.actions import Effort

    if not _can_resolve(server):
        return Effort.EDITS
    if params.context.trigger_kind != types.CodeActionTriggerKind.Automatic:
        return Effort.ALL_TRIED
    return Effort.NARROW_TRIED if file.document.buffer.length <= LONGEST_COPIED_UNASKED else Effort.NONE_TRIED


def _converted(server: Server, file: ClientFile, span: Span, action: "Action") -> types.CodeAction:
    converted = types.CodeAction(action.title, action.kind)
    if action.kind == types.CodeActionKind.QuickFix and file.test_problems:
        line = file.document.buffer.line_span(file.document.buffer.line_of(span.start))
        converted.diagnostics = [
            diagnostics.converted(file, each) for each in file.test_news() if line.touches(each.span.start)
        ]
    if action.obstacle:
        converted.disabled = types.CodeActionDisabled(action.obstacle)
    elif action.edits is None:
        converted.data = {"uri": file.uri, "version": file.version, "span": list(span)}
    else:
        converted.edit = workspace_edit(server, file, action.edits)
    return converted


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


def register(server: Server) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION, types.CodeActionOptions(_KINDS, resolve_provider=True))
    def list_actions(params: types.CodeActionParams) -> _Actions | Future[_Actions]:
        from mlir_lens.ide.actions import FIX_ALL, Effort, actions_at, changes_at, is_wanted, may_offer_padding

        file = server.file(params.text_document.uri)
        server.live.configure(file)
        span, effort = file.positions.span(params.range), _effort(server, file, params)
        only = params.context.only and [getattr(kind, "value", kind) for kind in params.context.only]
        quick = list(_fixes(server, file, span, only))

        def listed(found: "list[Action]") -> _Actions:
            actions = [*quick, *(_converted(server, file, span, each) for each in found)]
            return actions if _can_disable(server) else _with_reasons_as_actions(actions)

        testing = file.testing()
        task = partial(actions_at, span=span, only=only, effort=effort, testing=testing)
        is_slow = effort is not Effort.NONE_TRIED and (
            may_offer_padding(file.document, span, only) or next(changes_at(file.document, span, only, testing), None)
        )
        if is_slow or (only and is_wanted(FIX_ALL, only)):
            return server.live.in_a_worker(file, "listing the actions", task, listed)
        return listed(task(file.document))

    @server.command(_EXPLAIN)
    def explain(*arguments: Any) -> None:
        server.show(" ".join(map(str, arguments)))

    @server.feature(types.CODE_ACTION_RESOLVE)
    def resolve(action: types.CodeAction) -> types.CodeAction | Future[types.CodeAction]:
        from mlir_lens.ide.actions import carried_out

        if not isinstance(action.data, dict) or action.data.keys() != {"uri", "version", "span"}:
            return action
        if (file := server.file(action.data["uri"])).version != action.data["version"]:
            raise Refused(_OUTDATED)

        def resolved(done: "Action | None") -> types.CodeAction:
            if done is None:
                raise Refused(_OUTDATED)
            action.edit = workspace_edit(server, file, done.edits or ())
            if done.obstacle:  # editors apply what they get here without a word
                action.disabled = types.CodeActionDisabled(done.obstacle) if _can_disable(server) else None
                explain(_refusal(done.title, done.obstacle))
            return action

        kind = getattr(action.kind, "value", action.kind)
        task = partial(
            carried_out, span=Span(*action.data["span"]), kind=str(kind), title=action.title, testing=file.testing()
        )
        return server.live.in_a_worker(file, "the action", task, resolved)
