"""What differs in the source is never the same to the checker."""

import random

import pytest

from tests.manuscript.recognition.outcomes import findings, outcome

ACCEPTED = ("matches", "weaker")

# Each row: a frame, and what may fill its hole. No two fillings mean the same.
FRAMES = [
    (r"@_{k\to\infty} a_k", r"\lim \limsup \liminf \sup \inf \arg\max \arg\min \sum \prod"),
    (r"\operatorname{@}_{k} a_k", "argmax argmin max min limsup"),
    (r"@(U>z)", r"P Q \mu P^2 P^5 P^{1/2} P_a P_b P' P^* \hat{P} \tilde{P} \mathcal{P} P^n D"),
    (r"\Pr_{S\sim @}(U>z)", r"D Q D^m D^{2m}"),
    (r"\Pr(U>z)@", r"{}^{} ^2 ^3 ^{-1}".replace("{}^{}", r"\,")),
    (r"\Pr(g\ \text{@})", "poor good"),
    (r"\Pr(U>z \text{ for @ } z)", "some all no"),
    (r"\Pr(U>z @ V>z)", r"\wedge \vee \mid \Rightarrow \Leftarrow \iff"),
    (r"\Pr(U @ z)", r"< \le > = \ne \ll \gg \prec \succ \in \ni \subset \subseteq \supset \sim"),
    (r"\Pr(U \overset{@}{\to} z)", "p d a.s."),
    (r"\Pr(U \in @)", "[a,b] [a,b) (a,b] (a,b) \\{a,b\\}"),
    (r"\mathbb 1\{\eqref{@}\}", "first second"),
    (r"@[U]", r"E E_a E_b E^a E^b E' E^* \hat{E} \tilde{E} \bar{E} E^2"),
    (r"\mathbb E@", r"[U^2] [U]^2 [U] [U|V] [V|U] [U;V] [UV] [U]V"),
    (r"\mathbb E[U @ V]", r"\pm \mp + - \cup \cap \times \ast \mid"),
    (r"f(u @ v)", r", ; | \| : +"),
    (r"@", r"u u' u'' u^{\prime\prime\prime} u^* u^{**} u^\dagger u^+ u^- u^\perp u^\top u_1"),
    (r"@", r"u_1 u_{(1)} u^{(1)} u^{(2)} u^2 u^{[2]} u [u] \{u\} u|_S u_S"),
    (r"@{u}", r"\hat \bar \tilde \check \breve \dot \ddot \underline \vec \mathbf \mathit"),
    (r"@{U}", r"\mathcal \mathscr \mathfrak \mathbb \mathsf \mathtt \mathbf \mathrm \mathit"),
    (r"@", r"\hat{u} \hat{\hat{u}} \hat{\bar{u}} \bar{\hat{u}} u 𝐮 𝕦 𝔲 𝗎"),
    (r"@", r"\phi \varphi \theta \vartheta \rho \varrho"),
    (r"\overline{@}", r"uv u/v u+v u_v u^2v u_1v_2 u_2v_1"),
    (r"@{u+v}", r"\mathbf \mathit \mathcal \hat \dot"),
    (r"@ u", r"\log \log^* \log^+ \log_+ \log' \log_2 \log^2 \log^{(2)} \exp \exp_a \exp'"),
    (r"\sum@ u_i", r"_{i=1}^n _{i=0}^n _{i=2}^n _{i=1}^m _{i<n} _{i\in{A}} _{i\in{B}} '_{i=1}^n"),
    (r"\sum_{i \in @} 1", "A B"),
    (r"\sum_{i=1}^n @", r"u_i u_i^2 u_iv_i iu_i u_{i+1} u_{ij}"),
    (r"\int@ u \, du", r"_0^1 _0^2 _1^2 _A"),
    (r"\|u\|@", r"_1 _2 _\infty _* ^2 '"),
    (r"@", r"u\setminus{v} v\setminus{u} u\otimes{v} v\otimes{u} u\circ{v} v\circ{u} uv"),
    (r"@", r"\nabla(uv) u\nabla{v} v\nabla{u} \KL{u}{v} \KL{v}{u} \sin{2u} 2\sin{u}"),
    (r"@", r"\frac{du}{dv} \frac{u}{v} \frac{\partial{u}}{\partial{v}}"),
    (r"@", r"A^TB BA^T B^TA (AB)^T A^TB^T"),
    (r"@", r"\mathbf{AB} \mathbf{A}\mathbf{B} \mathbf{B}\mathbf{A}"),
    (r"\left[\begin{array}{cc}@\end{array}\right]", r"a&b\\c&d a&c\\b&d"),
    (r"\text{@}", r"small~terms large~terms x-y xy"),
    (r"u \text{ @ } v", "times over"),
    (r"@", r"\operatorname{kl}(u,v) \operatorname{kl}_+(u,v) \overline{\operatorname{kl}}(u,v)"),
    (r"@", r"\max(u,v) \max{}^2(u,v) \min(u,v)"),
    (r"@", r"u\wedge{v} u\vee{v} \max{}^2(u,v)"),
]
SETTINGS = [
    "@ + 1",
    "2 w + @",
    r"\frac{@}{2} + w",
    r"\mathbb E\left[@\right] + w",
    r"\sup_t \left(@\right) + w",
    r"\sum_{j=1}^k \left(@ + w_j\right)",
    r"\left\| @ \right\| + w",
]


