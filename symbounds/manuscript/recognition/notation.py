"""How authors name things, as data. Nothing here belongs to a single theorem.

A parameter that is not listed is still recognised, by its own name or by any free letter.
"""

from dataclasses import dataclass
from itertools import permutations

from symbounds.catalog import cues
from symbounds.latex.read.spelling_tables import words
from symbounds.manuscript.outline.outline_cues import caseless

SIZES = words("m n N k T ell l M")
PLAIN_SIZES = words("m n N T")
LEVELS = ("delta", "alpha", "eta", "beta")
ACCURACIES = ("epsilon", "gamma", "t", "alpha", "tau")
MARGINS = words("rho gamma theta lambda kappa")
SIGNS = words("sigma epsilon xi r s eta tau kappa")
MEMBERS = words("h f g c w theta phi ell u beta alpha psi a")
CLASSES = words("H F G A C L V U T B K W Phi Theta")
MEASURES, SETS = words("mu nu"), words("A B C")
MODELS = words("h f g p q pi F N")
SAMPLES = words("S Z z x X T")
VARIABLES = words("X Y Z G W V xi")
PATHS = words("S M")
DRAWN = VARIABLES | words("x z")
OUTER_FUNCTIONS = words("phi Phi psi Psi ell g sigma")
INTEGRATING = words("P D mu nu pi rho")
LAW_LETTERS = words("P Q D")
RADII = words("epsilon alpha u gamma tau lambda")
WEIGHING = words("w a c v alpha lambda")
RATES, NETS = words("t s lambda theta eta"), words("N M C Q V")
STANDARD_DEVIATIONS = words("sd SD std Std stdev")
MEAN_LIMITS = words("A B L U")
VALUE_FUNCTIONS = words("V Q J")
BINOMIALS = words("Bin Binom Binomial")
BIASES = words("p q theta")
CONSTANTS = words("c C K kappa")
SCALE_LETTERS = words("M B b C L G R r Lambda sigma rho gamma")

RISKS = words(
    "R r L E J Q e epsilon ell er err Err error Error risk Risk loss Loss test train emp mu"
)
COMPLEXITIES = words("Rad RAD rad Rademacher RC RadComp Radem")
UNNORMALISED = words("URad")
GROWTHS = words("Pi tau m S s N G Gamma Delta g M pi Growth")
DIMENSIONS = words("vcdim vc vcd dvc dimvc vcdimension")
DIVERGENCES = words("KL kl D d DKL KLD")
KL_LABELS = words("kl kld ber bernoulli b")
WEIGHTS = words("p P pi w q Pr mu")

# How far a subscript or a letter leans towards the sample (positive) or the distribution.
EMPIRICAL_BY_LABEL = (
    dict.fromkeys(words("in train emp tr training sample erm empirical"), 2)
    | dict.fromkeys(words("out test true gen pop exp real"), -2)
    | dict.fromkeys(words("S T Z z") | SIZES, 1)
    | dict.fromkeys(words("D P p mu rho 0"), -1)
)
EMPIRICAL_BY_LETTER = {
    "mu": -2,
    "p": -1,
    "phi": -1,
    "theta": -1,
    "nu": 1,
    "r": 1,
    "test": -2,
    "train": 2,
}


@dataclass(frozen=True)
class Habit:
    r"""How one parameter is written.

    `letters`: its usual names. `sorts`: the quantities that may stand for it. `forms`: what it
    may equal, in the author's symbol x and the sample size m. `unit`: its value when it is left
    out. A `scale` is often given as a square or a multiple, so a guess at it raises no alarm.
    One that goes `by_letter` is not the parameter of that name which a stated bound gives.
    """

    letters: frozenset[str] = frozenset()
    sorts: frozenset[str] = frozenset()
    forms: tuple[str, ...] = ("x",)
    unit: str | None = None
    scale: bool = False
    by_letter: bool = False


