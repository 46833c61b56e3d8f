"""The words that say what kind of thing a name stands for, as data."""

import re

from symbounds.manuscript.outline.outline_cues import caseless

LINEAR_ALGEBRA = caseless(
    r"matri[xcz]|determinant|operator(s|\b)|commut|hermitian|definite\b|\\(succ|prec)eq|矩阵"
    r"|symmetric\b(?! (bernoulli|random|distrib|argument|about|around|diff|sign))"
    r"|\^\{[^{}]*\\times|linear (map|transformation)|complex\b"
)
ANY_NORM = caseless(
    r"\b(arbitrary|any|general|dual) norm\b|\\cdot\s*\\(\||rVert)_\{?(\*|\\ast)"
    r"|\\cdot\s*\\(\||rVert)\s*\$ (be|is|denotes?|for) the "
    r"(max(imum)?|sup(remum)?|uniform|operator|spectral|nuclear|\$[^$2]+\$)\W*norm"
)
NO_TRIANGLE = caseless(r"quasi\W?norm")
UNIT_VECTOR = caseless(r"\bunit[- ](vector|norm|length|sphere)|单位向量")
NO_ERRORS = re.compile(r"\)\s*=\s*0\s*(\\(right|[bB]igg?r?))?\\?[\])}]")
MAXIMUM = re.compile(r"max|min")
ABSTRACT_ALGEBRA = caseless(r"\b(group|ring|monoid)s?\b")
COMPLEXITY = re.compile(r"(frak\s*\{?\s*R|Rad)(?![a-z]).*\\sigma_", re.DOTALL)
BINARY = caseless(
    r"\\\{\s*0\s*,\s*1\s*\\\}|Bernoulli|indicator|\bcoin\b|projection|\\math(ds|bb|bbm"
    r"|bf)\s*\{?\s*1"
    r"|\b(is|are) binary|zero.one|0\W{1,3}1\W{0,2}loss"
)

