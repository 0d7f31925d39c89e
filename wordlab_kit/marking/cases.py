"""Words for the checks' cases."""

from random import Random

from wordlab.lexicon import Lexicon


def english(count: int) -> list[str]:
    """The familiar words among the `count` most frequent, in order."""
    return Lexicon.load("en").familiar(count)


def strings(rng: Random, alphabet: str, count: int, lengths: range = range(1, 5)) -> list[str]:
    """Up to `count` different made-up words. A tiny alphabet makes corner cases common."""
    return list(dict.fromkeys(string(rng, alphabet, lengths) for _word in range(count)))


def string(rng: Random, alphabet: str, lengths: range = range(1, 5)) -> str:
    return "".join(rng.choices(alphabet, k=rng.choice(lengths)))
