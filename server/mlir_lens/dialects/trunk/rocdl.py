"""How the rocdl dialect differs in trunk."""

from mlir_lens.catalog.schema import DialectFacts, EnumFacts
from mlir_lens.dialects.dialect import Dialect
from mlir_lens.dialects.trunk.constraints import SIGNLESS_INTEGER, instance_of, pointer_in
from mlir_lens.dialects.trunk.editing import Edits, summarize
from mlir_lens.releases import TRUNK

dialect = Dialect("rocdl", since=TRUNK)


@dialect.defines("rocdl")
def define(facts: DialectFacts) -> None:
    edit = Edits(facts)
    edit.make_strict()
    edit.bracket_enums("rocdl")
    resource = edit.ops("make.buffer.rsrc").constrain("numRecords", SIGNLESS_INTEGER)
    resource.replace("operands", "$base, $stride, $numRecords, $flags").replace("to", ", type($numRecords) to")

    stages = {
        "all": 0,
        "tensor": 1,
        "global_load_async_to_lds": 2,
        "global_load_async_to_lds_mcast": 4,
        "global_store_async_from_lds": 8,
        "buffer_global_load": 32,
    }
    summary = "async stage mask for asyncmark and wait.asyncmark"
    edit.add_enum_attribute(
        "async_stages",
        EnumFacts(qualified_name="::mlir::ROCDL::AsyncStages", summary=summary, width=32, cases=stages, separator="|"),
    )
    marks = edit.ops("asyncmark wait.asyncmark").attribute("stages", instance_of("#rocdl.async_stages", summary), "all")
    marks.write("(stages = enum($stages)^)?")

    edit.new("ptr.s.buffer.load", like="raw.ptr.buffer.load").without("soffset").replace("$soffset,", "")
    edit.leaving_out("tbaa", "arg_attrs", "opsel", "reuseA", "signA", "clamp").write("prop-dict")
    named_barriers = edit.ops(
        "s.barrier.init s.barrier.join s.barrier.signal.var s.get.named.barrier.state s.wakeup.barrier"
    )
    named_barriers.constrain("ptr", pointer_in(15))


summarize(
    dialect, {"ptr.s.buffer.load": "Loads from a buffer resource into scalar registers, once for the whole wave."}
)
