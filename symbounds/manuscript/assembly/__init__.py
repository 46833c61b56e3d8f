"""A link's tree of steps as a theorem of the kernel, which Coq can then replay.

`translation` writes the link, and each hypothesis comes in through `Context.taken`, with a reason.
A fault in the rest can lose a proof, but cannot make one.
"""
