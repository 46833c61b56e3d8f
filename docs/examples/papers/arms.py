"""A confidence radius for K arms at all times, and the pulls that find the best arm."""

from publishing import publish

import symbounds as sb

# One arm at one time, then every arm, then every time. The weights add up to 1.
one = sb.theorem("subgaussian_mean").two_sided().to_confidence()
every_arm = one.union("K").subs("sigma", 1)
radius = every_arm.union(over="m", weights="1/(m*(m+1))")

# Once the radius is half the gap, no other arm's mean can be above the best arm's.
values = {"K": 10, "delta": "0.05"}
pulls = radius.solve("m", target="0.1", **values)

sb.plot_bounds(
    {"At all times": radius, "At one time": every_arm}, over="m=10..10^5", **values
).save("arms-radius.pdf")

publish("arms", {"Confidence radius": radius}, pulls=f"${pulls.text}$%")
