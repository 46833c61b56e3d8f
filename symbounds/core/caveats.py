"""What a result rests on that Coq has not proved."""

from dataclasses import dataclass, field, fields, replace
from typing import Self


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Caveated:
    """A result that comes from bounds. Its printed forms show its `caveats`.

    `unproved` names the catalogue's entries that it uses and that Coq has not accepted as they are
    stated now. `rests_on` names the user's own lemmas that it assumes.
    """

    unproved: tuple[str, ...] = field(default=(), repr=False)
    rests_on: tuple[str, ...] = field(default=(), repr=False)

    @property
    def caveats(self) -> tuple[str, ...]:
        """A sentence for each unproved entry and each assumed lemma."""
        entries = (f"Coq has not accepted {name} as it is stated now." for name in self.unproved)
        lemmas = (f"The lemma {name} is assumed, and not proved." for name in self.rests_on)
        return (*(f"Not proved: {entry}" for entry in entries), *lemmas)

    def resting_on(self, *sources: "Caveated") -> Self:
        """The same result, with the caveats of those that it was made from."""
        if not any(each.unproved or each.rests_on for each in sources):
            return self
        results: tuple[Caveated, ...] = (self, *sources)
        unproved = dict.fromkeys(name for each in results for name in each.unproved)
        rests_on = dict.fromkeys(name for each in results for name in each.rests_on)
        return replace(self, unproved=tuple(unproved), rests_on=tuple(rests_on))

    def __repr__(self) -> str:
        names = [each.name for each in fields(self) if each.repr]
        names += [name for name in ("unproved", "rests_on") if getattr(self, name)]
        shown = ", ".join(f"{name}={getattr(self, name)!r}" for name in names)
        return f"{type(self).__name__}({shown})"
