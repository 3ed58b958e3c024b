"""Reading what the compilers write: the source lines of PTX and AMDGCN, and what each kernel uses."""

import re

from mlir_lens.backends.results import Listing, Resources

_LOCATION = re.compile(r"\s*\.loc\s+([0-9]+)\s+([0-9]+)")
_SECTION = re.compile(r"\s*(?:\.section\s+\"?([.\w]+)|(\.text\b|\.amdgpu_(?:pal_)?metadata))")
_HIDDEN_SECTIONS = (".debug", ".note", ".amdgpu_", ".AMDGPU.gpr_maximums")
_HIDDEN_LINE = re.compile(
    r"\s*(?:\.(?:file|set)\s|\.cfi_|\.(?:end_)?amdhsa_|(?:\$L__|\.L)(?:tmp|func_begin)[0-9]+:|\$L__func_end[0-9]+:)"
)
_FUNCTION_END = re.compile(r"\}|\.Lfunc_end")
_INSTRUCTION = re.compile(r"\s+[@{}A-Za-z]")


def listing_of(assembly: str) -> Listing:
    """Without debug information and what is meant for the loader. Only instructions have origins."""
    lines: list[str] = []
    origins: list[int | None] = []
    origin, is_hidden = None, False
    for line in assembly.splitlines():
        if section := _SECTION.match(line):
            origin, is_hidden = None, (section[1] or section[2]).startswith(_HIDDEN_SECTIONS)
        elif _FUNCTION_END.match(line):
            origin = None
        if location := _LOCATION.match(line):
            origin = int(location[2]) - 1 if location[2] != "0" else None
        elif not is_hidden and not _HIDDEN_LINE.match(line):
            lines.append(line)
            origins.append(origin if _INSTRUCTION.match(line) else None)
    return Listing("".join(f"{line}\n" for line in lines), origins)


def _number(pattern: str, text: str) -> int | None:
    found = re.search(pattern.replace("#", "([0-9]+)"), text)
    return int(found[1]) if found else None


def nvidia_resources(log: str) -> dict[str, Resources]:
    """From what `ptxas -v` says."""
    return {
        report.partition("'")[0]: Resources(
            registers=_number("Used # registers", report),
            shared_memory=_number("# bytes smem", report) or 0,
            stack=_number("# bytes stack frame", report),
            spill_stores=_number("# bytes spill stores", report),
            spill_loads=_number("# bytes spill loads", report),
            barriers=_number("used # barriers", report),
        )
        for report in log.split("Compiling entry function '")[1:]
    }


def amd_resources(assembly: str) -> dict[str, Resources]:
    """From the comments after each function. A figure that depends on an undefined function is a formula there."""

    def figure(name: str, text: str) -> int | None:
        return _number(rf"; {name}: #\s", text)

    def moved(direction: str, text: str) -> int:
        return sum(map(int, re.findall(rf"; ([0-9]+)-byte (?:Folded )?{direction}", text)))

    return {
        text.partition("\n")[0]: Resources(
            registers=figure("TotalNumVgprs" if "; TotalNumVgprs" in text else "NumVgprs", text),
            shared_memory=figure("LDSByteSize", text),
            stack=figure("ScratchSize", text),
            spill_stores=moved("Spill", text),
            spill_loads=moved("Reload", text),
            scalar_registers=figure("TotalNumSgprs", text),
            occupancy=figure("Occupancy", text),
        )
        for text in assembly.split("; -- Begin function ")[1:]
    }