_IS_BENT = r"\b(be|is|are)( an?| any)?( differentiable,?( and)?| strictly| smooth,?( and)?)? "
HEADS = caseless(r"\s*(be|is|denotes?|counts?) the (total )?number of (heads|tails)\b")
# What the words around a list of names say of them.
TRAITS = {
    "independent": caseless(
        r"(?<!pairwise )(?<!conditionally )(?<!linearly )"
        r"\b(ind[eéi]pend\w+\b(?! of)|i\.?\s?i\.?\s?d|unabhängig)|独立"
    ),
    "entangled": caseless(
        r"(wise|\bconditionally|\bnot( \w+){0,3}) independent|independent,? (given|conditional)"
        r"|independent increments"
    ),
    "adapted": caseless(
        r"(?<!not )\bdepend(s|ing|ent)? on(\s*$|( \w+){0,2} (sample|data|sign|past|history))"
        r"|data-dependent|\boutput of|returned by|empirical risk minimi|\bERM\b"
        r"|number of (pulls|times|mistakes|visits)"
    ),
    "identical": caseless(r"i\.?\s?i\.?\s?d|identically|copies|同分布"),
    "signs": caseless(r"rademacher (random )?(variable|sign|vector|sequence)|random signs?"),
    "coin": caseless(
        r"^(?!.*(\b(sum|average|mean|number|parameter|distribution)s? of|symmetric|sign|centr"
        r"|center|scaled|rademacher|values))"
        r".*(bernoulli|poisson trials|indicator (random )?variable)"
    ),
    "centred": caseless(
        r"(?<!non)zero[- ]mean|mean[- ](zero|0)|\bcent(e?red|ré)(?! (at|a(round|bout))\b(?! zero))"
    ),
    "random": caseless(
        r"(?<!non)(?<!non-)(?<!not )random|independent(?! of)|i\.?\s?i\.?\s?d|drawn|sampled"
        r"|gaussian|bernoulli|martingale|stopping time|estimat(or|e)|\bheads\b"
        r"|aléatoire|aleatori|随机"
    ),
    # Only after "let", since "is a martingale" may be just what a proof is to show.
    "martingale difference": caseless(r"\bbe an? (bounded )?martingale[- ]difference"),
    "martingale": caseless(r"\bbe a martingale\b(?![- ](diff|incr|trans))"),
    "constant": caseless(r"\bconstants?\b(?! (mean|variance))|deterministic|non-?random|常数"),
    "metric": caseless(r"\b(be|is|denotes?) (an?|the) (pseudo-?)?metric\b(?! space| entropy)"),
    "nonnegative": caseless(r"non-?negative(?! (mean|expect))|非负"),
    "convex": caseless(rf"{_IS_BENT}convex(?! (set|hull|comb|sub|body|polytope|cone|on|in\b))"),
    "concave": caseless(rf"{_IS_BENT}concave(?! (on|in)\b)"),
    "matrix": caseless(r"matri(x|ces)\b|矩阵"),
    "binomial": HEADS,
    "continuous": caseless(r"(?<!sub)(?<!sub-)gaussian|\bnormal|continuous|density"),
    "copy": caseless(r"\bcop(y|ies)\b|\bghost\b"),
    "density": caseless(r"(\bdensity( function)?|\bp\.?d\.?f\.?)(\W*$| of\b)|密度"),
}
CAUTIONARY_TRAITS = ("entangled", "adapted", "random", "matrix")
"""These only ever hold a rule back, so a hint of one is enough."""
TRAIT_BEFORE = caseless(
    r"((\b[\w.-]+,? ){0,4}(variables?|vectors?|signs?|constants?|samples?|matrix|matrices)"
    r"|\b(density( function)?|p\.?d\.?f)|随机变量)\W{0,3}$"
)
TRAIT_AFTER = caseless(
    r"[\s,~]*(be|is|are|being|as|has|have|denotes?|takes?|lies?|(may )?depend|为|是)|\s*独立"
)
_AN_INTERVAL = r"( (an?|the|some)( \w+)? interval)?\W{0,3}$"
RANGE_BEFORE = caseless(
    r"(values?|supported|bounded|lies?|contained|variables|independent|i\.?i\.?d\.?)"
    rf"\W{{1,2}}(with)?[io]n{_AN_INTERVAL}"
)
LATER_RANGE = caseless(
    rf"[\s,]*(and |that |which )?(tak(ing|es) |with )(its |their )?values in{_AN_INTERVAL}"
)
IID_SAMPLE = caseless(
    r"(samples?|examples|data|points|training set)\b[^.;]{0,40}(?<!not )(?<!non-)\bi\.?\s?i\.?\s?d"
    r"|(?<!not )(?<!non-)\bi\.?\s?i\.?\s?d\.?\W{1,2}(\w+ )?(samples?|examples|data)"
    r"|样本.{0,8}独立同分布"
)
NEIGHBOURING = caseless(
    r"differ\w* (only |exactly )*(by|in|at|on) (only |exactly |just )*(one|a single|the)\b"
    r"|\b(replac|chang|swapp?)\w+ (only )?(one|a single|the \S+) (point|example|element|sample)"
    r"|[只仅]有一个\w{0,4}不同"
)
LIPSCHITZ = caseless(r"-+\s*lipschitz")
MINIMISING = caseless(r"[\s~]*((be|is|denote)s? (an?|the) )?minimi[sz](es?|er of)[\s~]*")
BEST_ON_THE_SAMPLE = caseless(
    r"[\s~]*((be|is|denotes?|for) (an?|the)( output of( the)?)? "
    r"(ERM\b|empirical risk minimi[sz](er|ation))"
    r"|((be|is|denotes?) (an?|the) (\w+ (that|which) )?)?minimi[sz](es?|er of)"
    r" the (empirical|training) (risk|error|loss))"
    r"(?! (with|plus|and the|over a sub|on (the (first|second|other)|half|a sub)|for the \w+ loss))"
)
