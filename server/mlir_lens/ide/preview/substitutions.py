"""Values for the substitutions that a test suite's own configuration defines, such as `%chip`."""

import re
from collections.abc import Iterator, Sequence

from mlir_lens.ide.preview.chips import ChosenChip, named_by_a_pipeline
from mlir_lens.ide.preview.run_lines import CHIP_OPTIONS, RunLine
from mlir_lens.passes.named_pipelines import NvvmOptions
from mlir_lens.targets import Vendor, chip_named

_SUBSTITUTION = re.compile(r"%\{[\w/:-]++\}|%[A-Za-z_/]\w*+")
_VALUE = rf"""(?:{_SUBSTITUTION.pattern}|"[^"]*+"|'[^']*+'|\{{[^{{}}]*+\}}|[^\s{{}}])*+"""
_OPTION = re.compile(rf"(?<![\w-])([\w-]++)=({_VALUE})")
_VENDOR_WORDS = {Vendor.AMD: re.compile("rocdl|amdgpu"), Vendor.NVIDIA: re.compile("nvvm|nvgpu")}
_NEWEST_FOR_THE_DEFAULT_PTX = (7, 0)


def filled_in(line: RunLine, chips: Sequence[ChosenChip]) -> tuple[RunLine, list[str]]:
    """With a note on each choice. A chip is one of `chips`, and any other option keeps its default."""
    notes = ["With the values of the test's DEFINE lines."] * line.uses_definitions

    def options_for(name: str, options: str) -> str:
        def option(found: re.Match[str]) -> str:
            if not (substitution := _SUBSTITUTION.search(found[2])):
                return found[0]
            if found[1] not in CHIP_OPTIONS:
                notes.append(f"{found[1]} keeps its default, as only lit knows {substitution[0]}.")
                return ""
            chip = next(_likeliest([name, *line.passes], chips))
            notes.append(f"{substitution[0]} is {chip.name}, the chip in the status bar.")
            return f"{found[1]}={chip.name}"

        options = _OPTION.sub(option, options).strip()
        if chip := _too_new_for_its_ptx(options):
            notes.append(f"cubin-features is left to LLVM, as {chip} is too new for {NvvmOptions.cubin_features}.")
            return f"cubin-features= {options}"
        return options

    return line.with_options(options_for), list(dict.fromkeys(notes))


def _likeliest(passes: Sequence[str], chips: Sequence[ChosenChip]) -> Iterator[ChosenChip]:
    yield from (chip for name in passes for chip in chips if _VENDOR_WORDS[chip.vendor].search(name))
    yield from sorted(chips, key=lambda chip: chip.chosen_by == "default")


def _too_new_for_its_ptx(options: str) -> str | None:
    given = dict(_OPTION.findall(options))
    for chip in () if "cubin-features" in given else named_by_a_pipeline([given.get("cubin-chip", "")]):
        if chip_named(chip.name).version > _NEWEST_FOR_THE_DEFAULT_PTX:
            return chip.name
    return None
