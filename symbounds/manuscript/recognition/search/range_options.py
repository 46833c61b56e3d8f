"""The ranges that a claim's variables may have, and the sum of their squared widths."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import permutations

import sympy

from symbounds.core.symbols import a, b
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import Claim
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.search.role_option import (
    LEFT_OUT,
    RESHAPED,
    USUAL,
    Option,
    single,
)
from symbounds.manuscript.recognition.search.templates import Template
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, BoundAtom

UNSQUARED = "the theorem sums the squares of the widths, and the claim does not"


@dataclass(frozen=True)
class RangeOptions:
    """`free` are the claim's atoms without a role, and `as_width` is the cost of one as a width."""

    claim: Claim
    setting: Setting
    free: list[BoundAtom]
    as_width: Callable[[BoundAtom], float | None]

    @property
    def _symbols(self) -> set[sympy.Symbol]:
        return {atom.symbol for atom in self.free}

    def ends(self) -> Iterator[Option]:
        ordered = [self.setting.ordered(end.name) for end in (a, b)]
        if ordered[1] is not None:
            yield Option(((a, ordered[0] or sympy.S.Zero), (b, ordered[1])))
            return
        for (low, high), cost, guessed in self._intervals():
            if self._is_of_one_term or not self._varies((low, high)):
                doubt = self._nearer_range(high - low)
                option = Option(((a, low), (b, high)), cost, guessed, doubt=doubt)
                yield replace(option, stands_in_for=self._usual_widths(high - low))

    def _usual_widths(self, width: sympy.Expr) -> frozenset[str]:
        """The letters that a width would have, if this number for it is only a guess."""
        is_stated = any(stated.binding for stated in self.setting.stated("range"))
        is_guess = width.is_number and not is_stated
        return notation.WIDTHS.letters & notation.SCALE_LETTERS if is_guess else frozenset()

    def _nearer_range(self, width: sympy.Expr) -> str:
        """Of several stated ranges, the nearest is meant, or one whose symbols the claim has."""
        in_force = [s.values[1] - s.values[0] for s in self.setting.stated("range") if s.binding]
        is_clear = not in_force or width == in_force[0] or width.free_symbols & self._symbols
        return "" if is_clear else "the text states several ranges, and this needs one further off"

    def _intervals(self) -> Iterator[tuple[tuple[sympy.Expr, sympy.Expr], float, bool]]:
        """The ranges that the variable may have, with a cost, and whether each is a guess."""
        cubes = self.setting.stated("cube", far=False) if self.claim.subject.is_signed_sum else []
        for low, high in (cube.values for cube in cubes[:1]):
            if low in (0, -high):  # the signs multiply the entries of a point in it
                yield (-high, high), 0.0, False
                return
        stated = self.setting.stated("range")
        stated = [s for s in stated if self._is_of_one_term or not self._varies(s.values)]
        in_force = [s for s in stated if s.binding]
        for s in stated:
            fits = (s.values[1] - s.values[0]).free_symbols <= self._symbols
            if s.binding or (fits and not in_force):
                yield (
                    (s.values[0], s.values[1]),
                    USUAL * (not s.binding or len(in_force) > 1),
                    False,
                )
        if in_force:
            return
        zero, one = sympy.S.Zero, sympy.S.One
        if self.claim.subject.is_signed_sum:
            yield (-one, one), USUAL / 2, True
            return
        is_plain = self.claim.subject.scale in ("risk", "mean")
        is_centred = self.claim.subject.true is None and self.claim.subject.empirical is not None
        yield (-one / 2, one / 2) if is_centred else (zero, one), USUAL / 2, not is_plain
        if self.claim.subject.scale != "risk":
            yield (-one, one), LEFT_OUT, True
        for atom in self.free:
            if (cost := self.as_width(atom)) is not None:
                yield (zero, atom.symbol), cost + USUAL, True
                yield (-atom.symbol, atom.symbol), cost + RESHAPED, True
        for low, high in permutations(self.free, 2):
            if (_initial(low), _initial(high)) in notation.ENDS:
                yield (low.symbol, high.symbol), USUAL, False

    @property
    def _is_of_one_term(self) -> bool:
        """Whether the claim is about one variable, whose range may then have its index."""
        return self.claim.subject.kind == "moment_generating"

    def _varies(self, ends: tuple[sympy.Expr, ...]) -> bool:
        """Whether a range is that of one term, as `[a_i, b_i]` is."""
        atoms = self.setting.reader.atoms
        used = [atoms[s] for end in ends for s in end.free_symbols if s in atoms]
        scripts = (atom.node.below for atom in used)
        is_indexed = any(script and script.is_a(Kind.NAME, *"ijkt") for script in scripts)
        return is_indexed or any(atom.summand for atom in used)

    def squared_widths(self, symbol: sympy.Symbol, template: Template) -> Iterator[Option]:
        is_half = "martingale" in template.hypotheses  # there c bounds a modulus, not a width
        magnitudes = [s for s in self.setting.stated("magnitude") if s.binding]
        is_signed = self.claim.subject.is_signed_sum
        if "predictable_widths" in template.hypotheses:  # unless told, c bounds a modulus
            is_signed = not self.setting.context.mentions("predictable")
        is_proxy = "subgaussian_terms" in template.hypotheses
        factor = 4 if (magnitudes or is_signed) and not (is_half or is_proxy) else 1
        if is_proxy and (weighted := [*self._weighted_proxies(symbol)]):
            yield from weighted
            return
        for atom in self.free:
            if "squares" in atom.sorts:
                yield single(symbol, factor * atom.symbol)
            elif "largest_square" in atom.sorts:
                yield single(symbol, factor * SIZE * atom.symbol)
            elif "norm" in atom.sorts and is_signed:
                yield single(symbol, factor * atom.symbol**2)
            elif "norm" in atom.sorts:
                yield single(symbol, factor * atom.symbol**2, RESHAPED, guessed=True)
            elif "mean" in atom.sorts and atom.empiricality > 0:
                yield Option(((symbol, factor * SIZE * atom.symbol**2),), doubt=UNSQUARED)
        steps = [
            s.values[0] for s in self.setting.stated("sigma" if is_proxy else "step") if s.binding
        ]
        sizes = [s.values[0] * (1 if is_half else 2) for s in magnitudes]
        if fixed := [step for step in steps + sizes if not self._varies((step,))]:
            yield from (single(symbol, SIZE * step**2) for step in fixed)
            return
        subject = self.claim.subject
        is_function = subject.scale == "function"
        is_a_gap = subject.empirical is not None and subject.empirical.subject is not None
        for (low, high), cost, guessed in self._intervals():
            width = (high - low) / (2 if is_half and low == -high else 1)
            doubt = UNSQUARED * self._varies((width,)) or self._nearer_range(high - low)
            option = Option(
                ((symbol, SIZE * width**2),), cost + USUAL, guessed or is_function, doubt=doubt
            )
            option = replace(option, stands_in_for=self._usual_widths(width))
            yield option
            if is_function and not doubt:
                # One draw moves a mean, and so a largest gap, by at most a width over m.
                step = ((symbol, width**2 / SIZE),)
                yield replace(option, values=step, guessed=guessed or not is_a_gap)

    def _weighted_proxies(self, symbol: sympy.Symbol) -> Iterator[Option]:
        """For terms a_i X_i with one stated parameter s, the sum of the squares of s a_i."""
        estimate = self.claim.subject.empirical
        term = estimate.node.parts[-1] if estimate and estimate.summand else None
        if term is None or term.kind is not Kind.PRODUCT or len(term.parts) != 2:
            return
        weight = term.parts[0]
        scales = [each.values[0] for each in self.setting.stated("sigma") if each.binding]
        for atom in self.free if scales and weight.is_a(Kind.NAME, *notation.WEIGHING) else ():
            is_euclidean = atom.node.below is None or atom.node.below.is_a(Kind.NUMBER, "2")
            if "norm" in atom.sorts and is_euclidean and atom.node.parts[0].text == weight.text:
                yield single(symbol, (scales[0] * atom.symbol) ** 2)
            elif "squares" in atom.sorts and atom.node.parts[0].parts[0] == weight:
                yield single(symbol, scales[0] ** 2 * atom.symbol)


def _initial(atom: BoundAtom) -> str:
    """The letter of a symbol, or of the terms of a mean."""
    return atom.node.parts[0].text if atom.summand else atom.letter
