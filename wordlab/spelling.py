"""A spelling corrector: find the words near a typo, and rank them by a noisy channel.

Every cost is minus the natural logarithm of a probability, so costs add up and the lowest wins:
the cost of a candidate is that of meaning it, after the word before, plus that of the slip.
"""

import math
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import accumulate, pairwise, permutations
from typing import NamedTuple

import numpy as np

from . import bundled, limits
from .errors import WordlabError, check_choice, check_int, check_type
from .letter_index import code_points
from .lexicon import Lexicon
from .text import fold

# What each kind of slip costs: a judgement, adjusted on model-written and generated errors.
ACCENT = 0.5  # left out
LAST_ACCENT = 2.0  # left off the last letter, where it is heard most: élevé is not élève
WRONG_ACCENT = 3.0
CAPITAL = 3.0  # left off a name
APOSTROPHE = 4.0  # left out
DOUBLING = 5.0
DROP_VOWEL = 7.5
SOUND = 8.0
SWAP = 8.0
VOWEL = 9.0
DROP = 9.0
ADD = 11.0
NEXT_KEY = 11.0
CHANGE = 13.0
FIRST_LETTER = 2.0  # on top of a careless slip: people seldom get the start of a word wrong

# The rival of every candidate: that the writer meant a word, or a name, which no list holds.
NEW_WORD, NEW_LETTER = 20.0, 2.5
NAME_HINT = 16.0  # how much less that costs when the word has a capital
FAR = 28.0  # when no candidate costs less, the search goes on to three edits
EDIT = 6.0  # the rough cost of an edit, which picks the shortlist
SHORTLIST = 20  # how many candidates have their slip worked out in full
TEXT_SHARE = 0.2  # how much of a word's frequency comes from the counts, and not from its rank
CAUTION = 4  # the higher, the more it takes for the pairs to outweigh a word's own frequency
ATTESTED = 3  # a word that the counts hold this often is real, even if no list has it

VOWELS = "aeiouy"
# Groups of spellings that can sound alike. "-" stands for silence, and "$" for the end of the word.
SOUNDS = {
    "en": "c,k,ck,ch,q c,s,sc s,z f,ff,ph,gh f,v g,j,dg sh,ch,ti,ci,si,ssi,ss ch,tch,t "
    "x,ks,cs,cc,xc qu,kw w,wh,u r,wr n,kn,gn m,mb,mn m,n d,t t,ed s,st s,ps i,y y,ie,ey "
    "ee,ea,ie,ei,e i,igh ai,ay,a,ei oa,ow,o oo,ou,u,ew ou,ow au,aw,or,o le,el,al er,re,ure "
    "-,e -,h -,gh",
    "fr": "c,k,qu,ch,q c,ç,s,ss,sc t,ss,c s,z s,x f,ph g,j,ge g,gu x,cc,xc,ks gn,ni m,n i,y "
    "o,au,eau e,é,è,ê,ai,ei é,er,ez,ée eu,oeu,e an,en,am,em in,ain,ein,un,im ill,y,il oi,oua v,w "
    "-,e -,h $,s$,t$,d$,x$,p$",
    "pt": "c,k,qu c,ç,s,ss,sc,xc s,z,x x,ch,sh g,j g,gu f,ph x,cs,ks l,u l,r m,n lh,li nh,ni "
    "e,i o,u o,ou e,ei ão,am i,y -,h",
}
QWERTY, AZERTY = "qwertyuiop asdfghjkl zxcvbnm", "azertyuiop qsdfghjklm wxcvbn"

_LETTERS = r"(?:[^\W\d_][\u0300-\u036f]*)+"
_TOKEN = re.compile(
    r"(?<![\w.-])[\w.-]*?(?:[\d_@\\]|:/|\.[a-z]{2})(?:\S*\w)?"  # a number, an address, a file
    r"|(?P<word>(?i:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)['’](?=\w\w|[aàyAÀY])"  # an elision
    rf"|{_LETTERS}(?:['’](?![sS]\b){_LETTERS})*|(?<=\w)['’][sS]\b)"
    r"|(?P<stop>[.!?…])|[^\s-]"
)


@dataclass(frozen=True)
class Correction:
    """A doubtful `word`, found at `text[start:end]`, with its `suggestions`, best first."""

    start: int
    end: int
    word: str
    suggestions: tuple[str, ...]


