"""What a written law says: the parameters of a binomial law, or of a normal one."""

from typing import NamedTuple

from symbounds.latex.read.syntax_tree import Kind, Node
from symbounds.manuscript.recognition import notation

_ONE = Node(Kind.NUMBER, "1")


class Normal(NamedTuple):
    """The law of a number, or of each of the independent coordinates of an `isotropic` vector."""

    mean: Node
    variance: Node
    is_isotropic: bool = False
    dimension: Node | None = None

    @property
    def is_centred(self) -> bool:
        return self.mean.text == "0"


def is_binomial(law: Node) -> bool:
    return len(law.arguments) == 2 and bool(notation.LAWS["binomial"].fullmatch(law.head.text))


def as_normal(law: Node) -> Normal | None:
    r"""`N(m, v)`, where v may be a multiple of the identity, such as `\sigma^2 I_d`."""
    if len(law.arguments) != 2 or not notation.LAWS["gaussian"].match(law.head.text):
        return None
    mean, spread = law.arguments
    factors = spread.parts if spread.kind is Kind.PRODUCT else (spread,)
    identity = next((factor for factor in factors if factor.is_a(Kind.NAME, "I", "Id")), None)
    if identity is None:
        return Normal(mean, spread)
    others = tuple(factor for factor in factors if factor is not identity)
    variance = others[0] if len(others) == 1 else Node(Kind.PRODUCT, parts=(_ONE, *others))
    size = identity.below
    is_square = size and size.kind is Kind.PRODUCT and len(set(size.parts)) == 1
    return Normal(mean, variance, True, size.parts[0] if size and is_square else size)
