"""From settings to a project. It may take seconds, and touches nothing that another thread uses."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from mlir_lens import dialects
from mlir_lens.process import ProcessError
from mlir_lens.project import ChosenRelease, Origin, Project
from mlir_lens.project.compiler import Compiler
from mlir_lens.project.context import ProjectContext
from mlir_lens.project.importing import import_sources, key_of, without_records_in
from mlir_lens.project.programs import installed_includes, named_program, tblgens_on_path
from mlir_lens.project.sources import Sources, database_of
from mlir_lens.project.stamps import stamp_of
from mlir_lens.project.versions import release_of_headers, release_of_program
from mlir_lens.settings import DialectSettings, Settings
from mlir_lens.trust import Trust


def load_project(settings: Settings, trust: Trust, named: int | None, earlier: Project | None = None) -> Project:
    """`named` is the release that the user has chosen. While the `.td` files have the same contents, it keeps the
    context of the `earlier` one."""
    assert settings.file
    root, names = settings.file.parent, (settings.dialects.tblgen, settings.compiler.opt)
    tblgen, opt = programs = [named_program(name, root, trust) for name in names]
    if not tblgen and trust.is_granted and (database := database_of(root, settings.dialects)):
        tblgen = next(trust.programs("llvm-tblgen", [database.parent / "bin"]), None)
    asked = (
        {}
        if named
        else {origin: each for origin, each in {Origin.COMPILER: opt, Origin.TBLGEN: tblgen}.items() if each}
    )
    stamps = {program: stamp_of(program) for program in asked.values()}
    told = _told_by(asked, settings.compiler.timeout)
    project = _with_dialects(root, settings.dialects, tblgen, trust, told.number if told else named, earlier)
    return replace(
        project,
        compiler=Compiler(opt, settings.compiler.timeout) if opt else None,
        withheld=[name for name, program in zip(names, programs, strict=True) if name and not program],
        stamps={**project.stamps, **stamps},
        release=told,
    )


def _told_by(programs: Mapping[Origin, Path], seconds: float) -> ChosenRelease | None:
    for origin, program in programs.items():
        if number := release_of_program(program, seconds):
            return ChosenRelease(number, origin, program)
    return None


def _with_dialects(
    root: Path, settings: DialectSettings, own: Path | None, trust: Trust, release: int | None, earlier: Project | None
) -> Project:
    """`own` is the project's tblgen."""
    if not (database_of(root, settings) if settings.tablegen is None else settings.tablegen):
        return Project()
    on_path = tblgens_on_path(trust, release)
    tblgens = [own] if own else on_path
    installed = installed_includes([*tblgens, *on_path])
    sources = Sources(root, settings, installed, trust)
    project = Project(problems=sources.problems, stamps=sources.stamps | {each: stamp_of(each) for each in tblgens})
    if not sources.units:
        return project
    key = key_of(sources, tblgens)
    try:
        if not tblgens:
            raise ProcessError("llvm-tblgen is not on the PATH, outside this project")
        imported = import_sources(sources, tblgens, key)
    except ProcessError as error:
        return replace(project, problems=[*sources.problems, f"the dialects of {root} were not loaded: {error}"])
    if release and installed and release_of_headers(installed) not in (None, release):
        imported, key = without_records_in(installed, imported), f"{key} without {installed}"
    context = earlier and earlier.context
    if not (isinstance(context, ProjectContext) and context.key == key):
        context = ProjectContext(dialects.upstream(), imported, key if imported["is_repeatable"] else "")
    return replace(project, context=context, problems=[*sources.problems, *imported["problems"]])
