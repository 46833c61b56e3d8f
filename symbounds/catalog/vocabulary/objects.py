"""The variables that theorems speak of, and the laws of a sample.

Theorems share them, so a chain of two theorems is about one law, one sample and one class.
"""

from symbounds.statements.concepts import Hypothesis, Law, Selection
from symbounds.statements.setting import LAW, SAMPLE, Z
from symbounds.terms.substitution import family_sort, function_sort
from symbounds.terms.tree import NATURAL, PROPOSITION, REAL, TYPE, Operator, Variable

a, b, c, r, B, C, L, M, Lambda = (Variable(n, REAL) for n in (*"abcrBCLM", "Lambda"))
beta, delta, epsilon, rho, rho_max, variance = (
    Variable(name, REAL) for name in ("beta", "delta", "epsilon", "rho", "rho_max", "variance")
)
K, gamma, mu, sigma, u = (Variable(name, REAL) for name in ("K", "gamma", "mu", "sigma", "u"))
d, m, n, N = (Variable(name, NATURAL) for name in "dmnN")

ON_EXAMPLES = function_sort(Z, REAL)
D = Variable("D", LAW(Z))
laws = Variable("laws", function_sort(NATURAL, LAW(Z)))
y = Variable("y", ON_EXAMPLES)
labels = Variable("Y", function_sort(Z, NATURAL))
s = Variable("s", SAMPLE(Z, m))
x = Variable("x", Z)
"""The outcome, where a statement is about one draw."""

CENTRE = Operator("centre", (), TYPE, "R")()
"""A real number that belongs to a family, such as a variable's mean, and is no parameter."""
_SPACES = Operator("spaces", (), TYPE, "inner_product_space")()
space = Variable("V", _SPACES)
VECTORS = Operator("vectors", (space,), TYPE, "«V»")

_k = Variable("k", NATURAL)


class Family:
    """The objects that one family may have. Classes related member by member share an `index`."""

    def __init__(self, name: str, index: Variable | None = None) -> None:
        self.index = index = index or Variable("I", TYPE, name)
        self.member = Variable("i", index)
        self.members = Variable("", function_sort(index, Z, REAL), name)
        self.variable = Variable("", ON_EXAMPLES, name)
        self.function = Variable("", function_sort(s.sort, REAL), name)
        self.terms = Variable("terms", function_sort(NATURAL, Z, REAL), name)
        self.widths = Variable("c", function_sort(NATURAL, REAL), name)
        self.kernel = Variable("K", function_sort(Z, Z, REAL), name)
        self.prior = Variable("P", LAW(index), name)
        self.weights = Variable("p", function_sort(index, REAL), name)
        self.algorithm = Variable("run", function_sort(s.sort, index), name)
        self.steps = Variable("steps", family_sort(_k, function_sort(SAMPLE(Z, _k), LAW(Z))), name)
        self.centre = Variable("u", CENTRE, name)
        self.centres = Variable("us", function_sort(NATURAL, REAL), name)
        self.outcomes = Variable("Y", labels.sort, name)
        self.events = Variable("E", function_sort(index, Z, PROPOSITION), name)
        self.target = Variable("T", function_sort(Z, PROPOSITION), name)
        self.distance = Variable("d", function_sort(index, index, REAL), name)
        self.scores = Variable("Fs", function_sort(index, Z, NATURAL, REAL), name)
        self.path = Variable("M", family_sort(_k, function_sort(SAMPLE(Z, _k), REAL)), name)
        self.space = Variable("V", _SPACES, name)
        self.rows = Variable("w", function_sort(Z, VECTORS(self.space)), name)
        self.mean_vector = Variable("v", VECTORS(self.space), name)
        self.points = Variable("xs", function_sort(index, VECTORS(self.space)), name)
        self.indices = Variable("Is", function_sort(NATURAL, TYPE), name)
        self.classes = Variable(
            "Hs", family_sort(_k, function_sort(self.indices(_k), Z, REAL)), name
        )
        self.shares = Variable("ps", function_sort(NATURAL, REAL), name)
        self.differences = Variable(
            "X", family_sort(_k, function_sort(SAMPLE(Z, _k), Z, REAL)), name
        )


# The parameters of operators, which lemmas use as their variables too. F and G have one index.

I, J, J2 = (Variable(name, TYPE) for name in ("I", "J", "J2"))  # noqa: E741
F, G = (Variable(name, function_sort(I, Z, REAL)) for name in "FG")
F2, F3 = Variable("F2", function_sort(J, Z, REAL)), Variable("F3", function_sort(J2, Z, REAL))
f = Variable("f", I)
_any = Family("X", I)
X, function = Variable("X", ON_EXAMPLES), Variable("g", _any.function.sort)
terms, widths = Variable("Xs", _any.terms.sort), Variable("cs", _any.widths.sort)
steps, differences = Variable("steps", _any.steps.sort), Variable("Ds", _any.differences.sort)
prior, weights = Variable("P", _any.prior.sort), Variable("p", _any.weights.sort)
kernel, algorithm = Variable("K", _any.kernel.sort), Variable("run", _any.algorithm.sort)
centre, centres = Variable("centre", CENTRE), Variable("mus", _any.centres.sort)
outcomes, events = labels, Variable("A", _any.events.sort)
distance, scores = Variable("d", _any.distance.sort), Variable("Fs", _any.scores.sort)
path, shares = Variable("M", _any.path.sort), Variable("p", _any.shares.sort)
target = Variable("T", _any.target.sort)
_indices = Variable("Is", _any.indices.sort)
classes = Variable("Fk", family_sort(_k, function_sort(_indices(_k), Z, REAL)))
TAGGED = Selection("tagged", (classes,), TYPE, "sigT «Is»", r"$k \ge 1$ and all $«f» \in «F»_k$")

_ANY_MEASURE = (
    "The law may be any probability measure (measure_has_law); on measurable events, Pr is then"
    " the product measure (Pr_is_product_measure)."
)
IID = Hypothesis(
    "iid",
    latex=r"the sample $S$ consists of $«m»$ independent draws from one distribution",
    for_measures=_ANY_MEASURE,
)
INDEPENDENT = Hypothesis(
    "independent",
    latex=r"the sample $S$ consists of independent draws, each from a distribution of its own",
    for_measures=_ANY_MEASURE,
)
IID_LAW = Law("iid_law", (D, m), LAW(s.sort), "iid «D» «m»", "«D»^{«m»}", presumes=IID)
INDEPENDENT_LAW = Law(
    "independent_law", (laws, m), LAW(s.sort), "independent «laws» «m»", presumes=INDEPENDENT
)
PROCESS_LAW = Law("process_law", (steps, m), LAW(s.sort), "process «steps» «m»")
