"""Doubts about the range of each term of a mean or sum."""

from dataclasses import replace

import sympy

from symbounds.algebra import prove
from symbounds.core.domain import Domain
from symbounds.core.symbols import a, b, m
from symbounds.latex.read.syntax_tree import Kind
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.setting_facts import LOSS, SettingFact
from symbounds.manuscript.recognition.symbols.bound_atoms import by_name
from symbounds.manuscript.recognition.verdicts.doubts.fit import Excerpt, Fit, is_at_least, terms_of
from symbounds.manuscript.recognition.verdicts.instance import SHORT_BUDGET


def weighted_terms(fit: Fit) -> str | None:
    r"""The estimate is written or defined as `\sum_i w_i X_i`, and w has no range."""
    atom = fit.subject.empirical
    has_one_scale = fit.template.range == (0, 1) or fit.template.requires
    if atom is None or "signed" in atom.sorts or not has_one_scale:
        return None
    terms = terms_of(fit.unfolded(atom).node)
    factors = (factor for term in terms if term.kind is Kind.PRODUCT for factor in term.parts)
    weights = {f.head.text for f in factors if f.head.below or f.arguments} & notation.WEIGHING
    weights -= {fact.about for fact in fit.setting.facts_about_variables("range", "values")}
    weights -= fit.context.random_letters
    if fit.template.requires:  # the bound may have the weights among its scales
        weights -= {name for parameter in fit.parameters for name in parameter.node.names()}
    if weights:
        return f"each term has a weight {min(weights)}, so its scale is not that of the theorem"
    return None


def unused_factor(fit: Fit) -> str | None:
    """A weight in a mean, as in `w_i l_i`, is bounded by something that the claim lacks."""
    summands = (atom.node.parts[-1] for atom in fit.subject.atoms if atom.summand)
    factors = {f.text for term in summands if term.kind is Kind.PRODUCT for f in term.parts}
    for fact in fit.context.passage_facts:
        is_of_a_factor = fact.key == "range" and fact.about and fact.about in factors
        ends = is_of_a_factor and fit.setting.lowered(fact.source, fact.nodes)
        if ends and not ends[1].free_symbols <= fit.claim.symbols:
            return f"each term has a factor {fact.about}, whose stated range the bound does not use"
    return None


def unknown_effect_of_a_draw(fit: Fit) -> str | None:
    estimate = fit.subject.empirical
    if estimate and "scaled" in estimate.sorts and fit.has_a_guess:
        return "we cannot tell from its definition how far one draw moves the variable"
    return None


def terms_that_are_sums(fit: Fit) -> str | None:
    if not fit.is_a_double_sum:
        return None
    inside = {name for atom in fit.subject.atoms for name in atom.node.names()}
    is_of_an_entry = any(f.about in inside for f in fit.context.passage_facts if f.key == "range")
    if is_of_an_entry or not fit.ranges:
        return "each term is itself a sum, whose range the text does not give"
    return None


def range_of_the_draws_only(fit: Fit) -> str | None:
    """The text gives X a range, and a term such as `e^{X_i}` or `X_i - Y_i` has a wider one."""
    if not (fit.terms and fit.template.is_for_bounded) or fit.subject.is_signed_sum:
        return None
    ranges = {
        letter: fact
        for fact in reversed([*fit.setting.facts_about_variables("range", "values")])
        for letter in (fact.about, *fact.subjects, *names_in(fact.source) & notation.VARIABLES)
    }
    first = fit.terms[0]
    is_of_a_loss = fit.subject.scale == "risk" or first.node.head.is_a(Kind.NAME, "ell")
    is_own = not first.is_computed and first.node.head.text in ranges
    if is_own or (is_of_a_loss and LOSS in ranges):
        return None
    for term in (each for each in fit.terms if each.is_computed):
        if _may_vary_by_more(fit, term, ranges):
            return f"the stated range is that of the draws, and {term.latex} may leave it"
    return None


def range_of_another_variable(fit: Fit) -> str | None:
    """The passage brings in two variables, and gives a range only to the other one."""
    own = fit.variables & notation.VARIABLES if len(fit.terms) == 1 else set()
    facts = [fact for fact in fit.context.passage_facts if fact.key in ("range", "magnitude")]
    ranged = {fact.about for fact in facts}
    is_other = facts and ranged <= notation.VARIABLES - own
    is_brought_in = any(own & fit.context.read.introduced(one) for one in fit.context.passage)
    if is_other and is_brought_in and fit.template.is_for_bounded:
        return f"the text gives a range to {min(ranged)}, and the claim is about {min(own)}"
    return None


def range_from_one_side(fit: Fit) -> str | None:
    """The passage limits the variable from above, and nothing from below."""
    is_two_sided = fit.template.is_for_bounded and "variance_at_most" not in fit.template.hypotheses
    if not is_two_sided or fit.ranges or fit.mentions("mean_at_most"):
        return None
    limits = (c for c in fit.chains(fit.context.passage) if len(c.signs) == 1)
    sides = [(c.members[0].node, c.signs[0].text[0]) for c in limits]
    own = {
        way for node, way in sides if node and node.is_a(Kind.NAME, *fit.variables) and node.below
    }
    if fit.variables and own & {"<", ">"} == {"<"}:
        return f"the text limits {min(fit.variables)} only from above, which is no range"
    return None