def is_accepted(left, right):
    return any(one.verdict in ACCEPTED for one in findings(rf"\[ {left} = {right} \]"))


@pytest.mark.slow
@pytest.mark.parametrize(("frame", "fillings"), FRAMES)
def test_changing_one_token_of_an_identity_is_never_accepted(frame, fillings):
    generator = random.Random(frame + fillings)
    parts = [frame.replace("@", filling + " " * (frame == "@")) for filling in fillings.split()]
    for index, first in enumerate(parts):
        for second in parts[:index]:
            for setting in (SETTINGS[0], generator.choice(SETTINGS[1:])):
                sides = [setting.replace("@", part) for part in (first, second)]
                assert not is_accepted(*sides), sides


def test_the_unchanged_identities_are_mostly_accepted():
    """Otherwise the test above would hold of a checker that reads nothing."""
    parts = [frame.replace("@", each) for frame, fillings in FRAMES for each in fillings.split()]
    refused = [part for part in parts if not is_accepted(f"{part} + 2w", f"w + {part} + w")]
    assert len(refused) < len(parts) / 10, refused


@pytest.mark.parametrize(
    "text",
    [
        r"For real $t$, \[ \sqrt{t^2} + 1 = t + 1. \]",
        r"For all real $m, n$, \[ m^2 + n^2 \le (m+n)^2. \]",
        r"\[ (p+q)^2 \ge p^2+q^2 \]",
        r"\[ \delta^2 \le \delta \]",
        r"\[ n \le n^2 \]",
        r"\[ c + \epsilon \ge c \]",
        r"\[ |s|^n + 1 = s^n + 1 \]",
        r"\[ s^k + w \ge w \]",
        r"\[ f(s) + g(s) \ge f(s) \]",
        r"Take $s>0$ first. Now let $s \in \mathbb R$. Then \[ |s| + 1 = s + 1 \]",
        r"Let $S = \sum_{i=1}^n u_i$. For every real $n$, \[ n \le n^2 \]",
        r"Let $a$ be positive or negative. \[ |a| + 1 = a + 1 \]",
        r"Let $a$ be not necessarily positive. \[ |a| + 1 = a + 1 \]",
        r"\[ a + b < b + a \]",
        r"\[ 2s < s^2 + 1 \]",
        r"Let $U$ and $V$ be $d\times d$ matrices. Then \[ (U-V)(U+V) = U^2-V^2. \]",
        r"Let $U, V \in \mathbb R^{d\times d}$. \section{Next} \[ UV + I = VU + I \]",
        r"For bounded operators $S,T$, \[ e^{S+T} = e^S e^T. \]",
        r"For symmetric $A$ and $B$, \[ ABA^{-1} + B = 2B. \]",
        r"For matrices $a$ and $b$, \[ (ab)^2 = a^2b^2. \]",
        r"For vectors $u, v$, \[ |u||v| = |uv|. \]",
        r"For $z \in \mathbb C$, \[ |z|^2 + 1 = z^2 + 1. \]",
        r"\[ (\mathbf A+\mathbf B)^2 = \mathbf A^2+2\mathbf A\mathbf B+\mathbf B^2 \]",
        r"\[ x^\top A B x = x^\top B A x \]",
        r"\[ T(k+1) - T(k-1) = T(k+2) - T(k) \]",
        r"\[ f^2(2s) = 2 f^2(s) \]",
        r"\[ s + \infty - \infty = s \]",
        r"We use $a^2+b^2 \le (a+b)^2$, that is, $b^2+a^2 \le (b+a)^2$.",
        r"\[ (AB)^\adjoint = A^\adjoint B^\adjoint \]",
        r"\[ g^{ij} + w = g^{ji} + w \]",
        r"\begin{multline} u + v = (u + v) \\ (1+w) \end{multline}",
        r"For all real $s$, \[ \log(s^2) = 2\log s \]",
        r"If $a>0$ this is clear. Otherwise \[ |a| + 1 = a + 1 \]",
        r"We have \[ |a| + 1 = a + 1 \] unless $a>0$.",
        r"Let $g,h$ be elements of a group. Then \[ (gh)^2 = g^2h^2 \]",
        r"Let $U,V \in M_n(\mathbb R)$. Then \[ (UV)^2 = U^2V^2 \]",
        r"For sets $U,V$, \[ |U+V| \le |U|+|V| \]",
        r"For $X_i\in[0,1]$, \[ P(\bar X-\mu < t \text{ and } X_1 = 1) \ge 1-e^{-2nt^2} \]",
        r"\[ \sqrt[3]{s} + w \ge w \]",
        r"Treating $s \ge 0$ and $s \le 0$ alike, we get \[ |s| u = |s| v \]",
        r"\[ u^T \operatorname{kl}(u, u) + w = 2u^T \operatorname{kl}(u, u) + w \]",
        r"Take an arm $a \in [K]$. \section{Next} \[ a \le a^2 \]",
        r"\[ s + O(s) - O(s) = s \]",
        r"\[ a + b \bmod c - a = b \bmod c \]",
        r"\[ s + \text{lower order terms} + t = s + t \]",
        r"\[ \sum_{i=1}^n a_i b_i = a_i \sum_{i=1}^n b_i \]",
        r"\[ \frac1n \sum_{i \in A} 1 + s = 1 + s \]",
        r"Let $\pi \in [0,1]$. \[ s + \pi \le s + \pi^2 \]",
        r"The error $e \ge 0.1$.",
        r"All logs are to base 2. \[ s + \log e^s = 2s \]",
        r"For $X_i\in[0,1]$, \[ P^{1/2}(\bar X-\mu \ge t) \le e^{-2nt^2} \]",
        r"For $X_i\in[0,1]$, \[ P(\bar X-\mu \ge t \mid X_1 = 1) \le e^{-2nt^2} \]",
        r"For $X_i\in[0,1]$, \[ P(\bar X-\mu \ge t \text{ or } X_1 = 1) \le e^{-2nt^2} \]",
        r"For $X_i\in[0,1]$, \[ P(\bar X-\mu \ge t \vee X_1 = 1) \le e^{-2nt^2} \]",
        r"For $X_i\in[0,1]$, \[ P(\bar X-\mu \ge t \text{ fails to hold}) \le e^{-2nt^2} \]",
        r"\[ P(R(h)-\hat R(h) \ge t \text{ for some } h) \le e^{-2nt^2} \]",
        r"For $X_i\in[0,1]$, \[ P(\frac1n\sum_{i=0}^{n} X_i-\mu \ge t) \le e^{-2nt^2} \]",
        r"For $X_i\in[0,\infty)$, \[ P(\bar X-\mu \ge t) \le e^{-2nt^2} \]",
    ],
)
def test_a_false_claim_is_not_accepted(text):
    assert outcome(text) not in ACCEPTED


