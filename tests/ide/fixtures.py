"""Texts with a `$0` for the cursor, or `$0` and `$1` for a selection."""

import textwrap

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.text.edits import Span


def opened(text):
    """The document, and the selection in it."""
    text = textwrap.dedent(text).removeprefix("\n")
    start = text.index("$0")
    text = text.replace("$0", "")
    end = text.index("$1") if "$1" in text else start
    return Document(text.replace("$1", ""), dialects.upstream()), Span(start, end)


def at_cursor(feature, text, **options):
    document, span = opened(text)
    return document, feature(document, span.start, **options)


def marked(document, spans):
    """The text with « and » around each span."""
    text = document.text
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]}«{text[start:end]}»{text[end:]}"
    return text


def unmarked(text):
    return text.replace("«", "").replace("»", "")


def without_cursor(text):
    return textwrap.dedent(text).removeprefix("\n").replace("$0", "").replace("$1", "")
