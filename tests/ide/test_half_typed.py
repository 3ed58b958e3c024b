"""No feature raises, wherever a text breaks off."""

from contextlib import suppress

import pytest

from mlir_lens import dialects
from mlir_lens.document import Document
from mlir_lens.ide import call_hierarchy, navigation
from mlir_lens.ide.assists import assists_at
from mlir_lens.ide.folding import folds
from mlir_lens.ide.hover import hover
from mlir_lens.ide.inlay_hints import inlay_hints
from mlir_lens.ide.locations import file_locations_at
from mlir_lens.ide.rename import CannotRename, rename
from mlir_lens.ide.selection import selection_spans
from mlir_lens.ide.semantic_tokens import runs
from mlir_lens.text.edits import Span, apply_edits

TEXT = """\
#map = affine_map<(d0) -> (d0)>
!t = memref<4xf32, #map>
gpu.module @"kér" {
  gpu.func @k(%m: !t, %n: i32 loc(#here)) kernel {
\t%i = gpu.thread_id x  // 🙂
    %r:2 = gpu.shuffle xor %n, %n, %n : i32
    scf.if %r#1 { my.call @k(%i) } else { "my.op"() ({ ^a(%b: i1): cf.br ^a(%b : i1) }) : () -> () }
    %v = spirv.GroupNonUniformBallot <Device> %r#1 : i32
    my.loop (%j: i32) { my.use %j }
    gpu.return
  }
}
#here = loc("k.py":1:2)
// -----
{-# external_resources: {} #-}
"""


def ask_everything(document, offset):
    for feature in (hover, file_locations_at, call_hierarchy.incoming_calls, call_hierarchy.outgoing_calls):
        feature(document, offset)
    assert all(span.touches(offset) for span in selection_spans(document, offset))
    assert all(each.span.end <= len(document.text) for each in navigation.highlights(document, offset))
    with suppress(CannotRename):
        apply_edits(document.text, rename(document, offset, "n"))
    for assist in assists_at(document, offset):
        apply_edits(document.text, assist.edits())


def ask_about_all(document):
    whole = Span(0, len(document.text))
    assert all(fold.last_line < document.buffer.line_count for fold in folds(document))
    assert all(whole.touches(hint.offset) for hint in inlay_hints(document, whole))
    tokens = [(run.chunk.start, token) for run in runs(document, whole) for token in run.tokens(has_literals=True)]
    ends = [start + offset for start, token in tokens for offset in token[:2]]
    assert ends == sorted(ends)


@pytest.mark.parametrize(("text", "first"), [(TEXT, 0), (TEXT.replace("\n", "\r\n"), 1)], ids=["LF", "CRLF"])
def test_every_other_cut(text, first):
    whole = Document(text, dialects.upstream())
    for offset in range(first, len(text) + 1, 2):
        ask_everything(whole, offset)
        for broken in (text[:offset], text[:offset] + text[offset + 3 :]):
            document = Document(broken, dialects.upstream())
            ask_everything(document, offset)
            ask_about_all(document)
