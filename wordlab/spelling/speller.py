"""The speller: a word that no list holds is changed if another is clearly likelier.

Its best reading, from the noisy channel, has a rival: that the writer meant just what they typed,
be it a rare word, a name or a new word. If the reading wins by a wide margin, `correct` makes the
change. If not, the word stays, and the reading is only offered.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from itertools import chain

from .. import bundled, limits
from ..arguments import check_choice, check_int, check_type
from ..errors import WordlabError
from ..i18n import _
from ..lexicon import Lexicon
from .bigrams import Bigrams
from .channel import Channel
from .dictionary import Dictionary, Extras
from .tokens import Token, cased_like, last_word, plain, tokens

# What it costs to mean a word that the list lacks. Only cheaper readings are offered.
RARE_WORD = 23.0  # one that a large dictionary has
NEW_WORD, NEW_LETTER = 20.0, 2.5  # any other: so much, and so much for each letter
# To be sure of a reading, we want it clearly cheaper: under these.
CLEAR_RARE = 16.0
CLEAR, CLEAR_LETTER = 12.0, 2.0
# Hints that a word is a name or a term of art, each taken off that price.
NAME_HINT = 9.0  # a capital inside a sentence, or a short word in capitals
OPENING_HINT = 5.0  # a capital that opens a sentence
REPEAT_HINT, REPEATS = 6.0, 3  # a word that the text holds this many times
WEAK_HINT = 4.0  # a long word in capitals, or a part of a compound
CAPITAL = 3.0  # the slip of leaving one off a name
SUGGESTIONS = 5


@dataclass(frozen=True)
class Correction:
    """A doubtful `word`, found at `text[start:end]`, with its `suggestions`, best first."""

    start: int
    end: int
    word: str
    suggestions: tuple[str, ...]
    sure: bool  # whether `correct` puts the first suggestion in its place


class Speller:
    """Corrects the words that `lexicon` lacks. It learns which word follows which from `text`.

    >>> speller = Speller(Lexicon(["the", "a", "cat", "hat"]), text="The cat has a hat.")
    >>> speller.correct("The pat, a pat, thecat!")
    'The cat, a hat, the cat!'

    `pairs` are more counts, as (word before, word, count). `extras` amend the lexicon.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        *,
        text: str = "",
        pairs: Iterable[tuple[str, str, int]] = (),
        extras: Extras | None = None,
    ) -> None:
        check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
        check_type("text", text, str, '"The cat sat on the mat."')
        self.lexicon = lexicon
        self._plain = partial(plain, keep=lexicon.keep)
        in_text = ((self._plain(t.before), self._plain(t.word), 1) for t in tokens(text))
        self._bigrams = Bigrams(chain(pairs, in_text))
        self._dictionary = Dictionary(lexicon, self._bigrams.counts, extras or Extras())
        self._channel = Channel(self._dictionary, self._bigrams)

    @classmethod
    def load(cls, language: str) -> "Speller":
        """The speller of "fr", "pt" or "en", with word pairs from the European Parliament."""
        check_choice("language", language, bundled.LANGUAGES)
        table = bundled.optional_lines(language, "pairs.tsv.gz")
        rows = (line.replace("œ", "oe").split("\t") for line in table)
        pairs = ((before, word, int(count)) for before, word, count in rows)
        return cls(Lexicon.load(language), pairs=pairs, extras=Extras.load(language))

    def __repr__(self) -> str:
        pairs = sum(map(len, self._bigrams.after.values()))
        return f"<Speller of {len(self.lexicon):,} words and {pairs:,} word pairs>"

    def correct(self, text: str) -> str:
        """`text`, a word or more, with each clear mistake replaced by its best suggestion."""
        pieces, done = [], 0
        for found in self.corrections(text):
            pieces += [text[done : found.start], found.suggestions[0]]
            done = found.end
        return "".join(pieces) + text[done:]

    def corrections(self, text: str, *, unknown: bool = False) -> list[Correction]:
        """The words that `correct` would change; with `unknown`, also those that it doubts."""
        check_type("text", text, str, '"une maisn"')
        found = []
        # A word is read after the last one as corrected. What precedes the text is unknown.
        corrected: dict[str, str | None] = {"": None}
        words = list(tokens(text))
        counts = Counter(token.word for token in words)
        for token in words:
            before = corrected.get(token.before, token.before)
            corrected = {}
            if self._is_right(token):
                continue
            word = token.word
            costs = self._costs(word, before, SUGGESTIONS)
            best = next(iter(costs), None)
            if best == word:
                continue
            sure = best is not None and costs[best] < self._sure_under(token, counts[word])
            if best and sure:
                corrected = {word: last_word(best)}
            if sure or unknown:
                others = tuple(reading for reading in costs if reading != word)
                found.append(Correction(token.start, token.start + len(word), word, others, sure))
        return found

    def suggest(self, word: str, *, before: str | None = None, k: int = 5) -> list[str]:
        """Up to `k` words that `word` may stand for, best first, and cased like it.

        `before` is the word before, or "" at the start of a sentence. A correct word comes first
        in its own list. The list is empty when no word is plausible.
        """
        check_type("word", word, str, '"maisn"')
        check_int("k", k, 1)
        if before is not None:
            check_type("before", before, str, '"la"')
            before = last_word(before)
        word = word.strip()
        if len(word.split()) > 1:
            raise WordlabError(
                _("suggest takes one word, not {word!r:.60}. For a text, use correct.", word=word)
            )
        if not (parts := list(tokens(word))):
            return []
        # Of "l'ecole" or "techer's", only one part is in doubt.
        part = next((part for part in parts[:-1] if not self._is_right(part)), parts[-1])
        if part is not parts[0]:
            before = part.before
        head, tail = word[: part.start], word[part.start + len(part.word) :]
        costs = self._costs(part.word, before, k, self._is_right(part))
        return [head + reading + tail for reading in costs]

    def _is_right(self, token: Token) -> bool:
        words = self._dictionary
        return words.knows(token.word) or (token.joined and words.knows_part(token.word))

    def _costs(
        self, word: str, before: str | None, k: int, right: bool = False
    ) -> dict[str, float]:
        """The `k` cheapest readings of one word, in order and cased like it, with their costs."""
        typed = self._plain(word)
        if len(typed) > limits.WORD_LENGTH:
            return {}
        costs = {}
        if self.lexicon.fold(typed) not in self.lexicon.avoid:
            if right:
                costs[word] = 0.0
            elif self._dictionary.is_rare(typed):
                costs[word] = RARE_WORD
        limit = NEW_WORD + NEW_LETTER * len(typed)
        readings = self._channel.readings(typed, before and self._plain(before), k, limit)
        if typed in self._dictionary.mistakes:
            readings[self._dictionary.mistakes[typed]] = 0.0
        for reading, cost in readings.items():
            if word.islower() and not reading.islower():
                cost += CAPITAL
            same = self._plain(reading) == typed
            costs.setdefault(word if same else cased_like(word, reading, self.lexicon.keep), cost)
        return dict(sorted(costs.items(), key=lambda item: (item[1], item[0]))[:k])

    def _sure_under(self, token: Token, count: int) -> float:
        """What a reading must cost less than, to be put in the place of `token`."""
        word, typed = token.word, self._plain(token.word)
        if self._dictionary.tolerates(word):
            return 0.0
        cost = CLEAR + CLEAR_LETTER * len(typed)
        if self._dictionary.is_rare(typed) or self._dictionary.is_derived(typed):
            cost = min(cost, CLEAR_RARE)
        if count >= REPEATS:
            cost -= REPEAT_HINT
        if word.isupper():
            return cost - (WEAK_HINT if len(word) > 4 else NAME_HINT)
        if word != word.lower():
            return cost - (OPENING_HINT if token.opens_sentence else NAME_HINT)
        return cost - WEAK_HINT if token.joined else cost
