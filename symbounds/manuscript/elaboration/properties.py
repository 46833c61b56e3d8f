"""What a supposed property of a variable or a function comes to, as formulas.

In a template, `@` is the subject, `#1` and `#2` are the property's parameters, and `U` and `V`
stand for any values.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from symbounds.latex.read.syntax_tree import Kind, Node, written
from symbounds.manuscript.elaboration.descriptions import BINOMIALS, subjects
from symbounds.manuscript.elaboration.trait_cues import HEADS, RANGE_BEFORE
from symbounds.manuscript.outline.building import Outline
from symbounds.manuscript.outline.outline_cues import CLAUSE, LISTING, caseless
from symbounds.manuscript.outline.qualifiers import affirms
from symbounds.manuscript.outline.relations import readable_chains
from symbounds.manuscript.outline.scopes import Sentence
from symbounds.manuscript.recognition.context.setting_cues import FAIR_COIN

ANY_VALUES = {"U": r"\upsilon'", "V": r"\upsilon''"}
"""Names that no author uses, for the templates' U and V."""
_MEAN, _VARIANCE = r"\mathbb{E}[@] = #1", r"\mathrm{Var}(@) = #1"
_MOMENTS = r"\mathbb{E}[\exp(U \cdot (@ - #1))] = \exp(U^2 \cdot (#2) / 2)"
_LIGHT_TAILS = r"\mathbb{E}[\exp(U \cdot (@ - \mathbb{E}[@]))] \le \exp(U^2 \cdot (#1) / 2)"
_LIPSCHITZ = (r"|@(U) - @(V)| \le #1 \cdot |U - V|", r"|@(U) - @(V)| \le #1 \cdot \|U - V\|")
_TANGENT = r"@(V) \ge @(U) + \langle \nabla @(U), V - U \rangle"
_STRONGLY = _TANGENT + r" + \frac{#1}{2} \|V - U\|^2"
_SMOOTH = _STRONGLY.replace(r"\ge", r"\le")
_MILLS = tuple(
    rf"\Pr[@ {sign} U] \le \exp(-U^2 / 2) / (U \cdot \sqrt{{2 \pi}})" for sign in (">", r"\ge")
)
_GAUSSIAN_TAILS = tuple(
    rf"\Pr[{size} {sign} U] \le {sides} \exp(-U^2 / 2)"
    for size, sides in (("@", ""), ("|@|", "2"))
    for sign in (">", r"\ge")
)
_NORMAL = (_MEAN, _VARIANCE.replace("#1", "#2"), _MOMENTS)
_BERNOULLI = (_MEAN, r"0 \le @", r"@ \le 1", r"\Pr[@ = 1] = #1", r"\mathbb{E}[(@)^2] = #1")
_BINOMIAL = (r"\mathbb{E}[@] = #1 #2", r"\mathrm{Var}(@) = #1 #2 (1 - #2)", r"0 \le @", r"@ \le #1")
_LAWS: dict[tuple[str, int], tuple[str, ...]] = {
    **{(name, 2): _NORMAL for name in ("n", "normal")},
    **{(name, 1): _BERNOULLI for name in ("ber", "bern", "bernoulli")},
    **{(name, 2): _BINOMIAL for name in BINOMIALS},
}

