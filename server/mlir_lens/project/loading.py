"""From settings to a project. It may take seconds, and touches nothing that another thread uses."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from mlir_lens.dialects import upstream_with
from mlir_lens.ir.plugins import Plugin
from mlir_lens.process import ProcessError
from mlir_lens.project import ChosenRelease, Origin, Project
from mlir_lens.project.compiler import Compiler
from mlir_lens.project.context import ProjectContext
from mlir_lens.project.importing import import_sources, key_of, without_records_in
from mlir_lens.project.misspellings import misspellings
from mlir_lens.project.plugins import PluginOrigin, Script, installed_plugins, load_plugins
from mlir_lens.project.programs import installed_includes, named_program, tblgens_on_path
from mlir_lens.project.sources import Sources, database_of
from mlir_lens.project.stamps import stamp_of
from mlir_lens.project.versions import release_of_headers, release_of_program
from mlir_lens.settings import DialectSettings, Settings
from mlir_lens.trust import Trust, Untrusted


def load_project(settings: Settings, trust: Trust, named: int | None, earlier: Project | None = None) -> Project:
    """`named` is the release that the user has chosen. While the `.td` files and the plug-ins have the same contents,
    it keeps the context of the `earlier` one."""
    root, names = settings.file.parent if settings.file else Path(), (settings.dialects.tblgen, settings.compiler.opt)
    tblgen, opt = programs = [named_program(name, root, trust) for name in names]
    if settings.file and not tblgen and trust.is_granted and (database := database_of(root, settings.dialects)):
        tblgen = next(trust.programs("llvm-tblgen", [database.parent / "bin"]), None)
    asked = (
        {}
        if named
        else {origin: each for origin, each in {Origin.COMPILER: opt, Origin.TBLGEN: tblgen}.items() if each}
    )
    stamps = {program: stamp_of(program) for program in asked.values()}
    told = _told_by(asked, settings.compiler.timeout)
    base = _with_plugins(root, settings.dialects.plugins, trust, earlier)
    own = settings.dialects if settings.file else DialectSettings(tablegen=())
    project = _with_dialects(base, root, own, tblgen, trust, told.number if told else named, earlier)
    return replace(
        _proofread(project),
        compiler=Compiler(opt, settings.compiler.timeout) if opt else None,
        withheld=[*(name for name, found in zip(names, programs, strict=True) if name and not found), *base.withheld],
        stamps={**project.stamps, **stamps},
        release=told,
    )


def _proofread(project: Project) -> Project:
    return replace(project, problems=[*project.problems, *misspellings(project.context)])


def _with_plugins(root: Path, scripts: Sequence[str], trust: Trust, earlier: Project | None) -> Project:
    installed = installed_plugins(trust)
    origins: list[PluginOrigin] = [each for each, may_load in installed.items() if may_load]
    refused = (each.name for each, may_load in installed.items() if not may_load)
    problems = [str(Untrusted(f"the plug-in {name}, which lies in the workspace,")) for name in refused]
    allowed, withheld = (scripts, ()) if trust.is_granted else ((), scripts)
    stamps = {}
    for name in dict.fromkeys(allowed):
        file = (root / os.path.expanduser(name)).absolute()  # noqa: PTH111  # Path may raise
        stamps[file] = stamp_of(file)
        try:
            origins.append(Script(str(file), file.read_bytes()))
        except OSError as error:
            problems.append(f"the plug-in {file} was not loaded: {error.strerror}")
    loaded = earlier.plugins if earlier and earlier.plugins.origins == tuple(origins) else load_plugins(origins)
    is_same = earlier and earlier.plugins is loaded and not isinstance(earlier.context, ProjectContext)
    context = earlier.context if earlier and is_same else upstream_with(loaded.plugins)
    return Project(context, problems=[*problems, *loaded.problems], withheld=withheld, stamps=stamps, plugins=loaded)


def _told_by(programs: Mapping[Origin, Path], seconds: float) -> ChosenRelease | None:
    for origin, program in programs.items():
        if number := release_of_program(program, seconds):
            return ChosenRelease(number, origin, program)
    return None


def _with_dialects(
    base: Project,
    root: Path,
    settings: DialectSettings,
    own: Path | None,
    trust: Trust,
    release: int | None,
    earlier: Project | None,
) -> Project:
    """`own` is the project's tblgen."""
    plugins = base.context.plugins
    is_named = database_of(root, settings) if settings.tablegen is None else settings.tablegen
    if not (is_named or any(each.tablegen for each in plugins)):
        return base
    on_path = tblgens_on_path(trust, release)
    tblgens = [own] if own else on_path
    installed = installed_includes([*tblgens, *on_path])
    sources = Sources(root, settings, installed, trust, plugins)
    stamps = {**base.stamps, **sources.stamps, **{each: stamp_of(each) for each in tblgens}}
    project = replace(base, problems=[*base.problems, *sources.problems], stamps=stamps)
    if not sources.units:
        return project
    key = key_of(sources, tblgens)
    try:
        if not tblgens:
            raise ProcessError("llvm-tblgen is not on the PATH, outside this project")
        imported = import_sources(sources, tblgens, key)
    except ProcessError as error:
        whose = root if is_named else "the plug-ins"
        return replace(project, problems=[*project.problems, f"the dialects of {whose} were not loaded: {error}"])
    if release and installed and release_of_headers(installed) not in (None, release):
        imported, key = without_records_in(installed, imported), f"{key} without {installed}"
    context = earlier and earlier.context
    if not (isinstance(context, ProjectContext) and (context.key, context.plugins) == (key, plugins)):
        context = ProjectContext(base.context, imported, key if imported["is_repeatable"] else "")
    return replace(project, context=context, problems=[*project.problems, *imported["problems"]])


def project_with(plugins: Sequence[Plugin]) -> Project:
    """Of a script, which names its plug-ins itself."""
    base = Project(upstream_with(plugins))
    return _proofread(_with_dialects(base, Path(), DialectSettings(tablegen=()), None, Trust(), None, None))