_NORM = words("norm")
_BOUNDS = words("M B b c C K R L")
# A key `hypothesis.parameter` holds within that hypothesis, and wins over the bare parameter.
HABITS = {
    "m": Habit(SIZES, words("size")),
    "d": Habit(words("d v V h D k"), words("vc_dimension")),
    "n": Habit(words("d n p N D k")),
    "N": Habit(words("N M K k H n"), words("cardinality covering_number")),
    "r": Habit(words("r R X C D b B M kappa"), _NORM, unit="1", scale=True),
    "Lambda": Habit(words("Lambda B W C A R D lambda M w"), _NORM, unit="1", scale=True),
    "B": Habit(words("B b"), scale=True),
    "L": Habit(words("L G rho K lambda kappa ell C M mu l"), unit="1", scale=True),
    "rho": Habit(MARGINS, unit="1"),
    "rho_max": Habit(words("r C R M B b rho gamma"), unit="1"),
    "beta": Habit(words("beta gamma epsilon")),
    "M": Habit(_BOUNDS, unit="1", scale=True),
    "b": Habit(_BOUNDS | words("a"), unit="1", scale=True),
    "C": Habit(words("C c lambda beta eta a"), forms=("x", "x*m")),
    "variance": Habit(
        words("sigma v V nu"), words("variance squares"), ("x", "x^2", "x/m", "x^2/m")
    ),
    "sigma": Habit(words("sigma s K c tau R nu v"), forms=("x", "sqrt(x)"), unit="1", scale=True),
    "subgamma.b": Habit(_BOUNDS, forms=("x", "x/3"), scale=True, by_letter=True),
    "box_target.d": Habit(words("d n k p"), by_letter=True),
    "ball_subset.r": Habit(words("r R B D W"), unit="1", scale=True),
    "ball_subset.n": Habit(words("d n p k N D")),
    "outcomes.N": Habit(words("k K d S N a"), words("cardinality")),
    "covered_by_small.N": Habit(words("N"), words("covering_number cardinality")),
    "supermartingale.mu": Habit(words("M X Z W L mu"), words("mean"), unit="1", by_letter=True),
    "packings_at_most.N": Habit(words("N M"), words("packing_number"), by_letter=True),
    "uniformly_covered.N": Habit(words("N"), words("covering_number cardinality")),
    "centred_image.K": Habit(words("L G rho K lambda kappa ell C M"), unit="1", scale=True),
    "emp_variance": Habit(words("V v sigma s S"), words("variance"), ("x", "x^2")),
    "u": Habit(words("epsilon u alpha gamma")),
    "J": Habit(words("J"), words("entropy_integral")),
    "depth": Habit(words("D L d ell")),
    "k": Habit(words("k K c C")),
    "errors": Habit(words("k e")),
    "few_vectors.r": Habit(
        words("r R B M b c C L D"), _NORM, ("x", "x*sqrt(m)"), unit="sqrt(m)", scale=True
    ),
    "few_vectors.N": Habit(words("N M K k n"), words("cardinality restriction")),
}
# A sigma is a standard deviation and no variance, unless the text says so.
SIGMA_FORMS = {"variance": ("x^2", "x^2/m"), "emp_variance": ("x^2",), "sigma": ("x",)}
# A break point k gives the VC dimension k - 1, and a space of dimension n gives n + 1.
SHIFTS = {("d", "k"): ("x-1",), ("d", "n"): ("x+1",)}
# Letters that say what they are, and stand for nothing else in a theorem that has this parameter.
OWN_LETTERS = {"m": ("m", "n"), "d": ("d",), "n": ("d", "n"), "rho": ("rho", "gamma")}
# A letter that a hurried author types, and the one that was meant.
CONFUSED = frozenset({*permutations("mnN", 2), ("epsilon", "delta")})
WIDTHS = Habit(_BOUNDS | words("beta Delta"), _NORM, scale=True)
ENDS = (("a", "b"), ("l", "u"), ("ell", "u"), ("A", "B"), ("m", "M"), ("L", "U"), ("alpha", "beta"))

# What kind of random variable each quantity is, where it is not a risk.
SCALES = {
    "sample_mean": "mean",
    "sum": "total",
    "martingale_sum": "total",
    "partial_sum": "total",
    "value": "function",
    "observation": "one",
}


