"""The words that tell a document's structure and a relation's mood, as data.

They are in English, Chinese, French, German, Italian, Portuguese and Spanish. A formula stands in
the text that they are matched against as one `FORMULA` character.
"""

import re
from functools import partial

caseless = partial(re.compile, flags=re.IGNORECASE)

FORMULA = "\ufffc"
GIVEN = "symbounds: assume"
_REFERENCE = re.compile(r"\\[a-zA-Z]*ref\*?\{([^{}]*)\}")


def labels_cited_in(text: str) -> list[str]:
    r"""Those of each `\ref` and its like. One `\cref` may list several."""
    return [label.strip() for found in _REFERENCE.findall(text) for label in found.split(",")]


# The names of environments, and the words that head a paragraph in their place.
_ASSUMPTION = (
    r"assumptions?|hypoth[eè]s[ei]s?|setting|ipotesi|assunzione|hip[oó]tes[ei]s?|supuesto|annahme"
    r"|voraussetzung"
)
_DEFINITION = r"d[eé]finition|definizione|definici[oó]n|definição|定义"
_PROOF = r"proof|preuve|d[eé]monstration|beweis|dimostrazione|demostraci[oó]n|prova|证明"
_STATEMENT = (
    r"theorem|lemma|corollary|proposition|claim|example|exercise|th[eé]or[eè]me|lemme|corollaire"
    r"|exemple|satz|korollar|beispiel|teorema|lema|corol+ario|proposizione|esempio|ejemplo"
    r"|定理|引理|推论|命题"
)
ENVIRONMENTS = {
    "ASSUMPTION": caseless(rf"(my)?({_ASSUMPTION}|as+u?mp?t?n?|ass|hyp|cond(ition)?|setup)\*?"),
    "DEFINITION": caseless(rf"(my)?({_DEFINITION}|def[inl]*|dfn)(box|env)?\*?"),
    "PROOF": caseless(rf".*({_PROOF}).*|pf|prf|solution"),
}
LISTINGS = caseless(r"algorithm|(sub|wrap|margin)?(figure|table)")
_NUMBERED = r"(?![a-zà-ÿ])[ ~]*[A-Z]?[\d.]*[ ~]*(?:[.:：(（*}]|\n|$)"
HEADS = {
    kind: caseless(rf"[\s*_{{]*(?:\\[a-z]+\*?[\s{{]*){{0,3}}(?:{words}){_NUMBERED}")
    for kind, words in {
        "ASSUMPTION": _ASSUMPTION,
        "DEFINITION": _DEFINITION,
        "PROOF": rf"({_PROOF})( of( \w+)?[ ~]*\\\w*ref\{{[^{{}}]*\}})?",
        "STATEMENT": rf"{_STATEMENT}|(problem|question)(?=[ ~]*\d)",
    }.items()
}
PROVING_TITLE = caseless(rf"\W*(({_PROOF})s?|restate\w+)\b")
SETTING_TITLE = caseless(
    r"setting|set-?up|notation|preliminar|pr[eé]liminaire|assumption|framework|formulation"
    r"|\bmodel\b|cadre|hypoth[eè]ses\b|annahmen|grundlagen|notazion|notaci[oó]n|ipotesi"
    r"|设定|符号|记号|预备"
)
LASTING = caseless(
    r"throughout|from now on|henceforth|in (all )?(that|what) follows"
    r"|in the (sequel|rest|remainder)"
    r"|for the (rest|remainder)|standing assumption|we (will )?always|dans (toute )?la suite"
    r"|im folgenden|durchweg|nel seguito|d'ora in|en lo (que sigue|sucesivo)|以下均|全文|始终"
)