class _Token(NamedTuple):
    start: int
    word: str
    before: str  # "" after punctuation or a number
    opens_sentence: bool


class Speller:
    """Corrects the words that `lexicon` lacks. It learns which word follows which from `text`.

    >>> speller = Speller(Lexicon(["the", "a", "cat", "hat"]), text="The cat has a hat.")
    >>> speller.correct("The pat, a pat!")
    'The cat, a hat!'
    """

    def __init__(self, lexicon: Lexicon, *, text: str = "") -> None:
        check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
        check_type("text", text, str, '"The cat sat on the mat."')
        pairs = Counter((token.before, _plain(token.word)) for token in _tokens(text))
        self._set_up(lexicon, ((before, word, n) for (before, word), n in pairs.items()), [])

    @classmethod
    def load(cls, language: str) -> "Speller":
        """The speller of "fr", "pt" or "en", with word pairs from the European Parliament."""
        check_choice("language", language, bundled.LANGUAGES)
        rows = (line.split("\t") for line in bundled.lines(language, "pairs.tsv.gz"))
        speller = cls.__new__(cls)
        speller._set_up(
            Lexicon.load(language),
            ((_untied(before), _untied(word), int(count)) for before, word, count in rows),
            bundled.lines(language, "extra_words.txt.gz"),
        )
        speller._accepted = bundled.word_set("accepted.txt.gz", language)
        return speller

    def _set_up(
        self, lexicon: Lexicon, pairs: Iterable[tuple[str, str, int]], extra: list[str]
    ) -> None:
        self.lexicon = lexicon
        self._accepted = frozenset[str]()  # real words that are left alone, and never suggested
        self._after: dict[str, dict[str, int]] = {}
        self._counts: Counter[str] = Counter()
        for before, word, count in pairs:
            word = sys.intern(word)
            self._after.setdefault(before, {})[word] = count
            self._counts[word] += count
        self._total = self._counts.total()
        self._shares: dict[str, float] = {}  # of the text, by folded word: for the shortlist
        for word, count in self._counts.items():
            folded = lexicon.fold(word)
            self._shares[folded] = max(self._shares.get(folded, 0), count / self._total)
        self._totals = {before: sum(seen.values()) for before, seen in self._after.items()}
        # Names and newer words, by their folding. About one frequent word in six is one of them.
        self._extra: dict[str, list[str]] = {}
        self._extra_ranks: dict[str, int] = {}
        for place, word in enumerate(extra):
            bare_capital = word[0] == "E" and "é" + word[1:] in self._spellings(word)
            if len(word) < 3 or not bare_capital:  # Etat is no name, but a slip for État
                self._extra.setdefault(lexicon.fold(word), []).append(word)
                self._extra_ranks[_plain(word)] = 300 if "'" in word else 5_000 + 6 * place
        self._near = _NearWords([*lexicon, *(word for word in self._extra if word not in lexicon)])

    def __repr__(self) -> str:
        pairs = sum(map(len, self._after.values()))
        return f"<Speller of {len(self.lexicon):,} words and {pairs:,} word pairs>"

    def correct(self, text: str) -> str:
        """`text`, a word or more, with each doubtful word replaced by its best suggestion."""
        pieces, done = [], 0
        for found in self.corrections(text):
            pieces += [text[done : found.start], found.suggestions[0]]
            done = found.end
        return "".join(pieces) + text[done:]

    def corrections(self, text: str) -> list[Correction]:
        """The words of `text` that `correct` would change, in order."""
        check_type("text", text, str, '"une maisn"')
        found: list[Correction] = []
        # A word is read after the last one as corrected. What precedes the text is unknown.
        mended: dict[str, str | None] = {"": None}
        for start, word, before, opens in _tokens(text):
            best = [word]
            if not self._knows(word):
                best = self._ranked(word, mended.get(before, before), opens, 5) or best
            mended = {}
            if best[0] != word:
                others = tuple(other for other in best if other != word)
                found.append(Correction(start, start + len(word), word, others))
                mended = {_plain(word): _last_word(best[0])}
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
            before = _last_word(before)
        word = word.strip()
        if len(word.split()) > 1:
            raise WordlabError(
                f"suggest takes one word, not {word!r:.60}. For a text, use correct."
            )
        parts = list(_tokens(word))
        if not parts:
            return []
        # Of "l'ecole" or "techer's", only one part is in doubt.
        start, part, previous, _ = next((p for p in parts if not self._knows(p.word)), parts[-1])
        before = before if start == parts[0].start else previous
        best = self._ranked(part, before, not before, k)
        return [word[:start] + found + word[start + len(part) :] for found in best]

    def _ranked(self, word: str, before: str | None, opens_sentence: bool, k: int) -> list[str]:
        """The `k` cheapest readings of one word, or none if a new word or a name is likelier."""
        typed, known = _plain(word), self._knows(word)
        if len(typed) > limits.WORD_LENGTH:
            return []
        costs = self._with_apostrophe(word, before)
        if known and self.lexicon.fold(word) not in self.lexicon.avoid:
            costs[word] = 0.0
        limit = NEW_WORD + NEW_LETTER * len(typed)
        typo, tried = _Typo(typed, self.lexicon.language), set[str]()
        for edits in (2, 3):
            for near in self._shortlist(typo, edits, tried)[: max(k, SHORTLIST)]:
                tried.add(near)
                for meant, spelling in self._spellings(near).items():
                    cost = self._word_cost(meant, before) + typo.cost(meant)
                    cost += CAPITAL * (word.islower() and not spelling.islower())
                    if cost < limit and not (known and meant == typed):
                        shown = word if meant == typed else _cased_like(word, spelling)
                        costs.setdefault(shown, cost)
            if min(costs.values(), default=limit) < FAR:
                break
        if word != word.lower():
            # A capital hints at a name: less so if it opens a sentence, or in a long shouted word.
            excused = len(word) > 5 if word.isupper() else opens_sentence and word.istitle()
            limit -= NAME_HINT / 2 if excused else NAME_HINT
        if min(costs.values(), default=limit) >= limit:
            return []
        return sorted(costs, key=lambda found: (costs[found], found))[:k]

    def _shortlist(self, typo: "_Typo", edits: int, tried: set[str]) -> list[str]:
        """The folded candidates, most promising first. Respelled sounds are one edit each."""
        lexicon = self.lexicon
        near = self._near.within(lexicon.fold(typo.typed), edits)
        for word in map(lexicon.fold, typo.respellings(edits - 1)):
            if word in lexicon:
                near[word] = min(near.get(word, edits), edits - 1)
        rough = {
            word: EDIT * steps - math.log(max(self._chance(word), self._shares.get(word, 0)))
            for word, steps in near.items()
            if word not in tried and word not in lexicon.avoid
        }
        return sorted(rough, key=rough.__getitem__)

    def _with_apostrophe(self, word: str, before: str | None) -> dict[str, float]:
        """The readings that put back an apostrophe, and their costs: "lecole" is "l'école"."""
        typed, costs = _plain(word), {}
        for place in range(1, len(typed)):
            head, rest = typed[:place] + "'", typed[place:]
            counted = self._counts[head + rest] and fold(head[:-1]) not in self.lexicon.avoid
            for whole in self._extra.get(head + rest) or [head + rest] * bool(counted):
                costs[_cased_like(word, whole)] = self._word_cost(head + rest, before) + APOSTROPHE
            if head in self._after and self.lexicon.fold(rest) not in self.lexicon.avoid:
                for meant, spelling in self._spellings(rest).items():
                    if meant in self._after[head]:
                        cost = self._word_cost(head, before) + self._word_cost(meant, head)
                        cost += APOSTROPHE + _Typo(rest, self.lexicon.language).cost(meant)
                        costs.setdefault(_cased_like(word, head + spelling), cost)
        return costs

    def _spellings(self, word: str) -> dict[str, str]:
        """The real words that fold like `word`, most frequent first: as compared, and as shown."""
        listed = self.lexicon.spellings(word) if word in self.lexicon else []
        found: dict[str, str] = {}
        for spelling in listed + self._extra.get(self.lexicon.fold(word), []):
            found.setdefault(_plain(spelling), spelling)
        return found

    def _knows(self, word: str) -> bool:
        """Is `word` right as it stands? Initials and words like "don't" are taken on trust."""
        typed = _plain(word)
        if len(typed) == 1 or not fold(typed).isalpha():
            return True
        if typed in self._accepted or (word[0].isupper() and typed.title() in self._accepted):
            return True
        if self.lexicon.language == "en" and not typed.isascii():
            return True  # in English an accent is typed on purpose: résumé
        if typed not in self.lexicon and self._counts[typed] >= ATTESTED:
            return True
        spelling = self._spellings(typed).get(typed)
        if spelling is None or not spelling.islower():
            # A name in lower case has to compete: "media" is "média" more often than Media.
            return spelling is not None and not word.islower()
        # Slips like "cest" are frequent enough on the web to pass for new words.
        return typed in self.lexicon or not self._with_apostrophe(word, None)

    def _chance(self, word: str) -> float:
        """Zipf's law: the n-th most frequent word is about n times rarer than the first."""
        lexicon = self.lexicon
        rank = lexicon.rank(word) if word in lexicon else len(lexicon)
        rank = self._extra_ranks.get(word, rank if rank < lexicon.ranked else len(lexicon))
        return 0.1 / (rank + 10)

    def _word_cost(self, word: str, before: str | None) -> float:
        """The cost of meaning `word` after `before`."""
        chance = self._chance(word)
        if word != next(iter(self._spellings(word)), word):
            chance /= 2  # a rank belongs to the most frequent spelling of a folded word
        if self._total:
            chance += TEXT_SHARE * (self._counts[word] / self._total - chance)
        if before is not None and (seen := self._after.get(before)):
            # Witten-Bell smoothing: the more different words have followed, the likelier a new one.
            doubt = CAUTION * len(seen)
            chance = (seen.get(word, 0) + doubt * chance) / (self._totals[before] + doubt)
        return -math.log(chance)


