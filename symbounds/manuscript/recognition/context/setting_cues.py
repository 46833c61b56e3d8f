"""The words that tell a sort, a range, a confidence level or the base of logarithms, as data."""

import re

from symbounds.catalog import cues
from symbounds.latex.read.spelling_tables import words
from symbounds.manuscript.outline.outline_cues import caseless

# Words that say what a name is. The first sort that fits is taken.
SORT_WORDS = {
    "ARRAY": caseless(
        r"matri[xcz]|vector|vett|vecteur|operator|tensor|definite|complex\b|quaternion|permutation"
        r"|linear (map|transformation)|\bsets\b|projection|矩阵|向量|算子"
    ),
    "COUNT": caseless(r"sample size|of size|number of|positive integer|dimension"),
    "WHOLE": caseless(r"integer|natural number"),
    "REAL": caseless(r"\breal|scalar|number|constant|实数"),
    "RANDOM": caseless(r"random variable|随机变量"),
    "ELEMENT": caseless(
        r"error|edge|event|policy|prior|share|proportion|fraction|probability|rate|residual|element"
    ),
}
_NOUNS = "|".join(cue.pattern for cue in SORT_WORDS.values()) + "|positive|negative"
_ADJECTIVES = r"(\b(non-?)?(positive|negative|real|complex|or)[\s,]+)*"
NOUN_BEFORE = caseless(rf"{_ADJECTIVES}\b(non-?)?({_NOUNS})\w*[\s,~]*$|(矩阵|向量|算子|实数)\s*$")
COPULA = caseless(r"[\s,]*(be|is|are|denotes?|for)\b|\s*[为是]")
NOUN_AFTER = caseless(
    r"[\s,]*(be|is|are|denotes?|[为是])((?!\b(not|of|with|in|and|such|for"
    r"|that|then)\b)[^.;:,]){0,60}"
    rf"({_NOUNS})\w*( of\b)?"
)
LEVEL_BEFORE = caseless(r"(probab\w+|w\.p\.|confidence|概率|至少)[^.,;]{0,24}$")
LONGEST_LIST = 6
MAY_DECLARE = re.compile(
    r"[<>≤≥∈∼^|]|\\(in|[lg]eq?|[lg]t|[lg]eqslant|sim|coloneqq)\b|dots|:="
    r"|bar|hat|overline|(e|pi)\s*="
)
LOG_BASES = {"two": 2, "binary": 2, "ten": 10, "decimal": 10, "common": 10}
_LOG = r"(?:\blog(?:arithm)?s\b|\blogarithm\b|\$\\log\s*(?:\(\\cdot\)|x)?\$)"
_BASE = r"\$?([2-9]|10|two|ten|e)\b"
LOG_BASE = caseless(
    rf"{_LOG}(?:(?!\bnot\b)[^.;]){{0,60}}?"
    rf"(?:\bbase[\s~-]*(?:of |is )?{_BASE}|\b(natural|binary)\b|\\log_\{{?(2|10)\b)"
    rf"|\bbase[\s~-]*{_BASE}[\s$-]*log|\b(natural|binary|decimal|common) log(?:arithm)?s?\b"
    rf"|\bbase of (?:the|all|every) {_LOG} is {_BASE}"
    r"|\$\\log\s*x?\s*(?::?=|\\equiv)\s*\\log_\{?(2|10)\b|对数[^。]{0,8}以[\s$]*(2|10|e)[\s$]*为底"
)
# Words before a comparison that is denied.
EXCEPTING = caseless(
    r"\b(unless|except( when| for| if)?|not( \w+){0,3}|without( \w+){0,2})\W{0,3}$"
)

