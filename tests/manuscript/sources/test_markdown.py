import json

import pytest

from symbounds.core.errors import InputError
from tests.manuscript.sources.support import read, squeezed, texts


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"$L\_S \* 2$", "L_S * 2"),
        (r"\\(a\\{b\\}\\,\le c\\)", r"a\{b\}\,\le c"),
        (r"\\[ \\frac{a}{b} \\\\ \\le c \\]", r"\frac{a}{b} \\ \le c"),
        (r"$$a \\\\ \le b \\\hat c \\{x}\\P(A)$$", r"a \\ \le b \\\hat c \\{x}\\P(A)"),
        (r"$\\|w\\| &lt; \rho$", r"\|w\| < \rho"),
        ("$`a_1`$", "a_1"),
        ("{math}`a`", "a"),
        ("```math\na\n```", "a"),
        ("````{math}\n:label: one\na\n````", "a"),
        ("```{prf:theorem} Name\n:label: one\n$a$\n```", "a"),
        ("> ```math\n> a\n> ```", "a"),
        ("> > $$a\n> > > b$$", "a > b"),
        ("$$a\n> b$$", "a > b"),
        ("$$\na\n=\n    b\n$$", "a = b"),
        ("1. Item\n\n    $$a$$", "a"),
        ("!!! note\n\n    $$a$$", "a"),
        ("\\begin{aligned}a\\end{aligned}", "a"),
        ("$$a % $ note\nb$$", "ab"),
        ("$1-err(h)$.", "1-err(h)"),
        (r"$1/mn \le 2 $", r"1/mn \le 2"),
        (r"From $5 each, \(a\), up to $6", "a"),
        (r"End it with \end{document}. $a$", "a"),
        ("Of 95% of $ a $", "a"),
        ("<p>\n$$a$$\n</p>", "a"),
    ],
)
def test_formulas_are_freed_from_markdown(typed, meant):
    assert texts(typed, ".md") == [squeezed(meant)]


@pytest.mark.parametrize(
    "prose",
    [
        "It costs $40 and",
        "From $5-$10, or $3.50, or US$ 7 for",
        "It costs 40$ and 5$ for",
        "售价$5，而",
        r"Pay \$5 for",
        "Set $HOME and",
        "`$draft$` and ``a ` $b$``",
        "~~$draft$~~",
        "<!-- $draft$\n\n$draft$ -->",
        "<pre>$draft$</pre>",
        "```python\n$draft$\n\n```\n",
        "~~~\n$draft$\n~~~\n",
        "- ```\n  $draft$\n  ```\n",
        "Code:\n\n    $draft$\n\n",
    ],
)
def test_prices_code_and_comments_are_not_mathematics(prose):
    reading = read(prose + r" $x \le 2$ and $2 x$", ".md")
    assert [formula.text for formula in reading.manuscript.formulas] == [r"x \le 2", "2 x"]
    assert reading.problems == ()


@pytest.mark.parametrize("frame", ["$${}$$", "${}$", "$\n\\def\\b{{}}\n{}\n$", "{}"])
def test_macros_defined_in_one_formula_serve_the_later_ones(frame):
    reading = read(frame.format(r"\newcommand{\e}[1]{e^{#1}}") + r" So $\e{x}$.", ".md")
    assert [formula.text for formula in reading.manuscript.formulas] == ["e^{x}"]
    assert reading.problems == ()


def test_markdown_never_includes_a_file(project):
    (project / "other.tex").write_text("$x$")
    assert texts(r"\input{other}", ".md") == []


def test_places_count_the_marks_that_were_removed():
    (formula,) = read("# A\n\n> $$L\\_S\n> \\le b$$", ".md").manuscript.formulas
    link = formula.span(formula.text.index(r"\le"))
    assert (formula.span().first, link.first, link.text) == ((3, 5), (4, 3), r"\le b")