# A full stop after one of these ends a sentence only if a usual first word follows.
ABBREVIATION = caseless(
    r"(\b[a-z](\.[a-z])+|\b(eqn?s?|thm|lem|prop|def|cor|sec|fig|ch|cf|resp|al|vs|no|iid|prob|wp))$"
)
FIRST_WORD = re.compile(
    r"\s*(Then|Let|The|This|We|For|If|By|With|Thus|Hence|So|Now|Assume|Suppose|Define|Put|Write"
    r"|It|In|A|Each|Alors|Soit|Dann|Sei|Allora|Sia|Entonces|Sea)\b"
)
# What carries a sentence on after a display, in a script without capitals.
CONTINUING = caseless(r"\s*(其中|式中|成立|这里|[,，])")
# A sentence that explains the symbols of the one before it.
EXPLAINING = caseless(r"\W*(here|where|in which|ici|où|hier(bei)?|dabei|wobei|qui|dove|aquí)\b")

# A sentence that says what the statement after it is.
ANNOUNCING = caseless(
    r"\b(following|next|known as|called|suivante?|folgende\w*|seguente|siguiente)\b"
)

# A sentence whose hypotheses end with it.
PASSING = caseless(
    r"\W*(but |and |so |thus,? |note that |in particular,? )?(if|when|unless|in (the )?case|si|se"
    r"|wenn|falls)\b|\W*(若|如果|当)|.*(for (example|instance)|e\.g\."
    r"|base case|\b(is|are) (trivial|clear|obvious|immediate)\W*$|such as|par exemple|例如|比如)"
)
# A sentence that brings in new objects, so that older ones of the same name are gone.
INTRODUCING = caseless(
    r"\b(let|consider|take|suppose|assume|given|fix|draw|soi(en)?t|seien"
    r"|sei|sia(no)?|sean?|sejam?)\b"
    r"|设|令|考虑|给定"
)
THE_STATEMENT = caseless(rf"\b(the|this|previous|above|preceding) ({_STATEMENT})\b")
REFERRING_BACK = caseless(r"\bas (above|before|in)\b|\bsame\b|\bunder\b|\\[a-z]*ref\b|同上|上述")