def squares_of_the_draws(fit: Fit) -> str | None:
    """What passes for the squared widths sums the random terms, or their weights."""
    own = {name for atom in fit.subject.atoms for name in atom.node.names()} & notation.VARIABLES
    if fit.subject.kind == "value_variance" and fit.subject.true:
        value = replace(fit.subject.true, node=fit.subject.true.node.parts[-1])
        own = set(fit.unfolded(value).node.names()) - {"i", "n"}
    is_of_widths = "widths" in fit.template.quantities.values() and not fit.subject.is_signed_sum
    for atom in (each for each in fit.atoms if "squares" in each.sorts and is_of_widths):
        if own.intersection(atom.node.parts[0].names()):
            return f"{atom.latex} does not sum the squares of fixed widths"
    return None


def range_that_may_fail(fit: Fit) -> str | None:
    """It holds with some probability, or it is only that of the mean."""
    is_said = any(setting_cues.WEAK_RANGE.search(one.text) for one in fit.context.passage)
    if is_said and len(fit.ranges) == 1 and fit.template.is_for_bounded and not fit.is_of_a_class:
        return "the theorem needs a range that always holds, and the text has less"
    return None


def sum_for_one_variable(fit: Fit) -> str | None:
    """The range is that of each term, and the theorem takes it for that of their sum."""
    ranged = {fact.about for fact in fit.setting.facts_about_variables("range")}
    is_of_one = fit.subject.kind == "moment_generating" and fit.template.is_for_bounded
    for term in fit.terms[1:] if is_of_one and m not in fit.binding.raw else ():
        if any(ranged.intersection(each.names()) for each in terms_of(term.node)):
            return f"the stated range is that of each term, and {term.latex} may leave it"
    return None


def squares_of_other_widths(fit: Fit) -> str | None:
    """A sum of squares is not of the widths, or of the limits on the steps, that are stated."""
    atoms = fit.setting.reader.atoms

    def by_letter(value: sympy.Expr) -> sympy.Expr:
        known = value.free_symbols & atoms.keys()
        return value.xreplace({symbol: sympy.Symbol(atoms[symbol].letter) for symbol in known})

    widths = [by_letter(high - low) for low, high in fit.ranges]
    limits = (one for key in ("step", "magnitude") for one in fit.setting.stated(key, far=False))
    steps = [by_letter(limit.values[0]) for limit in limits if limit.binding]
    for atom in (atom for atom in fit.atoms if "squares" in atom.sorts):
        term = atom.node.parts[0].parts[0]
        base = by_letter((fit.setting.lowered(atom.source, (term,)) or (sympy.S.Zero,))[0])
        own = [width for width in widths if width.is_Add and width.free_symbols & base.free_symbols]
        is_other = own and not any(base in (width, -width) for width in own)
        is_defined = fit.setting.reader.names.definition(term) is not None
        alike = [step for step in steps if step.free_symbols & base.free_symbols or is_defined]
        if is_other or (alike and not any(is_at_least(base, step) for step in alike)):
            return f"{atom.latex} does not sum the squares of the widths that the text states"
    return None


def range_of_one_reward(fit: Fit) -> str | None:
    is_said = any(setting_cues.TOTAL_REWARD.search(one.words) for one in fit.context.passage)
    is_unit = fit.ranges == [(0, 1)] and fit.template.is_for_bounded
    ranged = {fact.about for fact in fit.context.passage_facts if fact.key == "range"}
    if is_said and is_unit and fit.subject.scale != "total" and ranged.isdisjoint(fit.variables):
        return "the stated range may be that of one reward, and the claim about totals or multiples"
    return None


def _may_vary_by_more(fit: Fit, term: Excerpt, ranges: dict[str, SettingFact]) -> bool:
    """Whether it has draws with a range, and no proof that it varies by at most the width."""
    setting, values = fit.setting, fit.binding.values
    low, high = (values[a], values[b]) if a in values else (*fit.ranges, (0, 1))[0]
    (value,) = setting.lowered(term.source, (term.node,)) or (sympy.S.Zero,)
    copies, conditions = {}, []
    for symbol in by_name(value.free_symbols & setting.reader.atoms.keys()):
        letter = setting.reader.atoms[symbol].node.head.text
        fact = letter and (ranges.get(letter) or ranges.get(letter.upper()))
        if fact and (ends := setting.lowered(fact.source, fact.nodes)):
            copies[symbol] = sympy.Symbol(f"{symbol.name} again")
            for each in (symbol, copies[symbol]):
                conditions += [sympy.Ge(each, ends[0]), sympy.Le(each, ends[1])]
    spread = sympy.Le(value - value.xreplace(copies), high - low, evaluate=False)
    return bool(copies) and not prove(spread, Domain(tuple(conditions)), budget=SHORT_BUDGET)


def said_not_to_be_bounded(fit: Fit) -> str | None:
    is_denied = fit.negates("bounded") or "bounded or not" in fit.context.text
    if fit.template.is_for_bounded and is_denied:
        return "the theorem is about bounded values, which the text does not assume"
    return None


DOUBTS = (
    said_not_to_be_bounded,
    weighted_terms,
    unused_factor,
    unknown_effect_of_a_draw,
    terms_that_are_sums,
    range_of_the_draws_only,
    range_of_another_variable,
    range_from_one_side,
    squares_of_the_draws,
    range_that_may_fail,
    sum_for_one_variable,
    squares_of_other_widths,
    range_of_one_reward,
)
