"""How the func dialect differs in trunk."""

from mlir_lens.catalog.schema import DialectFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.constraints import TARGET_DESCRIPTION
from mlir_lens.dialects.trunk.editing import Edits
from mlir_lens.releases import TRUNK

dialect = Dialect("func", since=TRUNK)


@dialect.defines("func")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.ops("func").attribute("dlti", TARGET_DESCRIPTION)
    edit.ops("call").write("prop-dict")
    edit.ops("call_indirect").write(
        "(arg_attrs = $arg_attrs^ (, res_attrs = $res_attrs^)?) : ((res_attrs = $res_attrs^)?)?"
    )
