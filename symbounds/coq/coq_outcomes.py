"""What Coq made of the library, or of one file."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Checked:
    """One theorem. It is proved if there is no `problem`."""

    name: str
    axioms: tuple[str, ...] = ()
    statement: str = ""
    problem: str = ""

    @property
    def proved(self) -> bool:
        return not self.problem


@dataclass(frozen=True)
class Verification:
    """The theorems, and the problems that belong to none of them.

    `not_checked` names each layer of the library that the installed Coq cannot build, and each
    entry that was left out for that reason. No theorem here rests on one.
    """

    theorems: tuple[Checked, ...] = ()
    problems: tuple[str, ...] = ()
    not_checked: tuple[str, ...] = ()

    @property
    def accepted(self) -> bool:
        return bool(self.theorems) and not self.problems and all(t.proved for t in self.theorems)
