"""Source locations carried by the IR: `loc(...)`."""

from mlir_lens.ir.attributes import quote
from mlir_lens.ir.interning import Attribute, Show, interned


@interned
class Location(Attribute):
    def spell(self, show: Show) -> str:
        """The text inside `loc(...)`."""
        raise NotImplementedError

    def render(self, show: Show) -> str:
        return f"loc({self.spell(show)})"


@interned
class UnknownLoc(Location):
    def spell(self, show: Show) -> str:
        return "unknown"


@interned
class FileLoc(Location):
    file: str
    line: int
    column: int = 0
    end: tuple[int, int] | None = None

    def spell(self, show: Show) -> str:
        start = f"{quote(self.file)}:{self.line}:{self.column}"
        if self.end is None:
            return start
        return f"{start} to {'' if self.end[0] == self.line else self.end[0]}:{self.end[1]}"


@interned
class NameLoc(Location):
    name: str
    child: Location | None = None

    def spell(self, show: Show) -> str:
        return quote(self.name) + (f"({self.child.spell(show)})" if self.child else "")


@interned
class CallSiteLoc(Location):
    callee: Location
    caller: Location

    def spell(self, show: Show) -> str:
        return f"callsite({self.callee.spell(show)} at {self.caller.spell(show)})"


@interned
class FusedLoc(Location):
    locations: tuple[Location, ...]
    metadata: Attribute | None = None

    def spell(self, show: Show) -> str:
        metadata = f"<{show(self.metadata)}>" if self.metadata else ""
        return f"fused{metadata}[{', '.join(location.spell(show) for location in self.locations)}]"


@interned
class DeferredLoc(Location):
    """`loc(#name)` after an op or argument. Unlike other aliases, this one may be defined further down."""

    alias: str

    def spell(self, show: Show) -> str:
        return self.alias
