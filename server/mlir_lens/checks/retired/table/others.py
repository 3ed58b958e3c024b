"""linalg, shard, amx and transform, as far as they turn up beside GPU code."""

import re

from mlir_lens.checks.retired.rules import Row, Site, only, renames, rewrite, term


def _dynamic_sizes(found: re.Match[str], site: Site) -> str:
    return f"({', '.join(size.strip() for size in found[1].split(',') if '%' in size)})"


ROWS: list[Row] = [
    *renames(
        "linalg.",
        "tensor.",
        "init_tensor:empty pad_tensor:pad tensor_expand_shape:expand_shape tensor_collapse_shape:collapse_shape",
    ),
    *renames("linalg.", "memref.", "expand_shape collapse_shape"),
    rewrite(r"tensor\.empty", r"^\s*\[([^]]*)\]", _dynamic_sizes, advice="only the dynamic sizes are now listed"),
    *only(
        *renames(
            "mesh.",
            "shard.",
            """
        mesh:grid mesh_shape:grid_shape all_gather all_reduce all_slice all_to_all broadcast gather get_sharding
        neighbors_linear_indices process_linear_index process_multi_index recv reduce reduce_scatter scatter send
        shard shard_shape sharding shift update_halo
        """,
        ),
        since=22,
    ),
    *only(rewrite(r"shard\.\w+", r"\bmesh_axes\b", "grid_axes", advice="'mesh_axes' is now 'grid_axes'"), since=22),
    *only(term(r"!mesh\.sharding\b", "!shard.sharding", advice="the 'mesh' dialect is now 'shard'"), since=22),
    *only(
        *renames("amx.", "x86.amx.", "tile_load tile_mulf tile_muli tile_store tile_zero"),
        term(r"!amx\.tile\b", "!x86.amx.tile", advice="the 'amx' dialect is now a part of 'x86'"),
        since=23,
    ),
    *renames(
        "transform.structured.",
        "transform.structured.",
        "tile:tile_using_for tile_to_forall_op:tile_using_forall masked_vectorize:vectorize",
    ),
    rewrite(
        r"transform\.structured\.tile_using_for",
        r"^(\s*%[\w$.-]+\s*)(?=\[)",
        r"\1tile_sizes ",
        advice="the sizes now follow 'tile_sizes'",
    ),
]
