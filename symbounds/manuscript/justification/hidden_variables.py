"""Names that look constant under a sum or a supremum, but are defined from its variable."""

from collections.abc import Iterator, Sequence

from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    names_in,
)
from symbounds.manuscript.justification.atom_matching import proposals


def hides_a_variable(binder: Atom, facts: Sequence[Fact]) -> bool:
    r"""Whether it is like `\sum_i \Delta`, after `\Delta := \mu - \mu_i`."""
    definitions = [fact for fact in facts if fact.status is Status.DEFINED]
    waiting = [atom for atom in all_atoms(binder) if atom.family in binder.free]
    seen: set[Fact] = set()
    while waiting:
        for fact in _defining(waiting.pop(), definitions):
            if fact not in seen:
                seen.add(fact)
                shown = fact.subject.free if fact.subject else fact.variables
                if not (_used(fact.claim.gap) - shown).isdisjoint(binder.bound):
                    return True
                waiting += all_atoms(fact.claim.gap)
    return False


def _used(expr: Expr) -> frozenset[Atom]:
    r"""Its names, less the h of a function `h_\theta`, which is not the h of `\sup_h`."""
    called = (atom.parts[0] for atom in all_atoms(expr) if atom.is_a(Head.CALL))
    members = [e for e in called if is_a(e, Head.INDEX) and is_a(e.body, Head.NAME)]
    own = {e for e in members if e.body.letter not in letters.INDICES | letters.TIMES}
    parts = (expr, *(part for atom in all_atoms(expr) if atom not in own for part in atom.parts))
    return names_in(expr).intersection(atom for part in parts for atom in atoms_in(part)) | {
        each.body for each in own
    }


def _defining(atom: Atom, definitions: Sequence[Fact]) -> Iterator[Fact]:
    """The definitions that have the atom's very shape. That of `L_n` says nothing of `L(h)`."""
    for fact in definitions if atom.family else ():
        if fact.optimum == atom.family:
            yield fact
        elif fact.subject and fact.subject.family == atom.family:
            yield from [fact] * bool(proposals(fact.subject, atom, fact.variables))
