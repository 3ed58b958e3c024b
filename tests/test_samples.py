"""Every action that the editor offers on a sample gives text that mlir-opt accepts."""

import pytest

from mlir_lens import dialects
from mlir_lens.analysis.targets import ChipChoice
from mlir_lens.document import Document
from mlir_lens.document.rewriting.attempts import CannotRewrite
from mlir_lens.ide.lowerings import lowerings_at
from mlir_lens.text.edits import Span, apply_edits
from tests.support import SAMPLES, mlir_lens, mlir_opt

SOUND = [path for path in sorted(SAMPLES.glob("*.mlir")) if path.stem != "mistakes"]
each_sound_sample = pytest.mark.parametrize("sample", SOUND, ids=lambda path: path.stem)


def offers_in(text):
    """Each once."""
    document = Document(text, dialects.upstream())
    starts = (document.buffer.line_start(line) for line in range(document.buffer.line_count))
    offers = (offer for start in starts for offer in lowerings_at(document, Span(start, start), ChipChoice()))
    return list({(offer.kind, *offer.job.ops): offer for offer in offers}.values())


def applied(offer):
    try:
        return apply_edits(offer.document.text, offer.edits())
    except CannotRewrite as refusal:
        assert "mlir-lens" not in str(refusal)
        assert "failed to legalize" not in str(refusal)
        return None


def without_ballot(text):
    """MLIR 22 does not have the op."""
    if "= gpu.ballot" not in text:
        return text
    line = text.count("\n", 0, text.index("= gpu.ballot")) + 1
    return mlir_lens("lower", "-", "--to", "rocdl", "--line", line, stdin=text).checked()


@each_sound_sample
def test_a_sample_has_no_error_or_warning(sample):
    assert ": warning: " not in mlir_lens("check", sample).checked()


def test_the_mistakes_are_all_found():
    run = mlir_lens("check", SAMPLES / "mistakes.mlir")
    assert (run.status, run.output.count(": error: ")) == (1, 6)


@each_sound_sample
def test_mlir_opt_accepts_a_sample_after_each_action(sample):
    results = [sample.read_text(), *filter(None, map(applied, offers_in(sample.read_text())))]
    assert len(results) > 10 or "gpu.func" not in results[0]
    mlir_opt("--split-input-file", stdin="\n// -----\n".join(map(without_ballot, results))).checked()


@pytest.mark.parametrize("target", ["nvvm", "rocdl"])
def test_a_kernel_can_be_lowered_one_op_at_a_time(target):
    steps = [(SAMPLES / "warp-reduction.mlir").read_text()]
    while True:
        offers = (offer for offer in offers_in(steps[-1]) if offer.kind.endswith(f"op.{target}"))
        if (text := next((text for text in map(applied, offers) if text not in (None, steps[-1])), None)) is None:
            break
        steps.append(text)
    assert len(steps) > 15
    assert "= gpu." not in steps[-1]
    mlir_opt("--split-input-file", stdin="\n// -----\n".join(steps)).checked()
