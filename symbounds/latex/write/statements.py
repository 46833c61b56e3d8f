"""A statement as an inequality, or as a theorem with its hypotheses."""

import re
import textwrap
from collections.abc import Sequence

import sympy
from sympy.core.relational import Relational

from symbounds.core.errors import InputError
from symbounds.intervals.functions import BinomialInverse, KLInverse
from symbounds.latex.write.class_formulas import hypothesis_clauses
from symbounds.latex.write.expressions import relation_latex
from symbounds.latex.write.names_and_numbers import text_latex
from symbounds.latex.write.spelling import Spelling
from symbounds.statements.concepts import Assumption, Hypothesis, Use
from symbounds.statements.own import OWN
from symbounds.statements.shape import Form
from symbounds.statements.statement import Copies, Statement

_SIGNS = {Form.COMPLEMENT: r"\ge", Form.EQUALITY: "="}
_EVENT_SIGNS = {
    (Form.TAIL, False): r"\ge",
    (Form.TAIL, True): ">",
    (Form.COMPLEMENT, False): "<",
    (Form.COMPLEMENT, True): r"\le",
}
_FUNCTIONS = {
    KLInverse: r"Here $\operatorname{kl}^{-1}(q, t)$ is the largest $p$ whose Bernoulli divergence"
    r" $\operatorname{kl}(q, p)$ is at most $t$.",
    BinomialInverse: r"Here $\overline{\operatorname{Bin}}(k, m, \delta)$ is the largest bias at"
    r" which $m$ tosses of a coin give at most $k$ heads with probability at least $\delta$.",
}
_LABEL = re.compile(r"[A-Za-z0-9:._/+-]{1,200}")
_GLUE = "\N{NO-BREAK SPACE}"
_LINE_WIDTH = 88
_DISPLAY_WIDTH = 62


def sides(spelling: Spelling) -> tuple[str, str, str]:
    """The left side, the sign and the right side."""
    statement = spelling.statement
    if _is_a_lower_bound(statement):
        return spelling.write(-statement.left), r"\ge", spelling.write(-statement.bound)
    sign = _SIGNS.get(statement.form, r"\le")
    return _left(spelling), sign, spelling.write(statement.bound)


def _is_a_lower_bound(statement: Statement) -> bool:
    """`A >= B` is kept as `-A <= -B`, which nobody would write."""
    is_plain = statement.threshold is None and statement.form is not Form.EQUALITY
    return is_plain and bool((-statement.left).is_Symbol)


def inequality_latex(spelling: Spelling) -> str:
    """The formula alone, without delimiters."""
    return " ".join(sides(spelling))


def theorem_latex(
    spelling: Spelling, *, directive: str = "", title: str | None = None, label: str | None = None
) -> str:
    """A `theorem` environment that states every hypothesis and quantifier."""
    usual = spelling.statement.title
    title = usual[:1].upper() + usual[1:] if title is None else title
    if not isinstance(title, str) or not (label is None or _LABEL.fullmatch(str(label))):
        raise InputError("a title is text, and a label has only letters, digits and : . _ - / +")
    heading = f"[{text_latex(title)}]" if title.strip() else ""
    heading += rf"\label{{{label}}}" if label else ""
    words = source_lines(f"{preamble(spelling)} {conclusion(spelling)}")
    body = [words, *[f"% symbounds: {directive}"] * bool(directive), display(spelling)]
    return "\n".join([rf"\begin{{theorem}}{heading}", *body, r"\end{theorem}"])


def source_lines(text: str) -> str:
    """Source lines of a comfortable length, never broken inside mathematics."""
    glued = re.sub(r"\$[^$]*\$", lambda math: math[0].replace(" ", _GLUE), text)
    lines = textwrap.fill(glued, _LINE_WIDTH, break_long_words=False, break_on_hyphens=False)
    return lines.replace(_GLUE, " ")


def display(spelling: Spelling) -> str:
    """The statement's formula, displayed."""
    if _is_a_lower_bound(spelling.statement):
        return displayed(sides(spelling)[:1], r"\ge", -spelling.statement.bound, spelling)
    left, sign = left_lines(spelling, _DISPLAY_WIDTH), _SIGNS.get(spelling.statement.form, r"\le")
    return displayed(left, sign, spelling.statement.bound, spelling)


def displayed(left: Sequence[str], sign: str, right: sympy.Expr, spelling: Spelling) -> str:
    """A formula, over several lines where one would run into the margin."""
    used, head = sum(map(width, left)), [*left, *filter(None, [sign])]
    whole = spelling.write(right)
    if used + width(whole) <= _DISPLAY_WIDTH:
        return f"\\[\n  {' '.join([*head, whole])}.\n\\]"
    lines = broken(right, spelling, _DISPLAY_WIDTH - 4)
    if is_short := len(lines) == 1 and used < _DISPLAY_WIDTH // 3:
        lines = broken(right, spelling, _DISPLAY_WIDTH - used)
    if is_short or (len(left) == 1 and used + width(lines[0]) <= _DISPLAY_WIDTH):
        rows = [" ".join([*head, lines[0]]), *lines[1:]]
    else:
        rows = [*left, f"{sign} {lines[0]}".lstrip(), *lines[1:]]
    body = " \\\\\n  ".join(rows)
    return f"\\begin{{multline*}}\n  {body}.\n\\end{{multline*}}"