# What shows, in the prose or in the formula, that a hypothesis or a setting is meant.
CUES = {name: caseless(f"{cue.stated}|{cue.suggested}") for name, cue in cues.CUES.items()} | {
    "unbounded": caseless(
        r"gau(ss|ß)|normal(ly)? (distrib|random|var|with)|standard normal|poisson(?! trial)"
        r"|sub-?exponential|sub-?gamma|\bunbounded|高斯|正态|heavy.tail"
        r"|(cauchy|exponential|geometric|laplac\w+|pareto)\W{1,2}(random var|variables|distribut)"
        r"|\barbitrary [^$]{0,12}real(-valued)? random"
        r"|\\sim\s*\{?(\\(math)?cal|\\mathrm)?\s*\{?N|subG|\bN\W{0,2}\(\s*(0|\\mu)\s*,"
    ),
    "bounded": caseless(r"\bbounded(ness)?\b(?! diff)"),
    "zero_one_values": caseless(
        r"\\\{\s*0\s*,\s*1\s*\\\}|zero.one|0\W{1,3}1\W{0,2}loss|indicator|\bsets\b"
    ),
    "wishful": caseless(
        r"\b(hop(e|ing)|would|could|wish|ideal|na[iï]ve|tempt|not quite|cannot|can't|wrong"
        r"|informal|heuristic|intuiti|pretend|conjectur)|\?|如果能|希望"
    ),
    "fixed_points": caseless(
        r"fixed.design|transduct|finite (domain|support)|supported on|domain has (just|only)"
        r"|DKW|dvoretzky"
    ),
    "lower_bound": caseless(r"tight|sharp|lower bound|at most|contradiction|下界"),
    "sufficiency": caseless("as long as|suffic|enough|provided|whenever"),
    "fresh_sample": caseless(r"test|valid|held.?out|hold.?out|fresh|independent of|测试|验证"),
    "centred": caseless(
        r"martingale diff|azuma|鞅差|martingale.{0,120}[XYZSM]_\{?0\}?\s*=\s*0(?![.\d])|"
        r"cent(e?r|r)[eé]|zero.mean|mean.{1,2}(zero|0(?![.\d]))|\\sim[^$]{0,20}N\W{0,8}0\s*,"
        r"|(expectation|expected value|期望|均值)\W{0,3}(of |is |为)?\W{0,2}(zero|0(?![.\d]))"
        r"|E\}?\W{0,3}(\\\w+\W{0,2})?[XYZSVDW][^$=]{0,40}=\s*0(?![.\d])|"
        r"rademacher\W{1,3}(random )?variable|\\sim[^$]{0,16}Rad"
    ),
    "whole_class": caseless(
        r"\bfinite\b[^.]{0,40}\b(class|set|space|family|hypothes)"
        r"|([A-Z}]\$|class|set) (is|be) finite"
        r"|uniform\w* (conver|bound|deviat)|\bUC\b|PAC.?Bayes|\bprior\b|\bposterior|occam"
        r"|rademacher (bound|complexit)|\bVC.?dim|growth function"
        r"|\b(every|all) (\$[hf]\s*\\in|hypothes)|有限假设|一致收敛"
    ),
    "dimension": caseless("VC|vapnik|break.?point|打散"),
    "several_each": caseless(
        r"\beach\b[^.]{0,50}\b(two|three|four|twice|a pair of) (?!sides|cases)"
    ),
    "other_normalisation": caseless(
        r"bartlett\W{1,3}(and )?mendelson|\bfactor (of )?\$2\b[^.]{0,30}defin"
    ),
    "far_enough": caseless(r"(large|small) enough|sufficiently (large|small)"),
    "range_in_words": caseless(
        r"\b(var(y|ies)|ranges?|interval|width|exceeds?|at most|more than)\b"
        r"[^.$]{0,25}\b(half|third|quarter|tenth)\b"
    ),
    "some_net": caseless(
        r"\b(there (is|exists)|has|admits|can (find|choose|pick)|minimal|smallest)\b"
        r"[^.]{0,40}\b(net|cover(ing)?)\b"
    ),
    "rademacher": caseless("rademacher (complexit|average)"),
    "standard_normal": caseless(
        r"standard (normal|gauss)|标准正态|N\W{0,8}0\s*,\s*1\s*(\\right)?\)"
    ),
    "sample_variance": caseless(
        r"(sample|empirical) (variance|standard dev)|empirical bernstein|样本方差"
    ),
    "predictable": caseless(
        r"^(?!.*(\||vert)[^$|]*-[^$|]*(\||vert)\s*\\le)"  # unless a modulus is what is bounded
        r".*(predictable|previsible|intervals? of\s+length|b_\{?[ikt]\}?\s*-\s*a_)"
    ),
    "entries": caseless(r"matri[xc]|entries|\\times|矩阵"),
    "rectangle": caseless(r"(?<!hyper)(?<!hyper-)rectangle|rettangol|rechteck|矩形"),
    "draws": caseless(r"random|\bi\.?i\.?d|independent|sub.?(gauss|exp)|martingale|随机变量"),
    "signs": caseless(r"random signs?\b|rademacher"),
    "unit_ball": caseless(r"\bunit (\S+ )?(ball|sphere)|单位球"),
    "light_tails": caseless(r"sub.?(gauss|exp|gamma)|sous-|subG|subE|bernstein|次高斯|次指数"),
    "shattering": caseless(r"\bVC|vapnik|shatter|growth function|增长函数"),
    "agnostic": caseless("agnostic|不可知"),
    "random_size": caseless(r"random number of|number of (times|pulls|plays|visits)|stopping time"),
    "stopping_rule": caseless(r"\b(sampl|draw|toss|collect)\w*( \w+){0,2} until"),
    "union_bound": caseless(r"union.bound|boole|bonferroni|联合界"),
    "both_sides": caseless(
        r"uniform\w* conver|\bUC\b|representative|two.sided|一致收敛"
        r"|within \$[^$]+\$ of"
    ),
    "simultaneously": caseless("simultaneous|uniformly (over|in)|at once"),
    "other_arithmetic": caseless(r"\bmod|pmod|field|characteristic|boolean|binary|\bGF|[FZ]\}?_"),
    "linear_algebra": caseless(
        r"matri[xcz]|operator(s|\b)|commut|symmetric|hermitian|definite\b|\\(succ|prec)eq|矩阵"
        r"|\^\{[^{}]*\\times|linear (map|transformation)"
    ),
    "sum": caseless(r"\bsum|somm[ae]|suma|\bbin|trials|independ|之和"),
    "bits": caseless(r"\bbits?\b"),
    "constant": caseless("(universal|absolute|some|numerical|for a) +constant|costante univ|常数"),
}
AUTHORS = {name: caseless(f"{name}|{others}") for name, others in cues.AUTHORS.items()}
LAWS = {
    "bernoulli": caseless("ber"),
    "binomial": caseless("b|bin\\w*"),
    "rademacher": caseless("rad"),
    "uniform": caseless("u(ni|$)"),
    "gaussian": caseless("n$|normal|gauss"),
}
QUANTIFYING = {
    "forall": caseless(r"\b(all|every|each|any|tout|toute|ogni|todos?|alle)\b|所 ?有|任 ?意"),
    "exists": caseless(r"\b(some|exists?|there is|at least one|esiste|existe)\b|存 ?在"),
}
# What may stand between a variable and the comparison that is said of it, within an event.
BINDING = caseless(
    r"([\s,.;:]|closed by \S+|mid|and|s\.? ?t\b|such that|so that|with|where|for|we have|holds"
    r"|satisf\w+|has|tale che|tel que|tal que|mit|使|得|满|足|有)*"
)
LOSS = caseless("loss|fun[ck]|fonct|funz|cost|perdit|perte|pérdid|verlust|损失|函数|損失|потер")
BETWEEN = (
    caseless(r"(between|entre|zwischen|tra|fra|(values?|rang\w+|var(y|ies|ying)) from)\s*$"),
    caseless(r"^\s*(and|et|und|e|y|to)\s*$"),
)
# Words just before a pair of parameters, and what each of the two is.
PAIRS = {
    caseless(r"sub-?exponential( \w+){0,2} with parameters?\s*$"): ("sigma", "b"),
    caseless(r"sub-?gamma( \w+){0,2} with parameters?\s*$"): ("variance", "b"),
}
# Words just before and just after a formula that say which parameter it is.
LABELS = {
    "L": (
        caseless(
            r"lipschitz\w* (with )?(constant|parameter)\s*$|(costante|constante) d. lipschitz\s*$"
        ),
        caseless(r"^\W{0,3}(lipschitz|利普)"),
    ),
    "d": (
        caseless(r"(VC.?(dimension|维)|dimensi\w+ (de )?VC)\W*\w{0,3}\s*$"),
        caseless(r"^\W*(is )?the VC"),
    ),
    "m": (
        caseless(r"(size|tamaño|taille|\bhold out)\s*$"),
        caseless(
            r"^\s*(i\.?i\.?d|samples|points|examples|indep|(times|tosses|flips|balls|draws)\b)"
        ),
    ),
    "N": (
        caseless(r"cardinality\s*$"),
        caseless(
            r"^\s*(hypothes|classifiers|functions|vectors|models|predictors|experts"
            r"|concepts|conjunctions|disjunctions)"
        ),
    ),
    "mu": (
        caseless(
            r"((?<!sample )(?<!empirical )\b(means?|bias|expectation|expected value|moyenne|media)"
            r"|erwartungswert|均值为?|期望为?)\s*$"
            r"|bernoulli( \w+){0,3} parameter\s*$|bernoulli\(?$|success probability( of| is)?\s*$"
            r"|\b(succe(ss|ed)\w*|heads|correct) with probability\s*$"
        ),
        caseless("(?!)"),
    ),
    "mean_above": (
        caseless(r"\b(means?|expectation|expected value)( \w+)? (at most|bounded (above )?by)\s*$"),
        caseless("(?!)"),
    ),
    "real": (caseless(r"\b(all|every|any) real( numbers?)?\s*$"), caseless("(?!)")),
    "median": (caseless(r"\bmedian\s*$"), caseless(r"^\s*(is|be|denotes?) (a|the) median")),
    "lower_limit": (
        caseless(
            r"\b(dimension|variance|norm|cardinality)( \w+)? (at least|no less than)\s*$"
            r"|\bshatters (a|some) set of( size)?\s*$"
        ),
        caseless("(?!)"),
    ),
    "mean_below": (
        caseless(r"\b(means?|expectation|expected value)( \w+)? at least\s*$"),
        caseless("(?!)"),
    ),
    "step": (
        caseless(
            r"\b(chang|mov|alter|differ)\w*\b.{0,30}\bby (at most|no more than)\s*$"
            r"|bounded.differences?( \w+)? with (constant|parameter|bound)\s*$"
        ),
        caseless("(?!)"),
    ),
    # "The variance of" names the variable, and "a variance of" the value.
    "variance": (
        caseless(
            r"(?<!sample )(?<!empirical )((varianc|varianz|方差)\w*|(?<!the )variances? of)"
            r"( (is|(of )?at most|bounded by))*\s*$"
        ),
        caseless("(?!)"),
    ),
    "sigma": (
        caseless(r"sub-?gaussian( \w+){0,2} with (parameter|constant)\s*$"),
        caseless(r"^\W{0,3}(sub-?gauss|sous-gauss|次高斯)"),
    ),
    "deviation": (
        caseless(r"(?<!sample )(standard deviation|(?<!the )standard deviation of)\s*$"),
        caseless("(?!)"),
    ),
    "proxy": (caseless(r"variance (proxy|factor|parameter)( at most| of)?\s*$"), caseless("(?!)")),
    # The chance that the claim holds, where it is not written as 1 - something.
    "chance": (
        caseless(r"with probability (of )?(at least|(greater|more|no less) than)\s*$"),
        caseless("(?!)"),
    ),
    "rare": (
        caseless(r"with probability (of )?(at most|(less|smaller|no more) than)\s*$"),
        caseless("(?!)"),
    ),
    "failure": (
        caseless(
            r"(except with|failure|fails with|(outside|except on)( of)? an? (event|set) (of|with))"
            r" probability( at most| of)?\s*$"
        ),
        caseless("(?!)"),
    ),
    "b": (
        caseless(r"\b(differences|increments)( are)? (at most|bounded( above)? by)\s*$"),
        caseless("(?!)"),
    ),
    "beta": (
        caseless(r"stability( (constant|parameter|coefficient|rate))?( of)?\s*$"),
        caseless(r"^\W{0,3}(uniform\w* )?(stab(le|il)|均匀稳定)"),
    ),
    "u": (caseless("(?!)"), caseless(r"^-(net|cover)")),
    "r": (caseless(r"(radius|raggio|rayon|radio)\s*$"), caseless("(?!)")),
    "rho": (caseless(r"(margin|margine|marge)\s*$"), caseless("(?!)")),
}
