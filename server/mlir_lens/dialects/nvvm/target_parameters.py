"""What the target attributes of the GPU vendors' dialects ask of the parameters that they share."""

from mlir_lens.ir import ArrayAttr, StringAttr


def complaint_about_machine(level: int, triple: str, chip: str) -> str | None:
    if not 0 <= level <= 3:
        return "The optimization level must be a number between 0 and 3."
    if not triple:
        return "The target triple cannot be empty."
    return None if chip else "The target chip cannot be empty."


def complaint_about_libraries(link: ArrayAttr | None) -> str | None:
    if link and not all(isinstance(library, StringAttr) for library in link):
        return "All the elements in the `link` array must be strings."
    return None
