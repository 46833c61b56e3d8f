"""The words by which a manuscript states or denies each hypothesis, and names a theorem.

A hypothesis that is not listed here is a guess wherever a manuscript needs it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from symbounds.catalog import ENTRIES


@dataclass(frozen=True)
class Cue:
    """`stated` and `denied` are regular expressions for a sentence, with its mathematics as LaTeX.

    A `standing` hypothesis is one that authors never write. A `telling` one sets its theorem apart
    from others with a like formula, so that the text must mention it. To mention a `naming` one
    is as good as to name its theorem. `ranges` says that it gives the variables a range. `norms`
    has, for a parameter, the subscripts of the norms that do not bound it.

    A theorem with a `required` hypothesis is not considered unless the text in force has its words,
    or those by which it is only `suggested`.
    One that holds `of_one` variable may be applied to a mean of one term. `centre` is the parameter
    that is the variables' mean. Where the text has the words `sharper`, better constants than the
    theorem's are known, so that only a wrong rate is a slip.
    """

    stated: str = "^(?!)"
    denied: str = "^(?!)"
    standing: bool = False
    telling: bool = False
    naming: bool = False
    ranges: bool = False
    required: bool = False
    suggested: str = "^(?!)"
    of_one: bool = False
    centre: str = ""
    sharper: str = "^(?!)"
    norms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class QuantityPattern:
    """A quantity in LaTeX. Each of the `holes` takes one of the listed letters, or else anything.

    A hole with the name of a parameter gives it its value. `presumes` is what this spelling takes
    for granted, with the holes between guillemets. It `doubles` the count of that name, as a
    modulus does that of the variables in a maximum. A `conditional` one may have a condition in its
    expectation.
    """

    latex: str
    holes: Mapping[str, str]
    presumes: str = ""
    doubles: str = ""
    conditional: bool = False


_STANDING = Cue(standing=True)
_DRAWS = r"(random |bounded )*(variables|draws|samples?|observations|data|sequence|terms)"
_INDEPENDENT = Cue(
    r"ind[eé]pend|indipend|\bi\.? ?i\.? ?d\b|unabh|独立|\\sim\s*\S{0,20}\^\{?\s*(\\otimes\s*)?[mnN]"
    r"|\b(coin|tosses|flips)",
    rf"(?<![\w-])(dependent|correlated|exchangeable) {_DRAWS}|markov chain|without replacement"
    r"|(arbitrar(il)?y|possibly|strongly|weakly) (dependen|correlat)|mixing (process|sequence)"
    r"|^(?!.*independ).*\barbitrary random variables|number of (triangles|cliques|subgraphs)"
    r"|autocorrelat|(chosen|drawn|sampled) (adaptively|adversarially|by an adversary)"
    r"|^(?!.*(independ|i\.?i\.?d)).*((covariance|correlation)s? \$(?!0\$)"
    r"|\bCov\W*\(\s*([XYZ])_\S+\s*,\s*\{?[XYZ]_[^$]*([=>]|\\[gl]e)\s*(?!0\b))"
    r"|\badversary (chooses|picks|selects) \$[XYZ]_"
    r"|\b(whatever|regardless of|arbitrary)( \w+)? joint"
    r"|\$-(dependent|mixing)|positively associated|conditionally independent|but not of each other"
    r"|^(?!.*(independ|i\.?i\.?d)).*(ergodic|time series|\bMCMC\b|\b(one|single) trajectory"
    r"|active(ly)? (learn|chosen|sampl)|\b(is|are) (augmented|oversampled)|distribution drifts"
    r"|collected (adaptively|by the current)|folds of cross.valid|identical copies of one)"
    r"|\d-universal|universal (hash|famil)"
    r"|\b[XYZ]_1\s*=\s*[XYZ]_2\s*="
    r"|\b(are|be) (\w+ )?(dependent|correlated)(?! (up)?on)|(pairwise|-wise) independent"
    r"|\b(not|non|n't|without)[ -]((necessarily|assumed?|assuming|to|be|need) )*"
    r"(independen(t|ce)(?! of)|i\.?i\.?d)|\b(pas|non) (nécessairement )?ind[eé]pendant"
    r"|nicht (notwendig\w* )?unabh|\b(non|no) (\w+ )?ind[ie]pend[ei]|不(一定|相互)?独立",
)
_ZERO_ONE = (
    r"bernoulli|indicator|\bcoins?\b|0\W{1,3}1\W{0,2}(loss|损失)|zero.one|classifi|misclass|binar"
    r"|二分类|分类器|伯努利"
)
STEEP_LOSS = r"(squared?|quadratic|exponential)( error)? loss"
"""The losses that have no Lipschitz constant. These and a few others have no range either."""
_UNBOUNDED_LOSS = rf"({STEEP_LOSS}|(hinge|logistic|cross.entropy|log)[ -]loss)"
_IN_RANGE = Cue(
    _ZERO_ONE,
    r"unbounded loss|\bloss.{0,120}(is|are|may be) (unbounded|not bounded)"
    rf"|\b((use|using|with|under|be|is|for) the|its|average|mean) {_UNBOUNDED_LOSS}"
    r"|\bloss is (the (squared|absolute) error|the negative log|sub-?gaussian)"
    r"|\\ell\s*\([^$=]*\)\s*:?=\s*(-\s*\\(log|ln)|(\\left)?\([^$]*-[^$]*\)\^\{?2)"
    r"|^(?!.*bounded).*\b(and|has|have|with) (a )?finite (variance|second moment)",
    ranges=True,
    sharper=r"\b(is|are|be) uniform(ly distributed)? (on|over|in) \$\W*(\\left)?\[",
)
_BINARY = (
    r"binar|binaire|classifi|二分类|0\W{1,3}1\W{0,2}loss|zero.one|\\pm\s*1|±\s*1"
    r"|\\\{\s*[-+]?[01]\s*,\s*[-+]?1\s*\\\}"
)
_HALFSPACES = (
    r"hyperplan|half-?space|perceptron|linear|iperpian|hiperplan|hyperebene|超平面|线性|感知"
)
_LINEAR = rf"{_HALFSPACES}|lin[eé]aire|lineal|\\langle|\\top|\^\{{?T\b|\\cdot"
_EUCLIDEAN = {"r": ("infty", "p", "q"), "Lambda": ("infty", "p", "q")}
_KERNEL = r"kernel|RKHS|noyau|\bkern\b|n[uú]cleo|核"
_VARIANCE = r"varian[cz]|\bVar\b|\\mathbb\s*\{?V|方差"
_GAUSSIAN = (
    r"gau(ss|ß)|normal(ly)? (distrib|random|var|with)|standard normal|高斯|正态"
    r"|\\sim\W*(\\\w+\W*)?N\b"
    r"|\$\W*(\\\w+\W*)?N\}?\s*\((0|\\mu)\s*,"
)
# A moment generating function that is at most the exponential of a square.
_MOMENTS = r"E\b[^$]{0,20}(e\^|exp)[^$]{1,40}(\\leq?|≤)\s*(e\^|\\exp)[^$=]{1,24}\^\{?2"
_SUBGAUSSIAN = Cue(
    rf"{_GAUSSIAN}|subG|variance proxy|{_MOMENTS}",
    rf"^(?!.*({_GAUSSIAN}|subG|proxy|{_MOMENTS})).*(varian[cz]|\bVar\b)",
    required=True,
    sharper=rf"(?<!sub)(?<!sub-)(?<!sub )(?<!sous-)(?<!次)({_GAUSSIAN})",
)
_COVERED = Cue(
    r"cover|\bnets?\b|entropy|dudley|chaining|discreti[sz]|recouvr|覆盖", required=True, sharper=""
)
_NETWORK = Cue(
    r"network|layers?\b|réseau|netzwerk|神经网络", required=True, telling=True, sharper=""
)
_MANY_CLASSES = Cue(r"multi-?class|\$ classes|多分类", required=True, telling=True, sharper="")
_CONSISTENT = Cue(
    r"consisten|konsistent|coherente|reali[sz]ab|separab|\bfits?\b|interpolat"
    r"|一致|可分|=\s*0(?![.\d])|\b(no|zero) (\w+ )?(error|loss|mistake|risk)",
    r"^(?!.*(consisten|reali[sz]ab|=\s*0(?![.\d])))"
    r".*(agnostic|\bnois[ey]\b(?!.free)|\\hat[^$]{1,20}\)\s*(\\leq?|=)\s*0\.\d)",
)
_BOXES = r"rectangle|axis.aligned|rettangol|rechteck|矩形"
_LEAST = Cue(r"minimi[sz]|\bERM\b|arg\W{0,12}min|least empirical|minimier|最小化")

CUES: Mapping[str, Cue] = {
    "iid": _INDEPENDENT,
    "independent": _INDEPENDENT,
    "variable_in_range": _IN_RANGE,
    "terms_in_ranges": _IN_RANGE,
    "in_range": _IN_RANGE,
    "bounded_differences": Cue(
        r"bounded.difference|\b(chang|replac|mov|alter|swap)\w+ .{0,120}(at most|more than)"
        r"|(\||vert)[^$]*[-−][^$]*('|prime)[^$]*(\\le|≤)|différences born"
        r"|differenze limitate|有界差"
    ),
    "bounded_above_mean": Cue(
        r"(\||vert)[^$]{1,60}(\||vert)\s*(\\le|<|≤)|-[^$]{1,40}(\\le|≤)|bounded|有界",
        denied=r"^(?!.*(\\le|≤|<|\\in\b)).*\$\s*[XYZ](_\S+)?\s*(\\geq?|≥)\s*-",
    ),
    "near_mean": Cue(
        r"(\||vert)\s*(\\ell|[A-Za-z])\s*[_(][^$]{1,60}(\||vert)\s*(\\le|<|≤)|bounded|有界",
        denied=r"^(?!.*(\||vert|\\in\b|\\ge|(\\le|≤)[^$]*(\\le|≤))).*"
        r"(\$\s*[XYZ]_\S+\s*(-[^$]{1,40})?(\\le|≤)|bounded (from )?above)",
    ),
    "variance_at_most": Cue(_VARIANCE),
    "martingale": Cue("martingal|azuma|鞅", r"^(?!.*super).*sub-?martingale", telling=True),
    "fixed_classifier": Cue(r"fixed|test|valid|held.?out|hold.?out|fresh|independent of|测试|验证"),
    "supermartingale": Cue(
        r"ville|(non-?negative|positive|test) (super)?martingale",
        "submartingale",
        required=True,
        naming=True,
    ),
    "predictable_widths": Cue("martingal|azuma|鞅", required=True),
    "differences_at_most": Cue("martingal|freedman|鞅", required=True, sharper=""),
    "gaussian_square": Cue(rf"chi.?squar|\\chi|卡方|{_GAUSSIAN}", required=True),
    "packings_at_most": Cue("packing|separated|填充", required=True, telling=True),
    "uniformly_covered": replace(
        _COVERED,
        stated=r"(sup(remum)?|uniform).norm|[_^]\{?\\infty",
        suggested=_COVERED.stated,
        denied=r"empirical (\S+ )?(cover|norm|metric)|L_\{?[12]",
    ),
    "centred_image": Cue(r"\(\s*0\s*\)\s*=\s*0", suggested="lipschitz|contraction", required=True),
    "pointwise_bounded": _STANDING,
    "measurable_overfitting": _STANDING,
    "stable": Cue(
        r"stab(le|il)|稳定",
        r"^(?!.*uniform).*(on.average|hypothesis|error)\W{1,2}stab",
        naming=True,
    ),
    "finite": Cue(r"\bfinit|\bfini(e|s)?\b|endlich|有限"),
    "weighted": Cue(
        r"countabl|prior|prefix|weights?\b|dénombrable|可数",
        r"\$\s*\\sum[^$=<>]*\)\s*((\\geq?|>)\s*1|(=|<|\\leq?)\s*([2-9]|\\infty))\s*\$",
    ),
    "prior": Cue(
        r"prior|先验",
        r"(data|sample).dependent prior|prior\b[^.]{0,30}(?<!not) depends? on the"
        r"|\bafter (seeing|observing|looking)[^.]{0,40}\b(choose|pick|select) (a|the) prior"
        r"|prior\b[^.]{0,60}\b(train\w+|found|learned|fitted)\b[^.]{0,20}"
        r" on (the (same )?(sample|data)|\$S\$)"
        r"|probability[^.]{0,60}\b(all|every) priors?\b",
    ),
    "few_vectors": Cue(r"\bfinit|\bfini(e|s)?\b|endlich|有限"),
    "labels": _STANDING,
    "binary": Cue(_BINARY, r"multi-?class (classifi|problem|hypothes)"),
    "vc_at_most": Cue(
        r"\bVC|vapnik", r"^(?!.*\bVC).*(pseudo.?dim|fat.shatter|natarajan|littlestone dim)"
    ),
    "hyperplanes": Cue(_HALFSPACES, telling=True),
    "homogeneous_hyperplanes": Cue(
        _HALFSPACES,
        r"^(?!.*(origin|homogen|without|\bno\b)).*(affine|\bbias|offset|intercept|\+\s*b\b)",
        telling=True,
    ),
    "canonical_hyperplanes": Cue("canoni|规范", telling=True),
    "linear": Cue(
        _LINEAR, r"\+\s*b\s*(:|\\colon|\\mid)[^$]*\bb\s*\\in\s*\\mathbb", norms=_EUCLIDEAN
    ),
    "affine": Cue(_LINEAR + "|affin", norms=_EUCLIDEAN),
    "l1_linear": Cue(
        _LINEAR,
        sharper=r"simplex|non-?negative|convex comb",
        norms={"Lambda": ("2", "infty", "p", "q")},
    ),
    "kernel": Cue(_KERNEL + "|" + _LINEAR, norms=_EUCLIDEAN),
    "kernel_radius": Cue(_KERNEL, norms=_EUCLIDEAN),
    "zero_one_losses": Cue(
        r"0\W{0,3}1\W{0,2}(loss|损失)|zero.one|(perdita|perte|pérdida) 0|binar"
        r"|\\neq?\b|\\pm|\\ell.{0,9}\\circ",
        rf"lipschitz|\b{_UNBOUNDED_LOSS}",
        telling=True,
    ),
    "lipschitz_image": Cue(
        r"lipschitz|利普|липшиц",
        r"^(?!.*lipschitz).*\$-smooth|lipschitz( continuous)? (gradient|derivative)"
        r"|\\(var)?phi\s*(:|\\colon)\s*\\mathbb\W*R\}?\^",
        suggested=r"\\circ|∘",
        telling=True,
    ),
    "convex_hull": Cue("conv", telling=True),
    "scaled": Cue("scal", telling=True),
    "shifted": Cue(r"shift|translat|\+\s*[bc](?![a-z])", telling=True),
    "sums": Cue(r"[A-Z}0-9]\s*\+\s*\\?[A-Za-z{]", telling=True),
    **dict.fromkeys(
        (
            *("measurable", "measurable_variable", "measurable_algorithm", "measurable_losses"),
            *("jointly_measurable", "continuous_probability"),
        ),
        _STANDING,
    ),
    "mean_at_most": Cue(
        r"non-?negative|positi[vf]|(?-i:[A-Z])[^$]{0,9}(\\geq?|≥|>)\s*0\b"
        r"|nichtnegativ|no negativ|非负",
        _GAUSSIAN + r"|\[\s*-|(possibly|be|take) negative|any sign|\bsigned\b"
        r"|^(?!.*(negative|positi|(\\geq?|≥)\s*0))"
        r".*\b((any|arbitrary) (real\S* )?|real\S* )random variable",
        centre="mu",
        sharper="unimodal|(decreasing|monotone) density",
    ),
    "mean_equals": Cue(standing=True, centre="mu"),
    "mean_and_variance": Cue(
        _VARIANCE, of_one=True, sharper=f"unimodal|symmetric|uniform|{_GAUSSIAN}"
    ),
    "subgaussian": replace(_SUBGAUSSIAN, of_one=True),
    "subgaussian_terms": _SUBGAUSSIAN,
    "subgaussian_variables": _SUBGAUSSIAN,
    "subexponential": Cue(r"sub-?exponen|sous-exponen|subE\b|次指数", required=True, of_one=True),
    "subgamma": Cue(r"sub-?gamma", suggested="bernstein", required=True, of_one=True),
    "bernstein_moments": Cue(
        r"bernstein.{0,3} condition|moment condition|[kp]!", required=True, of_one=True
    ),
    "outcomes": Cue(r"multinomial|categorical|discrete|simplex|outcomes|alphabet|finite"),
    "regular_distribution": _STANDING,
    "vector_in_ball": Cue(
        r"(\\\||Vert)[^$]{0,12}(\\le|≤)|unit ball|ball of radius|norm (at most|bounded)",
        r"banach",
        suggested="hilbert|inner.product|random vectors?|feature",
        required=True,
        sharper="",
        norms={"r": ("infty", "p", "q")},
    ),
    "mean_vector": _STANDING,
    "box_target": Cue(
        rf"(tightest|smallest|minimal|tight.fit)[^.]{{0,30}}({_BOXES}|interval)",
        r"\b(any|largest|arbitrary) consistent|\bnois[ey]\b(?!.free)|agnostic|concentric|union of"
        "|orientation|rotat",
        suggested=rf"{_BOXES}|(class of|closed|learn\w*) intervals",
        required=True,
        sharper="",
    ),
    "measurable_coordinates": _STANDING,
    "ball_subset": Cue(r"\bball|sphere|\\\||boule|kugel|球", required=True, sharper=""),
    "covered_by_small": _COVERED,
    "within_radius": _STANDING,
    "entropy_integral": _COVERED,
    "two_layer": Cue(r"two.layer|one.hidden|relu|两层", required=True, telling=True, sharper=""),
    "l1_network": _NETWORK,
    "frobenius_network": _NETWORK,
    "many_labels": _MANY_CLASSES,
    "scores_in": _STANDING,
    "measurable_margins": _STANDING,
    # The members that a bound is about, where it is not about all.
    "consistent": _CONSISTENT,
    "fitting": _CONSISTENT,
    "minimisers": _LEAST,
    "loss_minimisers": _LEAST,
}

_RATE = {
    "t": "t s lambda eta theta u h alpha beta x a c",
    "X": "X Y Z V W D U xi sigma epsilon",
    "M": "",
}
_RADIUS = {"u": "epsilon u r s t delta alpha tau gamma eta x", "A": "", "B": ""}
_MEMBER = {"X": "X Y Z V W G g xi"}
_PATH = {"X": "X Y Z W S M L E"}
_LAWS = {"p": "p P q mu nu pi", "q": "p P q mu nu pi"}
# The quantities that have no role by which to tell them.
SPELLINGS: Mapping[str, tuple[QuantityPattern, ...]] = {
    "moment_generating": (
        QuantityPattern(r"\mathbb E[e^{t (X - \mathbb E[X])}]", _RATE),
        QuantityPattern(r"\mathbb E[e^{t (X - M)}]", {**_RATE, "M": "mu p m"}),
        QuantityPattern(r"\mathbb E[e^{t X}]", _RATE, "«X» has mean 0"),
        QuantityPattern(
            r"\mathbb E[e^{t X}]", _RATE, "«X» has conditional mean 0", conditional=True
        ),
        QuantityPattern(r"\mathbb E[e^{X t}]", _RATE, "«X» has mean 0"),
    ),
    "centred_sum_moment_generating": (
        QuantityPattern(r"\mathbb E[e^{t \sum_i (X - \mathbb E[X])}]", _RATE),
        QuantityPattern(r"\mathbb E[e^{t \sum_i (X - M)}]", {**_RATE, "M": "mu"}),
        QuantityPattern(r"\mathbb E[e^{t \sum_i X}]", _RATE, "«X» has mean 0"),
    ),
    "expected_maximum": (
        QuantityPattern(r"\mathbb E[\max_i X]", _MEMBER),
        QuantityPattern(r"\mathbb E[\max_i |X|]", _MEMBER, doubles="N"),
        QuantityPattern(r"\mathbb E[\|X\|_\infty]", _MEMBER, doubles="N"),
    ),
    "maximum": (
        QuantityPattern(r"\max_i X", _MEMBER),
        QuantityPattern(r"\max_i |X|", _MEMBER, doubles="N"),
        QuantityPattern(r"\|X\|_\infty", {"X": "Z G g xi"}, doubles="N"),
    ),
    "running_maximum": (QuantityPattern(r"\max_i X", _PATH),),
    "largest_partial_sum": (
        QuantityPattern(r"\max_i X", _PATH),
        QuantityPattern(r"\max_i (X - Y)", {**_PATH, "Y": _PATH["X"]}),
        QuantityPattern(r"\max_i \sum_j X", {"X": "X Y Z D d V xi Delta eta epsilon"}),
    ),
    "packing_number": tuple(
        QuantityPattern(rf"\mathcal {letter}({arguments})", _RADIUS)
        for letter in "MP"
        for arguments in ("u, A", "A, u", "u, A, B", "A, u, B", "A, B, u")
    ),
    # These are told by the words and the formula around them.
    **dict.fromkeys(
        (
            *("sample_variance", "double_growth", "mean_square", "absolute_rad", "variance_sum"),
            *("gap_moment_generating", "kl_moment", "vector_deviation", "value_variance"),
            *("expected_excess_risk", "expected_consistent_risk"),
        ),
        (),
    ),
    "kolmogorov_distance": (
        QuantityPattern(r"\sup_x |F(x) - F(x)|", {"x": "x t z u y"}),
        QuantityPattern(r"\|F - F\|_\infty", {}),
    ),
    "l1_distance": (QuantityPattern(r"\|p - q\|_1", _LAWS),),
    "covering_number": tuple(
        QuantityPattern(rf"\mathcal N({arguments})", _RADIUS)
        for arguments in ("u", "u, A", "A, u", "u, A, B", "A, u, B", "A, B, u")
    ),
}

# The other spellings of the people after whom theorems are named. A title has the first.
AUTHORS: Mapping[str, str] = {
    "Azuma": "吾妻",
    "Bennett": "贝内特",
    "Bernstein": "伯恩斯坦",
    "Cantelli": "坎泰利",
    "Catoni": "卡托尼",
    "Chebyshev": "chebychev|tchebyche[vf]|tschebysch|čebyš|切比雪夫",
    "Chernoff": "切尔诺夫",
    "Dudley": "达德利",
    "Freedman": "弗里德曼",
    "Hoeffding": "höffding|霍夫丁",
    "Markov": "markow|马尔[可科]夫",
    "Massart": "马萨特",
    "McAllester": "mac ?allester",
    "McDiarmid": "mc diarmid|bounded.differences? inequality",
    "Sauer": "shelah",
    "Talagrand": "contraction (lemma|inequality|principle)",
}

_UPPER, _LOWER = (f"the multiplicative Chernoff bound, {side} tail" for side in ("upper", "lower"))
LOOSE_UPPER_CHERNOFF = "chernoff_upper+weaken(exp(-m*mu*gamma^2/(2+gamma)))"
LOOSE_LOWER_CHERNOFF = "chernoff_lower+weaken(exp(-m*mu*gamma^2/2))"
# Derivations that authors state as theorems: a title, and the sort of quantity, or
# the cue, that marks each.
USUAL_CHAINS: Mapping[str, tuple[str, str]] = {
    "mcdiarmid+to_largest_gap+to_confidence+isolate": (
        "McDiarmid's inequality for the largest gap",
        "expected_gap",
    ),
    LOOSE_UPPER_CHERNOFF: (_UPPER, "own_mean"),
    "chernoff_upper+assume(gamma<=1)+weaken(exp(-m*mu*gamma^2/3))": (_UPPER, "own_mean"),
    "chernoff_upper+assume(gamma>=1)+weaken(exp(-m*mu*gamma/3))": (_UPPER, "large_ratio"),
    LOOSE_LOWER_CHERNOFF: (_LOWER, "own_mean"),
    "vc_tail+two_sided+weaken(4*growth*exp(-m*epsilon^2/8))": (
        "the Vapnik-Chervonenkis inequality",
        "growth",
    ),
    "vc_tail+two_sided+sauer_exponential+weaken(4*(2*e*m/d)^d*exp(-m*epsilon^2/8))": (
        "the Vapnik-Chervonenkis inequality, with Sauer's lemma",
        "vc_at_most",
    ),
    "stability+weaken(emp_risk+2*beta+(4*m*beta+M)*sqrt(log(1/delta)/(2*m)))": (
        "the bound for a uniformly stable algorithm",
        "stable",
    ),
    "mcallester+assume(m>=4)+weaken(emp_risk+sqrt((kl+log(m/delta))/(2*(m-1))))": (
        "McAllester's PAC-Bayes bound",
        "prior",
    ),
    "tightest_box+weaken(2*d*exp(-m*epsilon/(2*d)))": (
        "the bound for the tightest box",
        "box_target",
    ),
    "freedman+weaken(exp(-epsilon^2/(2*(V+b*epsilon/3))))": (
        "Freedman's inequality",
        "differences_at_most",
    ),
    "empirical_bernstein+assume(m>=2)"
    "+weaken(emp_risk+sqrt(2*emp_variance*log(2/delta)/m)+7*log(2/delta)/(3*(m-1)))": (
        "the empirical Bernstein bound",
        "sample_variance",
    ),
}


# Inequalities that are strict but for trivial cases, so that "=" in their place is a slip.
SELDOM_EQUAL = frozenset(
    {"symmetrization", "massart", "massart_growth", "vc_rademacher", "sauer_exponential"}
)

# Bounds that hold of every class, so that a better one for some class is no slip.
TRIVIAL = frozenset({"growth_trivial", "finite_growth", "finite_vc"})


def authors_of(name: str) -> frozenset[str]:
    """The people in the title of an entry; none for any other name."""
    title = ENTRIES[name].title if name in ENTRIES else ""
    return frozenset(author for author in AUTHORS if author in title)
