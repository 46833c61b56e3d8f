"""The VC bound from McDiarmid's inequality, symmetrisation, Massart's lemma and Sauer's lemma."""

import symbounds as sb

largest_gap = sb.theorem("mcdiarmid").to_largest_gap().to_confidence().isolate()
rademacher = largest_gap.using("symmetrization")
vc = rademacher.to_zero_one().using("massart_growth").using("sauer_exponential")

assert sb.compare(vc, "vc").relation == "equal"
print(vc.latex(theorem=True))
print(vc.proof_latex())
