"""Valid programs get one seeded mistake each. Whatever is offered for it must make them valid again."""

import random
import re
from pathlib import Path

import pytest

from mlir_lens.text.edits import Edit, apply_edits
from tests.checks.reading import read
from tests.support import EXPECTED, SAMPLES, assert_recorded, mlir_opt, one_a_line

REGIONS = (Path(__file__).parent / "regions.mlir").read_text().split("// -----\n")
PROGRAMS = REGIONS + [
    re.sub(r"(?m)^ *//.*\n", "", (SAMPLES / f"{name}.mlir").read_text("utf-8")).lstrip()
    for name in ("vector-add", "warp-reduction", "spirv-reduction")
]
TERMINATOR = re.compile(r"(?m)^ *(?P<name>[\w.]*(?:[rR]eturn\w*|yield|terminator|condition|merge))\b.*\n")
WORDS = {
    "op": r"(?m)(?:^ *|= )[a-z]+\.([\w.]{3,})",
    "type": r"(?<![%\w.])(?:\d+x)?(index|f32|memref(?=<)|vector(?=<)|tensor(?=<))",
    "value": r"(?<=[^ ] )%(\w{4,})(?=,| :)",
    "name": r"(?<=[ \[:])(?<!func )(?<!module )(?<!Variable )[@^#!]([\w.]{4,})(?! =)",
    "keyword": r" (step|iter_args|threads|uniform|kernel|else|dense|affine_map|slt|xor|indexing_maps|fastmath)\b",
}


def slipped(word, chance):
    at = chance.randrange(1, len(word))
    head, tail = word[:at], word[at:]
    return chance.choice([head + tail[1:], head[:-1] + tail[0] + head[-1] + tail[1:], head + head[-1] + tail])


def fixed_texts(text):
    """After each fix of the first error or hint; None where there is none."""
    errors = [each for each in read(text).diagnostics() if each.severity != "warning"]
    return [apply_edits(text, fix.edits) for fix in errors[0].fixes] if errors else None


def assert_valid(texts):
    mlir_opt("--split-input-file", stdin="// -----\n".join(dict.fromkeys(texts))).checked()


@pytest.mark.expected
@pytest.mark.parametrize("kind", WORDS)
def test_the_fix_of_a_typo_verifies_and_is_nearly_always_what_was_meant(kind):
    chance, outcomes = random.Random(kind), []
    places = [(text, found) for text in PROGRAMS for found in re.finditer(WORDS[kind], text)]
    for text, found in chance.choices(places, k=60):
        misspelt = apply_edits(text, [Edit(*found.span(1), slipped(found[1], chance))])
        is_definition = re.match(r"[^\n]*= |\(|:", text[found.end() :]) and kind in ("value", "name")
        if not is_definition and (texts := fixed_texts(misspelt)) is not None:
            outcomes.append((text, texts, misspelt[found.start() :].partition("\n")[0]))
    missed = [f"  {line}" for text, texts, line in outcomes if text not in texts]
    listing = [f"{len(outcomes)} typos tried. No fix gives what was meant for:", *missed]
    assert_recorded(EXPECTED / f"typo-fixes/{kind}.txt", one_a_line(listing))
    assert_valid(each for _, texts, _ in outcomes for each in texts)


@pytest.mark.parametrize("text", REGIONS, ids=range(len(REGIONS)))
def test_a_missing_terminator_is_added(text):
    outcomes = {
        found[0]: fixed_texts(text[: found.start()] + text[found.end() :]) for found in TERMINATOR.finditer(text)
    }
    assert [line for line, texts in outcomes.items() if not texts] == []
    assert_valid(each for texts in outcomes.values() for each in texts)


@pytest.mark.parametrize("wrong", ["return", "func.return", "gpu.return", "scf.yield", "yield", "affine.yield"])
def test_a_wrong_terminator_is_changed_to_the_right_one(wrong):
    missed = []
    for text in REGIONS:
        for found in (each for each in TERMINATOR.finditer(text) if each["name"] != "scf.condition"):
            texts = fixed_texts(apply_edits(text, [Edit(*found.span("name"), wrong)]))
            is_right = texts is None or texts[:1] in ([text], [text.replace("  return", "  func.return", 1)])
            missed += [] if is_right else [(found[0], texts and len(texts))]
    assert missed == []
