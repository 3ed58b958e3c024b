"""A module's numbered metadata nodes: line tables, aliasing, and hints about loops."""

from collections.abc import Iterator
from pathlib import PurePath

from mlir_lens import ir
from mlir_lens.backends.llvm_ir.spelling import commas, is_set
from mlir_lens.ir import Attribute, DialectAttr, Operation
from mlir_lens.ir.attributes import quote

_MARKS = {
    "invariant": "invariant.load",
    "invariantGroup": "invariant.group",
    "rocdl.last_use": "amdgpu.last.use",
    "rocdl.no_remote_memory": "amdgpu.no.remote.memory",
    "rocdl.no_fine_grained_memory": "amdgpu.no.fine.grained.memory",
    "rocdl.ignore_denormal_mode": "amdgpu.ignore.denormal.mode",
}
_LOOP_FLAGS = {
    "disableNonforced": "disable_nonforced",
    "mustProgress": "mustprogress",
    "unroll.runtimeDisable": "unroll.runtime.disable",
    "unroll.full": "unroll.full",
    "licm.versioningDisable": "licm_versioning.disable",
    "unswitch.partialDisable": "unswitch.partial.disable",
}
_LOOP_VALUES = {
    "vectorize.predicateEnable": "vectorize.predicate.enable",
    "vectorize.scalableEnable": "vectorize.scalable.enable",
    "vectorize.width": "vectorize.width",
    "interleave.count": "interleave.count",
    "unroll.count": "unroll.count",
    "unrollAndJam.count": "unroll_and_jam.count",
    "pipeline.disable": "pipeline.disable",
    "pipeline.initiationinterval": "pipeline.initiationinterval",
    "peeled.count": "peeled.count",
}
_LOOP_SWITCHES = {"unroll.disable": "unroll", "unrollAndJam.disable": "unroll_and_jam"}
_LOOP_INVERSES = {"vectorize.disable": "vectorize.enable", "distribute.disable": "distribute.enable"}


def text(value: str) -> str:
    return f"!{quote(value)}"


def _loop_settings(annotation: DialectAttr, prefix: str = "") -> Iterator[tuple[str, ir.IntegerAttr]]:
    for name, value in zip(annotation.definition.parameter_names, annotation.parameters, strict=True):
        if isinstance(value, ir.IntegerAttr):
            yield prefix + name, value
        elif isinstance(value, DialectAttr) and not prefix:
            yield from _loop_settings(value, f"{name}.")


def _loop_hint(name: str, value: ir.IntegerAttr) -> tuple[str, ...]:
    if name in _LOOP_VALUES:
        return text(f"llvm.loop.{_LOOP_VALUES[name]}"), f"{'i1' if value.type is ir.I1 else 'i32'} {value.value}"
    if name in _LOOP_INVERSES:
        return text(f"llvm.loop.{_LOOP_INVERSES[name]}"), f"i1 {1 - value.value}"
    if name in _LOOP_SWITCHES:
        return (text(f"llvm.loop.{_LOOP_SWITCHES[name]}.{'disable' if value.value else 'enable'}"),)
    if name == "isVectorized":
        return text("llvm.loop.isvectorized"), f"i32 {value.value}"
    if name == "licm.disable" and value.value:
        return (text("llvm.licm.disable"),)
    return (text(f"llvm.loop.{_LOOP_FLAGS[name]}"),) if name in _LOOP_FLAGS and value.value else ()


