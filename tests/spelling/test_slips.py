import random
from functools import cache

from wordlab import bundled
from wordlab.spelling import slips
from wordlab.spelling.slips import slip_cost

GROUPS = [group.split(",") for group in bundled.setting("en", "sounds").split()]
SOUNDS = [(a, b) for group in GROUPS for a in group for b in group if a != b]


def plain_slip_cost(meant, typed):
    """The cheapest slips, by recursion over the whole words, in English with few letters."""

    @cache
    def rest(i, j):
        a, b = meant[i:], typed[j:]
        ways = [] if a or b else [0]
        if a:
            drop = slips.DROP_VOWEL if a[0] in "ae" else slips.DROP
            drop = slips.DOUBLING if i and meant[i - 1] == a[0] else drop
            ways.append(drop + rest(i + 1, j))
        if b:
            add = slips.SOUND if b[0] in "eh" else slips.ADD
            add = slips.DOUBLING if j and typed[j - 1] == b[0] else add
            ways.append(add + rest(i, j + 1))
        if a and b:
            near = {"ae": slips.VOWEL, "gh": slips.NEXT_KEY, "fg": slips.NEXT_KEY}
            change = near.get("".join(sorted(a[0] + b[0])), slips.CHANGE)
            ways.append(change * (a[0] != b[0]) + rest(i + 1, j + 1))
        if len(a) > 1 and a[:2] == b[:2][::-1]:
            ways.append(slips.SWAP + rest(i + 2, j + 2))
        for one, other in SOUNDS:
            if a.startswith(one) and b.startswith(other):
                ways.append(slips.SOUND + rest(i + len(one), j + len(other)))
        return min(ways)

    return rest(0, 0)


def random_words(count):
    rng = random.Random(0)
    return ["".join(rng.choices("aefghp", k=rng.randint(0, 5))) for _ in range(count)]


def test_slip_costs_agree_with_a_plain_recursion():
    words = random_words(800)
    pairs = [(f"bom{a}", f"bom{b}") for a, b in zip(words[::2], words[1::2])]
    extra = [
        slip_cost(meant, typed, "en") - plain_slip_cost(meant, typed) for meant, typed in pairs
    ]
    # Cutting off the shared start and end can hide a cheaper way that edits them.
    assert min(extra) == 0 and extra.count(0) > 0.97 * len(pairs)


def test_a_limit_changes_no_cost_under_it():
    words = random_words(400)
    for a, b in zip(words[::2], words[1::2]):
        cost = slip_cost(f"b{a}", f"b{b}", "en")
        assert slip_cost(f"b{a}", f"b{b}", "en", cost + 0.1) == cost
    assert slip_cost("abcdef", "uvwxyz", "en", 9) == float("inf")


def test_slips_are_ordered_from_an_accent_to_a_random_letter():
    costs = [slip_cost("école", typo, "fr") for typo in ["ecole", "écolle", "ékole", "écolm"]]
    assert costs == sorted(set(costs))
    assert slip_cost("école", "école", "fr") == 0
    assert slip_cost("exceção", "excessão", "pt") == slips.SOUND  # the ã is right, and free


def test_the_ends_of_a_word_have_prices_of_their_own():
    assert slip_cost("parmi", "parmis", "fr") == slip_cost("certes", "certe", "fr") == slips.ENDING
    assert slip_cost("café", "cafe", "fr") == slips.ACCENT + slips.LAST_ACCENT
    assert slip_cost("table", "able", "en") == slips.DROP + slips.FIRST_LETTER
    assert slip_cost("knife", "nife", "en") == slips.SOUND
    assert slip_cost("humor", "umor", "pt") == slips.DROP
    assert slip_cost("the", "hte", "en") == slips.SWAP