class _NearWords:
    """Finds the words a few edits from a typo, without measuring the distance to each.

    A word's mask has a bit for each letter that it holds, and another if it holds it twice. An edit
    sets at most one bit and clears at most one, so comparing masks rules out nearly every word.
    """

    def __init__(self, words: Iterable[str]) -> None:
        groups: dict[int, list[str]] = {}
        for word in words:
            groups.setdefault(len(word), []).append(word)
        self._groups = {n: (np.array(group, object), _masks(group)) for n, group in groups.items()}

    def within(self, word: str, edits: int) -> dict[str, int]:
        """The words at most `edits` insertions, deletions, changes or swaps away, and how many."""
        from rapidfuzz import distance, process

        mask, maybe = _masks([word])[0], []
        for growth in range(-edits, edits + 1):
            if group := self._groups.get(len(word) + growth):
                words, masks = group
                few_gained = np.bitwise_count(masks & ~mask) <= edits + min(growth, 0)
                few_lost = np.bitwise_count(mask & ~masks) <= edits - max(growth, 0)
                maybe += words[few_gained & few_lost].tolist()
        found = process.extract(
            word, maybe, scorer=distance.OSA.distance, score_cutoff=edits, limit=None
        )
        return {near: int(steps) for near, steps, _ in found}


def _masks(words: list[str]) -> np.ndarray:
    """The masks of words of one length. Letters that share a bit only let more through."""
    once, twice = np.zeros((2, len(words)), np.uint64)
    for letters in code_points(words).reshape(len(words), -1).T:
        bits = np.uint64(1) << letters % 32
        twice |= once & bits
        once |= bits
    return once | twice << 32


