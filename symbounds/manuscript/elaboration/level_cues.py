"""The words that say with what probability, or on which event, a relation holds, as data."""

import re

from symbounds.manuscript.outline.outline_cues import FORMULA, caseless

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
