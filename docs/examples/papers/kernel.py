"""An oracle inequality for regularised kernel regression, with the regulariser tuned."""

from publishing import publish

import symbounds as sb

# The learner is stable, so its risk is near its empirical risk.
learner = sb.theorem("stability(M=1)").using("regularized_stability")

# It does at least as well on the sample as a fixed function of norm W, up to the penalty.
minimises = sb.assume("emp_risk <= emp_best + a*W^2", name="minimiser")

# That function's empirical risk is near its risk.
fixed = sb.theorem("hoeffding(a=0, b=1)").to_confidence().isolate()
fixed = fixed.rename(emp_risk="emp_best", risk="best")

oracle = learner.using(minimises).using(fixed)
tuned = oracle.optimize("a", formula=True)
assert tuned.is_best
rate = tuned.bound.rate("m")
print(rate.order)

values = {"best": 0, "K": 1, "r": 1, "W": 1, "delta": "0.05"}
choices = {"tuned": tuned.bound, "a = 0.1": oracle.subs("a", "0.1")}
sb.plot_bounds(choices, over="m=10^3..10^9", **values).save("kernel-sizes.pdf")

publish("kernel", {"Oracle inequality": tuned.bound})