# The last of these before a bare range says what has that range.
RANGED = caseless(
    r"(?P<loss>\bloss|\bcosts?\b|perdit|\bperte|pérdid|verlust|损失|損失)"
    r"|(?P<draws>reward|variables?|variabil|zufallsvariab|observation|\bdraws|payoff|随机变量|奖励)"
    r"|(?P<functions>fun[ck]tion|fonction|funzion|funcion|\bmaps\b|函数)"
    r"|(?P<other>input|feature|pixel|label|parameter|weight|domain|\bon\s*$"
    r"|\bover\s*$|interval\s+of)"
)
LOSS_BOUNDED_BY = caseless(r"\bloss(es)?\b[^.,;]{0,30}\b(bounded( above)? by|at most)\s*$")
TOTAL = caseless(
    r"\$(?P<name>[^$]{1,8})\$ ((be|is|denotes?|counts?) (the|their|a(?= sum))|their) "
    r"(sum|total|number of "
    r"(?P<counted>heads|tails|successes|times|ones|mistakes|errors|correct \w+))"
    r"( (in|among|(out )?of) \$(?P<trials>[A-Za-z])\$)?"
)
# Words beside a name that make it no sample mean, and that make it depend on the sample.
NO_MEAN = r"\b(sample|empirical) (median|maximum|minimum|quantile)|U-statistic|leave.one.out"
READ_OFF = (
    r"(smallest|least|minim\w+) margin\b.{0,20}\b(sample|training|data)"
    r"|(chosen|tuned|selected) (on|from|using|after)\b.{0,15}\b(sample|data)"
    r"|\btune(?= \$[^$]*\$ on the (training )?(sample|data))"
)
READ_OFF_CLASS = r"(set|class) of \w+ (that are )?consistent with|version space|set of iterates"
# Words between a class and its dimension, and signs that one class is made from another.
HAVING = caseless(r"\s*(ha(s|ve)|be|is|with|of)\b")
BUILT_FROM = re.compile(r"=\s*(\\\w+\s*)?\\\{[^$]*\\in")
DERIVED_CLASS = caseless(
    r"loss(es| function| class| famil)|(class|family|set) of loss|associated|induce|correspond"
    r"|restrict|project|\\circ|损失"
)
SAME_LAW = caseless(
    r"cop(y|ies)|same (law|distribution)|distributed (as|like|according)|\\sim|\bdraw|\bsampl"
    r"|reali[sz]ation|observation|\bi\.?i\.?d"
)
DRAWN_FROM = re.compile(r"(draws?n?|sampled?s?|i\.?i\.?d\.?) from \$\\?(?P<law>\w+)\$")
NEXT_CLAUSE = caseless(r";|(?:,| and) (?=(?:let|put|set|define)\b)|(?<=\w),? and (?=\ufffc[^-])")
# The words by which a name is a cover, and not the class that is covered.
A_COVER = (
    r"\b(cover|net) \$\s*{name}\s*\$"
    r"|\$\s*{name}\s*\$ (be|is|denotes?) (an?|the)( \w+)? (\$[^$]*\$-)?(cover|net)"
)
A_UNIT = (
    r"unit vector \$\s*{name}\s*(\$|\\in)|\$\s*{name}\s*(\\in[^$]*)?\$( be| is)? an?y?( \w+)? unit"
    r"|(\||Vert)\s*{name}\s*\\(\||r?Vert)(_2)?\s*=\s*1(?![.\d])"
)
# Words for a vector that may have been chosen with the noise in hand.
DEPENDING = caseless(
    r"singular|eigen|m(ax|in)imi[sz]|arg\W{0,3}m|optim|estimat|(?<!in)depend|output|function of"
    r"|null.?space|kernel of|advers|after (see|look)"
)
OWN_CLAUSE = caseless(r";|,? and (?=let\b|\$)")
POSITIVE = re.compile(r"\s*(\\forall\s*)?\\?\w+\s*(>|\\geq?|≥)\s*0\s*")
BEST_OF_ALL = r"\bbayes\b|over all (measurable )?(functions|predictors|classifiers)"
SEQUENCE = re.compile(r"\s*(?:\\?([A-Za-z]+)_\{?1\}?\s*,.*dots|\(\s*([A-Z])_\w\s*\))")
ANY_RULE = r"(any|an arbitrary) (learning )?(algorithm|learner|rule|estimator)"
WEAK_RANGE = caseless(
    r"[XYZ]_\S+\s*\\in\s*\[[^$]*\$ with (high probab|probability [^.$]*\$(?!1\$))"
    r"|\\in\s*\[[^$]*\$ (for most|on average|in expectation)"
    r"|\b(most of (which|them)|typically|usually|outside|(and|with) (a )?(median|variance)"
    r"|unlike [^.,$]{0,30})( \w+){0,2} \$\["
    r"|\bwhose (mean|expectation)s?\b[^.,]{0,20}\b(lies?|is|are) in \$\["
)
# What follows a name to say what it is, and the words in that which tell one thing from another.
DESCRIPTION = caseless(
    r"\s*(be|is|denotes?|(?=the\b))\s*(?P<words>(an?|the|\w+ed)\b((?! and )[^.,;:]){3,80})"
)
A_MEAN = caseless(
    r"mean|average|fraction|proportion|frequenc|share|\bsum|total|number of|count|rate|risk|error"
    r"|loss|empirical|reward|accura|probabilit|^\w+ (\w+ )?estimat(e|or)\s*$"
)
TRAINED = caseless(r"\b(trained|fitted|iterate|obtained by|found by|produced by)\b")
TOTAL_REWARD = caseless(
    r"\b(total|cumulative|discounted) (return|reward)s?\b|\breturns (of|lie)\b|importance.weighted"
    r"|\b(rollouts|trajectories) are averaged|\bdiscount (factor|is)\b"
)
A_VOTE = caseless(r"^(?!.*gibbs).*(majority|\bvot(e|ing)|ensemble)")
KL_DIVERGENCE = caseless(r"\bKL|kullback|relative entropy|^the divergence")
COUNTED_NOUN = caseless(r"\b(arm|action|expert|round|state|coordinate|group)s?\s*$")
STEEP_LOSS = caseless(rf"\b{cues.STEEP_LOSS}")
EACH_ALONE = caseless(r"\b(each|fixed|given|separately|individually)\b")
FAIR_COIN = caseless(r"(?<!not )(?<!not a )\b(fair|unbiased) coins?\b")
HEADS = caseless(r"\b(number|fraction|proportion|count) of (heads|tails)\b")
A_SUM = caseless(r"\\sum|\b(sum|total|number of|count)\b|\+\s*\\[cl]?dots")
# Words just before and just after a lone letter that make it a scale.
SCALE_BEFORE = caseless(r"\b(bounded( above)? by|at most|radius)\s*$")
UNIFORMLY_BOUNDED = caseless(r"-+\s*uniformly bounded")
SCALE_AFTER = caseless(r"-(uniformly|bounded)")
# What sets a condition off from the claim in its display.
CONDITION_BESIDE = caseless(r"\\(q?quad|forall)|\b(for|if|when|whenever|where|provided)\b")
VALUES, EITHER = caseless(r"\bvalues?\s*$"), caseless(r"\s*(and|or)\s*")
TOGETHER = caseless(
    r"\b(both|jointly|all (of the following|three|four)|at the same time"
    r"|simultaneously(?!,? (for|over|in)\b))\b"
)
SEPARATELY = caseless(
    r"\b(each of|each hold|holds? each|either|or|separately|respectively)\b|分别|或"
)
BOUNDED_BY = caseless(r"\b(bounded by|at most)\s*$")
IN_MODULUS = caseless(r"\s*in (absolute value|magnitude|modulus)")
ZERO_OR_ONE = caseless(
    r"(?<!symmetric )bernoulli|\bindicators\b|indicator (random )?variables|poisson trials|伯努利"
)
PLUS_OR_MINUS = caseless(
    r"rademacher\W{1,3}(random )?(variable|sign)|symmetric bernoulli|random signs?\b"
)
# Words that end a label which began before an earlier formula: "changes $f$ by at most".
SPANNING = caseless(r"^\s*(by at most|by no more than|is bounded by|is at most)\s*$")
NAMING = caseless(r"\s*(to be|be|to denote|denotes?)\s*")
CLAUSE_END = caseless(r"\s*([.,;]|and\b|$)")
NAMING_AN_EVENT = caseless(
    r"\s*((be|is|denotes?|for) the (\w+ )?event( that| where| [io]n which)?"
    r"|l'événement|das Ereignis|(为|表示)事件)[\s:：]*"
)
NUMERALS = {
    word: str(number)
    for number, word in enumerate(
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    )
}
_END = rf"(-?\d+(?:\.\d+)?|{'|'.join(NUMERALS)})"
RANGE_IN_PROSE = caseless(rf"\bbetween {_END} and {_END}\b|\bin \[{_END}, ?{_END}\]")
# Words that give a variable a range, whether or not we can read it.
RANGING = caseless(
    r"tak\w+ (the |only )*values|values? (in|between|from)|"
    r"rang(e[sd]?|ing) (over|from|in|between)|bounded (by|between)"
    r"|\blies? (in|between)|supported on|valeurs dans|werten? in|valor(i|es) [ie]n|取值"
)
CAPPED_LEVEL = caseless(
    r"(?<!except )(?<!fails )with probability (of )?(at most|(less|smaller"
    r"|no more) than)\s*\$\s*1\s*-"
)
LEVEL_IN_PROSE = re.compile(r"\b1\s*[-−–]\s*([δαηβ]|delta)")
DECIMAL_LEVEL = re.compile(r"probab[^.]{0,30}[\s$](0\.9[0-9]*)\b")
PERCENT = re.compile(r"\b(9[0-9](?:\.[0-9]+)?)[\s$]*\\?%")
SURELY = caseless(
    r"probability (one|\$?1\$?(?![\s$]*[-−–{\\]))(?![\w.]\d)|almost surely|deterministically"
    r"|\balways\b|\b(every|all|any) ((training )?samples?\b(?! size)|training sets?)"
    r"|in expectation|on average"
    r"|presque sûrement|fast sicher|quasi certamente|casi seguramente|几乎必然"
)
# "For e > 0" and "Let e > 0" speak of every such value too.
ARBITRARY = caseless(r"\b(for|let|fix|given)\s*$")
FOR_ALL = caseless(
    r"(\ball|every|\beach|\bany|uniformly (in|over)|tou[ts]|toutes?|ogni|tutt[ie]|tod[oa]s?"
    r"|alle|jedes?|(所有|任意|任何|每个|一切)\w{0,5})"
    r"( \w+){0,3}\s*$"
)
LEVEL_WORD = caseless(r"probabili|w\.\s?p\.|confidence|wahrscheinlichkeit|概率")
_MEMBERS = r"(hypothes[ie]s|classifiers?|predictors?|posteriors?|members?|concepts?)"
ALL_MEMBERS = caseless(
    rf"\b(all|every|each|any) ((?!fixed|single|given|one)\w+ )?{_MEMBERS}(?! (class|set|space))"
    r"|uniformly over|所有的?假设"
)
# Words for a goal that is no single mean's deviation.
OTHER_GOAL = caseless(
    r"\b(median|quantile|mode|standard deviation|total variation)s?\b"
    r"|(relative|multiplicative) (err|acc)"
    r"|within (a factor|\$[^$]*(/|\\frac|\\pm))|\(1\s*([-+]|\\pm)[^$]*\)\$?-approx"
)
NEAR_THE_BEST = caseless(r"within \ufffc of the (best|optim)")
MANY_MEANS = caseless(r"\b(all|every|each)( of)?( the)? (arm|estimate|coordinate|coin|quer[yi])")
ALL_INDICES = caseless(
    r"\b(all( the)?|every|each) "
    r"(?P<noun>(arm|action|round|time|state|step|pair|coordinate|sample size)s?)\b(?! ?\ufffc)"
)
# "For all" and a noun without a letter, unless a theorem about a class may account for that noun.
ALL_OTHERS = caseless(
    r"\bfor (all( the| of the)?|every) (?!(\w+ )?(hypoth|classif|predict|poster|member|concept"
    r"|funct"
    r"|distrib|sample|\ufffc))(?P<noun>[a-z]{3,})\b(?! ?\ufffc)"
)
# Words by which a sample size is the least that will do, and not only one that does.
NECESSARY = caseless(
    r"\b(only if|iff|is (also )?necessary|necessary and sufficient|with fewer"
    r"|(any|every) (\w+ )?(algorithm|learner|estimator)\b[^.,]{0,60}\b(needs|requires|must))\b"
)
# Words after an index which say that it was chosen with the sample in hand.
CHOSEN = caseless(
    r"\s*(be|is|denotes?) the [\w\s]{0,24}\b(chosen|selected|picked|pulled|played|returned)\b"
    r"|\s*(:?=|\\in)[^$]{0,24}arg[^$]{0,60}hat"
)
HOLDS_FOR_ALL = caseless(
    r"\W*(this|it|the (bound|inequality))( \w+)? holds (simultaneously|uniformly)"
)
# Words after a member's letter which say that it was chosen with the sample in hand.
LEARNED = caseless(
    r"((?! and \$)[^.;]){0,70}?(\bERM\b|empirical( \w+)? minimi|final hypothesis|returned by"
    r"|minimi[sz]\w+ (of )?(the )?(empirical|training|\$\\(wide)?hat)|output of|\blearn(ed|t)\b"
    r"|\bfitted to"
    r"|(algorithm|learner) (\w+ )?(picks|returns|outputs|selects|chooses))"
    r"|\s*(:?=|\\in)[^$]{0,24}arg[^$]{0,60}(hat|_\{?[Sn]\b)"
)
# Words that keep a bound to one member of a class.
ONE_MEMBER = caseless(
    r"(\b(fix(ed)?|single|particular|specific|individual|(a|any) given|fixée?|fest\w*|fissat\w"
    r"|fij[oa])\b|\bone(?= (hypothesis|classifier|function))|固定|单个|某个|特定)"
    r"(?!( (an?|the|any|some))? ?(prior|margin|class\b|confidence|sample|distribution"
    r"|hypothesis [cs]|\$\s*(\\(delta|rho|gamma|(var)?epsilon|lambda|mathcal)|[mnP]\b)))"
)
AND_NOUN = caseless(r"\s*,?\s*(and|et|und|e|y)( \w+){1,2}\s*")

# A counterexample meets a sentence about the variables only if it has no other words than these.
PLAIN_WORDS = words(
    "all almost an and any are as assume average be bound bounded by consider copies define "
    "denote distributed draws each every expectation fix following for get gives has have hence "
    "hoeffding holds identically if iid in independent inequality interval is it lemma let lie "
    "lies mean means of put random real sample samples set so such sum suppose surely take takes "
    "taking that the their then theorem throughout thus valued values variable variables we where "
    "with write alors avec dans des et indépendantes moyenne pour soient soit tout aléatoires "
    "dann für alle mit seien sei unabhängige und zufallsvariablen erwartungswert allora con "
    "indipendenti media ogni per sia siano variabili aleatorie entonces en independientes para "
    "sean sea todo aleatorias"
)
COMMANDS = re.compile(r"\\(label|[a-z]*ref|cite\w*)\{[^{}]*\}|\\[a-zA-Z]+")
NUMBER = re.compile(r"\s*(\d|\\t?frac\W*\d)")
