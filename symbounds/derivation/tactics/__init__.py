"""The tools that rules are written with. None is trusted: each only asks the kernel for steps."""
