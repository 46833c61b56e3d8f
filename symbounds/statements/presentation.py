"""The names and words that go with a theorem."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from symbounds.statements.applications import (
    QuantityKey,
)
from symbounds.statements.concepts import (
    Concept,
)


@dataclass(frozen=True, kw_only=True)
class Presentation:
    """How a theorem is named and worded. None of this can change what it says.

    `names` has the quantities that are not called as usual, and `worded` the concepts in other
    words. `described` says what a symbol is, if not what its name usually means. `when_tuned` names
    the theorem to use if a fixed parameter was chosen from the data.
    """

    name: str
    title: str
    source: str = ""
    names: Mapping[QuantityKey, str] = field(default_factory=dict, hash=False)
    worded: tuple[Concept, ...] = ()
    defaults: Mapping[str, int] = field(default_factory=dict, hash=False)
    described: Mapping[str, str] = field(default_factory=dict, hash=False)
    when_tuned: str = ""

    def renamed(self, names: Mapping[str, str]) -> "Presentation":
        """With what it says of each symbol said of its new name."""
        defaults = {names.get(name, name): value for name, value in self.defaults.items()}
        described = {names.get(name, name): text for name, text in self.described.items()}
        return replace(self, defaults=defaults, described=described)

    def joined(self, other: "Presentation", name: str) -> "Presentation":
        """For a theorem that is made from both. Where they differ, this one decides."""
        return replace(
            self,
            name=name,
            names={**other.names, **self.names},
            defaults={**other.defaults, **self.defaults},
            described={**other.described, **self.described},
        )