def broken(total: sympy.Expr, spelling: Spelling, room: int) -> list[str]:
    """A sum cut between terms into lines that each fit the room."""
    first, *rest = (spelling.write(t) for t in spelling.notation.terms(total))
    lines = [first]
    for term in rest:
        signed = f"- {term[1:]}" if term[0] == "-" else f"+ {term}"
        if width(lines[-1]) + width(signed) <= room:
            lines[-1] += " " + signed
        else:
            lines.append(signed)
    return lines


def width(text: str) -> int:
    """About how many letters wide the mathematics is, once set."""
    text = re.sub(r"\\(left|right|math[a-z]+|widehat|operatorname|bar)\b", "", text)
    text = re.sub(r"\\(?!frac)(log|exp|sup|inf|sqrt|sum|le|ge)(?![a-z])", "xxx", text)
    text = re.sub(r"\\(?!frac)[A-Za-z]+|\s*[-+]\s*", lambda m: "x" * (1 + (m[0][0] != "\\")), text)
    while (shorter := re.sub(r"\\frac\{([^{}]*)\}\{([^{}]*)\}", _wider, text)) != text or (
        shorter := re.sub(r"(?<!\\frac)(?<!\})\{([^{}]*)\}", r"\1", text)
    ) != text:
        text = shorter
    return len(re.sub(r"[\s{}_^]|\\frac", "", text))


def _wider(fraction: re.Match[str]) -> str:
    return max(fraction[1], fraction[2], key=len) + "x"


def _left(spelling: Spelling) -> str:
    if spelling.statement.threshold is None:
        return spelling.write(spelling.statement.left)
    return rf"\Pr\left[{' '.join(filter(None, _event(spelling)))}\right]"


def left_lines(spelling: Spelling, room: int) -> list[str]:
    """The left side, with a long event cut before its threshold."""
    whole = _left(spelling)
    if spelling.statement.threshold is None or width(whole) <= room:
        return [whole]
    deviation, threshold = _event(spelling)
    return [rf"\Pr\Biggl[{deviation}", rf"\qquad {threshold}\Biggr]"]


def _event(spelling: Spelling) -> tuple[str, str]:
    statement = spelling.statement
    use, is_plain = statement.meanings.get(statement.left), statement.threshold == 1
    is_named = use and use.concept.event and is_plain and statement.form is Form.TAIL
    named = (
        spelling.text(use, use.concept.event) if use and is_named and not statement.strict else ""
    )
    deviation = named or spelling.write(statement.left)
    if provisos := ", ".join(map(_as_mathematics, _provisos(spelling, on_sample=True))):
        joint = "," if statement.form is Form.TAIL else r" \implies"
        deviation = f"{provisos}{joint} {deviation}"
    if over := ranges(spelling):
        quantifier = r"\exists" if statement.form is Form.TAIL else r"\forall"
        deviation = rf"{quantifier}\, {', '.join(map(_as_mathematics, over))} : {deviation}"
    sign = _EVENT_SIGNS[statement.form, statement.strict]
    return deviation, "" if named else f"{sign} {spelling.write(statement.threshold)}"


def _as_mathematics(words: str) -> str:
    pieces = words.split("$")
    return "".join(p if odd % 2 else rf"\text{{{p}}}" * bool(p) for odd, p in enumerate(pieces))


def ranges(spelling: Spelling) -> list[str]:
    """What the statement holds for all at once, each as it follows "for all".

    A condition on what ranges stands here too, inside its quantifier.
    """
    statement, write = spelling.statement, spelling.write
    waiting = _inner_conditions(statement)
    over = []
    for place, copies in enumerate(statement.unions):
        later = {*statement.uniform, *(other.index for other in statement.unions[place + 1 :])}
        own = [c for c in waiting if c.has(copies.index) and not c.free_symbols & later]
        waiting = [c for c in waiting if c not in own]
        over += [_index_range(copies, own, spelling)] if copies.index.is_Symbol else []
    over += [spelling.text(statement.members)] if statement.members else []
    limits = [c for c in waiting if c.lhs in statement.uniform]
    over += _conditions(limits, spelling)
    over += (f"${write(s)}$" for s in statement.uniform if not any(c.lhs == s for c in limits))
    others = _conditions([c for c in waiting if c not in limits], spelling)
    return [*over[:-1], f"{over[-1]} with {listed(others)}"] if over and others else over


def _index_range(copies: Copies, conditions: Sequence[Relational], spelling: Spelling) -> str:
    index, count = copies.index, copies.count
    usual = (sympy.Ge(index, 1), sympy.true if count is None else sympy.Le(index, count))
    limit = r"\ge 1" if count is None else rf"\le {spelling.write(count)}"
    others = _conditions([c for c in conditions if c not in usual], spelling)
    return f"${spelling.write(index)} {limit}$" + (f" with {listed(others)}" if others else "")


