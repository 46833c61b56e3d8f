"""A margin bound for a ReLU network of depth L."""

import sympy
from publishing import publish

import symbounds as sb

L = sympy.Symbol("L", integer=True, positive=True)
M = sympy.Symbol("M", positive=True)

# The margin bound needs a complexity, which the norms of the layers control.
margin = sb.theorem("margin").using("frobenius_network")
network = margin.subs({"depth": L, "Lambda": M**L})

values = {"emp_risk": "0.02", "r": 1, "rho": 1, "delta": "0.05", "m": 10**6}
by_norm = {f"M = {norm}": network.subs(M, norm) for norm in ("1", "1.2", "1.5")}
sb.plot_bounds(by_norm, over="L=1..12", **values).save("network-depth.pdf")
table = sb.table(by_norm, over=("L", [2, 4, 8]), **values)

publish("network", {"Deep ReLU networks": network}, table=table.latex())
