"""Which names a mean averages over.

Authors seldom say. A name leaves a mean only on evidence that it is fixed, and a name of which
nothing is known stays inside.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache

from sympy import Expr

from symbounds.manuscript.elaboration import letters
from symbounds.manuscript.elaboration.facts import Fact, Status
from symbounds.manuscript.elaboration.step_atoms import (
    AVERAGES,
    RANGED,
    Atom,
    Head,
    all_atoms,
    atoms_in,
    is_a,
    is_fresh,
    limits,
    names_in,
)
from symbounds.manuscript.elaboration.step_atoms import name as named

_ESTIMATED = {"hat", "bar", "tilde"}
ANY_MEAN = Atom(Head.MEAN, "", (0, 1, 1))
_SIGMA, _TAU = named("sigma"), named("tau")
_NOTHING = frozenset[str]()


class Randomness:
    """With `is_independent`, the author gives independence as the reason for the step."""

    def __init__(
        self,
        sides: Sequence[Expr],
        facts: Sequence[Fact],
        traits: Mapping[Atom, frozenset[str]],
        is_independent: bool = False,
        groups: Sequence[frozenset[Atom]] = (),
    ) -> None:
        self.traits, self._is_independent, self._groups = traits, is_independent, groups
        self._made_from = {
            own: _made_from(fact)
            for fact in reversed(facts)
            if (fact.status is Status.DEFINED or (fact.subject and fact.subject.is_a(Head.NAME)))
            and (own := fact.optimum or (fact.subject and fact.subject.family))
        }
        self._optima = {fact.optimum: fact for fact in facts if fact.optimum}
        self._outside = frozenset().union(*map(outside_means, sides))
        self._definitions = {
            fact.subject.family: fact
            for fact in reversed(facts)
            if fact.subject and fact.subject.family and fact.status is Status.DEFINED
        }
        everywhere = (*sides, *(fact.claim.gap for fact in facts))
        means = [a for expr in everywhere for a in all_atoms(expr) if a.is_a(*AVERAGES)]
        inside = [atom for expr in everywhere for atom in all_atoms(expr)]
        self._indexed = {atom.family for atom in inside if atom.is_a(Head.INDEX)}
        products = (a for mean in means for a in all_atoms(mean.body) if a.is_a(Head.INNER))
        self._indexed |= {v for a in products for v in a.parts[:2] if v == _SIGMA}  # all the signs
        ends = (end for atom in inside if atom.is_a(Head.SUM) for end in limits(atom) or ())
        places = {*ends, *(atom.body for atom in inside if atom.is_a(Head.INDEX))}
        self._may_stop = _TAU in places
        self._called = {atom.family for atom in inside if atom.is_a(Head.CALL)}
        self._varying = {a.family for a in inside if a.is_a(Head.INDEX) and not _is_coefficient(a)}
        scripted = (a for a in inside if a.is_a(Head.INDEX) and is_a(a.body, Head.NAME))
        self._of_a_sample = {atom.family for atom in scripted if atom.body.letter == "S"}
        ranges = (a for side in sides for a in atoms_in(side) if a.is_a(Head.SUM))
        extents = (total.parts[0] for total in ranges if is_a(total.parts[0], Head.HOLDS))
        self._summed_over = {extent.body for extent in extents if extent.label == "in"}
        extents = (atom.parts[0] for atom in inside if atom.is_a(*RANGED))
        self._ranged_over = {
            extent.body for extent in extents if is_a(extent, Head.HOLDS) and extent.parts
        }
        self.drawn = {each for mean in means for each in _surely_drawn(mean) if not mean.bound}
        self._unshown = {mean.parts[0] for mean in means if not self._shows_a_draw(mean)}
        self._averaged: set[Atom] = set()
        self._fixed: dict[tuple[object, ...], bool] = {}
        for mean in means:
            self._averaged.update(self._must_be_random(mean.body, mean) if not mean.bound else ())
        for fact in facts:  # so is something in whatever a random name is equal to
            if fact.subject and fact.subject.family and self.is_random(fact.subject.family):
                sources = self._must_be_random(fact.value, ANY_MEAN)
                self._averaged.update(each for each in sources if each.label not in ("n", "m"))

    def has(self, name: Atom | None, trait: str) -> bool:
        if trait == "independent" and self._is_independent and name is not None:
            definition = self._definitions.get(name)
            # X may be defined as the sum of the X_i, which are not.
            if definition is None or (
                definition.subject == name and name in names_in(definition.value)
            ):
                return True
        return name is not None and trait in self.traits.get(name, _NOTHING)

    def are_said_apart(self, one: Atom, other: Atom) -> bool:
        """Whether the text calls these two independent of each other."""
        return self._is_independent or any({one, other} <= group for group in self._groups)

    def sources(self, name: Atom) -> set[Atom]:
        """The names from which the text builds or chooses this one, at any remove."""
        found: set[Atom] = set()
        waiting = [name]
        while waiting:
            new = self._made_from.get(waiting.pop(), frozenset()) - found
            found |= new
            waiting += new
        return found - {name}

    def may_rest_on(self, name: Atom, drawn: Iterable[Atom]) -> bool:
        """Whether a name may depend on some draws without showing it."""
        shown = {each.letter for each in self.sources(name)}
        return self._is_adapted(name) or not shown.isdisjoint(each.letter for each in drawn)

    def _is_adapted(self, name: Atom) -> bool:
        return self.has(name, "adapted") and not self.has(name, "constant")

    def _is_fitted(self, name: Atom) -> bool:
        """Whether it is the optimum of something random."""
        if (fact := self._optima.get(name)) is None:
            return False
        inside = outside_means(fact.claim.gap) - fact.variables - {name}
        return any(each.letter in letters.DATA or self.is_random(each) for each in inside)

    def varies(self, expr: Expr) -> bool:
        """Whether there is a reason to think that a value depends on the outcome."""
        tests = (self.is_random, self._is_adapted, self._is_fitted)
        return any(test(name) for name in outside_means(expr) for test in tests)

    def _must_be_random(self, body: Expr, mean: Atom) -> frozenset[Atom]:
        """Nobody takes the mean of a constant, so something in the body is random."""
        inside = names_in(body)
        if not all(self._is_fixed_name(each, mean) for each in inside):
            return frozenset()
        counts = {each for each in inside if each.letter in letters.INDICES | letters.COUNTS}
        heads = {a.family for a in all_atoms(body) if a.is_a(Head.INDEX, Head.CALL)} & inside
        choices = (heads - self._outside, inside - self._outside - counts, inside - counts, inside)
        return frozenset(next(filter(None, choices), ()))  # type: ignore[arg-type]

    def is_random(self, name: Atom) -> bool:
        """Whether there is a reason to think that a name is random."""
        if self.has(name, "constant"):
            return False
        if self.has(name, "random") or name in self._averaged or name in self.drawn:
            return True
        if (definition := self._definitions.get(name)) is not None:
            return self._is_defined_at_random(name, definition)
        if is_fresh(name) or ("cal" in name.marks and name.letter != "S"):
            return False
        is_noise = name.letter in letters.SIGNS and name in self._indexed - self._outside
        is_estimate = not _ESTIMATED.isdisjoint(name.marks)
        return is_estimate or is_noise or name.letter in letters.RANDOM

    def _is_defined_at_random(self, name: Atom, definition: Fact) -> bool:
        del self._definitions[name]  # so that a circle of definitions ends
        try:
            inside = outside_means(definition.value) - definition.variables
            is_data = any(each.letter in letters.DATA for each in inside)
            return is_data or self.is_random(name) or any(map(self.is_random, inside))
        finally:
            self._definitions[name] = definition

    def is_fixed(self, expr: Expr, mean: Atom) -> bool:
        """Whether an expression may be taken out of a mean."""
        key = expr, mean.label, mean.bound, *mean.parts[:2]
        if key not in self._fixed:
            self._fixed[key] = all(self._is_fixed_atom(atom, mean) for atom in atoms_in(expr))
        return self._fixed[key]

    def _is_fixed_atom(self, atom: Atom, mean: Atom) -> bool:
        if not atom.free.isdisjoint(mean.bound):
            return False
        if atom.is_a(Head.NAME):
            return self._is_fixed_name(atom, mean)
        is_alike = atom.is_a(*AVERAGES) and (atom.label, atom.parts[0]) == (
            mean.label,
            mean.parts[0],
        )
        if is_alike and atom.parts[1] in (1, mean.parts[1]):
            return True
        if mean.parts[1] != 1 and (atom in _known_given(mean) or _is_in_the_past(atom, mean)):
            return True
        if atom.bound:
            return all(self._is_fixed_name(each, mean) for each in atom.free)
        return all(self.is_fixed(part, mean) for part in atom.parts)

    def _is_fixed_name(self, name: Atom, mean: Atom) -> bool:
        drawn = drawn_by(mean)
        if name in drawn:
            return False
        if is_fresh(name) or name in _known_given(mean):
            return True
        if name in self.drawn and {each.letter for each in drawn} == {name.letter}:
            return True  # the sample, under the mean over its ghost
        if name == _TAU and self._may_stop and not self.has(name, "constant"):
            return False  # as an index or a limit, it is the usual letter of a stopping time
        if self._is_of_the_other_sample(name, drawn):
            return True
        if drawn and self._draws_only_its_own(mean, drawn, name):
            if not {e.letter for e in self.sources(name)}.isdisjoint(e.letter for e in drawn):
                return False
            if name in self._definitions:
                shown = {each.letter for each in names_in(self._definitions[name].value)}
                return shown.isdisjoint(each.letter for each in drawn)
            is_point = all(each.letter in letters.DATA for each in drawn)
            return not _is_data(name) if is_point else "star" not in name.marks
        is_said_to_vary = self.has(name, "random") or self._is_adapted(name)
        is_shown = name in self._of_a_sample and {each.letter for each in drawn} == {"S"}
        if is_shown or (name in self._summed_over and not drawn and name.letter != "S"):
            return not is_said_to_vary and name.letter not in letters.FUNCTIONS | {"w", "theta"}
        if self.is_random(name) or self._is_adapted(name) or self._is_fitted(name):
            return False
        if name in self._outside or self.has(name, "constant"):
            return True
        if (definition := self._definitions.pop(name, None)) is not None:
            try:
                own = outside_means(definition.value) - definition.variables
                return all(self._is_fixed_name(each, mean) for each in own)
            finally:
                self._definitions[name] = definition
        if name in self._called:
            return name.label in letters.FUNCTIONS
        is_class = "cal" in name.marks and name.letter not in ("D", "T", "Z")  # these may be data
        is_class = is_class or (name.letter in letters.CLASSES and name in self._ranged_over)
        is_usual = name.letter in letters.PARAMETERS | letters.FUNCTIONS or is_class
        return is_usual and name not in self._varying

    def _is_of_the_other_sample(self, name: Atom, drawn: frozenset[Atom]) -> bool:
        """Whether it is a point z_i under a mean over S', or the reverse."""
        is_of_samples = bool(drawn) and all(each.letter == "S" for each in drawn)
        is_point = _is_data(name) and name in self._indexed
        has_ghost = any(each.letter == "S" and "prime" in each.marks for each in self.drawn | drawn)
        is_plain = set(name.marks) <= {"prime"} and name not in self._made_from
        return is_of_samples and is_point and has_ghost and is_plain and not covers(drawn, name)

    def is_of_a_sample(self, name: Atom) -> bool:
        r"""Whether it has the sample as its subscript, as `\hat R_S` has."""
        return name in self._of_a_sample

    def _shows_a_draw(self, mean: Atom) -> bool:
        """Whether its body has a name of its subscript, or something that is made from one."""
        inside = names_in(mean.body)
        shown = {each.letter for name in inside for each in (name, *self.sources(name))}
        return bool(mean.bound) or any(each.letter in shown for each in drawn_by(mean))

    def _draws_only_its_own(self, mean: Atom, drawn: frozenset[Atom], name: Atom) -> bool:
        r"""Whether the name would show it, if it depended on these draws.

        Signs, a point or a hypothesis are written wherever they matter, and a sample is not. But
        in `E_\theta[X]` and `P_x(A)` the subscript names a law, and all that is random varies.
        """
        own, is_shown = {each.letter for each in drawn}, mean.parts[0] not in self._unshown
        if all(each.letter == "sigma" or self.is_unit(each) for each in drawn):
            is_lone = name not in self._indexed and name.letter in letters.RANDOM | letters.EVENTS
            return is_shown or not is_lone
        if own <= letters.SIGNS:  # it may be the noise in the labels, and so in an estimate
            return is_shown and name.letter.lower() != "y" and _ESTIMATED.isdisjoint(name.marks)
        members = letters.FUNCTIONS | {"w", "theta"}
        has_a_law = bool(mean.bound) or mean.parts[0].parts[0] != 0
        if not (has_a_law or (is_shown and own.isdisjoint(members))):
            return False
        is_bare = name not in self._called and name.letter not in letters.SAMPLE_OR_LAW
        if not is_shown and is_bare and name.letter.isupper():
            return False  # such as a loss L, whose argument is left out
        is_family = any(each.letter in letters.DATA and each in self._indexed for each in drawn)
        return own <= letters.SIGNS | letters.DATA | members and not is_family

    def is_sign(self, atom: Expr) -> bool:
        """Whether an atom is one of a family of independent uniform signs, as the text says."""
        is_member = isinstance(atom, Atom) and atom.is_a(Head.NAME, Head.INDEX)
        return is_member and self.has(atom.family, "signs")

    def may_be_sign(self, atom: Expr) -> bool:
        """Whether it is written as such a sign usually is, and nothing says otherwise."""
        if not isinstance(atom, Atom) or not atom.is_a(Head.INDEX) or not atom.family:
            return False
        said = self.traits.get(atom.family, _NOTHING) - {"independent", "identical", "random"}
        is_averaged = atom.family in self.drawn or self.has(atom.family, "unit")
        return atom.letter == "sigma" and is_averaged and said <= {"unit"}

    def is_unit(self, family: Atom) -> bool:
        """Whether a name is 1 or -1."""
        return self.has(family, "unit") or self.are_signs(family)

    def are_signs(self, family: Atom) -> bool:
        return self.has(family, "signs") or self.may_be_sign(Atom(Head.INDEX, "_", (family, 1)))

    def random_parts(self, expr: Expr, mean: Atom) -> Iterator[Atom]:
        """The smallest parts that may vary under a mean: a name, or a name with its indices."""
        for atom in atoms_in(expr):
            if self._is_fixed_atom(atom, mean):
                continue
            is_own = atom.is_a(Head.INDEX) and not self.is_fixed(atom.parts[0], mean)
            if atom.is_a(Head.NAME) or atom.bound or (is_own and is_a(atom.parts[0], Head.NAME)):
                yield atom
                parts = atom.parts[1:] if is_own else ()
            else:
                parts = atom.parts
            yield from (each for part in parts for each in self.random_parts(part, mean))