class _Typo:
    """The channel: what it costs to type `typed`, for each word that may have been meant."""

    def __init__(self, typed: str, language: str | None) -> None:
        self.typed, self._language = typed, language
        # Where a sound of the typo starts and ends, and another way to spell it.
        self._sounds = [
            (start, min(end, len(typed)), other.removesuffix("$"))
            for start in range(len(typed) + 1)
            for end in range(start, min(start + 3, len(typed) + 1) + 1)
            for other in _sounds(language).get(f"{typed}$"[start:end], ())
        ]
        self._adds = [ADD] * len(typed)  # what each letter costs, if it was not meant
        for j, letter in enumerate(typed):
            if typed[:j].endswith(letter):
                self._adds[j] = DOUBLING
            elif (j, j + 1, "") in self._sounds:
                self._adds[j] = SOUND
        self._adds[0] += FIRST_LETTER
        self._rows = {"": list(accumulate(self._adds, initial=0.0))}
        self._letters: dict[str, tuple[list[float], list[tuple[int, int, str, float]]]] = {}

    def respellings(self, count: int) -> list[str]:
        """The typo with `count` sounds spelled otherwise. Two make "fotografie" "photographie"."""
        found = [("", 0)]  # a respelled start, and where the rest of the typo begins
        for _ in range(count):
            found = [
                (done + self.typed[place:start] + other, end)
                for done, place in found
                for start, end, other in self._sounds
                if place <= start < end and (end - start > 1 or len(other) > 1)
            ]
        return [done + self.typed[place:] for done, place in found]

    def cost(self, meant: str) -> float:
        """The price of the cheapest slips that turn `meant` into the typo."""
        return self._row(meant)[-1]

    def _row(self, meant: str) -> list[float]:
        """A row of the edit distance table: the cost of typing each start of the typo for `meant`.

        Rows are kept, since most candidates begin with the same letters.
        """
        if meant in self._rows:
            return self._rows[meant]
        above = self._row(meant[:-1])
        changes, pieces = self._edits_of(meant[-1])
        drop = DROP_VOWEL if meant[-1] in VOWELS else DROP
        drop = DOUBLING if meant[:-1].endswith(meant[-1]) else drop
        row = [cost + drop + FIRST_LETTER * (len(meant) == 1) for cost in above]
        for start, end, piece, price in pieces:
            if meant.endswith(piece):
                row[end] = min(row[end], self._rows[meant[: -len(piece)]][start] + price)
        for j, add in enumerate(self._adds):
            row[j + 1] = min(row[j + 1], above[j] + changes[j], row[j] + add)
        self._rows[meant] = row
        return row

    def _edits_of(self, letter: str) -> tuple[list[float], list[tuple[int, int, str, float]]]:
        """The cost of turning `letter` into each one typed, and the longer slips that end in it."""
        if letter not in self._letters:
            typed = self.typed
            changes = [_change(letter, other, self._language) for other in typed]
            if changes[0] > WRONG_ACCENT:
                changes[0] += FIRST_LETTER
            if changes[-1] == ACCENT:
                changes[-1] = LAST_ACCENT
            pieces = [(*sound, SOUND) for sound in self._sounds if sound[2].endswith(letter)]
            swaps = [
                (j, j + 2, b + a, SWAP) for j, (a, b) in enumerate(pairwise(typed)) if a == letter
            ]
            self._letters[letter] = changes, pieces + swaps
        return self._letters[letter]


