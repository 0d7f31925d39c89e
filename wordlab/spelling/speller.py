"""The noisy channel: read a typo as the word that costs least to mean and then to mistype."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain

from .. import bundled, limits
from ..arguments import check_choice, check_int, check_type
from ..errors import WordlabError
from ..i18n import _
from ..lexicon import Lexicon
from .bigrams import Bigrams
from .candidates import NearWords
from .slips import ADD, APOSTROPHE, CAPITAL, SPACE, Typo
from .tokens import cased_like, last_word, plain, tokens
from .vocabulary import COMMON, Extras, Vocabulary

# The rival of every candidate: that the writer meant a word, or a name, which no list holds.
NEW_WORD, NEW_LETTER = 20.0, 2.5
NAME_HINT = 16.0  # how much less that costs when the word has a capital
MARGIN = 9.0  # a reading that costs this much more than the best is not worth suggesting
SHORTLIST = 20  # how many of a search's candidates are looked at, the most frequent first
# The searches, from the quickest: which words, at most how many edits or else respelled sounds,
# and how costly the best reading must still be for the search to be worth making.
SEARCHES = [
    ("common", 1, 1, 0),
    ("all", 1, 0, 21),
    ("common", 2, 0, 21),
    ("all", 2, 0, 26),
    ("all", 3, 2, 28),
]


@dataclass(frozen=True)
class Correction:
    """A doubtful `word`, found at `text[start:end]`, with its `suggestions`, best first."""

    start: int
    end: int
    word: str
    suggestions: tuple[str, ...]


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
        self._words = Vocabulary(lexicon, self._bigrams.counts, extras or Extras())
        self._near = {"common": NearWords(self._words.common), "all": NearWords(lexicon)}

    @classmethod
    def load(cls, language: str) -> "Speller":
        """The speller of "fr", "pt" or "en", with word pairs from the European Parliament."""
        check_choice("language", language, bundled.LANGUAGES)
        table = bundled.optional_lines(language, "pairs.tsv.gz")
        rows = (line.replace("œ", "oe").split("\t") for line in table)
        pairs = ((before, word, int(count)) for before, word, count in rows)
        lists = bundled.optional_lines(language, "speller.tsv.gz")
        extras = Extras(*(words.split("\t") for words in lists))
        return cls(Lexicon.load(language, play=True), pairs=pairs, extras=extras)

    def __repr__(self) -> str:
        pairs = sum(map(len, self._bigrams.after.values()))
        return f"<Speller of {len(self.lexicon):,} words and {pairs:,} word pairs>"

    def correct(self, text: str) -> str:
        """`text`, a word or more, with each doubtful word replaced by its best suggestion."""
        pieces, done = [], 0
        for found in self.corrections(text):
            pieces += [text[done : found.start], found.suggestions[0]]
            done = found.end
        return "".join(pieces) + text[done:]

    def corrections(self, text: str, *, unknown: bool = False) -> list[Correction]:
        """The words that `correct` would change; with `unknown`, also those with no suggestion."""
        check_type("text", text, str, '"une maisn"')
        found: list[Correction] = []
        # A word is read after the last one as corrected. What precedes the text is unknown.
        corrected: dict[str, str | None] = {"": None}
        for start, word, before, opens_sentence in tokens(text):
            best = [word]
            if not self._words.knows(word):
                best = self._best(word, corrected.get(before, before), opens_sentence, 5)
            corrected = {word: last_word(best[0])} if best and best[0] != word else {}
            if corrected or (unknown and not best):
                others = tuple(other for other in best if other != word)
                found.append(Correction(start, start + len(word), word, others))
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
        start, part, previous, _opens = next(
            (p for p in parts if not self._words.knows(p.word)), parts[-1]
        )
        before = before if start == parts[0].start else previous
        best = self._best(part, before, not before, k)
        return [word[:start] + found + word[start + len(part) :] for found in best]

    def _best(self, word: str, before: str | None, opens_sentence: bool, k: int) -> list[str]:
        """The `k` cheapest readings of one word, or none if a new word or a name is likelier."""
        typed = self._plain(word)
        if len(typed) > limits.WORD_LENGTH:
            return []
        rival = NEW_WORD + NEW_LETTER * len(typed)
        costs: dict[str, float] = {}
        if self._words.knows(word) and self.lexicon.fold(word) not in self.lexicon.avoid:
            costs[word] = 0.0
        readings = self._readings(typed, before and self._plain(before), rival, k)
        for reading, cost in readings.items():
            if word.islower() and not reading.islower():
                cost += CAPITAL
            same = self._plain(reading) == typed
            costs.setdefault(word if same else cased_like(word, reading, self.lexicon.keep), cost)
        if word != word.lower():
            # A capital hints at a name: less so if it opens a sentence, or in a long shouted word.
            excused = len(word) > 5 if word.isupper() else opens_sentence and word.istitle()
            rival -= NAME_HINT / 2 if excused else NAME_HINT
        if min(costs.values(), default=rival) >= rival:
            return []
        return sorted(costs, key=lambda reading: (costs[reading], reading))[:k]

    def _readings(self, typed: str, before: str | None, limit: float, k: int) -> dict[str, float]:
        """What `typed` may stand for, each with the cost of meaning it plus that of the slip.

        This is branch and bound: `limit` falls as good readings turn up, and a slip is worked out
        only if the cheapest kind of edit could keep its word under the limit.
        """
        typo = Typo(typed, self.lexicon.language)
        costs = {pair: cost for pair, cost in self._as_two_words(typed, before) if cost < limit}
        tried: set[str] = set()
        for words, edits, sounds, worth_it_from in SEARCHES:
            if min(costs.values(), default=math.inf) < worth_it_from:
                break
            near = self._candidates(typo, words, edits, sounds)
            for word in [word for word in near if word not in tried][: max(k, SHORTLIST)]:
                tried.add(word)
                for spelling, rank in self._words.spellings(word).items():
                    meant = self._plain(spelling)
                    cost = self._bigrams.cost(meant, rank, before)
                    if cost + typo.cheapest_edit(meant) * near[word] < limit:
                        cost += typo.cost(meant)
                        if cost < limit:
                            costs[spelling] = min(cost, costs.get(spelling, cost))
                            limit = min(limit, cost + MARGIN, *sorted(costs.values())[k - 1 : k])
        return costs

    def _candidates(self, typo: Typo, words: str, edits: int, sounds: int) -> dict[str, int]:
        """The folded words near a typo and their edits, where a respelled sound counts as one."""
        near = self._near[words].within(self.lexicon.fold(typo.typed), edits)
        for word in filter(self.lexicon.__contains__, typo.respellings(sounds)):
            near.setdefault(self.lexicon.fold(word), sounds)
        ranks = self._words.common
        return dict(sorted(near.items(), key=lambda item: (item[1], ranks.get(item[0], math.inf))))

    def _as_two_words(self, typed: str, before: str | None) -> Iterator[tuple[str, float]]:
        """The readings that put back an apostrophe or a space: "l'école", "a lot"."""
        for place in range(1, len(typed)):
            head, rest = typed[:place], typed[place:]
            for first, gap, slip in ((head + "'", "", APOSTROPHE), (head, " ", SPACE)):
                if not (seen := self._bigrams.after.get(first)):
                    continue
                first_rank = self._words.common.get(first, COMMON)
                for spelling, rank in self._words.spellings(self.lexicon.fold(rest)).items():
                    second = self._plain(spelling)
                    # A pair that was never seen must hold a very common word, as "mycat" does.
                    if second in seen or (gap and min(first_rank, rank) < 100):
                        cost = self._bigrams.cost(first, first_rank, before)
                        cost += self._bigrams.cost(second, rank, first)
                        if second != rest:
                            cost += Typo(rest, self.lexicon.language).cost(second)
                        yield first + gap + spelling, cost + (slip if second in seen else ADD)
