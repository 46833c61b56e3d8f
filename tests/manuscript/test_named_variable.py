import symbounds as sb
from symbounds.manuscript.findings import ACCEPTED

OPENING = r"For every fixed $b := \xi_1$ we have "


def is_accepted(link):
    return sb.check(text=rf"{OPENING} \[ {link} \]").findings[-1].verdict in ACCEPTED


def test_a_name_that_is_defined_after_for_every_does_not_stand_for_everything():
    assert is_accepted(r"b\,\mathbb E[U] = \xi_1\,\mathbb E[U]")
    assert not is_accepted(r"b\,\mathbb E[U] = b\,\mathbb E[V]")
