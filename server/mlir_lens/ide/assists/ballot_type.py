"""Gives a ballot the result type that it must have. It goes by the text: a wrong type may stop the op being read."""

import re
from collections.abc import Iterator

from mlir_lens.ide.assists.site import Assist, Site
from mlir_lens.text.edits import Edit

_RESULTS = {
    "spirv.GroupNonUniformBallot": "vector<4xi32>",
    "spirv.KHR.SubgroupBallot": "vector<4xi32>",
    "nvvm.vote.sync": "i32",
}
_COMPLAINTS = ("result #0 must be", "invalid kind of type", "'ballot' returns")
_RESULT_TYPE = re.compile(r"(?:->|:)\s*+\(?(?P<type>!?[\w.$]++(?:<[^\n]*>)?)\)?\s*+(?:loc\(.*)?\Z")


def offer(site: Site) -> Iterator[Assist]:
    wanted = _RESULTS.get(site.op.name)
    if wanted is None or not site.error or not any(phrase in site.error.message for phrase in _COMPLAINTS):
        return
    is_other_vote = site.op.name == "nvvm.vote.sync" and (site.op.is_opaque or site.op.enum("kind") != "ballot")
    if not is_other_vote and (found := _RESULT_TYPE.search(site.chunk.text, *site.item.span)):
        edit = Edit(*found.span("type"), wanted)
        yield site.fix(f"Change the result type to {wanted}", lambda: [edit])
