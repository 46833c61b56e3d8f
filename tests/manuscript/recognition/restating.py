"""Restate any catalogue theorem in a random notation and shape, with or without a planted slip.

The printer here is its own, and much less tidy than the package's. Whether a slip makes the bound
tighter is settled by SymPy's `evalf`, which the checker does not use.
"""

import random
from dataclasses import dataclass, replace

import sympy

from symbounds.core.errors import SymboundsError
from symbounds.derivation.rules.forms import complement, to_confidence
from symbounds.derivation.rules.learning import excess_risk_twice
from symbounds.derivation.rules.parameters import specialise
from symbounds.derivation.rules.plugging_in import using
from symbounds.derivation.rules.symmetry import as_gap, other_tail, two_sided
from symbounds.derivation.steps import cite
from symbounds.intervals.functions import BinomialInverse, BinomialSum, KLInverse
from symbounds.latex.write.spelling import Spelling
from symbounds.manuscript.recognised_entries import recognised
from symbounds.manuscript.recognition.search.templates import template
from symbounds.statements.concepts import Role
from symbounds.statements.shape import Form

LETTERS = {
    "m": ["m", "n", "N", r"\ell", "q"],
    "delta": [r"\delta", r"\alpha", r"\eta", r"\zeta"],
    "epsilon": [r"\epsilon", r"\varepsilon", "t", "u", r"\tau"],
    "rho": [r"\rho", r"\gamma", r"\theta"],
    "rho_max": ["C", r"\gamma_{\max}"],
    "d": ["d", "v", "V", r"d_{\mathrm{VC}}"],
    "n": ["d", "p"],
    "N": [r"|\mathcal{H}|", r"\lvert {\cal F} \rvert", "K", "M"],
    "r": ["r", "R", "X", "D"],
    "Lambda": [r"\Lambda", "W", "A"],
    "L": ["L", "G", r"\kappa"],
    "variance": ["v", r"\sigma^2"],
    "a": ["a"],
    "b": ["b"],
}
# Each pair is a true quantity and its estimate; «f» is a member, «m» the size and «g» a margin.
RISKS = [
    ("R(«f»)", r"\hat R«_g»(«f»)"),
    (r"L_{\mathcal D}(«f»)", r"L_{S«,g»}(«f»)"),
    ("L(«f»)", r"\widehat{L}«_g»(«f»)"),
    (r"\mathrm{err}(«f»)", r"\widehat{\mathrm{err}}«_g»(«f»)"),
    (r"E_{\text{out}}(«f»)", r"E_{\text{in}«,g»}(«f»)"),
    (r"\mathcal{R}(«f»)", r"\hat{\mathcal{R}}_{«m»«,g»}(«f»)"),
]
MEANS = [
    (r"\mu", r"\bar X"),
    (r"\mathbb{E}[Z]", r"\frac{1}{«m»}\sum_{j=1}^{«m»} Z_j"),
    (r"\mathbb{E}\overline{Y}", r"\overline{Y}"),
]
QUANTITIES = {
    "rad": [r"\mathfrak{R}_{«m»}(«F»)", r"\mathcal R_{«m»}(«F»)", r"\mathrm{Rad}_{«m»}(«F»)"],
    "emp_rad": [r"\hat{\mathfrak R}_S(«F»)", r"\widehat{\mathrm{Rad}}(«F»)", r"\Re_S(«F»)"],
    "growth": [r"\Pi_{«F»}(«m»)", r"\tau_{«F»}(«m»)", r"\mathcal{S}(«F», «m»)"],
    "trace": [r"\operatorname{tr} \mathbf{K}", r"\sum_{i} \|x_i\|^2"],
    "squared_widths": [r"\sum_i c_i^2", r"\sum_{k} L_k^{2}"],
    "divergence": [r"\mathrm{KL}(Q \| P)", r"D(Q \,\Vert\, \pi)"],
}
# The sentence that states a hypothesis, by its name.
SENTENCES = {
    "in_range": "The loss lies in $[«a», «b»]$.",
    "variable_in_range": r"Each $X_i \in [«a», «b»]$.",
    "linear": r"Let $\|w\| \le «Lambda»$ and $\|x\| \le «r»$.",
    "affine": r"Let $\|w\| \le «Lambda»$ and $\|x\| \le «r»$.",
    "l1_linear": r"Let $\|w\|_1 \le «Lambda»$ and $\|x\|_\infty \le «r»$.",
    "kernel": r"Let $\|w\| \le «Lambda»$.",
    "few_vectors": r"Every vector has $\|a\| \le «r»$.",
    "lipschitz_image": "The map is $«L»$-Lipschitz.",
    "zero_one_losses": "Take the zero-one loss.",
    "convex_hull": "Take the convex hull.",
    "sums": "Take the class $F + G$.",
    "scaled": "Take the scaled class.",
    "shifted": "Take the shifted class.",
    "martingale": r"Take martingale differences with $|D_i| \le c_i$.",
    "hyperplanes": "Take hyperplanes.",
    "homogeneous_hyperplanes": "Take hyperplanes through the origin.",
    "canonical_hyperplanes": "Take canonical hyperplanes.",
    "binary": r"The classifiers map into $\{-1, +1\}$.",
}
RULES = [other_tail, two_sided, to_confidence, complement, as_gap, excess_risk_twice]
LEMMAS = ["linear_rademacher", "massart_growth", "vc_rademacher", "sauer_exponential"]
TYPICAL = {"m": 5000, "d": 12, "n": 12, "delta": 0.04, "epsilon": 0.03, "rho": 0.4, "a": 0.1}
TYPICAL |= {"N": 50, "growth": 10**6, "rad": 0.04, "emp_rad": 0.04, "emp_risk": 0.1, "errors": 40}
TYPICAL |= {"sum_c2": 0.002, "weight": 0.01, "beta": 0.0004, "variance": 0.2, "trace": 3000}


