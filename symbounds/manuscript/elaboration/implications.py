r"""What stands before the `\Rightarrow` of which a link is the conclusion."""

from collections.abc import Sequence
from itertools import groupby

from symbounds.manuscript.elaboration import fact_cues
from symbounds.manuscript.outline.links import Link


def antecedents(link: Link, siblings: Sequence[Link]) -> list[Link]:
    r"""The A and B of `A \Rightarrow B \Rightarrow` the link, nearest first.

    `siblings` are all the links of its sentence. One of two alternatives is no antecedent.
    """
    own, found = link.utterance, list[Link]()
    start = own.chain.members[0].start
    earlier = (e for e in siblings if e.index == link.index and e.token.start < start)
    for utterance, links in groupby(reversed([*earlier]), lambda each: each.utterance):
        is_worded = any(each.startswith("prose") for each in own.chain.before)
        is_joined = "implies" in own.chain.before and not is_worded
        is_joined = is_joined and "implies" in utterance.chain.after
        if not is_joined or fact_cues.ALTERNATIVE.search(utterance.words_before[-12:]):
            break
        own = utterance
        found += links
    return found