class Metadata:
    def __init__(self) -> None:
        self._bodies: list[str] = []
        self._known: dict[object, str] = {}
        self._named: dict[str, list[str]] = {}

    def lines(self) -> Iterator[str]:
        yield from (f"!{name} = !{{{commas(nodes)}}}" for name, nodes in self._named.items())
        yield from (f"!{number} = {body}" for number, body in enumerate(self._bodies))

    def _add(self, body: str, key: object = None) -> str:
        if (key := key or body) not in self._known:
            self._known[key] = f"!{len(self._bodies)}"
            self._bodies.append(body)
        return self._known[key]

    def node(self, *items: object) -> str:
        return self._add(f"!{{{commas(items)}}}")

    def _own_node(self, key: Attribute, *items: object) -> str:
        """One that names itself first, and so equals no other."""
        return self._add(f"distinct !{{{commas([f'!{len(self._bodies)}', *items])}}}", key)

    def add_to(self, name: str, *items: object) -> None:
        self._named.setdefault(name, []).append(self.node(*items))

    # Line tables

    def subprogram(self, file_name: str, function: str, line: int) -> str:
        """The unit asks only for `.loc` directives: more would mark PTX as `debug`, which ptxas does not optimize."""
        path = PurePath(file_name)
        folder = str(path.parent) if path.name != file_name else ""
        file = self._add(f"!DIFile(filename: {quote(path.name)}, directory: {quote(folder)})")
        unit = self._add(
            f'distinct !DICompileUnit(language: DW_LANG_C, file: {file}, producer: "mlir-lens", isOptimized: true, '
            "emissionKind: DebugDirectivesOnly)"
        )
        if "llvm.dbg.cu" not in self._named:
            self._named["llvm.dbg.cu"] = [unit]
            self.add_to("llvm.module.flags", "i32 2", text("Debug Info Version"), "i32 3")
        type = self._add(f"!DISubroutineType(types: {self.node()})")
        return self._add(
            f"distinct !DISubprogram(name: {quote(function)}, file: {file}, line: {line}, type: {type}, "
            f"scopeLine: {line}, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: {unit})"
        )

    def location(self, subprogram: str, line: int, column: int) -> str:
        return self._add(f"!DILocation(line: {line}, column: {min(column, 0xFFFF)}, scope: {subprogram})")

    # What an op's attributes attach to its instruction

    def attachments(self, op: Operation) -> Iterator[str]:
        for name, value in op.attributes.items():
            if name in _MARKS and is_set(value):
                yield f"!{_MARKS[name]} {self.node()}"
            elif name == "nontemporal" and is_set(value):
                yield f"!nontemporal {self.node('i32 1')}"
            elif isinstance(value, DialectAttr | ir.ArrayAttr | ir.DenseArrayAttr) and (
                found := self._attachment(name, value)
            ):
                yield found

    def _attachment(self, name: str, value: DialectAttr | ir.ArrayAttr | ir.DenseArrayAttr) -> str | None:
        items = [item for item in getattr(value, "items", (value,)) if isinstance(item, DialectAttr)]
        match name, value:
            case "branch_weights", ir.DenseArrayAttr(_, weights):
                return f"!prof {self.node(text(name), *(f'i32 {weight}' for weight in weights))}"
            case _ if not items:
                return None
            case "dereferenceable", _:
                size = self.node(f"i64 {items[0]['bytes']}")
                return f"!dereferenceable{'_or_null' if items[0]['mayBeNull'] else ''} {size}"
            case "alias_scopes", _:
                return f"!alias.scope {self.scopes(*items)}"
            case "noalias_scopes", _:
                return f"!noalias {self.scopes(*items)}"
            case "access_groups", _:
                return f"!llvm.access.group {self._one_or_list([self._access_group(item) for item in items])}"
            case "tbaa", _ if len(items) == 1:
                return f"!tbaa {self._type_tree(items[0])}"
            case "llvm.mmra", _:
                tags = [self.node(text(item["prefix"]), text(item["suffix"])) for item in items]
                return f"!mmra {self._one_or_list(tags)}"
            case "loop_annotation", _:
                return f"!llvm.loop {self._loop(items[0])}"
        return None

    def _one_or_list(self, nodes: list[str]) -> str:
        return nodes[0] if len(nodes) == 1 else self.node(*nodes)

    def scopes(self, *scopes: DialectAttr) -> str:
        return self.node(*map(self._scope, scopes))

    def _scope(self, scope: DialectAttr) -> str:
        """Or a domain."""
        domain = scope.name == "llvm.alias_scope" and self._scope(scope["domain"])
        items = domain, scope["description"] and text(scope["description"].value)
        if isinstance(scope["id"], ir.StringAttr):
            return self.node(text(scope["id"].value), *items)
        return self._own_node(scope, *items)

    def _access_group(self, group: DialectAttr) -> str:
        return self._add("distinct !{}", group)

    def _type_tree(self, node: DialectAttr) -> str:
        if node.name == "llvm.tbaa_root":
            return self.node(text(node["id"].value)) if node["id"] else self._own_node(node)
        if node.name == "llvm.tbaa_tag":
            described = map(self._type_tree, (node["base_type"], node["access_type"]))
            return self.node(*described, f"i64 {node['offset']}", node["constant"] and "i64 1")
        members = (f"{self._type_tree(member['typeDesc'])}, i64 {member['offset']}" for member in node["members"])
        return self.node(text(node["id"]), *members)

    def _loop(self, annotation: DialectAttr) -> str:
        settings = sorted(_loop_settings(annotation), key=lambda setting: "." in setting[0])
        hints = [self.node(*hint) for setting in settings if (hint := _loop_hint(*setting))]
        if groups := annotation["parallelAccesses"]:
            hints.append(self.node(text("llvm.loop.parallel_accesses"), *map(self._access_group, groups)))
        return self._own_node(annotation, *hints)