@pytest.mark.parametrize(
    "text",
    [
        r"For $p, q > 0$, \[ (p+q)^2 \ge p^2+q^2 \]",
        r"For positive reals $p$ and $q$, \[ (p+q)^2 \ge p^2+q^2 \]",
        r"Let $p$ and $q$ be non-negative. Then \[ (p+q)^2 \ge p^2+q^2 \]",
        r"Let $p, q \in \mathbb R_+$. Then \[ (p+q)^2 \ge p^2+q^2 \]",
        r"\[ (p+q)^2 \ge p^2+q^2 \quad \text{for } p, q \ge 0 \]",
        r"For $s \in (0,1]$, \[ s^2 \le s \]",
        r"For $s \in [1,\infty)$, \[ s \le s^2 \]",
        r"For $s<0$, \[ |s| + 1 = 1 - s \]",
        r"For $k \in \mathbb Z$, \[ k \le k^2 \]",
        r"Draw $X_1, \dots, X_n$. \section{Next} \[ \frac1{n^2} \le \frac1n \]",
        r"With probability $1-\delta$ all is well, and \[ \delta^2 \le \delta \]",
        r"If $\|w\| \le B$ then \[ \sqrt{B^2/n} = B/\sqrt n \]",
        r"For $s \ne 0$, \[ s^2 + 1 > s \]",
        r"\[ s + s + O(s^2) = 2s + O(s^2) \]",
        r"\[ \frac{u^2 - v^2}{2s^2} = \frac{u^2}{2s^2} - \frac{v^2}{2s^2} \]",
        r"\[ \binom Nk \le (eN/k)^k \]",
        r"For real $s$, \[ \sqrt{s^2 + 1} \ge s \]",
        r"\[ \sqrt[\leftroot{2}3]{8} = \sqrt[{}]{4} \]",
        r"\[ s^a s^b = s^{a+b} \]",
        r"\[ \|u\| + \|v\| \ge \|u\| \]",
        r"\[ \Pr(U>z)^2 \le \Pr(U>z) \]",
        r"\[ \frac1n\sum_{i=1}^n (2a_i - b_i + c) = "
        r"\frac2n\sum_{i=1}^n a_i - \frac1n\sum_{i=1}^n b_i + c \]",
        r"For matrices $A,B$, \[ (A+B)^2 = A^2+AB+BA+B^2. \]",
        r"For matrices $A,B$, \[ \|A\| \|B\| + t = t + \|B\| \|A\| \]",
        r"\[ (X+Y)^2 = X^2+2XY+Y^2 \]",
        r"\[ \gamma^T \gamma = \gamma^{T+1} \]",
        r"\[ \lambda(a+b) = \lambda a + \lambda b \]",
        r"\[ (a+b)^2 \overset{(a)}{=} a^2+2ab+b^2 \text{ (by expanding) } \le 2a^2+2b^2 \]",
        r"\[ \Big| a + |b| \Big| \le |a| + |b| \]",
        r"\[ \sqrt[]{a^{}_{} b} \le \frac{|a|+|b|}{2} \]",
        r"$2/3 = 67\%$",
        r"$2/3 \approx 67\,\text{\%}$",
        r"$\sqrt{2.5e5} = 500$",
        r"$1/1000 \le 1\mathrm{e}{-3}$",
        r"$1/1000 = 1e^{-3}$",
        r"$2e^{-3} \le 0.1$",
        r"$\pi \approx 3.14$",
        r"$1 - 1/e \ge 0.63$",
        r"Throughout, $\log$ denotes the base-2 logarithm. So $\log 8 = 3$ and $\ln 8 < 3$.",
        r"Logarithms are taken to base $10$. \section{Next} So $\log 1000 \le 3$.",
        r"We write $\log$ for the binary logarithm. \[ 2^{\log s} + s = 2s \]",
        r"For $X_i\in[0,1]$, \[ P^n(\bar X-\mu \ge t) \le e^{-2nt^2} \]",
        r"For $X_i\in[0,1]$, \[ P(\frac1n\sum_{i=0}^{n-1} X_i-\mu \ge t) \le e^{-2nt^2} \]",
        r"\[ P(R(h)-\hat R(h) \ge t \text{ for some } h \in H) \le |H| e^{-2nt^2} \]",
    ],
)
def test_a_true_claim_is_still_accepted(text):
    assert outcome(text) == "matches"


