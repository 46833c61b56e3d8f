"""The words that say for which values, and how far, a relation may be relied on, as data."""

import re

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
CITING = caseless(r"\\[a-z]*ref\b|\bcorollary\b|\b(previous|preceding|above) (lemma|theorem)")
CHOOSING = caseless(
    r"\b(where|with|for|at|if|when|since|because|as|by|using|(tak|choos|sett|pick|lett|recall)\w*)\b"
    r"|其中|取|令|当"
)
ABSURD = caseless(r"contradict|impossible|absurd|to the contrary|矛盾|反证")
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
