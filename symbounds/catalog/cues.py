"""The words by which a manuscript states or denies each hypothesis, and names a theorem.

A hypothesis that is not listed here is a guess wherever a manuscript needs it.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from symbounds.catalog import ENTRIES


@dataclass(frozen=True)
class Cue:
    """`stated` and `denied` are regular expressions for a sentence, with its mathematics as LaTeX.

    A `standing` hypothesis is one that authors never write. A `telling` one sets its theorem apart
    from others with a like formula, so that the text must mention it. `ranges` says that it gives
    the variables a range. `norms` has, for a parameter, the subscripts of the norms that do not
    bound it.
    """

    stated: str = "(?!)"
    denied: str = "(?!)"
    standing: bool = False
    telling: bool = False
    ranges: bool = False
    norms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)


_STANDING = Cue(standing=True)
_DRAWS = r"(random |bounded )*(variables|draws|samples?|observations|data|sequence|terms)"
_INDEPENDENT = Cue(
    r"ind[eé]pend|indipend|\bi\.? ?i\.? ?d\b|unabh|独立|\\sim\s*\S{0,20}\^\{?\s*(\\otimes\s*)?[mnN]"
    r"|\b(coin|tosses|flips)",
    rf"(?<![\w-])(dependent|correlated|exchangeable) {_DRAWS}|markov chain|without replacement"
    r"|\b(are|be) (\w+ )?(dependent|correlated)(?! (up)?on)|(pairwise|-wise) independent"
    r"|\b(not|non|n't|without)[ -]((necessarily|assumed?|assuming|to|be|need) )*"
    r"(independen(t|ce)(?! of)|i\.?i\.?d)|\b(pas|non) (nécessairement )?ind[eé]pendant"
    r"|nicht (notwendig\w* )?unabh|\b(non|no) (\w+ )?ind[ie]pend[ei]|不(一定|相互)?独立",
)
_ZERO_ONE = (
    r"bernoulli|indicator|\bcoins?\b|0\W{1,3}1\W{0,2}(loss|损失)|zero.one|classifi|misclass|binar"
    r"|二分类|分类器|伯努利"
)
_IN_RANGE = Cue(
    _ZERO_ONE, r"unbounded loss|loss\w* (is|may be) (unbounded|not bounded)", ranges=True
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
_NEAR_MEAN = Cue(r"(\||vert)[^$]{1,60}(\||vert)\s*(\\le|<|≤)|-[^$]{1,40}(\\le|≤)|bounded|有界")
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
    "bounded_above_mean": _NEAR_MEAN,
    "near_mean": _NEAR_MEAN,
    "variance_at_most": Cue(_VARIANCE),
    "martingale": Cue("martingal|azuma|鞅", telling=True),
    "fixed_classifier": Cue(r"fixed|test|valid|held.?out|hold.?out|fresh|independent of|测试|验证"),
    "stable": Cue(r"stab(le|il)|稳定"),
    "finite": Cue(r"\bfinit|\bfini(e|s)?\b|endlich|有限"),
    "weighted": Cue(r"countabl|prior|prefix|weights?\b|dénombrable|可数"),
    "prior": Cue(
        r"prior|先验", r"(data|sample).dependent prior|prior\b[^.]{0,30}(?<!not) depends? on the"
    ),
    "few_vectors": Cue(r"\bfinit|\bfini(e|s)?\b|endlich|有限"),
    "labels": _STANDING,
    "binary": Cue(_BINARY, r"multi-?class (classifi|problem|hypothes)"),
    "vc_at_most": Cue(r"\bVC|vapnik"),
    "hyperplanes": Cue(_HALFSPACES, telling=True),
    "homogeneous_hyperplanes": Cue(_HALFSPACES, telling=True),
    "canonical_hyperplanes": Cue("canoni|规范", telling=True),
    "linear": Cue(_LINEAR, norms=_EUCLIDEAN),
    "affine": Cue(_LINEAR + "|affin", norms=_EUCLIDEAN),
    "l1_linear": Cue(_LINEAR, norms={"Lambda": ("2", "infty", "p", "q")}),
    "kernel": Cue(_KERNEL + "|" + _LINEAR, norms=_EUCLIDEAN),
    "kernel_radius": Cue(_KERNEL),
    "zero_one_losses": Cue(
        r"0\W{0,3}1\W{0,2}(loss|损失)|zero.one|(perdita|perte|pérdida) 0|binar"
        r"|\\neq?\b|\\pm|\\ell.{0,9}\\circ",
        "lipschitz",
        telling=True,
    ),
    "lipschitz_image": Cue(r"lipschitz|\\circ|∘|利普|липшиц", telling=True),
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
    # The members that a bound is about, where it is not about all.
    "consistent": Cue(
        r"consisten|konsistent|coherente|reali[sz]ab|separab|\bfits?\b|interpolat"
        r"|一致|可分|=\s*0(?![.\d])|\b(no|zero) (\w+ )?(error|loss|mistake|risk)"
    ),
    "minimisers": _LEAST,
    "loss_minimisers": _LEAST,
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
    "Hoeffding": "höffding|霍夫丁",
    "Markov": "markow|马尔[可科]夫",
    "Massart": "马萨特",
    "McAllester": "mac ?allester",
    "McDiarmid": "mc diarmid|bounded.differences? inequality",
    "Sauer": "shelah",
    "Talagrand": "contraction (lemma|inequality|principle)",
}

# Derivations that authors state as theorems: a title, and the sort of quantity that marks each.
USUAL_CHAINS: Mapping[str, tuple[str, str]] = {
    "mcdiarmid+to_largest_gap+to_confidence+isolate": (
        "McDiarmid's inequality for the largest gap",
        "expected_gap",
    ),
}

# Entries that are known to hold on both sides with their one-sided constants. The library does
# not prove that, so such a claim is neither accepted nor flagged.
TWO_SIDED_AS_THEY_ARE = frozenset({"mcallester"})


def authors_of(name: str) -> frozenset[str]:
    """The people in the title of an entry; none for any other name."""
    title = ENTRIES[name].title if name in ENTRIES else ""
    return frozenset(author for author in AUTHORS if author in title)
