"""A class with a Lipschitz parameter, bounded by one cover and then by Dudley's integral."""

from publishing import publish

import symbounds as sb

# A cover of the parameters is a cover of the losses. Its scale balances the two terms.
one_scale = sb.theorem("covering_bound").using("ball_covering").subs("r", 1)
covered = one_scale.optimize("u", formula=True).bound

# Chaining uses covers at every scale, and so loses the logarithm of the sample size.
chaining = sb.theorem("rademacher(a=0, b=1)").using("dudley(a=0, r=1)")
chained = chaining.using("ball_covering(r=1)")

values = {"emp_risk": 0, "n": 10, "K": 1, "delta": "0.05"}
sizes = ("m", [10**3, 10**6, 10**9, 10**12])
table = sb.table({"One cover": covered, "Chaining": chained}, over=sizes, **values)

publish("cover", {"One cover": covered, "Chaining": chained}, table=table.latex())
