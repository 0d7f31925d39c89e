"""Which keys of someone's vectors are words that a game may show."""

from collections.abc import Callable

from .. import bundled
from ..lexicon import Lexicon
from ..text import fold, is_letters
from .lookup import Vocabulary

_NOUN_TAGS = ("_n", "_nc", "_nn", "_nom", "_noun")
_ENOUGH = 20  # targets for a game


def content_words(vocabulary: Vocabulary, first: int) -> list[str]:
    """Of the `first` answers, all but markup, small words such as "the", and words to avoid."""
    small = bundled.word_set("small_words.txt", *vocabulary.languages)

    def is_content(word: str) -> bool:
        is_single = len(fold(word)) == 1 and fold(word).isascii()  # unlike a Chinese character
        is_word = is_letters(word) and not is_single
        return is_word and fold(word) not in small and vocabulary.is_polite(word)

    words = dict.fromkeys(map(vocabulary.bare, vocabulary.answers[:first]))
    return list(filter(is_content, words))


def pick_targets(vocabulary: Vocabulary) -> list[str]:
    """Frequent real words among the answers, which are taken to be in order of frequency."""
    words = content_words(vocabulary, 20_000)
    nouns = {word for key, word in vocabulary.untagged.items() if key.lower().endswith(_NOUN_TAGS)}
    too_frequent = set(words[: min(200, len(words) // 5)])
    filters: list[Callable[[str], bool]] = [
        lambda word: word == word.lower(),
        lambda word: word in nouns,
        lambda word: word not in too_frequent,
        lambda word: len(word) > 3,
    ]
    if vocabulary.language in bundled.LANGUAGES:
        filters.insert(0, Lexicon.load(vocabulary.language).__contains__)
    for keep in filters:  # a small file cannot afford them all
        if len(kept := list(filter(keep, words))) >= _ENOUGH:
            words = kept
    return words[:3000]