@cache
def _sounds(language: str | None) -> dict[str, list[str]]:
    """For each spelling of a sound, the others."""
    others: dict[str, list[str]] = {}
    for group in SOUNDS.get(language or "", "").split():
        for one, other in permutations(group.replace("-", "").split(","), 2):
            others.setdefault(one, []).append(other)
    return others


@lru_cache(maxsize=10_000)
def _change(meant: str, typed: str, language: str | None) -> float:
    """What it costs to type one letter for another."""
    if meant == typed:
        return 0.0
    a, b = fold(meant), fold(typed)
    accent = WRONG_ACCENT if typed != b else ACCENT if meant != a else 0.0
    if a == b:
        return accent
    if a in VOWELS and b in VOWELS:
        return accent + VOWEL
    rows = (AZERTY if language == "fr" else QWERTY).split()
    keys = {key: (y, x + y / 2) for y, row in enumerate(rows) for x, key in enumerate(row)}
    touching = a in keys and b in keys and math.dist(keys[a], keys[b]) < 1.2
    return accent + (NEXT_KEY if touching else CHANGE)


def _tokens(text: str) -> Iterator[_Token]:
    """The words of `text`. Numbers, addresses and file names are passed over."""
    before, opens = "", True
    for match in _TOKEN.finditer(text):
        if word := match["word"]:
            yield _Token(match.start(), word, before, opens)
            before, opens = _plain(word), False
        else:
            before, opens = "", opens or bool(match["stop"])


def _last_word(text: str) -> str:
    """What `text` leaves as the word before: "école" for "de l'école", "l'" for "de l'"."""
    gap = "" if text.endswith(("'", "’")) else " "
    return "".join(token.before for token in list(_tokens(f"{text}{gap}end"))[-1:])


def _plain(word: str) -> str:
    """`word` in the one form that is compared: lower case, composed accents, no ligature."""
    return _untied(unicodedata.normalize("NFC", word.lower()).replace("’", "'"))


def _untied(word: str) -> str:
    return word.replace("œ", "oe").replace("æ", "ae")


def _cased_like(model: str, word: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[0].upper() + word[1:] if model[0].isupper() else word