@dataclass(frozen=True)
class Passage:
    theorem: str
    text: str
    is_wrong: bool


def passage(name: str, seed: int, *, slip: bool) -> Passage | None:
    """None if no slip could be planted that makes the bound tighter."""
    generator = random.Random(f"{name} {seed}")
    statement = _reshaped(name, generator)
    if slip:
        wrong = _with_slip(statement, generator)
        if wrong is None:
            return None
        statement = replace(statement, bound=wrong)
    return Passage(statement.name, _Printer(statement, generator).passage(), slip)


def _reshaped(name, generator):
    step = cite(name)
    moves = generator.sample(RULES, 2)
    # With a sample-free lemma, the empirical forms are loose, and a slip in them may be true.
    if step.statement.failure is None or "emp_rad" not in map(str, step.statement.inputs):
        lemma = cite(generator.choice(LEMMAS))
        moves.append(lambda outer: using(outer, lemma))
    for move in moves:
        try:
            step = move(step) if generator.random() < 0.6 else step
        except SymboundsError:
            continue
    if step.statement.defaults and generator.random() < 0.6:
        try:
            step = specialise(step, dict(step.statement.defaults))
        except SymboundsError:
            return step.statement
    return step.statement


def _slips(expr):
    """Every expression that is one slip away."""
    if expr.is_Rational or expr is sympy.E:
        yield from (expr * 2, expr / 2)
    elif expr.is_Symbol:
        yield from (expr**2, expr / 2, 1 / expr)
    elif expr.is_Pow and expr.exp in (2, -2, sympy.S.Half, -sympy.S.Half):
        yield expr.base ** sympy.sign(expr.exp)
    if expr.is_Pow and expr.exp.is_Rational:
        yield from (changed**expr.exp for changed in _slips(expr.base))
    elif not expr.is_Atom and not isinstance(expr, BinomialSum | BinomialInverse):
        for index, part in enumerate(expr.args):
            for changed in _slips(part):
                yield expr.func(*expr.args[:index], changed, *expr.args[index + 1 :])


def _with_slip(statement, generator):
    if statement.form is Form.EQUALITY or statement.bound.has(KLInverse, BinomialInverse):
        return None
    point = {s: sympy.Rational(str(TYPICAL.get(s.name, 1.7))) for s in statement.bound.free_symbols}
    is_complement = statement.form is Form.COMPLEMENT
    risks = [s for s in statement.bound.free_symbols if s.name in ("risk", "emp_risk")]
    loose = sum(s for s in risks if s in statement.bound.args)
    right = 1 - statement.bound if is_complement else statement.bound - loose
    slips = list(_slips(right))
    generator.shuffle(slips)
    for wrong in slips:
        ratio = (wrong / right).evalf(subs=point)
        if ratio.is_real and 0 < ratio < 0.98:
            return 1 - wrong if is_complement else wrong + loose
    return None