# The words before a parameter, and after it.
_NAMED_BEFORE = {
    caseless(r"\b(with|has|have|having|and|of)( a| the)?( common)? (mean|expectation)\W*$"): (
        _MEAN,
    ),
    caseless(r"\b(with|has|have|having|and)( a| the)?( common)? variance\W*$"): (_VARIANCE,),
    caseless(r"bernoulli(.{0,30} (parameter|success probability|bias)\W*|\(?)$"): _BERNOULLI,
    caseless(r"sub-?gaussian.{0,30} variance (proxy|factor)\W*$"): (_LIGHT_TAILS,),
}
# Any other words after a property may limit it, as "near 0" does, or give it to a derivative.
_OUTRIGHT = (
    r"(\s+convex)?(\s+(function|loss|loss function|map|mapping|objective)s?)?[\s}*]*"
    r"($|[.,;:()]|(and|then|that|which|for (some|all|any|each|every)|with(?! respect))\b"
    r"|(on|over)\s*$)"
)
_NAMED_AFTER = {
    caseless(rf"-+\s*lipschitz(\W+continuous)?{_OUTRIGHT}"): _LIPSCHITZ,
    caseless(rf"-+\s*strongly\s+convex{_OUTRIGHT}"): (_STRONGLY,),
    caseless(rf"-+\s*smooth{_OUTRIGHT}"): (_SMOOTH,),
}
_GIVING_REASONS = ("since", "because")
_TOSSES = caseless(r"\s*(independent |fair |unbiased |coin )*(times|tosses|flips|coins)\b")
_SUBGAUSSIAN = caseless(r"-+\s*sub-?gaussian")
_CONVEX = caseless(r"\b(an?|differentiable|is|be|are|and) convex(?! (set|hull|comb|in\b|sub|body))")
# Any other words after it may make it a vector, as "in R^d" does, or change its law.
_STANDARD_NORMAL = caseless(
    r"\s*(be|is|are|(?P<has>has|have))( an?)?( independent| i\.? ?i\.? ?d\.?(\\\w*!?)*| \\iid)?"
    r" +standard (gaussian|normal)s?"
    r"( (?P<entries>entries|coordinates|components)|( random)? variables?)?"
    r"\s*($|\.|,? (and|then)\b)"
)
_COPULA = caseless(r"[\s~]*(be|is|are|has|have|with)\b")
# Words between a subject and a property, after which that may be something else's.
_ELSEWHERE = caseless(
    r"\b(sum|average|sample mean|empirical|conditional\w*|given|not|non|whose|of the|such that|or"
    r"|each of|and (let|suppose|assume|its|their|that)|where|gradient|function of|then|locally"
    r"|plus|by|piecewise|restricted|one.sided|(mixture|maximum|minimum|square|product|ratio"
    r"|composition|truncation|difference)s? of)\b|[;:]"
)
_AFTERTHOUGHT = caseless(
    r"\s*(given|conditional|,? ?(respectively|truncated)|or\b|at (most|least)|times\b|plus\b"
    r"|under the"
    r"|approximately|asymptotically|with probability)"
)
_INTO = re.compile(
    r"\s*(?P<name>[^:=]{1,24}?)\s*(?::|\\colon)(?P<domain>[^:=]*)\\(?:to|(?:long)?rightarrow|mapsto)"
    r"(?![a-z])\s*(?P<range>.*)",
    re.DOTALL,
)
_RANGE = re.compile(
    r"\s*(?:\\left)?(?:\[|\\\{)([^,\[\]]{1,20}),([^,\[\]]{1,20}?)(?:\\right)?(?:\]|\\\})[\s.,]*"
)
_FAMILY = caseless(r"\b(class|family|set|collection) of\b")
_CLASS_BEFORE = caseless(r"\b(functions|maps|mappings)\b.*\b((in)?to|values in)\W*$")


@dataclass(frozen=True)
class Property:
    """`text` is a relation that holds for any values, and `guard` says for which, if not all.

    It comes from the formula at `index`. One that `is_convention` differs from text to text.
    """

    text: str
    index: int
    guard: str = ""
    is_convention: bool = False


def properties_in(outline: Outline, sentence: Sentence) -> Iterator[Property]:
    """What the sentence supposes or gives as a reason. A conclusion must not serve in its proof."""
    words, texts = sentence.prose, [outline.formulas[i].text for i in sentence.formulas]
    for at, index in enumerate(sentence.formulas):
        clause = next(reversed([*CLAUSE.finditer(" ".join(words[: at + 1]))]), None)
        is_supposed = sentence.given or (clause is not None and clause["supposes"])
        is_supposed = is_supposed or (clause is not None and clause[0].lower() in _GIVING_REASONS)
        if is_supposed and not outline.formulas[index].display:
            if not _AFTERTHOUGHT.match(words[at + 1]):
                yield from _of_a_law(texts[at], index)
            yield from _of_a_map(texts[at], index)
            yield from _of_a_subject(words, texts, at, sentence.formulas)
            if HEADS.match(words[at + 1]):
                yield from _of_fair_coins(outline, sentence, texts[at], index)


