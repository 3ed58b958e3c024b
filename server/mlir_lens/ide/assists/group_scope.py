"""Gives a SPIR-V group op a scope that it allows."""

from collections.abc import Iterator
from functools import partial

from mlir_lens.ide.assists.site import Assist, Site


def offer(site: Site) -> Iterator[Assist]:
    if "execution_scope" in site.op.attributes and site.complains_of("scope must be"):
        for scope in filter(site.complains_of, ("Subgroup", "Workgroup")):
            yield site.fix(f"Change the scope to {scope}", partial(site.changed, attributes={"execution_scope": scope}))
