"""Doubts about whom a claim holds for: one fixed member, a chosen one, or all at once."""

from symbounds.latex.read.syntax_tree import Kind, written
from symbounds.manuscript.outline.relations import Chain
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import ClaimShape
from symbounds.manuscript.recognition.claims.stated_levels import is_index
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.ranging_variables import listed_beside, ranging_inside
from symbounds.manuscript.recognition.symbols.name_traits import is_class
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit


def learned_hypothesis(fit: Fit) -> str | None:
    is_of_one = fit.template.scale in ("mean", "total")
    if is_of_one and fit.is_learned and not fit.mentions("fresh_sample"):
        return "the theorem is about a fixed hypothesis, and this one seems to be learned"
    return None


def chosen_arm(fit: Fit) -> str | None:
    if not fit.is_of_a_class and (arm := fit.chosen_index):
        return f"the theorem is about one fixed mean, and {arm} seems to depend on the sample"
    return None


def meant_for_a_class(fit: Fit) -> str | None:
    """Prose leaves the order of quantifiers open, and a class in the setting then tells it."""
    claim, subject, context = fit.claim, fit.subject, fit.context
    is_of_a_member = subject.scale in ("risk", "mean") and (subject.members or not subject.atoms)
    is_in_prose = not claim.has_event and claim.failure is not None
    if fit.is_of_a_class or fit.is_directed or not (is_of_a_member and is_in_prose):
        return None
    sizes = {stated.values[0] for stated in fit.setting.stated("N") if stated.binding}
    is_counted = any("cardinality" in atom.sorts or atom.symbol in sizes for atom in fit.atoms)
    is_best = any("star" in member.marks for member in subject.members)
    if is_counted or is_best or claim.copies != 1 or "stable" in fit.template.hypotheses:
        return None
    if any(setting_cues.ONE_MEMBER.search(sentence.text) for sentence in context.passage):
        return None
    if fit.is_cited(fit.binding) and not fit.mentions("union_bound"):
        return None
    if sizes or subject.is_of_a_posterior or context.speaks_of("whole_class"):
        return "the theorem is about one fixed hypothesis, and the text about a whole class"
    return None


def listed_index(fit: Fit) -> str | None:
    r"""A `j = 1, \dots, K` stands beside the display, after a level in the prose."""
    is_single = fit.claim.shape is ClaimShape.CONFIDENCE and fit.claim.copies == 1
    for each in listed_beside(fit.context) if is_single and not fit.is_of_a_class else ():
        if is_index(each, fit.subject):
            return f"it holds for each {each.name.text}, and the text may mean all of them at once"
    return None


def uncounted_index(fit: Fit) -> str | None:
    if index := fit.claim.uncounted:
        return f"the claim is for all {index} at once, which needs a union bound"
    return None


def ranging_noun(fit: Fit) -> str | None:
    """Words such as "for all users" follow the level, and no union bound pays for them."""
    words = fit.context.sentence.words
    level = setting_cues.LEVEL_WORD.search(words)
    match = level and setting_cues.ALL_OTHERS.search(words, level.end())
    has_members = any(each.name in fit.subject.members for each in ranging_inside(fit.context))
    is_paid = (fit.claim.copies != 1 or fit.is_of_a_class) and not has_members
    if match and not is_paid and fit.claim.shape is ClaimShape.CONFIDENCE:
        return f"the claim is {match[0]} at once, which needs a union bound"
    return None


def ranging_setting(fit: Fit) -> str | None:
    """The class, the loss or a second law ranges inside the probability."""
    named = {node for atom in fit.atoms for node in atom.node.walk() if node != atom.node}
    for each in ranging_inside(fit.context) if fit.claim.shape is ClaimShape.CONFIDENCE else ():
        name, latex = each.name, written(each.source, each.name)
        is_a_law = name.text in notation.LAW_LETTERS and "prime" in name.marks
        is_own = name in named and (is_class(name) or is_a_law) and name not in fit.subject.members
        is_a_loss = name.text == "ell" and fit.subject.scale == "risk" and name not in named
        if is_own or (is_a_loss and each.size is None):
            return f"the theorem has one {latex}, and the claim is for all at once"
    return None


