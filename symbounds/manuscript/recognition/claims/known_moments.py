"""Claims whose mean or variance is put in as a formula, as n/2 and p(1 - p) are for coins."""

from collections.abc import Iterator
from dataclasses import replace

import sympy

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition.claims.claim import Claim
from symbounds.manuscript.recognition.claims.inversion import isolated
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.claim_setting import Setting
from symbounds.manuscript.recognition.context.setting_facts import (
    WORKED_OUT_MEANS,
    SettingFact,
)
from symbounds.manuscript.recognition.symbols.bound_atoms import (
    SIZE,
    BoundAtom,
    Definition,
    Subject,
    by_name,
)
from symbounds.manuscript.recognition.symbols.gaps import Split

_MEAN, _VARIANCE = sympy.Symbol("'known mean"), sympy.Symbol("'known variance")
_LOG = sympy.Symbol("'logarithm")


def around_a_known_mean(lone: Split, setting: Setting) -> Split | None:
    """A lone variable as its deviation from the mean that the text gives it."""
    estimate = lone.subject.empirical
    if lone.subject.true is not None or estimate is None:
        return None
    of_one = _mean_of_a_draw(estimate, setting)
    count = estimate.hint("m") if estimate.scale == "total" else sympy.S.One
    found = (of_one * count, "") if of_one and count else _worked_out(estimate, setting)
    if found is None:
        return None
    (mean, key), reader = found, setting.reader
    rest = sympy.expand(lone.rest + lone.factor * mean)
    reader.atoms[_MEAN] = true = BoundAtom(
        _MEAN,
        Node(Kind.NAME, "mu"),
        reader.spelled(mean),
        ("plain", *filter(None, [key])),
        empiricality=-2,
        hints=(("mean", mean),),
    )
    # For a rare event, or a large deviation, far sharper bounds than Hoeffding's hold.
    is_even = of_one is not None and of_one.as_coeff_Add()[0] == sympy.S.Half
    is_free = is_even and not key and not (rest / count).is_number
    gap = _MEAN - estimate.symbol
    subject = Subject("gap", gap, true, estimate, 1, scale=estimate.scale, certain=is_free)
    return Split(subject, -lone.factor, rest)


def _worked_out(estimate: BoundAtom, setting: Setting) -> tuple[sympy.Expr, str] | None:
    """The nearest formula for the variable's own mean, and the key of that fact."""
    is_a_sum = estimate.scale in ("mean", "total") or setting.context.cited - {"Markov"}
    for fact in setting.facts_about_variables(*WORKED_OUT_MEANS.values()) if is_a_sum else ():
        mean, formula = fact.nodes
        is_own = mean.parts[0] == estimate.node and bool(formula.parts)
        if is_own and (value := setting.lowered(fact.source, (formula,))):
            setting.reader.unfolded.append(Definition(fact.index, fact.source, mean, formula))
            return value[0], fact.key
    return None


def in_units_of_the_mean(claim: Claim, setting: Setting) -> Iterator[Claim]:
    """A tail around a formula for the mean, with one symbol of that formula put in its terms."""
    true = claim.subject.true
    mean = true.hint("mean") if true else None
    is_a_tail = claim.subject.kind == "gap" and not (claim.change or claim.backwards)
    if mean is None or claim.failure is None or not is_a_tail:
        return
    change = _logarithms_named(claim, mean, setting)
    mean = _changed(mean, change)
    solutions = ((s, isolated(mean, s, _MEAN)) for s in by_name(mean.free_symbols - {SIZE}))
    rising = [(symbol, solved[0]) for symbol, solved in solutions if solved and solved[1]]
    for symbol, solution in rising[:1]:
        change = {old: new.xreplace({symbol: solution}) for old, new in change.items()}
        change[symbol] = solution
        value, failure = (_changed(part, change) for part in (claim.value, claim.failure))
        # If each term's chance is a known number, the bound in kl form is sharper.
        is_certain = "Chernoff" in setting.context.cited and not mean.as_coeff_Mul()[1].is_Symbol
        subject = replace(claim.subject, certain=is_certain)
        yield replace(
            claim, subject=subject, value=value, failure=failure, change=(*change.items(),)
        )


def _logarithms_named(
    claim: Claim, mean: sympy.Expr, setting: Setting
) -> dict[sympy.Symbol, sympy.Expr]:
    """A count whose logarithm sets the deviation, as the exponential of a positive symbol."""
    logs = [log for log in (mean + claim.value).atoms(sympy.log) if log.args[0].is_Symbol]
    if len(logs) != 1:
        return {}
    latex = setting.reader.spelled(logs[0])
    setting.reader.atoms[_LOG] = BoundAtom(_LOG, Node(Kind.NAME, "t"), latex, ("plain",))
    return {logs[0].args[0]: sympy.exp(_LOG)}


def _changed(expr: sympy.Expr, change: dict[sympy.Symbol, sympy.Expr]) -> sympy.Expr:
    changed = sympy.expand_log(expr.xreplace(change), force=True)
    return sympy.powsimp(sympy.powdenest(changed, force=True))


def _mean_of_a_draw(estimate: BoundAtom, setting: Setting) -> sympy.Expr | None:
    context = setting.context
    if (bias := estimate.hint("bias")) is not None:
        return bias
    is_of_draws = estimate.scale in ("mean", "total") and context.speaks_of("independent")
    if not is_of_draws or "signed" in estimate.sorts:
        return None
    sentences = setting.about_variables
    ranges = [stated.values for stated in setting.stated("range")]
    is_binary = any(setting.facts_about_variables("values"))
    keys = ("draw_mean", *["chance_of_one"] * (is_binary and ranges == [(0, 1)]))
    of_draws = setting.facts_about_variables(*keys)
    if own := [fact for fact in of_draws if fact.about in estimate.variables]:
        return _common_value(own, setting)
    facts = list(setting.facts_about_variables("mu"))
    if not facts:
        is_fair = any(setting_cues.FAIR_COIN.search(sentence.words) for sentence in sentences)
        is_counted = any(setting_cues.HEADS.search(sentence.words) for sentence in sentences)
        is_signed = any(low != 0 for low, _ in ranges)
        return sympy.S.Half if is_fair and is_counted and not is_signed else None
    may_be_total = any(f.sentence and setting_cues.A_SUM.search(f.sentence.text) for f in facts)
    return None if may_be_total else _common_value(facts, setting)


def _common_value(facts: list[SettingFact], setting: Setting) -> sympy.Expr | None:
    """The one value that they all give, unless it differs from draw to draw."""
    values = {setting.lowered(fact.source, fact.nodes) for fact in facts}
    is_indexed = any(node.below for fact in facts for node in fact.nodes[0].walk())
    return None if len(values) > 1 or is_indexed else next(iter(values.pop() or ()), None)


def with_variance_named(claim: Claim, setting: Setting) -> Claim:
    """A tail with one symbol for p(1 - p), the largest variance on [0, 1] at the mean p."""
    true = claim.subject.true if claim.subject.kind == "gap" else None
    if true is None or claim.failure is None or not claim.failure.has(1 - true.symbol):
        return claim
    failure = claim.failure.subs(1 - true.symbol, _VARIANCE / true.symbol)
    ranges = setting.ranges
    if failure.has(true.symbol) or claim.value.has(true.symbol) or ranges[:1] != [(0, 1)]:
        return claim
    latex = setting.reader.spelled(true.symbol * (1 - true.symbol))
    setting.reader.atoms[_VARIANCE] = BoundAtom(
        _VARIANCE, Node(Kind.NAME, "v"), latex, ("plain", "variance")
    )
    return replace(claim, failure=failure)