def _filled(templates: tuple[str, ...], names: list[str], *parameters: str) -> Iterator[str]:
    for template, subject in product(templates, names):
        values = {"@": subject, **ANY_VALUES}
        values |= {f"#{at}": f"({each})" for at, each in enumerate(parameters, 1)}
        yield re.sub(r"@|#\d|\b[UV]\b", lambda found, own=values: own[found[0]], template)  # type: ignore[misc]


def _names(text: str) -> list[str]:
    r"""The subjects of a formula, with `X_i` for those of `X_1, \dots, X_n`."""
    if found := _INTO.match(text):
        text = found["name"]
    names = [written(text, node) for node in subjects(text)]
    if "dots" not in text:
        return names
    return list(dict.fromkeys(re.sub(r"_.*", "_i", each) for each in names if "_" in each))


def _of_a_law(text: str, index: int) -> Iterator[Property]:
    last = readable_chains(text)[-1:] if "sim" in text else ()
    law = last[0].members[-1].node if last and [s.text for s in last[0].signs] == ["sim"] else None
    if law is None or not law.arguments or law.text:
        return
    if any(each.is_a(Kind.NAME, "X", "Y", "Z") for each in law.arguments):
        return  # it is the law given that variable
    parameters, kind = [written(text, each) for each in law.arguments], law.head.text.lower()
    templates = _LAWS.get((kind, len(parameters)), ())
    if templates is _NORMAL and not _is_a_variance(law.arguments[1]):
        return
    yield from (Property(each, index) for each in _filled(templates, _names(text), *parameters))
    if templates is _NORMAL and parameters == ["0", "1"]:
        yield from _standard_tails(_names(text), index)


def _standard_tails(names: list[str], index: int) -> Iterator[Property]:
    for templates, bracket in ((_MILLS, "("), (_GAUSSIAN_TAILS, "[")):
        guard = rf"{ANY_VALUES['U']} \in {bracket}0, \infty)"
        yield from (Property(each, index, guard) for each in _filled(templates, names))


def _as_standard_normal(names: list[str], text: str, said: str, index: int) -> Iterator[Property]:
    """A name that is called standard normal, or whose entries are."""
    found = _STANDARD_NORMAL.match(said)
    if found and found["entries"]:
        names = [f"{each}_i" for each in names if "_" not in each]
    if found and (found["entries"] or not (found["has"] or _has_sign(text))):
        yield from (Property(each, index) for each in _filled(_NORMAL, names, "0", "1"))
        yield from _standard_tails(names, index)


def _of_fair_coins(
    outline: Outline, sentence: Sentence, text: str, index: int
) -> Iterator[Property]:
    """The number of heads is binomial, if this sentence or the last counts fair tosses."""
    near = (sentence, *sentence.lead_in[:1])
    formulas = (outline.formulas[at] for each in near for at in each.formulas)
    counts = {formula.text for formula in formulas if _TOSSES.match(formula.after)}
    if len(counts) == 1 and any(FAIR_COIN.search(each.words) for each in near):
        relations = _filled(_BINOMIAL, _names(text), *counts, r"\frac{1}{2}")
        yield from (Property(each, index) for each in relations)


def _is_a_variance(node: Node) -> bool:
    """Not a matrix, and not a bare sigma, which may be the standard deviation."""
    is_square = node.kind is Kind.POWER and node.parts[1].is_a(Kind.NUMBER, "2")
    return node.is_a(Kind.NUMBER, "1") or (is_square and node.parts[0].kind is Kind.NAME)


def _within(text: str, values: list[str]) -> Iterator[str]:
    """That values lie in a range. A set of two numbers is within their range."""
    found = _RANGE.fullmatch(text)
    if found and "infty" not in found[1] and (r"\{" not in text or found[1].strip() in ("0", "-1")):
        templates = (r"#1 \le @", *[r"@ \le #2"] * ("infty" not in found[2]))
        yield from _filled(templates, values, *found.groups())