# Words just before a relation.
SUPPOSING = caseless(
    r"(\b(if|iff|when|whenever|unless|(suppos|assum)(e|ing)( \w+){0,3}? that|suppose|assume"
    r"|assuming|provided( that)?|(event|probability|chance) (that|of)|se|si|falls|wenn"
    r"|supposons( que)?|angenommen|supponiamo( che)?|supongamos( que)?)|若|如果|假设|当)\W{0,4}$"
)
OPENS_SUPPOSING = caseless(r"(\[[^]]*\])?\W*((here|now) )?(we )?(suppose|assume|let(?! us))\b")
# A supposition that only a quantifier or a level keeps from its relation.
SUPPOSING_FOR_ALL = caseless(
    rf"\b(if|(suppos|assum)(e|ing)( \w+){{0,2}}?( that)?),?"
    rf"( (for (all|any|every|each|some)|with probability)( [\w-]+){{0,3}}[ ~]*{FORMULA}"
    rf"((,| and)( [\w-]+){{0,2}}[ ~]*{FORMULA})?,?)+( we have| it holds)?( that)?\W{{0,3}}$"
)
LISTED_NEXT = caseless(r"\s*,? and\b")
# Words after which a sentence that supposes may go on to claim something.
ASSERTING = caseless(
    r"\b(then|thus|hence|so|therefore|we (?!suppose|assume)|one (has|can)|gives?|yields?|implies"
    r"|follows|since|because|note|notice|observe|recall|see|show|prove|claim|i\.e|that is|means"
    r"|probability|by (?!at )|clearly|in which case|which is|whence|obtains?|gets?)\b"
)
DENYING = caseless(
    r"(\b((not true|false|not the case|wrong|incorrect) (in general )?that|would( \w+){1,2}"
    r"|(cannot|can't|can not|do not|does not|need not) (have|conclude|claim"
    r"|imply|follow|give|expect)"
    r"( that)?|(tempt\w+|mistake|wrong|incorrect)( is)? to \w+( that)?"
    r"|(wrongly|incorrectly|erroneously|mistakenly) \w+(( in| by)[^.]{0,40})?( that)?"
    r"|never (happens|holds|true) that"
    r"|faux que|falso (che|que)|gilt nicht)|不能得到|并不意味着|不一定有)\W{0,4}$"
)
DENYING_OF_ALL = caseless(rf"\bno( \w+){{0,2}} {FORMULA} (satisfies|has|obeys)\W{{0,4}}$")
SEEKING = caseless(
    r"(\b((want|wish|need|would like|aim|hope|(goal|aim|task) is|suffices|remains|enough) to"
    r" (show|prove|have|get|ensure|guarantee|establish|obtain)( that)?"
    r"|we (want|require|need)( that)?"
    r"|to (ensure|guarantee)( that)?|whether|is it true that|conjecture( that)?"
    r"|(might|may|could) (hope|expect|guess|think|suspect)( that)?|disprove( that)?|true or false"
    r"|counter-?example (to|for)"
    r"|(on veut|nous voulons)( montrer que)?|zu zeigen( ist)?"
    r"|vogliamo( \w+ che)?|queremos( \w+ que)?)"
    r"|要使|为了|为使|欲证|要证明?|希望)\W{0,4}$"
)
ASKING = caseless(r"(?s)\W*(does|is|are|can|do|must|would)\b.*\?")
# A sentence that does not vouch for its constants, or says that it goes beyond a usual result.
NOT_LITERAL = caseless(
    r"\b((ignoring|up to|modulo|omitting|hiding)( [\w-]+){0,2} (constant|log)|roughly|informally"
    r"|heuristically|central limit|(improve[sd]?|sharpen(s|ed)?|strengthen(s|ed)?) to\b)"
)
DEFINING = caseless(
    r"(\b(let|define[sd]?( (as|by))?|defining|denote[sd]?( by)?|write|writing|put|set|setting|where"
    r"|choos(e|ing)|tak(e|ing)|pick|with|soit|posons|où|sei|setze|wobei|sia|poniamo|dove|sea|donde)"
    r"|令|记|设|取|定义为?|其中)\W{0,4}$"
)
# Words just after a relation that is denied.
DENIED = caseless(
    r"\W{0,12}((however|but|unfortunately),? )?((which|this|that) )?"
    r"(is |would be |may |can )?(an? |clearly )?"
    r"(contradict|absurd|false|impossible|not true|wrong|fails?\b|violated|(does|need) not hold"
    r"|est fau|ist falsch|è fals|es fals)|(</\w+>)?\s*(的概率|矛盾|不成立)"
)
# The last of these in a sentence tells whether a short comparison is a hypothesis.
CLAUSE = caseless(
    r"(?P<supposes>\b(let|if|when(ever)?|suppos\w+|assum\w+|for|with|where|given|fix|consider|take"
    r"|choos\w+|define|write|put|set|such that|provided|satisfying|as (long|soon) as|soi(en)?t|pour"
    r"|avec|où|sei(en)?|für|mit|sia(no)?|per|con|dove|sean?|para|donde)\b|设|令|若|如果|对于?|其中)"
    r"|(?P<concludes>\b(then|thus|hence|so|therefore|have|get|obtain|gives?|yields?|implies|holds"
    r"|follows|since|because|probability|alors|donc|dann|gilt|allora|quindi"
    r"|entonces)\b|则|那么|有|得"
    r"|[;:])"
)
LISTING = caseless(r"[\s~]*(,|,?\s*(and|et|und|e|y|和|与|、|且))[\s~]*")
# Words just before an equation that holds only for some values, and before a calculation.
CONDITIONING = caseless(
    r"\b(such that|s\.t|where|with|at|for|let|set(ting)?|solv\w+|solutions? (of|to)|equations?"
    r"|conditions?( is| that)?|constraints?|satisf\w+|subject to|requir\w+( that)?|need)\W{0,4}$"
    r"|\b(conditions?|optimum|stationary|equilibrium|fixed point|solv\w+|choose|pick|in case"
    r"|attained|balanc\w+)\b[^.]*$"
)
SOLVING = caseless(r"\bsolving\b.{0,30}\b(gives|yields|we (get|obtain|find))( that)?\W{0,4}$")
DERIVING = caseless(
    r"(^|\b(have|get|obtain|gives?|yields?|thus|hence|so|then|therefore|since|because|now|clearly"
    r"|(note|see|observe|follows) that|expanding|indeed))\W{0,4}$"
)
