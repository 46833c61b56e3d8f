"""Doubts that a bound has the number of the draws that its claim is about."""

import re

import sympy

from symbounds.core.symbols import N, m
from symbounds.latex.read.habits import bound_names
from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.outline.relations import names_in
from symbounds.manuscript.recognition import notation
from symbounds.manuscript.recognition.claims.claim import ClaimShape
from symbounds.manuscript.recognition.context import setting_cues
from symbounds.manuscript.recognition.context.declarations import Sort
from symbounds.manuscript.recognition.context.ranging_variables import ranging_in
from symbounds.manuscript.recognition.symbols.bound_atoms import SIZE, BoundAtom
from symbounds.manuscript.recognition.verdicts.doubts.fit import Fit, is_at_least

_SCALES = ("L", "sigma", "variance", "range", "r", "Lambda")


def random_size(fit: Fit) -> str | None:
    if fit.is_of_a_class or not (size := fit.size):
        return None
    is_a_count = size.letter.isupper() and (size.node.below or size.node.arguments)
    is_called_so = (is_a_count or size.letter == "tau") and fit.mentions("random_size")
    if is_called_so or fit.mentions("stopping_rule"):
        return f"the theorem has a fixed sample size, and {size.latex} seems to be random"
    return None


def size_of_another_sample(fit: Fit) -> str | None:
    r"""Only the bound has an `n`, where the text has `X_1, \dots, X_m` or "of size m"."""
    setting, context, size = fit.setting, fit.context, fit.size
    if size is None or size.letter not in notation.SIZES:
        return None
    written = {name for atom in fit.subject.atoms for name in atom.node.names()}
    if size.letter in written.union(*map(context.letters_in, context.passage)):
        return None
    counts = (
        declared
        for index in context.before
        for declared in setting.declarations.of(index)
        if declared.sort is Sort.COUNT and declared.name.text in notation.SIZES
    )
    lists = (count.source for count in counts if "dots" in count.source)
    is_listed = any(setting.variables & names_in(text) for text in lists)
    others = {"m", "n"} - names_in(context.formula.text)
    is_worded = any(fact.nodes[0].is_a(Kind.NAME, *others) for fact in context.facts_in_force("m"))
    earlier = context.standing(re.compile(size.letter))
    is_new = is_worded and not any(size.letter in context.letters_in(one) for one in earlier)
    if is_listed or is_new:
        return f"the text counts its draws with a letter other than {size.latex}"
    return None


def size_stated_otherwise(fit: Fit) -> str | None:
    """The passage counts the draws by another letter, and nothing makes this one their number."""
    size, facts = fit.size, fit.context.passage_facts
    if size is None or any(atom.hint("m") is not None for atom in fit.atoms):
        return None
    counts = [fact.nodes[0] for fact in facts if fact.key == "m"]
    parts = (f for f in facts if f.key == "choice" and f.about in notation.PLAIN_SIZES)
    is_split = any(size.node in part.nodes[1].parts for part in parts)
    is_split |= any(size.node in count.parts for count in counts)
    is_other = counts and not any(size.node in count.walk() for count in counts)
    if (is_split and fit.mentions("fresh_sample")) or (is_other and fit.template.scale != "risk"):
        return f"the text counts its draws with a letter other than {size.latex}"
    return None


def size_with_another_role(fit: Fit) -> str | None:
    size = fit.size
    if size is None or size.letter in notation.PLAIN_SIZES:
        return None
    if any(fit.is_called(key, size) for key in _SCALES):
        return f"the theorem needs a sample size, and the text has another use for {size.latex}"
    return None


def part_of_the_sample(fit: Fit) -> str | None:
    """The estimate is on a subset of the sample, and the bound has the size of the whole."""
    estimate = fit.subject.empirical
    label = estimate.node.head.below if estimate else None
    is_of_the_whole = fit.size and fit.size.letter in ("m", "n") and not fit.size.node.below
    if not (estimate and label and is_of_the_whole):
        return None
    subsets = (chain for chain in fit.chains(fit.context.passage) if len(chain.signs) == 1)
    pairs = {tuple(each.node for each in c.members) for c in subsets if c.signs[0].text == "subset"}
    if (label, Node(Kind.NAME, "S")) in pairs:
        return f"{estimate.latex} is on a part of the sample, which may have fewer points"
    return None


def two_sample_sizes(fit: Fit) -> str | None:
    r"""One quantity is taken at another size than the theorem's, as `R_{2m}` or `X_{2n}` is."""
    size = fit.binding.values.get(m)
    if size is None or size == 1 or size.has(SIZE):
        return None
    for atom in (each for each in fit.atoms if "growth" not in each.sorts):
        own = _size_in(fit, atom)
        if own is not None and own != size and own.free_symbols:
            return f"{atom.latex} is taken at another sample size than the rest of the claim"
    return None


def maximum_of_more(fit: Fit) -> str | None:
    """The bound counts other variables than those that the maximum ranges over."""
    atom, count = fit.subject.true, fit.binding.values.get(N)
    if atom is None or count is None or fit.subject.kind not in ("maximum", "expected_maximum"):
        return None
    if atom.is_a_sup_norm:
        is_counted = any(is_at_least(count, each) for each in fit.setting.dimensions[:1])
        return None if is_counted else f"the text does not give the dimension in {atom.latex}"
    binder = next(node.below for node in atom.node.walk() if node.is_a(Kind.OPERATOR, "sup"))
    if binder and len(bound_names(binder)) > 1 and not count.is_Mul and not count.is_Pow:
        return f"{atom.latex} ranges over pairs, and the bound counts single variables"
    for each in ranging_in(atom.source, binder) if binder else ():
        size = each.size and fit.setting.lowered(atom.source, (each.size,))
        if size and not is_at_least(count, size[0]):
            return f"{atom.latex} ranges over another number of variables than the bound counts"
    return None


def _size_in(fit: Fit, atom: BoundAtom) -> sympy.Expr | None:
    """The sample size that a quantity shows. A letter below an estimate may be a mere label."""
    script = atom.node.head.below if atom.node.head.kind is Kind.NAME else None
    is_computed = script and script.kind in (Kind.PRODUCT, Kind.SUM, Kind.POWER)
    if script and is_computed and set(script.names()) <= notation.PLAIN_SIZES:
        return next(iter(fit.setting.lowered(atom.source, (script,)) or ()), None)
    is_a_sum = atom.summand or (atom.terms and atom.scale in ("mean", "total"))
    is_a_measure = not atom.letter and atom not in fit.subject.atoms
    return atom.hint("m") if is_a_sum or is_a_measure else None


def said_to_be_necessary(fit: Fit) -> str | None:
    is_a_size = fit.claim.shape is ClaimShape.SIZE
    if is_a_size and setting_cues.NECESSARY.search(fit.context.sentence.words):
        return "the theorem shows that this size suffices, and the text calls it necessary"
    return None


DOUBTS = (
    said_to_be_necessary,
    random_size,
    size_of_another_sample,
    size_stated_otherwise,
    size_with_another_role,
    part_of_the_sample,
    two_sample_sizes,
    maximum_of_more,
)