class _Printer:
    def __init__(self, statement, generator):
        self.statement, self.pick = statement, generator.choice
        self.generator = generator
        self.log = self.pick([r"\log", r"\ln"])
        self.names = {}
        spelling = Spelling(statement)
        for symbol in sorted(statement.symbols - set(statement.meanings), key=str):
            free = [x for x in LETTERS.get(symbol.name, []) if x not in self.names.values()]
            self.names[symbol.name] = self.pick(free) if free else spelling.write(symbol)
        self.names.setdefault("m", "m")
        self.risks, self.means = self.pick(RISKS), self.pick(MEANS)
        self.member = self.pick(["h", "f", "g"])
        self.families = dict(zip("HGF", generator.sample("FGH", 3), strict=True))
        for symbol, use in statement.meanings.items():
            self.names[symbol.name] = self.quantity(use) or spelling.write(symbol)

    def quantity(self, use):
        concept = use.concept
        holes = {"f": self.member, "m": self.names["m"], "_g": "", ",g": ""}
        if use.arguments:
            holes |= {"_g": f"_{{{self.names['rho']}}}", ",g": f",{self.names['rho']}"}
        if concept.name in ("error", "expectation", "emp_error", "average", "ramp_loss"):
            template = self.risks[concept.random]
        elif concept.name in ("mean", "sample_mean"):
            template = self.means[concept.random]
        elif concept.name.startswith("excess"):
            learned, best = (self.risks[0].replace("«f»", f) for f in (r"\hat «f»", "«f»^*"))
            template = f"{learned} - {best}"
        elif concept.name in QUANTITIES:
            family = use.families[0]
            holes["F"] = (
                rf"\mathcal{{{self.families.get(family[0], 'F')}}}{'_2' * (len(family) > 1)}"
            )
            template = self.pick(QUANTITIES[concept.name])
        else:
            return None
        return self.filled(template, holes)

    @staticmethod
    def filled(template, holes):
        for hole, text in holes.items():
            template = template.replace(f"«{hole}»", text)
        return template

    def brackets(self, text):
        left, right = self.pick([("(", ")"), (r"\left(", r"\right)"), (r"\Big[", r"\Big]")])
        return f"{left} {text} {right}"

    def tight(self, expr):
        text = self.write(expr)
        is_atom = expr.is_Atom and not any(
            mark in text for mark in ("^", r"\sum", "/", "frac", " - ", "{tr}")
        )
        return text if is_atom else self.brackets(text)

    def write(self, expr):
        if expr.is_Symbol:
            return self.names[expr.name]
        if expr is sympy.E:
            return self.pick(["e", r"\mathrm{e}"])
        if expr.is_Integer:
            return str(expr)
        if expr.is_Add:
            terms = list(expr.args)
            self.generator.shuffle(terms)
            terms.sort(key=lambda term: term.could_extract_minus_sign())
            return " + ".join(map(self.write, terms)).replace("+ -", "-")
        if expr.is_Mul or expr.is_Rational or (expr.is_Pow and expr.exp.is_negative):
            return self.product(expr)
        if expr.is_Pow and expr.exp == sympy.S.Half:
            inner = self.write(expr.base)
            return self.pick([rf"\sqrt{{{inner}}}"] * 3 + [f"{self.brackets(inner)}^{{1/2}}"])
        if expr.is_Pow:
            return f"{self.tight(expr.base)}^{{{self.write(expr.exp)}}}"
        return self.call(expr)

    def call(self, expr):
        parts = [self.write(part) for part in expr.args]
        templates = {
            sympy.exp: self.pick([rf"\exp{self.brackets('«0»')}", "e^{«0»}"]),
            sympy.log: f"{self.log}{self.brackets('«0»')}",
            sympy.Abs: self.pick(["|«0»|", r"\left| «0» \right|", r"\lvert «0» \rvert"]),
            sympy.floor: r"\lfloor «0» \rfloor",
            BinomialSum: r"\sum_{i=0}^{«1»} " + self.pick([r"\binom{«0»}{i}", r"{«0» \choose i}"]),
            KLInverse: r"\mathrm{kl}^{-1}(«0», «1»)",
            BinomialInverse: r"\overline{\mathrm{Bin}}(«0», «1», «2»)",
        }
        return self.filled(templates[type(expr)], {str(i): part for i, part in enumerate(parts)})

    def product(self, expr):
        if expr.could_extract_minus_sign():
            return f"-{self.tight(-expr) if (-expr).is_Add else self.write(-expr)}"
        factors = sympy.Mul.make_args(expr)
        number = sympy.Mul(*(factor for factor in factors if factor.is_Rational))
        rest = [factor for factor in factors if not factor.is_Rational]
        under = [1 / f for f in rest if f.is_Pow and f.exp.is_negative]
        over = [f for f in rest if not (f.is_Pow and f.exp.is_negative)]
        top, bottom = self.factors(number.p, over), self.factors(number.q, under)
        if bottom == "1":
            return top
        stacked = [rf"\frac{{{top}}}{{{bottom}}}", rf"\dfrac{{{top}}}{{{bottom}}}"]
        return self.pick(
            [*stacked, rf"{{{top} \over {bottom}}}", f"{self.brackets(top)}/({bottom})"]
        )

    def factors(self, number, parts):
        texts = [self.tight(p) if p.is_Add or p.is_Symbol else self.write(p) for p in parts]
        texts = [str(number)] * (number != 1 or not texts) + texts
        glued = (
            rf"\cdot {text}"
            if text.startswith(("(", r"\left(", r"\Big[")) or text[0].isdigit()
            else text
            for text in texts[1:]
        )
        return self.pick([" ", r"\, "]).join([texts[0], *glued])

    def formula(self):
        statement = self.statement
        at_most = self.pick([r"\le", r"\leq", r"\leqslant"])
        left, right = self.write(statement.left), self.write(statement.bound)
        if statement.threshold is None:
            if statement.form is Form.EQUALITY:
                return f"{left} = {right}"
            return self.pick(
                [f"{left} {at_most} {right}"] * 4
                + [rf"{right} \ge {left}"] * (statement.failure is not None)
            )
        is_tail = statement.form is Form.TAIL
        sign = self.pick([">", r"\ge"] if is_tail else ["<", at_most])
        event = self.brackets(f"{left} {sign} {self.write(statement.threshold)}")
        measure = self.pick(["P", r"\Pr", r"\mathbb{P}", r"\mathrm{Prob}"])
        return f"{measure}{event} {at_most if is_tail else '>'} {right}"

    def passage(self):
        statement = self.statement
        sentences = []
        for use in statement.hypotheses:
            holes = {parameter.name: self.write(value) for parameter, value in use.values.items()}
            sentences.append(self.filled(SENTENCES.get(use.concept.name, ""), holes))
        if statement.failure is not None:
            sentences.append(f"With probability at least $1 - {self.write(statement.failure)}$,")
        opening, closing = self.pick(
            [(r"\[", r"\]"), ("$", "$"), (r"\begin{align}", r"\end{align}")]
        )
        return f"{' '.join(filter(None, sentences))} {opening} {self.formula()} . {closing}"


def _needs_no_words(entry):
    """The others have settings that this printer cannot write, and are in tails.toml."""
    roles = {use.concept.role for use in entry.statement.meanings.values()}
    return not (entry.requires or entry.centre or entry.is_of_one or Role.OTHER in roles)


def passages(seeds):
    """A right and, where one exists, a wrong restatement of every entry for each seed."""
    # "The excess risk is at most epsilon" is a goal: only its side condition makes it a theorem.
    names = [
        n for n, entry in recognised().items() if not (entry.failure and entry.bound.is_Symbol)
    ]
    names = [name for name in names if _needs_no_words(template((name,)))]
    found = (passage(n, seed, slip=slip) for seed in seeds for n in names for slip in (False, True))
    return [one for one in found if one is not None]
