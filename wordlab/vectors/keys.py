"""What the keys of someone's vectors are: tagged words, markup, small words, words to avoid."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from .. import bundled
from ..errors import WordlabError
from ..lexicon import Lexicon
from ..text import fold

_TAGGED = re.compile(r"(.+)_([A-Za-z]{1,5})")
_NOUN_TAGS = ("_n", "_nc", "_nn", "_nom", "_noun")
_ENOUGH = 20  # targets for a game

# Words that hold a sentence together and mean little alone, folded: English, French, Portuguese.
_SMALL_WORDS = """
    a about after again against all also although am among an and another any are as at be because
    been before being between both but by can could did do does during each either every few for
    from had has have he her here hers him his how however i if in into is it its just may me might
    more most much must my neither no nor not now of off on once only onto or other our out over
    said shall she should since so some such than that the their them then there these they this
    those though through to too under until up upon us very was we were what when where whether
    which while who whom whose why will with within without would yet you your

    ai ainsi alors apres au aucun aussi autre autres aux avaient avait avant avec avez avoir avons
    beaucoup bien ca ce ceci cela celle celui cependant ces cet cette ceux chaque chez comme comment
    contre dans de deja depuis des donc dont du elle elles en encore entre est et etaient etait etre
    eux fait ici il ils je la laquelle le lequel les leur leurs lors lorsque lui ma mais meme mes
    moi moins mon ne ni non nos notre nous ont ou par parce parmi pas pendant peu peut plus pour
    pourquoi puis quand que quel quelle quelque quelques qui quoi sa sans se selon sera ses si soit
    sont sous suis sur ta te tes toi tous tout toute toutes tres trop tu un une vos votre vous y

    ainda algum alguma alguns antes ao aos apenas aquela aquele aqui assim cada com como da das dela
    dele depois desde dos e ela elas ele eles em entao era essa esse esta estao este eu foi foram ha
    isso isto ja lhe mas mesmo meu minha muito na nao nas nem nossa nosso num numa o onde os outra
    outro para pela pelo pois por porque qual quando quem sao seja sem ser seu seus sobre sua suas
    tambem tem ter toda todas todo todos tudo um uma voce
"""
SMALL_WORDS = frozenset(_SMALL_WORDS.split())


class Words(list[str]):
    """A list that cannot be changed. Sorted in place, words would no longer match their rows."""

    def _refuse(self, *arguments: Any, **options: Any) -> Any:
        raise WordlabError(
            "These words belong to the vectors, and cannot be changed. "
            "Work on a copy, such as list(vectors.words) or sorted(vectors.words)."
        )

    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
    __delitem__ = __iadd__ = __imul__ = __setitem__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return Words, (list(self),)


def to_avoid(language: str | None) -> frozenset[str]:
    """The folded offensive words of a bundled language, or of all three for any other."""
    languages = [language] if language in bundled.LANGUAGES else bundled.LANGUAGES
    return bundled.word_set("avoid.txt", *languages)


def sayable(word: str, language: str | None) -> bool:
    """May a target, a bot or a hint offer `word`? Not markup, a small word or a word to avoid."""
    folded = fold(word)
    is_word = word.isalpha() and (len(folded) > 1 or not folded.isascii())
    return is_word and folded not in SMALL_WORDS and folded not in to_avoid(language)


def without_tags(keys: Sequence[str]) -> dict[str, str]:
    """Each key without its part-of-speech tag, if most keys carry one of a few such tags.

    >>> without_tags(["</s>", "chat_n", "manger_v"]), without_tags(["new_york", "cat", "dog"])
    ({'chat_n': 'chat', 'manger_v': 'manger'}, {})
    """
    sample = [_TAGGED.fullmatch(key) for key in keys[:2000]]
    tags = [match[2] for match in sample if match]
    if 2 * len(tags) <= len(sample) or len(set(tags)) > 50:
        return {}
    return {key: match[1] for key in keys if (match := _TAGGED.fullmatch(key))}


def pick_targets(keys: Sequence[str], bare: Mapping[str, str], language: str | None) -> list[str]:
    """Frequent real words among `keys`, which are taken to be in order of frequency."""
    keys = keys[:20_000]
    words = [w for w in dict.fromkeys(bare.get(key, key) for key in keys) if sayable(w, language)]
    nouns = {bare[key] for key in keys if key in bare and key.lower().endswith(_NOUN_TAGS)}
    too_frequent = set(words[: min(200, len(words) // 5)])
    wishes: list[Callable[[str], bool]] = [
        lambda word: word == word.lower(),
        nouns.__contains__,
        lambda word: word not in too_frequent,
        lambda word: len(word) > 3,
    ]
    if language in bundled.LANGUAGES:
        wishes.insert(0, Lexicon.load(language).__contains__)
    for wish in wishes:  # a small file cannot afford them all
        if len(kept := list(filter(wish, words))) >= _ENOUGH:
            words = kept
    return words[:3000]