def _of_a_map(text: str, index: int) -> Iterator[Property]:
    r"""`f : X \times Y \to [0, 1]`."""
    if (found := _INTO.match(text)) and not _is_a_class(found["name"]):
        calls = ("({U})", "({U}, {V})")[: 1 + (r"\times" in found["domain"])]
        values = [n + call.format(**ANY_VALUES) for n in _names(text) for call in calls]
        yield from (Property(each, index) for each in _within(found["range"], values))


def _of_a_subject(
    words: list[str], texts: list[str], at: int, indices: tuple[int, ...]
) -> Iterator[Property]:
    """What the words say that follow the formula at `at`, and the names listed before it."""
    if not _COPULA.match(words[at + 1]) or not (names := _names(texts[at])):
        return
    first = at
    while first and LISTING.fullmatch(words[first]) and not _has_sign(texts[first - 1]):
        first -= 1
        names += _names(texts[first])
    if re.search(r"\b(of|on|in|over|to|from)\s*$", words[first]) or "=" in texts[at]:
        return  # the property is that of what came before
    yield from _as_standard_normal(names, texts[at], " ".join(words[at + 1].split()), indices[at])
    for later in range(at + 1, len(words)):
        if _ELSEWHERE.search(words[later]) or (later > at + 1 and _is_a_new_subject(words, later)):
            return
        if affirms(words[later], _CONVEX) and not _is_a_class(texts[at]):
            yield from (Property(each, indices[at]) for each in _filled((_TANGENT,), names))
        if later < len(texts) and not _AFTERTHOUGHT.match(words[later + 1]):
            around = words[later], texts[later], words[later + 1]
            yield from _with_parameter(names, *around, indices[later])
            said = " ".join(words[at + 1 : later + 1])
            if _is_a_class(texts[at]) or (_FAMILY.search(said) and texts[at].strip().isupper()):
                yield from _of_a_class(texts[at], said, texts[later], indices[later])


def _is_a_new_subject(words: list[str], at: int) -> bool:
    """Whether the formula before these words is no parameter, but has a property of its own."""
    is_parameter = words[at].startswith("-") or any(
        cue.search(words[at - 1]) for cue in (*_NAMED_BEFORE, RANGE_BEFORE)
    )
    return not is_parameter and bool(_COPULA.match(words[at]) or LISTING.fullmatch(words[at - 1]))


def _is_a_class(text: str) -> bool:
    """Whether the formula is one calligraphic letter."""
    nodes = [member.node for chain in readable_chains(text) for member in chain.members]
    return len(nodes) == 1 and any(n and n.kind is Kind.NAME and "cal" in n.marks for n in nodes)


def _has_sign(text: str) -> bool:
    return any(chain.signs for chain in readable_chains(text))


def _with_parameter(
    names: list[str], before: str, text: str, after: str, index: int
) -> Iterator[Property]:
    chains = readable_chains(text)
    node = chains[0].members[0].node if len(chains) == 1 else None
    if node is None or node.kind is Kind.LIST or any(map(_is_a_class, names)):
        return
    value = written(text, node)
    found = [each for cue, own in _NAMED_BEFORE.items() if cue.search(before) for each in own]
    found += (each for cue, own in _NAMED_AFTER.items() if cue.match(after) for each in own)
    if _SUBGAUSSIAN.match(after) and (_is_a_variance(node) or node.is_a(Kind.NAME, "sigma", "R")):
        value, found = value if _is_a_variance(node) else f"{value}^2", [_LIGHT_TAILS]
    is_convention = not set(found) <= {_VARIANCE, *_BERNOULLI}
    for each in _filled(tuple(found), names, value):
        yield Property(each, index, is_convention=is_convention)


def _of_a_class(name: str, said: str, text: str, index: int) -> Iterator[Property]:
    """As in "a class of functions from Z to [0, 1]", or "of functions f : Z -> [0, 1]"."""
    into = _INTO.match(text) if "functions" in said else None
    ends = into["range"] if into else text * bool(_CLASS_BEFORE.search(said))
    member, point = ANY_VALUES.values()
    for each in _within(ends, [f"{member}({point})"]):
        yield Property(each, index, guard=rf"{member} \in {name}")
