"""textDocument/completion and completionItem/resolve"""

from lsprotocol import types

from mlir_lens.ide.completion import completions
from mlir_lens.ide.completion.items import Completion, Kind
from mlir_lens.ide.completion.templates import Hole, as_snippet, filled
from mlir_lens.lsp.client_file import ClientFile
from mlir_lens.lsp.server import Server
from mlir_lens.text.edits import Span

_ITEM = "text_document.completion.completion_item"
_KINDS = {
    Kind.DIALECT: types.CompletionItemKind.Module,
    Kind.OP: types.CompletionItemKind.Function,
    Kind.VALUE: types.CompletionItemKind.Variable,
    Kind.BLOCK: types.CompletionItemKind.Reference,
    Kind.SYMBOL: types.CompletionItemKind.Method,
    Kind.ALIAS: types.CompletionItemKind.Reference,
    Kind.TYPE: types.CompletionItemKind.Class,
    Kind.ATTRIBUTE: types.CompletionItemKind.Value,
    Kind.KEY: types.CompletionItemKind.Property,
    Kind.CASE: types.CompletionItemKind.Enum,
    Kind.KEYWORD: types.CompletionItemKind.Keyword,
    Kind.PASS: types.CompletionItemKind.Function,
}
_TRIGGERS = list(".%^@#!<")
_COMMENT_TRIGGERS = list("-=({,[$")
"""Editors do not complete in comments by themselves."""


def _insertion(completion: Completion, *, has_snippets: bool) -> tuple[str, types.InsertTextFormat | None]:
    """With no tab stops to go through, an op's made-up operands would only be in the way."""
    template = completion.template
    if template is None:
        return completion.label, None
    if not any(isinstance(piece, Hole) for piece in template):
        return filled(template), None
    if has_snippets:
        return as_snippet(template), types.InsertTextFormat.Snippet
    return completion.label if completion.kind is Kind.OP else filled(template), None


def register(server: Server) -> None:
    options = types.CompletionOptions(trigger_characters=_TRIGGERS + _COMMENT_TRIGGERS, resolve_provider=True)

    def item(
        file: ClientFile, completion: Completion, rank: int, typed: types.Range, word: types.Range
    ) -> types.CompletionItem:
        text, format = _insertion(completion, has_snippets=server.client_supports(f"{_ITEM}.snippet_support"))
        has_two_ranges = typed != word and server.client_supports(f"{_ITEM}.insert_replace_support")
        return types.CompletionItem(
            completion.label,
            kind=_KINDS[completion.kind],
            detail=completion.detail or None,
            documentation=completion.documentation or None,
            sort_text=f"{rank:05}",
            text_edit=types.InsertReplaceEdit(text, typed, word) if has_two_ranges else types.TextEdit(word, text),
            insert_text_format=format,
            additional_text_edits=list(map(file.positions.edit, completion.edits)) or None,
            data=completion.op_name or None,
        )

    @server.feature(types.TEXT_DOCUMENT_COMPLETION, options)
    def on_completion(params: types.CompletionParams) -> types.CompletionList:
        from mlir_lens.ide.check_variables import variable_completions  # start-up time counts
        from mlir_lens.ide.run_line_help import run_line_completions

        file, offset = server.place(params)
        in_comment = run_line_completions(file.document, offset) or variable_completions(file.document, offset)
        if not in_comment and params.context and params.context.trigger_character in _COMMENT_TRIGGERS:
            return types.CompletionList(is_incomplete=False, items=[])
        span, found = in_comment or completions(file.document, offset)
        typed, word = file.positions.range(Span(span.start, offset)), file.positions.range(span)
        items = [item(file, each, rank, typed, word) for rank, each in enumerate(found)]
        # The list is cut to what is typed, so the client must ask again as that changes.
        return types.CompletionList(is_incomplete=True, items=items)

    @server.feature(types.COMPLETION_ITEM_RESOLVE)
    def on_resolve(item: types.CompletionItem) -> types.CompletionItem:
        from mlir_lens.ide.completion.ops import op_documentation  # start-up time counts

        asked_last = next(reversed(server.live.files.values()), None)
        context = (asked_last or server.live.open(None, "", "")).document.context
        if isinstance(item.data, str) and (docs := op_documentation(context, item.data)):
            has_markdown = types.MarkupKind.Markdown in server.client_supports(f"{_ITEM}.documentation_format", ())
            item.documentation = types.MarkupContent(types.MarkupKind.Markdown, docs) if has_markdown else docs
        return item
