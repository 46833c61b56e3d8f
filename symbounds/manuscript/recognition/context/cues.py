"""The words that tell a relation's mood, a name's sort and the base of logarithms, as data."""

import re
from functools import partial

_pattern = partial(re.compile, flags=re.IGNORECASE)

# Words just before a relation that is not asserted, and just after one that is denied.
SUPPOSING = _pattern(
    r"(\b(if|iff|when|whenever|unless|whether|(suppos|assum)(e|ing)( \w+){0,3}? that|suppose|assume"
    r"|assuming|provided( that)?|(not true|false|not the case) that|would( \w+){1,2}|cannot have"
    r"|(event|probability|chance) (that|of)|se|si|falls|wenn)|若|如果|假设|当)\W{0,4}$"
)
DENYING = _pattern(
    r"\W{0,12}((which|this|that) )?(is |would be )?(an? |clearly )?"
    r"(contradict|absurd|false|impossible|not true|wrong|fails|does not hold)"
    r"|(</\w+>)?\s*(的概率|矛盾)"
)
# Words just before an equation that holds only for some values, and before a calculation.
CONDITIONING = _pattern(
    r"\b(such that|s\.t|where|with|at|for|let|set(ting)?|solv\w+|solutions? (of|to)|equations?"
    r"|conditions?( is| that)?|constraints?|satisf\w+|subject to|requir\w+( that)?|need)\W{0,4}$"
    r"|\b(conditions?|optimum|stationary|equilibrium|fixed point|solv\w+|choose|pick|in case"
    r"|attained|balanc\w+)\b[^.]*$"
)
DERIVING = _pattern(
    r"(^|\b(have|get|obtain|gives?|yields?|thus|hence|so|then|therefore|since|because|now|clearly"
    r"|(note|see|observe|follows) that|expanding|indeed))\W{0,4}$"
)

# Words that say what a name is. The first sort that fits is taken.
SORT_WORDS = {
    "ARRAY": _pattern(
        r"matri[xcz]|vector|vett|vecteur|operator|tensor|definite|complex\b|quaternion|permutation"
        r"|linear (map|transformation)|\bsets\b|projection|矩阵|向量|算子"
    ),
    "COUNT": _pattern(r"sample size|of size|number of|positive integer|dimension"),
    "WHOLE": _pattern(r"integer|natural number"),
    "REAL": _pattern(r"\breal|scalar|number|constant|实数"),
    "ELEMENT": _pattern(
        r"error|edge|event|policy|prior|share|proportion|fraction|probability|rate|residual|element"
    ),
}
_NOUNS = "|".join(cue.pattern for cue in SORT_WORDS.values()) + "|positive|negative"
_ADJECTIVES = r"(\b(non-?)?(positive|negative|real|complex|or)[\s,]+)*"
NOUN_BEFORE = _pattern(rf"{_ADJECTIVES}\b(non-?)?({_NOUNS})\w*[\s,~]*$|(矩阵|向量|算子|实数)\s*$")
COPULA = _pattern(r"[\s,]*(be|is|are|denotes?|for)\b|\s*[为是]")
NOUN_AFTER = _pattern(
    r"[\s,]*(be|is|are|denotes?|[为是])((?!\b(not|of|with|in|and|such|for|that|then)\b)[^.;:,]){0,60}"
    rf"({_NOUNS})\w*( of\b)?"
)
LISTING = _pattern(r"[\s~]*(,|,?\s*(and|et|und|e|y|和|与|、))[\s~]*")
LEVEL_BEFORE = _pattern(r"(probab\w+|w\.p\.|confidence|概率|至少)[^.,;]{0,24}$")
LONGEST_LIST = 6
MAY_DECLARE = re.compile(
    r"[<>≤≥∈∼^|]|\\(in|[lg]eq?|[lg]t|[lg]eqslant|sim|coloneqq)\b|dots|:=|bar|hat|overline|(e|pi)\s*="
)
LOG_BASES = {"two": 2, "binary": 2, "ten": 10, "decimal": 10, "common": 10}
_LOG = r"(?:\blog(?:arithm)?s\b|\blogarithm\b|\$\\log\s*(?:\(\\cdot\)|x)?\$)"
_BASE = r"\$?([2-9]|10|two|ten|e)\b"
LOG_BASE = _pattern(
    rf"{_LOG}(?:(?!\bnot\b)[^.;]){{0,60}}?"
    rf"(?:\bbase[\s~-]*(?:of |is )?{_BASE}|\b(natural|binary)\b|\\log_\{{?(2|10)\b)"
    rf"|\bbase[\s~-]*{_BASE}[\s$-]*log|\b(natural|binary|decimal|common) log(?:arithm)?s?\b"
    rf"|\bbase of (?:the|all|every) {_LOG} is {_BASE}"
    r"|\$\\log\s*x?\s*(?::?=|\\equiv)\s*\\log_\{?(2|10)\b|对数[^。]{0,8}以[\s$]*(2|10|e)[\s$]*为底"
)
# Words after which what was stated no longer holds, and before a comparison that is denied.
OTHERWISE = _pattern(r"\b(otherwise|else|if not|in general|general case)\b")
EXCEPTING = _pattern(
    r"\b(unless|except( when| for| if)?|not( \w+){0,3}|without( \w+){0,2})\W{0,3}$"
)