def drawn_by(mean: Atom) -> frozenset[Atom]:
    """The names that a mean's subscript says it averages over."""
    subscript = mean.parts[0]
    if mean.bound or not isinstance(subscript, Atom) or subscript.label != "over":
        return frozenset(mean.bound)
    return frozenset(p.family for p in subscript.parts[1:] if isinstance(p, Atom) and p.family)


def _surely_drawn(mean: Atom) -> Iterator[Atom]:
    r"""The lambda of `P_\lambda(A)` is a parameter of the law, if A does not show it."""
    for each in drawn_by(mean):
        if each.letter not in letters.POSITIVE - letters.SIGNS or each in names_in(mean.body):
            yield each


def covers(drawn: frozenset[Atom], name: Atom) -> bool:
    """Whether a mean over these draws averages over a name. S has the z_i, and S' the z'_i."""
    is_primed = "prime" in name.marks
    samples = (
        each for each in drawn if each.letter == "S" and ("prime" in each.marks) == is_primed
    )
    return name in drawn or (_is_data(name) and any(True for _ in samples))


def _is_data(name: Atom) -> bool:
    return name.letter.lower() in letters.DATA


def _made_from(definition: Fact) -> frozenset[Atom]:
    """The names in a definition, less those that only stand for its arguments."""
    own = definition.subject.free if definition.subject else definition.variables
    return names_in(definition.claim.gap) - own


