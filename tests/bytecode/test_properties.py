"""Properties carry no names, so a definition that gains or loses an attribute here would be misread."""

import re

import pytest

from mlir_lens import releases
from mlir_lens.bytecode.properties import native_properties
from mlir_lens.dialects import upstream
from tests.support import mlir_home

NAME = re.compile(r'\nclass (\w+) : public ::mlir::Op<.*?getOperationName\(\) \{\s*return [\w:]+\("([^"]+)"', re.DOTALL)
READER = re.compile(r"LogicalResult (\w+)::readProperties\(.*?\n\}\n", re.DOTALL)
READ = re.compile(r"reader\.read(Optional)?Attribute\(prop\.(\w+)|propStorage = prop\.(?!\w+SegmentSizes)(\w+)")


def generated_readers(release):
    """Of each op, what the C++ that TableGen has generated reads, in order."""
    for source in (mlir_home(release) / "include/mlir").rglob("*.cpp.inc"):
        if "::readProperties(" in (text := source.read_text()):
            names = dict(NAME.findall(source.with_name(source.name.replace(".cpp.", ".h.")).read_text()))
            for reader in READER.finditer(text):
                reads = READ.findall(reader[0])
                yield names[reader[1]], [native or name + "?" * bool(optional) for optional, name, native in reads]


def ours(definition):
    slots = definition.attribute_slots
    natives = list(native_properties(definition))
    attributes = sorted(slots.keys() - natives)
    return [name + "?" * bool(slots[name].get("optional") or "default" in slots[name]) for name in attributes] + natives


@pytest.mark.parametrize("release", releases.NUMBERED)
def test_each_definition_has_the_properties_that_the_release_reads(release):
    known = [(upstream(release).definition(name), reads) for name, reads in generated_readers(release)]
    assert len(known) > 900
    assert [(each.name, ours(each), reads) for each, reads in known if each and ours(each) != reads] == []
