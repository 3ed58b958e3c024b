"""Compiles the modules that read and verify a text, with mypyc: `python tools/native.py FOLDER [LEVEL]`.

FOLDER gets a copy of the package, with each extension module beside its source. The checkout gets none, since it would
hide later edits. This runs inside pip's builds too, so it imports nothing of ours.
"""

import io
import os
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent.parent / "server" / "mlir_lens"
MODULES = {
    "catalog": "terms",
    "ir": "core kinds tracking",
    "syntax/grammars": "attribute_grammar builtin_reader cursor dialect_grammar op_parser reader type_grammar",
    "syntax/formats": "format_parser format_types",
    "syntax/tree": "item_parser items line_cache release_choice reparser siblings source tolerant",
    "verifier": "invariants structure verdict_cache verify",
    "document": "binder linker outlines scopes verdicts",
}
"""The others take little of the time, or wait for regular expressions, or have classes that mypyc cannot make."""


def has_compiler() -> bool:
    """On Windows, only trying tells."""
    if sys.implementation.name != "cpython" or sysconfig.get_config_var("Py_GIL_DISABLED"):
        return False
    command = os.environ.get("CC") or sysconfig.get_config_var("CC") or ""
    has_headers = Path(sysconfig.get_path("include"), "Python.h").exists()
    return has_headers and (sys.platform == "win32" or bool(shutil.which(command.partition(" ")[0])))


def compile_into(folder: Path, level: str = "2") -> list[Path]:
    """Returns the extension modules. Raises `CalledProcessError`."""
    subprocess.run([sys.executable, __file__, folder, level], check=True)
    return sorted(folder.rglob(f"*{sysconfig.get_config_var('EXT_SUFFIX')}"))


def _in_parallel(compile: Callable[..., list[str]], sources: list[str], **options: object) -> list[str]:
    """setuptools takes the files of one extension in turn."""
    first = compile(sources[:1], **options)  # it sets the compiler up
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return first + [made for (made,) in pool.map(lambda source: compile([source], **options), sources[1:])]


def _compile(folder: Path, level: str = "2") -> None:
    from mypyc.build import mypycify
    from setuptools import setup
    from setuptools.command.build_ext import build_ext

    class OnAllCores(build_ext):  # type: ignore[misc]  # it has no stubs
        def build_extensions(self) -> None:
            self.compiler.compile = partial(_in_parallel, self.compiler.compile)
            super().build_extensions()

    shutil.rmtree(folder / PACKAGE.name, ignore_errors=True)
    shutil.copytree(PACKAGE, folder / PACKAGE.name, ignore=shutil.ignore_patterns("__pycache__"))
    os.chdir(folder)
    files = [f"{PACKAGE.name}/{part}/{name}.py" for part, names in MODULES.items() for name in names.split()]
    said = io.StringIO()
    try:
        with redirect_stdout(said):
            extensions = mypycify(
                ["--follow-imports=silent", *files],
                opt_level=level,
                debug_level="0",
                multi_file=True,
                group_name=PACKAGE.name,
            )
    finally:
        print(said.getvalue(), end="", file=sys.stderr)
    if "warning:" in said.getvalue():
        sys.exit("mypyc would change what this code does")
    setup(
        name=PACKAGE.name,
        packages=[],
        cmdclass={"build_ext": OnAllCores},
        ext_modules=extensions,
        script_args=["-q", "build_ext", "--inplace"],
    )
    shutil.rmtree("build")


if __name__ == "__main__":
    _compile(Path(sys.argv[1]).resolve(), *sys.argv[2:])