def outside_the_class(fit: Fit) -> str | None:
    excluded = (c.members[0].node for c in fit.chains([fit.context.sentence]) if _excludes(c))
    is_of_many = fit.is_of_a_class or fit.claim.copies != 1
    if is_of_many and not fit.subject.members.isdisjoint(excluded):
        return "the theorem is about the members of the class, and the claim about others"
    return None


def _excludes(chain: Chain) -> bool:
    return [sign.text for sign in chain.signs] == ["notin"]


def ranging_class(fit: Fit) -> str | None:
    """The index of a class such as H_k, or of its dimension, ranges inside the probability."""
    atoms = fit.setting.reader.atoms
    classes = [node for atom in fit.atoms for node in atom.node.arguments if is_class(node)]
    classes += (atom.node.parts[0] for atom in fit.atoms if atom.node.is_a(Kind.CALL, "abs"))
    classes += (atom.node for atom in fit.atoms if atom.node.is_a(Kind.NAME, "d", "N"))
    indices = {node.below for node in classes} - fit.subject.members
    for symbol in fit.claim.quantified:
        if (index := atoms.get(symbol)) and index.node in indices:
            return f"the theorem is about one class, and the claim about one for each {index.latex}"
    return None


def best_of_all(fit: Fit) -> str | None:
    """An excess risk is over the best of the class, and not over the best of all."""
    best = fit.subject.empirical
    if best is None or fit.subject.kind != "excess":
        return None
    is_free = "best" in best.sorts and "measurable" in best.latex
    names = (best.latex, *(written(best.source, node) for node in best.node.arguments))
    if is_free or any(fit.is_described(name, setting_cues.BEST_OF_ALL) for name in names):
        return f"the theorem compares with the best of the class, and {best.latex} may be less"
    return None


def pairs_of_members(fit: Fit) -> str | None:
    ranging = {each.name for each in ranging_inside(fit.context)}
    for atom in fit.subject.atoms if fit.subject.scale == "risk" else ():
        members = [node for node in atom.node.arguments if node.is_a(Kind.NAME, "h", "g", "f")]
        if len(set(members)) > 1 and not ranging.isdisjoint(members):
            return f"the theorem is about one member at a time, and {atom.latex} about a pair"
    return None


def no_empirical_minimiser(fit: Fit) -> str | None:
    """The excess risk is of a member that the text chooses by another rule, or in another class."""
    learned, best = fit.member, fit.subject.empirical
    if fit.subject.kind != "excess" or not (learned and best):
        return None
    member, latex = learned.node, learned.latex
    chains = fit.chains(fit.context.passage)
    rules = (c.members[1].node for c in chains if c.signs and c.members[0].node == member)
    rule = next((each.parts[0] for each in rules if each and each.is_a(Kind.OPERATOR, "arg")), None)
    is_penalised = rule and rule.parts and rule.parts[0].kind is Kind.SUM
    binders = (node.below for node in (rule, best.node) if node and node.below)
    spaces = {binder.parts[-1] for binder in binders if binder.marks == ("in",)}
    is_other = rule and (rule.text != "inf" or is_penalised or len(spaces) > 1)
    if is_other or fit.is_described(latex, setting_cues.ANY_RULE) or fit.negates("minimisers"):
        return f"the theorem is about the empirical minimiser of the class, and {latex} may not be"
    return None


DOUBTS = (
    learned_hypothesis,
    chosen_arm,
    meant_for_a_class,
    listed_index,
    ranging_noun,
    ranging_setting,
    outside_the_class,
    ranging_class,
    uncounted_index,
    best_of_all,
    pairs_of_members,
    no_empirical_minimiser,
)
