"""Right text that a careless reading would flag, and the slips beside it that must be flagged."""

import pytest

from tests.manuscript.recognition.outcomes import outcome


@pytest.mark.parametrize(
    "text",
    [
        r"The prior is $\pi = 0.3$, so that $1-\pi = 0.7$ and $\pi(1-\pi) = 0.21$.",
        r"We take $\pi \le 1$ and $2\pi = 1$.",
        r"Let $\pi$ be a prior weight. Then $\log(1/\pi) \ge 0$.",
        r"A tree with four vertices has $e = 3$.",
        r"Training ends once $e^2 \le 10^{-4}$, $|e| < 0.5$ or $2e \le 1$.",
        r"The ground state has $E = 0$, $E^2 \le 4$ and $\sqrt{E} < 1$.",
        r"$|E| \ge 10$ and $\log |E| \ge 2$",
        r"$1/3 = 33\%$, $3/8 = 37\%$, $33\% = 1/3$ and $1/8 \approx 13\%$",
        r"That is $5/8 = 62.5$\% of them, or $5/8 = 62.5$ percent.",
        r"$\frac{5}{8} \times 100 = 62.5\%$",
        r"$3 \cdot 10^6 = 3 \text{ million}$ and $2^{10} = 1 \text{ KB}$",
        r"$2 \cdot 5e3 = 10^4$, $1E-3 < 1/2$, $1.5e+3 > 2^{10}$ and $1e-1 < 1/2$",
        r"$1/3 = 0.\overline{3}$ and $1/3 = 0.333\ldots$",
        r"$[2.5] + 1 = 3$ and $\{2.5\} + 1 = 1.5$",
        r"$\log^* 16 = 3$ and $\log 1024 \ge 10$ and $\log 1000 \le 3$",
        r"Here logs are base two, so $\log 1000 > 9$.",
        r"$2 \wedge 3 + 1 \le 3$ and $\text{mean of } 1+2+3 = 2$",
        r"Suppose that $\sqrt2 \le 1$.",
        r"We would get $1/2 + 1 \le 1$.",
        r"Hence $1 + 1 \le 1$, a contradiction.",
        r"$\sqrt2 \overset{?}{\le} 1.41$",
        r"Equality holds for $pq = p+q = p^2+q^2$.",
        r"The curves meet, $u+v = uv = 4$.",
        r"The maximum is attained when \[ \frac{u}{u+v} = \frac{v}{u+v} = \frac{u+v}{4u}. \]",
        r"Solving \[ u + v = 2u - v = uv \] gives the point.",
        r"\[ u + 2v = 2u + v = 0 \]",
        r"\[ u + 2v = 2u + v = uv \iff u = v = 3 \]",
        r"With $q = 1-p$, \[ s = p^2 + q = p + q^2 \]",
        r"With $\pi = 0.1$, $\log(1/\pi) \approx 2.30$.",
        r"$1e\text{-}3 < 1/2$ and $\lg 1000 = 3$",
        r"Then $\log 8 > 2.5$, where the logarithm is to the base 2.",
        r"We use the decimal logarithm, so $\log 200 < 2.5$.",
        r"Entropy is measured in bits, and $\log 8 > 2.5$.",
        r"The first-order conditions read \[ 2u + v = u + 2v = \lambda. \]",
        r"\[ V(s) = \frac{s}{1+V(s)} = \frac{s}{1+\frac{s}{1+V(s)}} \]",
        r"Each $u_i \in \{0,1\}$, so \[ s = u_1^2 u_2 = u_1 u_2 \]",
        r"\begin{align} s &= u^2 v \\ &\quad \rightarrow t = u + v \\ &= v u^2 \end{align}",
        r"The kernel is tame, with \[ \operatorname{tr}(K) \le T. \]",
        r"For $X_i$ drawn from $\mathcal N(0,1)$, \[ P(|f(X)-E f(X)| \ge t) \le 2e^{-t^2/2L^2} \]",
        r"With probability $1-\delta$, \[ R(f) \le \hat R(f) + \frac2n \mathcal R_n(F) + "
        r"\sqrt{\frac{\ln(1/\delta)}{2n}} \]",
        r"With probability $1-\delta$, for all $Q$, \[ R(Q) \le \hat R(Q) + "
        r"\sqrt{\frac{D_\alpha(Q\|P) + \ln(1/\delta)}{2n}} \]",
        r"$\pi^{-1} \ge 1$ and $\min(e, 1-e) \ge 0$",
        r"As $0 \le \pi \le 1$, also $\sqrt{\pi} \le 1$.",
        r"Since $p+q=1$, \[ s = p^2 + q = p + q^2 \]",
        r"\[ s \le O(n) + O(m) + O(n) = O(n) + O(m) \]",
        r"\[ s \le 2^{\log n} + m = n + m \]",
        r"\[ s \le u + \sin^2 v + \cos^2 v = u + \cos^2 v + \sin^2 v \cdot 1 \]",
        r"For matrices $A,B$ with entries in $c$, \[ s = cABA^{-1} = cB + 0A \]",
        r"\[ P(|U| \ge 2 \,\Big|\, |V| \le 3) \le P(|\bar U| \ge 1 \Big| V) e^{-n} \]",
        r"\[ P\left(\left. |\bar U - \mu| > t \right| V\right) \le "
        r"P\left(\bar U > t \left| V \right.\right) e^{-n} \]",
        r"\[ P\bigl(|\bar U - \mu| > t \bigm| V\bigr) \le 2e^{-4nt^2} \]",
        r"For $X_i\in(-\infty,\infty)$, \[ P(\bar X-\mu \ge t) \le e^{-4nt^2} \]",
        r"For $X_i\in[0,+\infty)$, \[ P(\bar X-\mu \ge t) \le e^{-nt^2/(2v)} \]",
        r"Here \[ \operatorname{Tr}(K) < +\infty, \quad \mathrm{VCdim}(H) = \infty. \]",
        r"\[ \mathfrak R_n(F) \le \infty \]",
        r"The random variable $W$ takes the value $\mathbb 1_A(v)$ with probability $q(v)$. We have"
        r" \[ \mathbb E[W] = \mathbb E[W^2] = c. \]",
        r"We call the mean tame if \[ P(\bar X-\mu \ge t) \le e^{-4nt^2}. \]",
    ],
)
def test_right_text_is_not_flagged(text):
    assert outcome(text) != "flagged"