def test_a_step_that_needs_a_sign_says_which():
    (finding,) = findings(r"\[ \sqrt{t^2} + 1 = t + 1 \]")
    assert finding.verdict == "undecided" and "if t > 0" in finding.message


CLAIMS = [r"For $X_i\in[0,1]$, \[ P(\bar X-\mu \ge t) \le e^{-2nt^2} @ \]", r"\[ a+a = 2a @ \]"]


@pytest.mark.parametrize("claim", CLAIMS)
@pytest.mark.parametrize(
    "beside",
    [
        *(r"\quad \frac12", r"\quad t", r"\qquad 0.5", r"\quad e^{-n}", r"\quad (1-t)"),
        *(r"\text{ squared}", r"\quad\text{(squared)}.", r"\mbox{ cubed}", r"\text{ over } n"),
        *(r"\text{ times } \frac12", r"\quad\text{minus one}", r"\text{ al quadrato}"),
        r"\text{ 的平方}",
    ],
)
def test_what_may_change_a_value_is_not_dropped(claim, beside):
    (finding,) = findings(claim.replace("@", beside))
    assert finding.verdict == "undecided" and "was not read" in finding.message


@pytest.mark.parametrize("claim", CLAIMS)
@pytest.mark.parametrize(
    "remark",
    [
        *(r"\quad (1)", r"\quad (*)", r"\quad \forall t>0", r"\quad t>0", r"\quad \square"),
        *(r"\quad a.s.", r"\quad\text{(Hoeffding)}", r"\quad\text{over the sample}"),
    ],
)
def test_a_remark_changes_nothing(claim, remark):
    assert outcome(claim.replace("@", remark)) == "matches"
