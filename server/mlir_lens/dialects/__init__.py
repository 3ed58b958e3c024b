"""What upstream's dialects need beyond their definitions: one module or package each, imported on first use."""

from collections.abc import Sequence
from functools import cache, partial

from mlir_lens import releases
from mlir_lens.catalog import store
from mlir_lens.ir.hooks import Answers, in_package
from mlir_lens.ir.plugins import Plugin
from mlir_lens.syntax.context import Context, Release


@cache
def _answers_in(package: str, name: str) -> list[Answers]:
    """Each release asks again, and listing a package's modules is slow."""
    return in_package(package)(name)


@cache
def _answers(release: int, name: str) -> Answers:
    """What the base release has no use for is not even imported for it."""
    packages = [__name__]
    packages += [f"{__name__}.other_releases"] if release != releases.BASE else []
    packages += [f"{__name__}.trunk"] if release == releases.TRUNK else []
    names = ["common", name] if name in store.dialect_names(release) else ["common"]
    return Answers(*(part for package in packages for each in names for part in _answers_in(package, each)))


@cache
def release_numbered(number: int) -> Release:
    return Release(number, partial(_answers, number), release_numbered)


def upstream(release: int | None = None) -> Context:
    """The dialects of that release's mlir-opt, and no other. Without one, an op may be that of any release."""
    return release_numbered(release).context if release else release_numbered(releases.BASE).context.unnamed


def upstream_with(plugins: Sequence[Plugin]) -> Context:
    return Context(release_numbered(releases.BASE), plugins=tuple(plugins)).unnamed if plugins else upstream()