def _inner_conditions(statement: Statement) -> list[Relational]:
    """The conditions on parameters that range inside the probability."""
    arguments = {s for s, use in statement.meanings.items() if use.symbols & statement.ranging}
    inner = (c for c in statement.conditions if c.free_symbols & {*statement.ranging, *arguments})
    return [condition for condition in inner if not statement.random(condition)]


def given_clauses(spelling: Spelling) -> list[str]:
    """The values that quantities were given."""
    pairs = spelling.statement.given.items()
    return [f"${spelling.write(symbol)} = {spelling.write(value)}$" for symbol, value in pairs]


def _provisos(spelling: Spelling, *, on_sample: bool) -> list[str]:
    """The values of quantities, and conditions on them: those the sample decides, or the rest."""
    statement = spelling.statement
    given = zip(statement.given, given_clauses(spelling), strict=True)
    clauses = [text for symbol, text in given if bool(statement.random(symbol)) == on_sample]
    random = [condition for condition in statement.conditions if statement.random(condition)]
    assumed = [spelling.text(use) for use in statement.hypotheses if _is_about_choice(use)]
    return clauses + [*_conditions(random, spelling), *assumed] * on_sample


def _is_about_choice(use: Use[Hypothesis]) -> bool:
    return isinstance(use.concept, Assumption) and use.concept.is_about_choice


def preamble(spelling: Spelling) -> str:
    """The sentences that state the hypotheses and the conditions on fixed parameters."""
    statement = spelling.statement
    outside = [use for use in statement.hypotheses if not _is_about_choice(use)]
    clauses = hypothesis_clauses(spelling, outside)
    sentences = [f"Suppose that {listed(clauses, '; ')}."] if clauses else []
    inner = _inner_conditions(statement)
    fixed = [c for c in statement.conditions if c not in inner and not statement.random(c)]
    outer = _conditions(fixed, spelling)
    if outer:
        is_random = statement.form not in (Form.SURE, Form.EQUALITY)
        sentences.append(f"{'Fix' if is_random else 'Let'} {listed(outer)}.")
    if indices := [copies.index for copies in statement.unions]:
        each = listed([f"each ${spelling.write(index)}$" for index in indices])
        also = f", where $S$ is the first ${spelling.write(statement.size)}$ draws of one sequence"
        sentences.append(f"Let this hold for {each}{also * (statement.size in indices)}.")
    return " ".join(sentences + _definitions(spelling))


def _definitions(spelling: Spelling) -> list[str]:
    """A sentence for each quantity and function whose notation is not standard."""
    statement = spelling.statement
    sentences = [
        f"Write ${spelling.write(symbol)}$ for {spelling.text(use, use.concept.definition)}."
        for symbol, use in statement.meanings.items()
        if use.concept.definition
    ]
    return sentences + [text for kind, text in _FUNCTIONS.items() if statement.bound.has(kind)]


def conclusion(spelling: Spelling) -> str:
    """The words that lead up to the formula."""
    return ", ".join(["Then", *parts]) + "," if (parts := lead_in(spelling)) else "Then"


def lead_in(spelling: Spelling) -> list[str]:
    """How likely the formula is to hold, for what, and on what condition."""
    statement = spelling.statement
    parts = []
    if statement.failure is not None:
        parts.append(f"with probability at least ${spelling.write(1 - statement.failure)}$")
    elif statement.threshold is None and _is_about_a_sample(statement):
        parts.append("on every sample $S$")
    if statement.threshold is None and (over := ranges(spelling)):
        parts.append("for all " + " and all ".join(over))
    inside = _provisos(spelling, on_sample=True) if statement.threshold is None else []
    if given := [*inside, *_provisos(spelling, on_sample=False)]:
        parts.append(f"if {listed(given)}")
    return parts


def _is_about_a_sample(statement: Statement) -> bool:
    """A user's own quantities may be random, but no sample has been named for them."""
    uses = (statement.meanings.get(symbol) for symbol in statement.random(statement.left))
    return any(use is None or use.concept != OWN for use in uses)


def listed(items: Sequence[str], comma: str = ", ") -> str:
    """`a, b and c`."""
    if len(items) == 1:
        return items[0]
    return comma.join(items[:-1]) + (" and " if comma == ", " else f"{comma}and ") + items[-1]


def _conditions(conditions: Sequence[Relational], spelling: Spelling) -> list[str]:
    """Each condition, with a symbol's lower and upper limit joined as `0 < delta < 1`."""
    texts: dict[Relational, str] = {}
    joined = set()
    for condition in conditions:
        text = relation_latex(condition, spelling.notation)
        floors = (c for c in texts if c.rel_op[0] == ">" and c.lhs == condition.lhs)
        floor = next((c for c in floors if c.rhs.is_number), None)
        if floor is not None and condition.rel_op[0] == "<" and floor not in joined:
            joined.add(floor)
            sign = "<" if floor.rel_op == ">" else r"\le"
            texts[floor] = f"{spelling.write(floor.rhs)} {sign} {text}"
        else:
            texts[condition] = text
    return [f"${text}$" for text in texts.values()]
