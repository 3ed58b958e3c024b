"""From settings to a project. It may take seconds, and touches nothing that another thread uses."""

from dataclasses import replace
from pathlib import Path

from mlir_lens import dialects
from mlir_lens.process import ProcessError
from mlir_lens.project import Project
from mlir_lens.project.compiler import Compiler
from mlir_lens.project.context import ProjectContext
from mlir_lens.project.importing import import_sources, key_of
from mlir_lens.project.programs import installed_includes, named_program, tblgens_on_path
from mlir_lens.project.sources import Sources, database_of
from mlir_lens.project.stamps import stamp_of
from mlir_lens.settings import Settings
from mlir_lens.trust import Trust


def has_dialects(settings: Settings) -> bool:
    if settings.file is None or settings.dialects.tablegen is not None:
        return bool(settings.dialects.tablegen)
    return database_of(settings.file.parent, settings.dialects) is not None


def load_project(settings: Settings, trust: Trust, earlier: Project | None = None) -> Project:
    """While the `.td` files have the same contents, it keeps the context of the `earlier` one."""
    assert settings.file
    root, opt = settings.file.parent, settings.compiler.opt
    project = _with_dialects(root, settings, trust, earlier) if has_dialects(settings) else Project()
    if not trust.is_granted:
        return replace(project, withheld=[name for name in (settings.dialects.tblgen, opt) if name])
    program = named_program(opt, root, trust) if opt else None
    return replace(project, compiler=Compiler(program, settings.compiler.timeout) if program else None)


def _own_tblgen(root: Path, settings: Settings, trust: Trust) -> Path | None:
    """The one that the settings name, or else the one in the build folder."""
    if settings.dialects.tblgen:
        return named_program(settings.dialects.tblgen, root, trust)
    database = database_of(root, settings.dialects)
    return next(trust.programs("llvm-tblgen", [database.parent / "bin"]), None) if database else None


def _with_dialects(root: Path, settings: Settings, trust: Trust, earlier: Project | None) -> Project:
    on_path, own = tblgens_on_path(trust), _own_tblgen(root, settings, trust) if trust.is_granted else None
    tblgens = [own] if own else on_path
    sources = Sources(root, settings.dialects, installed_includes([*tblgens, *on_path]), trust)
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
    context = earlier and earlier.context
    if not (isinstance(context, ProjectContext) and context.key == key):
        context = ProjectContext(dialects.upstream(), imported, key if imported["is_repeatable"] else "")
    return replace(project, context=context, problems=[*sources.problems, *imported["problems"]])
