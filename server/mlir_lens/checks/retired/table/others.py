"""linalg, shard, tosa and transform, as far as they turn up beside GPU code."""

import re

from mlir_lens.checks.retired.rules import Row, Site, renames, rewrite, term

_TRANSPOSED = {"a": ("k, m", "k, n"), "b": ("m, k", "n, k")}


def _transposed(batch: str, operand: str) -> Row:
    prefix, new = "b, " if batch else "", f"linalg.{batch}matmul"
    maps = (f"affine_map<({prefix}m, n, k) -> ({prefix}{each})>" for each in (*_TRANSPOSED[operand], "m, n"))
    return rewrite(
        rf"linalg\.{batch}matmul_transpose_{operand}",
        r"^(?=\s*ins\b)",
        f" indexing_maps = [{', '.join(maps)}]",
        advice=f"it is now '{new}' with indexing maps",
        becomes=new,
    )


def _dynamic_sizes(found: re.Match[str], site: Site) -> str:
    return f"({', '.join(size.strip() for size in found[1].split(',') if '%' in size)})"


ROWS: list[Row] = [
    *renames(
        "linalg.",
        "tensor.",
        "init_tensor:empty pad_tensor:pad tensor_expand_shape:expand_shape tensor_collapse_shape:collapse_shape",
    ),
    *renames("linalg.", "memref.", "expand_shape collapse_shape"),
    *(_transposed(batch, operand) for batch in ("", "batch_") for operand in _TRANSPOSED),
    rewrite(r"tensor\.empty", r"^\s*\[([^]]*)\]", _dynamic_sizes, advice="only the dynamic sizes are now listed"),
    *renames(
        "mesh.",
        "shard.",
        """
        mesh:grid mesh_shape:grid_shape all_gather all_reduce all_slice all_to_all broadcast gather get_sharding
        neighbors_linear_indices process_linear_index process_multi_index recv reduce reduce_scatter scatter send
        shard shard_shape sharding shift update_halo
        """,
    ),
    rewrite(r"shard\.\w+", r"\bmesh_axes\b", "grid_axes", advice="'mesh_axes' is now 'grid_axes'"),
    term(r"!mesh\.sharding\b", "!shard.sharding", advice="the 'mesh' dialect is now 'shard'"),
    rewrite(r"tosa\.const(_shape)?", r"\bvalue(?=\s*=)", "values", advice="'value' is now 'values'"),
    rewrite(
        r"tosa\.\w+",
        r'\b((?:rounding_|nan_)?mode\s*=\s*)"([A-Z_]+)"(?![^{}]*\}>)',
        r"\1\2",
        advice="the mode is now a keyword, without quotes",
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
