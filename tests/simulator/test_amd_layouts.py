"""Our layouts for MFMA and WMMA are those from which IREE makes code."""

import json
import re
import subprocess
from math import prod
from pathlib import Path

import numpy as np

from tests.simulator.programs import kernel
from tests.simulator.test_amd_matrices import fragments_in, vector
from tests.support import REPOSITORY, lacking

NAME = re.compile(r"(MFMA|WMMAR3|WMMAR4)_(\w+?)_(\d+x\d+x\d+)(?:x(\d+)B)?_([A-Z0-9]+)(?:_(\w+))?")


def places_in(layout, lane):
    """Each dimension has a count of runs, of lanes, the distance between those lanes, and the length of a run."""
    positions = np.ndindex(*(size for runs, _, _, length in layout for size in (runs, length)))
    return [
        tuple(
            (at[2 * axis] * lanes + lane // max(stride, 1) % lanes) * length + at[2 * axis + 1]
            for axis, (_, lanes, stride, length) in enumerate(layout)
        )
        for at in positions
    ]


def op_for(name, layouts):
    family, sum, sizes, blocks, a, b = NAME.fullmatch(name).groups()
    elements = [each[0].lower() + each[1:] if each.startswith("F8") else each.lower() for each in (a, b or a, sum)]
    counts = [prod(runs * length for runs, _, _, length in layout) for layout in layouts]
    if family == "WMMAR3" and sum.endswith("16"):
        counts[2] *= 2
    types = list(map(vector, counts, elements))
    op = f"amdgpu.mfma {sizes} %a * %b + %c {{blocks = {blocks or 1} : i32}} blgp = none"
    op = op if family == "MFMA" else f"amdgpu.wmma {sizes} %a * %b + %c"
    return kernel("%a: {}, %b: {}, %c: {}".format(*types), f"%d = {op} : {', '.join(types)}")


def test_each_lane_holds_what_iree_gives_it():
    if not (python := REPOSITORY / ".tools/iree/bin/python").exists():
        lacking("IREE is not installed")
    script = Path(__file__).with_name("iree_layouts.py")
    known = json.loads(subprocess.run([python, "-P", script], capture_output=True, check=True, timeout=120).stdout)
    assert len(known) >= 60
    for name, layouts in known.items():
        fragments = fragments_in(op_for(name, layouts))
        for fragment, layout in zip(fragments[:3], layouts, strict=True):
            ours = [[place for place in lane if place] for lane in fragment.places]
            assert ours == [places_in(layout, lane) for lane in range(fragment.lanes)], (name, fragment.name)
