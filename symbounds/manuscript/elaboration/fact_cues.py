"""The words that say how far a relation may be relied on, and what a name stands for, as data."""

import re

from symbounds.latex.read.spelling_tables import words
from symbounds.manuscript.outline.outline_cues import FORMULA, caseless

# Words just before a variable that stands for all its values.
FOR_ALL = caseless(
    r"(\b(for (all|any|every|each|arbitrary)|(simultaneously|uniformly) (over|in)( all)?"
    r"|pour tout|für alle|per ogni|para todo)"
    r"( (fixed|given|particular|real|number|integer|index|function|vector|point|hypothesis|arm"
    r"|choice of)s?){0,2}"
    r"|对于?(任意|所有|每个|任何)的?|任意的?)\W{0,3}$"
)
AND_FOR_ALL = caseless(r"[\s,~]*(and )?(all|any|every|each)( [a-z]+){0,2}[\s~]*")
# Words before, and after, a variable that stands for only some of its values.
FOR_SOME = caseless(
    r"(\b(for (some|at least (one|half)|half|most|infinitely many)|there (is|are|exists?)"
    r"|for (all but|almost (all|every)|(all |any |every )?distinct)"
    r"|for (all |any |every |each )?(even|odd|(sufficiently )?(large|small)))( [\w-]+){0,3}"
    r"|\bfor (all|any|every|each) (?!fixed|given|possible|time)[\w-]+ (arm|round|index|action)s?"
    r"|存在|某个)\W{0,3}$"
)
SINGLING_OUT = caseless(
    r"[\s~]*((be|is|denotes?) (an?|the)( [\w-]+){1,3} (with|such that|where|which|that|satisf\w+)\b"
    r"|(be|is|denotes?) the (first|last|best|smallest|largest)\b"
    r"|(be|is|denotes?) (an?|the) (m(in|ax)imi[sz]er|solution|output)\b"
    r"|satisf(y|ies)\b|and (suppose|assume)\b|(in|for|at|on) which\b"
    r"|(sufficiently )?large\b|even\b|odd\b)"
)
# The words between a relation, or its bare index, and a condition on that index.
PROVIDED = caseless(r"[\s,~]*(if|when|whenever)[\s~]*")
RESTRICTING = caseless(r"[\s,~]*(with|such that|for which|satisfying)[\s~]*")
# What stands in a formula beside a relation that holds for only some indices, or by chance.
PARTLY = caseless(r"\\exists|\\notin|\b(some|if|when|whenever|distinct)\b")
ON_SOME_OCCASIONS = caseless(
    r"\W*(eventually|(on|in|at|after|upon|during) (an?|each|every|any|such an?)"
    r"(?! (given |single )?(round|iteration|step|time( ?step)?|epoch|episode),)( [\w-]+){1,3},)"
)
# Words after a relation that may limit it to some indices or points, and those that do not.
LIMITING = caseless(
    r"\s*(holds |is true )?(for|on|in|at|near|(out|in)side|except|after|before|during|until|away"
    r"|along|around|locally|eventually|initially|infinitely|sometimes|often|only|once)\b"
)
NOT_LIMITING = caseless(
    rf"\s*(holds |is true )?(\w+ (almost )?(all|any|every|each|arbitrary)\b"
    rf"|for[ ~]?({FORMULA}(?! of)|$)"
    r"|for (some|an?|suitable)( \w+){0,2} (constant|number|parameter|function)|for some\b"
    r"|for( \w+){1,2} (distribution|law|loss|model)|for (short|brevity|simplicity|convenience)"
    r"|on (both|the (left|right|whole))"
    r"|in (general|particular|which|order|terms|place|what|(this|that) case"
    r"|(the|this|that)( \w+){0,3} (step|line|(in)?equality|equation|bound|display|proof|lemma"
    r"|theorem|definition|formula|expression|sum)))"
)
A_WHOLE_SPACE = re.compile(r"\s*\{?\\(mathcal|mathbb|cal|Omega)\b")
# Words before a relation that only picks out some indices or points.
SELECTING = caseless(
    rf"\b(those( \w+)?|(the|all) (indices|points|arms|rounds|examples|coordinates))( {FORMULA})?"
    r" (with|such that|for which|satisfying|where)\s*$"
)
# A condition on what the words before it say, as in "an arm is good if".
TRAILING_CONDITION = caseless(r"\b[a-z]+(?<!that)(?<!and)(?<!but)(?<!so) (if|when(ever)?)\s*$")
# Words after a relation that limit even a definition.
ONLY_NEARBY = caseless(r"\s*(near|locally|for (\w+ )?(small|large)|on\s*$)")
# Words before the case in which a bound is attained, which is no hypothesis of that bound.
ATTAINING = caseless(
    r"(\b(equality|tight|sharp)( \w+){0,3} (if|when(ever)?|for|at|in case)|取等.{0,6})\W{0,3}$"
)
# Words after an optimum that give it a range which its subscript lacks.
CONSTRAINING = caseless(
    r"\b(subject to|s\.\s?t\b)|^\s*over the|^\W*where the (sup|inf|max|min)\w* (is|runs|ranges)"
)
AN_OPTIMUM = re.compile(r"(?<![a-z])(arg)?(sup|inf|max|min)(?![a-z])")
AT_A_VALUE = caseless(r"\b(for|at|when)\W{0,2}$")
# Words just after a relation that does not hold as it is written, and one that only may hold.
LOOSELY = caseless(
    r"[\s,~]*(in (expectation|probability|distribution|law)|on average|up to|asymptotically|unless"
    r"|(if|when(ever)?) [a-z]|otherwise\b|approximately|roughly|stochastically|modulo"
    r"|(can|may) be (removed|dropped)|(but|which) .{0,12}(false|fails|not true))"
)
LOOSE_OPENING = caseless(
    r"\s*(in (expectation|the limit)|on average|asymptotically|up to( [\w-]+){0,2} (const|log))"
)
BY_CHANCE = caseless(
    r"[\s~]*(holds )?(with (\w+ )?probability(?! (one|1\b))|w\.\s*h?\.?\s*p\b|most of the time"
    r"|on (the|an|this) event|given\s*$|under the (null|alternative))"
)
# Words before a condition that is not met, or before the list that it is in.
UNMET = caseless(
    r"(\bviolat(es?|ing)"
    r"|(\bnot|n't|\bnever|\bno longer|\bfail\w* to) (verif|satisf|meet|obey|fulfil)\w*)"
    rf"( [\w-]+){{0,3}}[ ~]*({FORMULA}(,| and| n?or)[ ~]*)*$"
)
# Words earlier in a sentence, after which a relation is only talked about.
MENTIONING = caseless(
    r"(\b(events?|(set|number|class|fraction|collection) of|(probability|chance) (that|of)|iff"
    r"|only if|unless|except|either|whether|not|never|cannot|said|call(ed)?|means"
    r"|(?<!can )(?<!\w to )say|conditioned on|conditional on|otherwise|until"
    r"|(stop|terminate|halt)s?|solv\w+|equivalent(ly)?"
    r"|suffic\w+|want|need|require|ideally|typically|usually|often|sometimes|even (if|when)"
    r"|(may|might|can|could) (happen|be) that|(work|authors|they) assume[sd]?|no longer"
    r"|(?<=least )one of|cite\w*\{[^{}]*\},?( \w+){0,2} assum\w+|unlike|rather than"
    r"|un(known|clear) if|opposite of|vacuous|(drop|remov|relax)\w* the (condition|assumption))\b"
    r"|事件|概率为|称|当且仅当|否则)"
    r"(?!.*(\b(then|thus|hence|since|because|therefore|gives|yields|we (have|get|obtain))\b"
    r"|则|那么))"
)
# "Note that A implies B" gives a rule, and asserts neither A nor B.
AN_IMPLICATION = caseless(
    r"\b(note|notice|recall|observe|know|known|fact) that\W*\$+[^$]*"
    r"(\$+\s*implies\b|\\(?-i:implies|Rightarrow|Longrightarrow)\b)"
)
ALTERNATIVE = caseless(r"\b(or|ou|oder|oppure)\b|或")
# A sentence that announces what is shown afterwards, and the sentence that starts to show it.
ANNOUNCING = caseless(
    r"\b(claim|(will|shall|now|first|next|to|us|we) (show|prove|verify))\b"
    r"(?!( \w+)?[ ~(]*\\\w*ref\{[^{}]*\}\)?,? (is by|(we )?(use|apply|note|observe|recall))\b)|证明"
    r"|\b((goal|aim) is|remains to (check|establish)|hope)\b"
)
JUSTIFYING = caseless(r"\W*(indeed|to see|in fact|proof|this (is because|follows|holds))\b")
# A sentence after which the suppositions and conclusions of its scope no longer hold.
NEW_CASE = caseless(
    r"\b(otherwise|conversely|case (\d|i+\b|[a-c]\b)|(other|second|remaining|general) case|instead"
    r"|in general|now (suppose|assume)|(suppose|assume) now)|否则|反之|情况"
    r"|^\\item\W*(suppose|assume|if|when)\b"
    r"|^\W*(for (arbitrary|general) [a-z]+|in (all|both) cases|in either case),"
)
# Likewise, even in a sentence that has no formula.
WITHDRAWING = caseless(
    r"\b(a contradiction|induct(ive|ion) step|assume the contrary|returning to"
    r"|(the opposite|in the reverse) (case|situation))\b|^\W*(if not,|case ([2-9b-d]|ii+)\b)"
    r"|\b(without|remov\w+|drop\w*|relax\w*|lift\w*) (this|that|the|these) (\w+ )?assumption"
    r"|\b(let|take)( \w+){1,3} be arbitrary|\btake any (numbers|values|reals)\b|^\\question\b"
)
# Words by which a remark on a theorem may leave its hypotheses behind.
DEPARTING = caseless(
    r"\b(not?|without|even|un\w+ed|general\w*|arbitrary|any|extend\w*|beyond|other|only|fails?"
    r"|but|however|drop\w*|relax\w*|remov\w+|instead|next|now|if|when)\b|n't|不|一般|任意"
    r"|^\W*(for|with)\b"
)
IN_AN_ASIDE = re.compile(r"\\(footnote|caption)\s*\{[^}]*$")
# Words that open a further claim of one sentence, whose conditions are its own.
FURTHERMORE = caseless(r"\b(moreover|furthermore|whereas|while|(and|but) (if|when))\b")
# The words of a theorem before what it concludes, where the relation alone looks like a hypothesis.
CONCLUDING = caseless(r"\W*then\b(?!.*\b(for|if|where|when|with|given)\b)")
PROMISING = caseless(
    r"(?!.*\b(suppos|assum|if\b|let\b|for (all|any|every|each)\b)).*"
    r"(\b(there (is|are|exists?)|returns|outputs|finds)\b.*\b(with|such that|satisfying)"
    r"|\bthen\b.*\bsatisf(y|ies))\W*"
)
CONDITIONAL_ITEM = caseless(r"\\item(\[[^]]*\])?\W*(if|when)\b")
CITING_A_RANGE = caseless(r"\}\)?\s*(-|–|to\b|through\b)|refrange")
SUCH = caseless(r"\b(such|these|those|as above)\b")
SUPPOSITION = caseless(r"\b(suppos\w+|assum\w+|case)\b|假设")
INFERRING = caseless(
    r".{0,20}\b(hence|thus|therefore|so|consequently|in particular|it follows"
    r"|this (gives|implies))\b"
    r"|.*\b(same|this) event|\W*(因此|所以|于是)"
)
# Words by which a result is not just quoted, but changed.
VARYING = caseless(
    r"\b(improv|sharp|tight|refin|better|version|variant|analog|similar|same (argument|proof|way)"
    r"|in place of|instead|replac|rescal|adjust|modif|doubl|halv|careful|contrast|compar|whereas)"
)
# A sentence with no other words than these draws on what came before, and on nothing new.
CONNECTIVES = words(
    "above all an and any applying as at be bound by can conclude consequently corollary each "
    "equal equation equivalently every finally following follows for from get gives hand have "
    "hence holds implies in inequality inverting is it least lemma now obtain of other over "
    "particular previous probability rearranging recall result right see setting shown side so "
    "solving that the then theorem therefore this thus to union using we where which with words "
    "yields"
)
# A condition or a change of meaning that only words give, so that no model meets it.
CAVEAT = caseless(
    r"\b(first[- ]order|neglect\w*|absorb\w*|renam\w+|modulo|instead|a different|another choice"
    r"|vanish\w*|incoheren\w+|strengthened|measurable selection|of characteristic|idempoten\w+"
    r"|slackness|by (\w+ )?(invariance|stationarity|periodicity)"
    r"|(large|small) enough|sufficiently (large|small)|is (large|small)\W*$)"
    r"|\b(if|iff|when(ever)?|once|provided|unless)( [a-z-]+){2,8}[\s}]*([.,;]|$)"
)
# Words that may say why an inequality is an equation here.
EQUALITY_CASE = caseless(
    r"\b(tight|equality|attain\w*|achiev\w+|parallel|aligned|proportional|disjoint|same sign)\b"
    r"|\b(since|because|as)( [a-z-]+){2,8},"
)
# Words by which a proof turns from an inequality to where it is attained, or to its converse.
CASE_OF_EQUALITY = caseless(
    r"\b(tight|sharp|equality|attain\w*|achiev\w+|orthogonal|orthonormal|conversely|converse"
    r"|reverse|opposite|other (direction|hand)|lower bound|matching|both(?! sides)|example|case"
    r"|if|when|constant|symmetr\w+|similar\w*|likewise|exact\w*)\b|取等|反之|同理"
)
VANISHING = caseless(r"vanish|one.hot|zero|\bonly\b|all but|cancel|只有")
SUMMATION_CONVENTION = caseless(r"einstein|summation convention|repeated ind")
CITING = caseless(r"\\[a-z]*ref\b|\bcorollary\b|\b(previous|preceding|above) (lemma|theorem)")
DERIVING = caseless(
    r"\b(hence|thus|therefore|so|consequently|combin\w+|plug\w+|substitut\w+|putting|using|by"
    r"|gives?|yields?|we (get|obtain)|it follows|implies|taking|choosing|summing|adding"
    r"|setting|solving|inverting|rearranging|applying|equivalently|in other words)\b"
    r"|因此|所以|于是|可得|解得|代入"
)
CHOOSING = caseless(
    r"\b(where|with|for|at|if|when|since|because|as|by|using|(tak|choos|sett|pick|lett|recall)\w*)\b"
    r"|其中|取|令|当"
)
GIVING_A_REASON = caseless(
    r"(?s)\W*(where|since|because|as|using)\b"
    r"(?!.*\b(then|so|hence|thus|therefore|which|gives|implies|we (get|have|obtain)|if|not)\b).*"
)
ABSURD = caseless(r"contradict|impossible|absurd|to the contrary|矛盾|反证")
# What holds only with some probability.
WITH_A_CHANCE = caseless(
    r"(?<!the )probabil|probabil(?!ity\s*\$\s*\\(Pr|mathbb))"
    r"|w\.\s*h?\.?\s*p\b|\bwith confidence|wahrscheinlich|概率"
)
LIKELY = caseless(rf"{WITH_A_CHANCE.pattern}|\bon the event")
# What follows such words may hold only on the same event.
ON_AN_EVENT = caseless(
    r"with (high )?probability(?! (one|1\b))|w\.\s*h?\.?\s*p\b"
    r"|\b(on|under) (the|this|that) (\w+ )?event|\bevent\b.{0,30}\b(holds|occurs|happens)"
)
# The words around the name of an event, where it is defined and where it is supposed.
OTHER_EVENT = caseless(r"\b(or|not|no|some|exists?|unless|if|fails?|least|most|either|then)\b")
GIVEN_AN_EVENT = caseless(
    r"(\b(on|under|given|in) (the )?(\w+ )?event|(^|[.,]|\bthat)\s*(on|under)"
    r"|\bcondition(ed|al|ing|ally)? on)[\s~]*$"
)
SUPPOSING_AN_EVENT = caseless(
    r"\b(if|when(ever)?|(assum|suppos)(e|ing))( that)?( the)?( \w+ event| event)?[\s~]*$"
)
ABOUT_AN_EVENT = caseless(r"event|holds|occurs|happens|\b(on|under)\b")
OFF_AN_EVENT = caseless(
    r"\b(otherwise|fail\w*|not (hold|occur|happen)|complement\w*|outside|off|bad|other case"
    r"|always|surely|regardless|in (general|any case|all cases))\b|\^\W*(\\\w+\W*)?c\b|\\(neg|lnot)"
)
OCCURRING = caseless(r"[\s~]*(holds|occurs|happens|is true)\b(?! with)")
SURELY = caseless(r"\b(surely|always|deterministically|a\.\s?s\.)|必然")
UNIFORM = caseless(r"for (all|any|every|each)|forall|simultaneous|uniformly|∀|任意|所有")
AT_ONCE = caseless(r"simultaneous|uniformly (over|in|for)|同时")
# Words before, and after, the probability with which a sentence holds.
AT_LEAST = caseless(
    r"(probabilit(y|é|à)|with confidence|probabilidad|wahrscheinlichkeit|w\.\s*p\.?)"
    r"( of| d'| von| de)?"
    r"( ?(at least|no less than|(greater|larger|more) than|exceeding|au moins|almeno|mindestens"
    r"|al menos))?\W{0,3}$|\bexcept with probability at most\W{0,3}$"
)
EXCEPT_WITH = caseless(
    r"\b(except with|(fail\w*|error)( with)?|(outside|except on)( of)? an? (event|set) (of|with))"
    r" probability\b[\w\s]*\W{0,3}$"
)
UNLIKELY = caseless(
    r"(?<!except )\bwith probability (at most|less than|no (more|larger|greater) than)\b"
    r"(?!.*\b(then|thus|hence|so|therefore|at least)\b)"
)
EACH_APART = caseless(r"\beach (of the|holds?)\b|\b(separately|individually|respectively)\b")
THE_FOLLOWING_IS_LIKELY = caseless(
    rf"(?s)(?=.*\bfollowing( \w+){{0,2}} (holds?|is true|are true))(?=.*with probability)"
    rf"[^{FORMULA}]*({FORMULA}[^{FORMULA}]*){{1,4}}$"
)
OF_PROBABILITY = re.compile(r"\s*的概率")
# The words before a relation that holds with a stated probability, and is no condition for that.
AFTER_A_LEVEL = caseless(
    r"(?s)\b(with (high )?probability(?! (one|1\b))|w\.\s*h?\.?\s*p\b)"
    r"(?!.*\b(if|where|when|whenever|provided|such that|as (long|soon) as)\b)"
)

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
# Words for a law, a class or a pair of vectors under which a sign may be turned freely.
SYMMETRIC = caseless(
    r"symmetr(y|ic)\b(?! matri)|orthogonal|closed under negation|random walk|对称"
    r"|(standard|cent\w+) (gaussian|normal)|uniform\w* (\w+ )?on \$\W*-"
)
CHANGING_CONSTANT = caseless(
    r"(universal|absolute|numerical|generic|some|suitable|positive) +constants?|may (change|vary)"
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
# Two methods are often analysed in the same symbols.
FOR_A_METHOD = caseless(
    r"\s*(?:for|with) (?:the )?((?:[\w-]+ ){0,3}(?:method|algorithm|estimator|descent|policy))\b"
)
# The words around a formula to which the next one gives a short name.
DENOTING = caseless(r"\b(denot(e|ing)|abbreviat(e|ing))( all| the (quantity|term|sum|ratio))?\W*$")
DENOTED_BY = caseless(r"\s*(by|as|with)\s*")
WHICH_WE_CALL = caseless(r"[\s,]*which we (will |shall )?(call|(denote|abbreviate)( by| as)?)\s*")
PRESENTING = caseless(r"(^|[.:]|\b(consider|quantity|term|expression|is|equals|that|have))\s*$")
UPDATE = caseless(r"\s*(\\?[a-z]+)\s*\\(gets|leftarrow)\b")
LIPSCHITZ = caseless(r"-+\s*lipschitz")
MINIMISING = caseless(r"[\s~]*((be|is|denote)s? (an?|the) )?minimi[sz](es?|er of)[\s~]*")
BEST_ON_THE_SAMPLE = caseless(
    r"[\s~]*((be|is|denotes?|for) (an?|the)( output of( the)?)? "
    r"(ERM\b|empirical risk minimi[sz](er|ation))"
    r"|((be|is|denotes?) (an?|the) (\w+ (that|which) )?)?minimi[sz](es?|er of)"
    r" the (empirical|training) (risk|error|loss))"
    r"(?! (with|plus|and the|over a sub|on (the (first|second|other)|half|a sub)|for the \w+ loss))"
)
# Words before a name, and after it, by which it no longer has the value that it had.
CHANGING = caseless(
    r"\b((swap|exchang|interchang)\w* the roles of|(now|then) (increase|decrease|double|halve)"
    r"|redefin\w+|abus\w+( of)? notation,? we (write|use|let))\W{0,2}$"
)
NOW = caseless(r"\b(from (here|now) on|henceforth|now replace)\W{0,3}$")
CHANGED = caseless(r"\s*((will )?(denotes?|stands? for)|by its)\b")
WITHOUT_ASSUMPTIONS = caseless(
    r"\bwithout any assumption|\b(even (if|when)|without) assumption\W*(\\\w*ref|\d)"
)
NAMING = caseless(rf"\b(let|fix|consider|soit|sei|sia|sea)\W{{0,2}}$|[设令]$|{FORMULA}$")

REASONS = {
    "Jensen's inequality": caseless(r"jensen|concav|convexity"),
    "the Cauchy-Schwarz inequality": caseless(r"cauchy|schwar"),
    "Markov's inequality": caseless(r"markov|chebyshev"),
    "the union bound": caseless(r"union bound|boole|联合界"),
    "the triangle inequality": caseless(r"triangle|三角"),
    "Hoeffding's lemma": caseless(r"hoeffding.{0,3} lemma"),
    "Pinsker's inequality": caseless("pinsker"),
    "the Donsker-Varadhan inequality": caseless("donsker|change.of.measure"),
    "independence": caseless(
        r"(by|since|using|from|of|use[sd]?) (the )?independence|[{(]\s*(by )?indep|\\perp|独立性"
        r"|\b(since|as|because) [^.;]{0,30}\bare (all |mutually )?independent(?! of| given)"
    ),
}
"""The names that authors give a step's reason, by the name of our rule."""
