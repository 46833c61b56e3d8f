"""The margin bound for all margins at once, from McDiarmid's inequality."""

import symbounds as sb

largest_gap = sb.theorem("mcdiarmid").to_largest_gap().to_confidence().isolate()
fixed_margin = largest_gap.using("symmetrization").to_ramp().drop_labels()
uniform = fixed_margin.uniform_over("rho")

assert sb.compare(uniform, "margin_uniform").relation == "equal"
print(uniform.latex(theorem=True))
print(uniform.proof_latex())
