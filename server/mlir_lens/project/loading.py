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
from mlir_lens.settings import DialectSettings, Settings
from mlir_lens.trust import Trust


def load_project(settings: Settings, trust: Trust, earlier: Project | None = None) -> Project:
    """While the `.td` files have the same contents, it keeps the context of the `earlier` one."""
    assert settings.file
    root, names = settings.file.parent, (settings.dialects.tblgen, settings.compiler.opt)
    tblgen, opt = programs = [named_program(name, root, trust) for name in names]
    return replace(
        _with_dialects(root, settings.dialects, tblgen, trust, earlier),
        compiler=Compiler(opt, settings.compiler.timeout) if opt else None,
        withheld=[name for name, program in zip(names, programs, strict=True) if name and not program],
    )


def _with_dialects(
    root: Path, settings: DialectSettings, own: Path | None, trust: Trust, earlier: Project | None
) -> Project:
    """`own` is the tblgen that the settings name. Failing that, one in the build folder comes first."""
    database = database_of(root, settings)
    if not (database if settings.tablegen is None else settings.tablegen):
        return Project()
    if database and not own and trust.is_granted:
        own = next(trust.programs("llvm-tblgen", [database.parent / "bin"]), None)
    on_path = tblgens_on_path(trust)
    tblgens = [own] if own else on_path
    sources = Sources(root, settings, installed_includes([*tblgens, *on_path]), trust)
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
