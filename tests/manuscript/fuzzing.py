"""Random manuscripts: formulas from a grammar, and right passages with tokens changed."""

import random
import re
import tomllib
from functools import cache
from pathlib import Path

ATOMS = r"""a b x m n d e \pi \delta \epsilon A \mathbf{B} 0 1 2 0.5 10^{300} 1e-320 1e400 64\%
    \infty X_i \bar{X} \mu R(h) \hat{R}(h) |H| \mathfrak{R}_m(H) \Pi_H(m) \dots \text{a~b}
    99999999999"""
FRAMES = r"""@+@ @-@ @+@ @\,@ @\cdot@ \frac{@}{@} \frac{@}{@} @/@ (@)^{@} (@)^2 (@)^{40} \sqrt{@}
    \sqrt[@]{@} \log(@) \log_{@}(@) \exp(@) e^{-@} |@| \|@\| \lfloor@\rfloor \lceil@\rceil (@)!
    \binom{@}{@} \max(@,@) \sum_{i=1}^{@}(@) \sum_{i=0}^{@}\binom{@}{i} \sup_h(@) \mathbb{E}[@]
    \Pr(@>@) f(@) (@)^T \hat{@} \operatorname{kl}(@,@) \operatorname{kl}^{-1}(@,@) -@ (@)"""
SHAPES = [
    r"$@ \le @$",
    r"\[ # = # \le @ \]",
    r"\[ # + @ \ge # \]",
    r"\[ s \le # + @ = @ + # \]",
    r"For $a, b > @$ and $x \in [@, @]$, \[ # \le # + a \]",
    r"With $a = @$, \[ s = # + a b = # + a + b \]",
    r"For $X_i \in [@, @]$, \[ \Pr(\bar X - \mu \ge \epsilon) \le e^{-@ n \epsilon^2} \]",
    r"\[ \Pr(|\bar X - \mu| \ge @) \le @ \]",
    r"With probability $1-\delta$, \[ R(h) \le \hat R(h) + \sqrt{\frac{\log(@/\delta)}{@ m}} \]",
    r"With probability $1-@$, \[ R(h) \le \hat R(h) + @ \]",
    r"If $\|w\| \le @$, \[ \mathfrak R_m(H) \le @ \]",
    r"For $\Pr(|\hat p - p| > \epsilon) \le \delta$ take $m \ge \frac{\log(@/\delta)}{@}$.",
]
_TOKEN = re.compile(r"\\[A-Za-z]+|\\.|[0-9.]+|.", re.DOTALL)


def expression(generator, depth):
    if depth == 0 or generator.random() < 0.2:
        return f" {generator.choice(ATOMS.split())} "
    frame = generator.choice(FRAMES.split())
    return re.sub("@", lambda _: expression(generator, depth - 1), frame)


def invented(generator):
    shape = generator.choice(SHAPES).replace("#", expression(generator, 3))
    return re.sub("@", lambda _: expression(generator, generator.randint(0, 3)), shape)


@cache
def _passages():
    text = (Path(__file__).parent / "recognition/textbooks.toml").read_text(encoding="utf-8")
    return [_TOKEN.findall(case["text"]) for case in tomllib.loads(text).values()]


def damaged(generator):
    tokens = list(generator.choice(_passages()))
    for _ in range(generator.randint(1, 4)):
        at = generator.randrange(len(tokens))
        other = generator.choice(generator.choice(_passages()))
        ways = ("", other, tokens[at] + other, tokens[at] * 2, expression(generator, 1))
        tokens[at] = generator.choice(ways)
    return "".join(tokens)


def manuscript(seed):
    """A text and the name of its file."""
    generator = random.Random(seed)
    write = generator.choice((invented, damaged))
    return write(generator), generator.choice(("a.tex", "a.tex", "a.md"))