def test_plain_text_has_neither_comments_nor_indented_code():
    assert texts("Of 95% of \\(a\\)\n\n      \\[b\\]", ".txt") == ["a", "b"]


def test_a_notebook_gives_cell_and_line():
    cells = [
        {"cell_type": "markdown", "source": r"$\def\a{x}$ $\open"},
        {"cell_type": "code", "source": ["'$draft$'"]},
        {"cell_type": "markdown", "source": ["One\r\n", r"and $\a$"]},
    ]
    _, formula = read(json.dumps({"cells": cells}), ".ipynb").manuscript.formulas
    assert (formula.text, formula.span().source.cell, formula.span().first) == ("x", 3, (2, 6))


@pytest.mark.parametrize(
    "text", ["{", "[]", '{"cells": 3}', '{"cells": [{"cell_type": "markdown"}]}', "[" * 10**5]
)
def test_a_broken_notebook_is_refused(text):
    with pytest.raises(InputError, match=r"JSON|notebook"):
        read(text, ".ipynb")


@pytest.mark.parametrize(
    "text",
    [
        "% $draft$\n$x$",
        "# Title\n95% of $x$",
        ":::{math}\nx\n:::",
        '{"cells": [{"cell_type": "markdown", "source": "$\\u0078$"}]}',
    ],
)
def test_the_kind_of_a_nameless_text_is_told_from_its_content(text):
    assert texts(text, "") == ["x"]


@pytest.mark.parametrize("opener", [r"\\(", r"\\["])
def test_an_escaped_bracket_does_not_swallow_the_next_formula(opener):
    closer = opener.replace("(", ")").replace("[", "]")
    assert texts(f"{opener}see {opener}x{closer}", ".md") == ["x"]


def test_an_unclosed_dollar_ends_with_its_list_item():
    assert texts("1. Let $\\alpha be\n2. Then $x$ and $y$", ".md")[1:] == ["x", "y"]


@pytest.mark.parametrize(
    "typed",
    [
        ":::{math}\n:label: one\na\n:::",
        "::: {math}\n---\nlabel: one\n---\na\n:::",
        "```{math} a\n```",
        "```math {#one}\n$$a$$\n```",
        "~~~mathjax\na\n~~~",
        "```{raw} latex\n\\[a\\]\n```",
        "````{prf:lemma}\n:label: one\n```python\n'$b$'\n```\n```{math}\na\n```\n````",
        "::::{tab-set}\n:::{tab-item} One\n```{math}\na\n```\n:::\n::::",
        "- :::{note}\n  ```{math}\n  a\n  ```\n  :::",
        "> ````{seealso}\n> ```math\n> a\n> ```\n> ````",
        ":::{code-block} python\n'$b$'\n:::\n$a$",
        ":::{note}\nSee\n\n    $$a$$\n:::",
        "::: {.callout}\n::: {#thm-one}\n$a$\n:::\n:::\n```\n$b$\n```",
        "````{note}\n```\n$b$\n````\n$a$",
        "```{note}\n$a$",
        "```{theorem, one, name='One'}\n$a$\n```",
        "```{prf:theorem} On $a$\n```",
        "```{note}\n```\n% $b$\n$a$",
        "% of $a$",
        "````ad-note\ntitle: One\n```ad-proof\n$$a$$\n```\n````",
        "> [!theorem]- One\n> $$\n> a\n> $$",
        "%% $b$ %% $a$ %%\n\n$b$\n\n%%",
        "Only 5%% of $a$ and 6%% or `%%`",
        "%% never closed $a$",
        "So%% $b$ %% $a$ %% $b$ %%",
        '<script type="math/tex">a</script>',
        "<script type='math/tex; mode=display'>% <![CDATA[\na %]]></script>",
        '<script type="math/tex; mode=display"><![CDATA[\\begin{align}a\\end{align}]]></script>',
        '`<script type="math/tex">b</script>` <script>$("b")</script> $a$',
        "<d-math block>a</d-math>",
        "{% katex display %}a{% endkatex %}",
        "{% math %}$a${% endmath %}",
        "{{< katex >}}a{{< /katex >}}",
        "$${% raw %}a{% endraw %}$$",
        "{% raw %}$$a$${% endraw %}",
        r"\$$ a $$",
        "{%- comment -%} $b$ {%- endcomment -%} {% # $b$ %} $a$",
        "{::comment}\n$b$\n{:/comment} {::comment}$b${:/} $a$",
        "[//]: # ($b$)\n{/* $b$ */} $a$",
        "{% highlight r %}x$b$c{% endhighlight %}{{< highlight r >}}$b${{< /highlight >}} $a$",
        "```mathematica\nb\n```\n```math-tools\nb\n```\n```{r}\n$b$\n```\n```proof\n$b$\n```\n$a$",
    ],
)
def test_the_dialects_of_markdown(typed):
    reading = read(typed + "\n", ".md")
    assert [squeezed(formula.text) for formula in reading.manuscript.formulas] == ["a"]
    assert reading.manuscript.formulas[0].span().text == "a"
    assert reading.problems == ()


