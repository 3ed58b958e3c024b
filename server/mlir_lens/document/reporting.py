"""What the editor and `check` show for a whole document."""

from collections.abc import Sequence

from mlir_lens import checks as checks  # registers the warnings and hints
from mlir_lens.document import problems
from mlir_lens.document.chunk import Chunk
from mlir_lens.text.buffer import Buffer
from mlir_lens.text.diagnostics import Diagnostic


def diagnostics_of(chunks: Sequence[Chunk], buffer: Buffer) -> list[Diagnostic]:
    found = []
    hinted: set[str] = set()
    for chunk in chunks:
        own = [*problems.syntax_errors(chunk), *problems.verification_errors(chunk), *problems.advice(chunk)]
        if not hinted.issuperset(chunk.source.foreign):
            own += [
                problems.foreign_hint(use) for use in problems.first_foreign_uses(chunk) if use.dialect not in hinted
            ]
            hinted.update(chunk.source.foreign)
        found += [diagnostic.shifted(chunk.start) for diagnostic in own]
    return sorted(set(found), key=lambda diagnostic: (diagnostic.span, diagnostic.message))