def _is_coefficient(atom: Atom) -> bool:
    """Whether it is like `a_i` or `\\sigma_1`, and not like a reward `r_t` or a count `N_k`."""
    is_listed = all(
        not names_in(part) or part.label in ("i", "j")
        for part in atom.parts[1:]
        if isinstance(part, Atom)
    )
    return is_listed and atom.letter in letters.WEIGHTS


def _known_given(mean: Atom) -> tuple[Expr, ...]:
    given = mean.parts[1]
    return given.parts if isinstance(given, Atom) and given.label == "given" else ()


def _is_in_the_past(atom: Atom, mean: Atom) -> bool:
    r"""Whether it is like `X_{t-1}`, or a sum that ends there, under a mean given `F_{t-1}`."""
    given = _known_given(mean)
    if len(given) != 1 or not is_a(given[0], Head.INDEX):
        return False
    if given[0].letter not in ("F", "G") and "cal" not in given[0].marks:
        return False
    time = atom.body if atom.is_a(Head.INDEX) and len(atom.parts) == 2 else None
    if atom.is_a(Head.SUM) and (ends := limits(atom)):
        inside = (each for each in all_atoms(atom.body) if each.is_a(Head.INDEX))
        is_timed = all(each.parts[1:] == atom.bound for each in inside)
        is_plain = all(
            each.parts or each.letter in letters.PARAMETERS for each in atoms_in(atom.body)
        )
        time = ends[1] if is_timed and is_plain else None
    return time is not None and (lag := given[0].body - time).is_Integer and bool(lag >= 0)


@lru_cache(maxsize=2**14)
def outside_means(expr: Expr) -> frozenset[Atom]:
    found: set[Atom] = set()
    for atom in atoms_in(expr):
        if atom.is_a(Head.NAME):
            found.add(atom)
        elif not atom.is_a(*AVERAGES):
            found |= frozenset().union(*map(outside_means, atom.parts)).difference(atom.bound)
    return frozenset(found)