def test_two_percent_signs_are_an_operator_in_r():
    assert texts("Both n %% 2 for $a$ and n %% 3", ".Rmd") == ["a"]


@pytest.mark.parametrize("comment", ["%% symbounds: ignore %%", "%% symbounds: ignore"])
def test_a_directive_in_obsidian(comment):
    first, second = read(f"{comment}\n$a<b$ $c<d$ %% note %%", ".md").manuscript.formulas
    assert (first.directive.ignore, second.directive) == (True, None)


@pytest.mark.parametrize("fence", ["```{prf:theorem}", "```ad-theorem", ":::{.theorem}"])
def test_a_theorem_in_a_fence_is_a_block(fence):
    formulas = read(f"{fence}\n$a$\n\n$b$\n{fence[:3]}\n$c$", ".md").manuscript.formulas
    assert [formula.block for formula in formulas] == [1, 1, 0]


def test_kramdown_has_two_dollars_for_inline_formulas_too():
    text = "---\nlayout: post\n---\nIf $$a$$, then\n\n$$b$$\n"
    assert [one.display for one in read(text, ".md").manuscript.formulas] == [False, True]


@pytest.mark.parametrize(
    "head",
    [
        r"<script>MathJax = {tex: {macros: {R: '\\mathbb{R}', ip: ['\\langle #1', 1]}}}</script>",
        "---\nmath:\n  '\\R': '\\mathbb{R}'\n  \"\\\\ip\": \"\\\\langle #1\"\n---",
    ],
)
def test_macros_in_the_settings_of_a_page(head):
    assert texts(head + "\n$\\ip{\\R}$", ".md") == [r"\langle\mathbb{R}"]


def test_fences_nested_beyond_the_limit_are_still_read():
    assert texts(":::{note}\n" * 2000 + "$a$", ".md") == ["a"]


def test_a_notebook_shows_cells_of_other_types_too():
    cells = [
        {"cell_type": "code", "source": ["%%latex\n", "% $draft$\n", r"\begin{align}a\end{align}"]},
        {"cell_type": "code", "source": "%%markdown\n95% of $b$"},
        {"cell_type": "code", "source": "%%html\n<p>\\(c\\)</p>"},
        {"cell_type": "raw", "source": "$d$", "metadata": {"raw_mimetype": "text/latex"}},
        {"cell_type": "raw", "source": "$draft$", "metadata": {}},
        {"cell_type": "code", "source": "%%bash\necho $draft$"},
    ]
    formulas = read(json.dumps({"cells": cells}), ".ipynb").manuscript.formulas
    places = [(one.text, one.span().source.cell, one.span().first[0]) for one in formulas]
    assert places == [("a", 1, 3), ("b", 2, 2), ("c", 3, 2), ("d", 4, 1)]
