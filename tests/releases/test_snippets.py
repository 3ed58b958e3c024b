"""Snippets and signatures are in each release's own syntax."""

import pytest

from mlir_lens import dialects, releases
from mlir_lens.document import Document
from mlir_lens.ide.completion import completions
from mlir_lens.ide.completion.templates import filled
from mlir_lens.ide.signature_help import signature_help

HEAD, TAIL = "func.func @f() {\n  ", "\n}\n"


def document_with(line, release):
    return Document(HEAD + line + TAIL, dialects.upstream(release))


def offered(typed, release):
    return completions(document_with(typed, release), len(HEAD + typed)).items


@pytest.mark.parametrize("release", [19, 21, 23, releases.TRUNK])
@pytest.mark.parametrize("dialect", ["gpu", "nvvm", "rocdl", "memref"])
def test_the_release_reads_every_snippet_that_it_is_offered(release, dialect):
    snippets = [filled(item.template) for item in offered(f"{dialect}.", release) if item.template]
    chunks = {snippet: document_with(snippet, release).chunk_at(len(HEAD)) for snippet in snippets}
    assert len(chunks) > 20
    assert [snippet for snippet, chunk in chunks.items() if chunk.source.broken] == []


@pytest.mark.parametrize("release", [22, releases.TRUNK])
def test_a_case_is_offered_as_the_format_wants_it(release):
    assert [filled(item.template or (item.label,)) for item in offered("%v, %ok = gpu.shuffle xo", release)] == ["xor"]


def test_signature_help_follows_the_release():
    labels = (signature_help(document_with("gpu.barrier ", each), len(HEAD) + 12).label for each in (22, 23))
    assert ["memfence" in label for label in labels] == [False, True]