@pytest.mark.parametrize(
    "text",
    [
        r"$\pi \approx 3.16$",
        r"$\pi^2/6 \le 1.6$",
        r"$e \le 2.7$",
        r"For an edge $e \in E$, $e^{-2} \le 0.1$.",
        r"$\sqrt{2\pi} \le 2$",
        r"$9/14 = 66\%$",
        r"$9/14 = 64.5\%$",
        r"$\sqrt{1e6} \le 999$",
        r"$\ln 1024 \ge 10$",
        r"All logarithms are base 2. Then $\log 1000 \le 9$.",
        r"All logarithms are natural. Then $\log 1000 \le 6$.",
        r"If the sample is large, then $\sqrt2 \le 1.41$.",
        r"With $q = 2-p$, \[ s = p^2 + q = p + q^2 \]",
        r"We have $s = (u+v)^2 = u^2+v^2$.",
        r"Then \[ s = (u+v)^2 = u^2+uv+v^2. \]",
        r"If $X_i\in[0,1]$, then \[ P(\bar X-\mu \ge t) \le e^{-4nt^2} \]",
        r"We have $\Pr(|\hat p-p|>t)\le\alpha$ if \[ n \ge \frac{\log(1/\alpha)}{2t^2} \]",
    ],
)
def test_a_slip_is_still_flagged(text):
    assert outcome(text) == "flagged"
