"""The dumps of `--mlir-print-ir-after-all` and its relatives, under the headers of a release's mlir-opt."""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from mlir_lens.catalog.passes import versions_of
from mlir_lens.document.printouts import Printout
from mlir_lens.ir import Operation
from mlir_lens.ir.cloning import Cloner
from mlir_lens.passes.migrations import migrate
from mlir_lens.passes.migrations.steps import DROPPED_HINTS
from mlir_lens.passes.patterns import Refusal
from mlir_lens.passes.pipeline import Step
from mlir_lens.passes.sealing import unsealed
from mlir_lens.releases import BASE
from mlir_lens.syntax.context import context_of
from mlir_lens.syntax.printing.whole_printer import print_program
from mlir_lens.verifier import verify

_FIRST_WITH_OPTIONS = 23
"""From this release on, a header spells out the pass's options."""


def class_name(step: Step, release: int) -> str:
    name = step.pass_.name
    versions = (*versions_of(name, release), *versions_of(name, None))
    return next((each.class_name for each in versions if each.class_name), name.title().replace("-", ""))


def _spelled(value: object) -> str:
    if isinstance(value, tuple):
        return f"{{{','.join(map(_spelled, value))}}}"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return f"{{{text}}}" if any(each in text for each in " {'\"") else text


def _options(step: Step, release: int) -> Iterator[str]:
    """An empty list leaves only its space."""
    ours, defaults = step.pass_.values_of(step.options), step.pass_.values_of(step.pass_.options())
    for facts in versions_of(step.pass_.name, release):
        for key, option in sorted(facts.options.items()):
            value = _spelled(ours[key]) if ours.get(key) != defaults.get(key) else option.default
            yield f"{key}={value}" if value or not option.is_list else ""


@dataclass
class Dumper:
    printout: Printout
    write: Callable[[str], object]
    release: int
    before: Collection[str] = ()
    after: Collection[str] = ()
    before_all: bool = False
    after_all: bool = False
    only_changes: bool = False
    only_failures: bool = False
    has_module_scope: bool = False
    _fingerprint: str = ""

    def _dumps_after(self, step: Step) -> bool:
        return self.after_all or self.only_failures or step.pass_.name in self.after

    def starts(self, step: Step, op: Operation) -> None:
        if self.only_changes and self._dumps_after(step):
            self._fingerprint = print_program(op, is_generic=True)
        if self.before_all or step.pass_.name in self.before:
            self._dump("Before", step, op, has_failed=False)

    def ends(self, step: Step, op: Operation, *, has_failed: bool) -> None:
        if not self._dumps_after(step) or (self.only_failures and not has_failed):
            return
        if has_failed or not self.only_changes or self._fingerprint != print_program(op, is_generic=True):
            self._dump("After", step, op, has_failed=has_failed)

    def _dump(self, when: str, step: Step, op: Operation, *, has_failed: bool) -> None:
        title, name = f"{when} {class_name(step, self.release)}{' Failed' * has_failed}", step.pass_.name
        if self.release < _FIRST_WITH_OPTIONS:
            title += f" ({name})"
        else:
            options = list(_options(step, self.release))
            title += f": {name}" + (f"{{{' '.join(options)}}}" if options else "")
        is_program = op is self.printout.chunk.program or self.has_module_scope
        if self.has_module_scope:
            title += f" ('{op.name}' operation{'' if op.symbol_name is None else f': @{op.symbol_name}'})"
            op = self.printout.chunk.program
        is_invalid = has_failed and any(verify(each, context_of(each)) for each in op.walk())
        printout = replace(self.printout, is_generic=self.printout.is_generic or is_invalid)
        shown = op if is_invalid else self._in_the_release(op)
        text = printout.whole(shown) if is_program else replace(printout, has_aliases=False).of(shown) + "\n"
        self.write(f"// -----// IR Dump {title} //----- //\n{text}\n")

    def _in_the_release(self, op: Operation) -> Operation:
        """The passes work on the ops of the base release."""
        if self.release == BASE:
            return op
        cloner = Cloner()
        copy = cloner.op(op)
        for each in list(copy.walk()):
            each.kind = unsealed(each.kind)
            if each.kind.is_registered and not each.is_opaque and (each.block or each is copy):
                with suppress(Refusal):
                    migrate(each, self.release, is_for_passes=True)
        for each in copy.walk():
            if DROPPED_HINTS in each.attributes:
                each.set_attribute(DROPPED_HINTS, None)
        return copy
