"""The words that give a step a reason, or explain why it looks wrong, as data."""

from symbounds.latex.read.spelling_tables import words
from symbounds.manuscript.outline.outline_cues import caseless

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
BEYOND_THE_INEQUALITY = caseless(
    r"\b(tight|sharp|equality|attain\w*|achiev\w+|orthogonal|orthonormal|conversely|converse"
    r"|reverse|opposite|other (direction|hand)|lower bound|matching|both(?! sides)|example|case"
    r"|if|when|constant|symmetr\w+|similar\w*|likewise|exact\w*)\b|取等|反之|同理"
)
VANISHING = caseless(r"vanish|one.hot|zero|\bonly\b|all but|cancel|只有")
SUMMATION_CONVENTION = caseless(r"einstein|summation convention|repeated ind")
DERIVING = caseless(
    r"\b(hence|thus|therefore|so|consequently|combin\w+|plug\w+|substitut\w+|putting|using|by"
    r"|gives?|yields?|we (get|obtain)|it follows|implies|taking|choosing|summing|adding"
    r"|setting|solving|inverting|rearranging|applying|equivalently|in other words)\b"
    r"|因此|所以|于是|可得|解得|代入"
)
GIVING_A_REASON = caseless(
    r"(?s)\W*(where|since|because|as|using)\b"
    r"(?!.*\b(then|so|hence|thus|therefore|which|gives|implies|we (get|have|obtain)|if|not)\b).*"
)
# Words for a law, a class or a pair of vectors under which a sign may be turned freely.
SYMMETRIC = caseless(
    r"symmetr(y|ic)\b(?! matri)|orthogonal|closed under negation|random walk|对称"
    r"|(standard|cent\w+) (gaussian|normal)|uniform\w* (\w+ )?on \$\W*-"
)
CHANGING_CONSTANT = caseless(
    r"(universal|absolute|numerical|generic|some|suitable|positive) +constants?|may (change|vary)"
)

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
