"""The laws and hypotheses that the words around a link make depend on the sample."""

from itertools import islice

from symbounds.manuscript.elaboration.descriptions import subjects
from symbounds.manuscript.elaboration.document import family_of
from symbounds.manuscript.elaboration.step_atoms import Atom
from symbounds.manuscript.outline.outline_cues import caseless
from symbounds.manuscript.outline.scopes import Sentence

_MOST_SENTENCES = 40
_LEARNED = (
    r"posterior|data.dependent|learn(ed|t)|trained|outputs?|returned|after (looking|seeing)"
    r"|(computed|chosen|built) (from|on)|depends? on the (sample|data)"
)
_IS_SAID = caseless(_LEARNED)
_NAMES = (
    caseless(rf"\$(?P<name>[^$]{{1,40}})\$(?=( (?!not|and|no)[\w-]+){{0,6}} ({_LEARNED})\b)"),
    caseless(
        rf"(?<!not )\b({_LEARNED})( (prior|distribution|hypothesis))? \$(?P<name>[^$]{{1,40}})\$"
    ),
)


def learned_names(sentence: Sentence) -> frozenset[Atom]:
    said = (sentence, *sentence.lead_in, *islice(sentence.standing(_IS_SAID), _MOST_SENTENCES))
    texts = (found["name"] for each in said for cue in _NAMES for found in cue.finditer(each.text))
    return frozenset(family_of(node) for text in texts for node in subjects(text))
