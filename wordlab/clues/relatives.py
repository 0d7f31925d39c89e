"""Is one word just another form of the other?

There is no dictionary of forms here, only the common endings of French, Portuguese and English. So
a few strangers pass for relatives (port, porte), and a rare irregular form gets through.
"""

from os.path import commonprefix

from ..text import fold


def _pairs(text: str) -> set[frozenset[str]]:
    return {frozenset(pair.split("/")) for pair in text.split()}


# Pairs of endings that turn a word into its plural, however short the stem,
_INFLECTIONS = _pairs("/s /x /es al/aux ail/aux ao/oes ao/aes l/is m/ns y/ies f/ves fe/ves")
# and into its feminine or its diminutive, from a stem of three letters.
_VARIANTS = _pairs("o/a o/as os/a eur/rice eur/rices o/inho a/inha o/inha a/inho f/ve x/se")
_IRREGULAR = _pairs(
    "oeil/yeux ciel/cieux man/men woman/women child/children foot/feet tooth/teeth "
    "mouse/mice goose/geese ox/oxen cao/caes"
)
# Endings that two words of one family add to a stem of at least three letters.
_SUFFIXES = """
    e s x a o as os es y ies ed ing er ers or ors ist ly ful less ness al
    ee ees ez ent ait ant ir eur eurs euse euses eux ier iers iere ette ettes et ets age
    iste ique tion on ons ne nes te tes le les se ses esse erie
    ar ado ada ando eiro eira inho inha zinho zinha ao oes oso osa ista
"""
_ENDINGS = {"", *_SUFFIXES.split()}


def related(a: str, b: str) -> bool:
    """Do the two words look like forms of one word, or members of one family?

    >>> related("cheval", "chevaux"), related("jardin", "jardinier"), related("chat", "château")
    (True, True, False)
    """
    a, b = sorted((fold(a), fold(b)), key=len)
    if a == b or frozenset((a, b)) in _IRREGULAR or (len(a) >= 5 and b.startswith(a)):
        return True
    for stem in range(len(commonprefix([a, b])), 0, -1):
        endings = frozenset((a[stem:], b[stem:]))
        if (endings in _INFLECTIONS and len(a) >= 3) or (endings in _VARIANTS and stem >= 3):
            return True
        if endings <= _ENDINGS and stem >= (3 if stem == len(a) else 4):
            return True
    doubled = len(a) >= 3 and b.startswith(a + a[-1])  # run, running
    return doubled and b[len(a) + 1 :] in ("e", "es", "ed", "er", "ers", "ing", "y", "ier", "eur")
