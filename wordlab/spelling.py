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
from itertools import combinations, permutations

import numpy as np

from . import bundled, limits
from .errors import WordlabError, check_choice, check_int, check_type
from .letter_index import code_points
from .lexicon import Lexicon
from .text import fold

# What each kind of slip costs: set by judgement, then adjusted on model-written misspellings.
ACCENT = 1.0  # left out
LAST_ACCENT = 2.5  # left out of the last letter, where it is heard most: élevé is not élève
WRONG_ACCENT = 2.5
DOUBLING = 4.5
SOUND = 5.5
SWAP = 6.5
VOWEL = 6.5
DROP = 7.0
ADD = 9.0
NEXT_KEY = 9.0
CHANGE = 11.0
FIRST_LETTER = 2.0  # on top of a careless slip: people seldom get the start of a word wrong

# The rival of every candidate: that the writer meant a word, or a name, which no list holds.
NEW_WORD, NEW_NAME, NEW_LETTER = 16.0, 8.0, 2.0
EDIT = 4.0  # the rough cost of an edit, which picks the shortlist
SHORTLIST = 30  # how many candidates have their slip worked out in full
TEXT_SHARE = 0.2  # how much of a word's frequency comes from the counts, and not from its rank
CAUTION = 4  # the higher, the more it takes for the pairs to outweigh a word's own frequency
EXTRA_RANK = 100_000  # how rare a name or a newer word is taken to be

VOWELS = "aeiouy"
# Groups of spellings that can sound alike. "-" stands for silence.
SOUNDS = {
    "en": "c,k,ck,ch,q c,s,sc s,z f,ph,gh g,j,dg sh,ch,ti,ci,si,ssi,ss ch,tch,t x,ks,cs,cc,xc "
    "qu,kw w,wh,u r,wr n,kn,gn m,mb,mn m,n d,t t,ed i,y ee,ea,ie,ei,e i,igh ai,ay,a,ei oa,ow,o "
    "oo,ou,u,ew ou,ow au,aw,or le,el,al er,re,ure -,e -,h -,gh",
    "fr": "c,k,qu,ch,q c,ç,s,ss,sc t,ss,c s,z s,x f,ph g,j,ge g,gu x,cc,xc,ks gn,ni m,n i,y "
    "o,au,eau e,é,è,ê,ai,ei é,er,ez eu,oeu,e an,en,am,em in,ain,ein,un,im ill,y,il oi,oua v,w "
    "-,e -,h -,s -,t",
    "pt": "c,k,qu c,ç,s,ss,sc,xc s,z,x x,ch,sh g,j g,gu f,ph x,cs,ks l,u l,r m,n lh,li nh,ni "
    "e,i o,u o,ou e,ei ão,am i,y -,h",
}
QWERTY, AZERTY = "qwertyuiop asdfghjkl zxcvbnm", "azertyuiop qsdfghjklm wxcvbn"

_LETTERS = r"(?:[^\W\d_][\u0300-\u036f]*)+"
_TOKEN = re.compile(
    r"(?P<stop>[.!?…])"
    r"|(?P<elision>(?:[cdjlmnst]|(?:jus|lors|puis|quoi)?qu)['’](?=\w))"
    r"|(?<![\w@#/\\.-])(?P<code>[\w-]*(?:[\d_@#\\]|:/|\.\w\w)(?:\S*\w)?)"
    rf"|(?P<word>{_LETTERS}(?:['’]{_LETTERS})*)",
    re.IGNORECASE,
)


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
    >>> speller.correct("The pat, a pat!")
    'The cat, a hat!'
    """

    def __init__(self, lexicon: Lexicon, *, text: str = "") -> None:
        check_type("lexicon", lexicon, Lexicon, 'Lexicon.load("fr")')
        check_type("text", text, str, '"The cat sat on the mat."')
        pairs = Counter((before, _plain(word)) for _, word, before in _tokens(text))
        self._set_up(lexicon, ((before, word, n) for (before, word), n in pairs.items()), ())

    @classmethod
    def load(cls, language: str) -> "Speller":
        """The speller of "fr", "pt" or "en", with word pairs from the European Parliament."""
        check_choice("language", language, bundled.LANGUAGES)
        rows = (line.split("\t") for line in bundled.lines(language, "pairs.tsv.gz"))
        speller = cls.__new__(cls)
        speller._set_up(
            Lexicon.load(language),
            ((before, word, int(count)) for before, word, count in rows),
            bundled.lines(language, "extra_words.txt.gz"),
        )
        return speller

    def _set_up(
        self, lexicon: Lexicon, pairs: Iterable[tuple[str | None, str, int]], extra: Iterable[str]
    ) -> None:
        self.lexicon = lexicon
        self._slips = _Slips(lexicon.language)
        self._after: dict[str | None, dict[str, int]] = {}
        self._counts: Counter[str] = Counter()
        for before, word, count in pairs:
            word = sys.intern(word)
            self._after.setdefault(before, {})[word] = count
            self._counts[word] += count
        self._total = self._counts.total()
        self._totals = {before: sum(seen.values()) for before, seen in self._after.items()}
        self._extra: dict[str, list[str]] = {}
        for word in extra:
            self._extra.setdefault(lexicon.fold(word), []).append(word)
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
        found, mended = [], {}
        for start, word, before in _tokens(text):
            best = []
            if not self._knows(_plain(word)):
                best = self._ranked(word, mended.get(before, before), 5)
            if best:
                found.append(Correction(start, start + len(word), word, tuple(best)))
            # The next word is read after this one as corrected, not as typed.
            mended = {_plain(word): _last_word(best[0])} if best else {}
        return found

    def suggest(self, word: str, before: str | None = None, k: int = 5) -> list[str]:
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
        start, last, previous = parts[-1]  # of "l'ecole", only "ecole" is in doubt
        best = self._ranked(last, previous if len(parts) > 1 else before, k)
        return [word[:start] + found + word[start + len(last) :] for found in best]

    def _ranked(self, word: str, before: str | None, k: int) -> list[str]:
        typed, folded = _plain(word), self.lexicon.fold(word)
        named = word != word.lower() and (bool(before) or word != word.capitalize())
        limit = (NEW_NAME if named else NEW_WORD) + NEW_LETTER * len(folded)
        best = [(0.0, word)] if self._knows(typed) and folded not in self.lexicon.avoid else []
        tried = set(self.lexicon.avoid)
        for edits in (2, 3):
            for near in self._shortlist(typed, edits, tried, max(k, SHORTLIST)):
                tried.add(near)
                for spelling in self._spellings(near):
                    if (meant := _plain(spelling)) == typed:
                        continue
                    cost = self._word_cost(meant, before)
                    room = (best[-1][0] if len(best) == k else limit) - cost
                    if (slip := self._slips.cost(meant, typed, room)) <= room:
                        best = sorted([*best, (cost + slip, _cased_like(word, spelling))])[:k]
            if best:
                break
        return list(dict.fromkeys(found for _, found in best))

    def _shortlist(self, typed: str, edits: int, tried: set[str], size: int) -> list[str]:
        """The most promising folded words. A few other ways to spell a sound count as one edit."""
        fold = self.lexicon.fold
        near = self._near.within(fold(typed), edits)
        for word in map(fold, self._slips.respellings(typed)):
            if word in self.lexicon:
                near[word] = min(near.get(word, 1), 1)
        rough = [
            (EDIT * steps - math.log(self._chance(word)), word)
            for word, steps in near.items()
            if word not in tried
        ]
        return [word for _, word in sorted(rough)[:size]]

    def _spellings(self, word: str) -> list[str]:
        listed = self.lexicon.spellings(word) if word in self.lexicon else []
        return listed + self._extra.get(self.lexicon.fold(word), [])

    def _knows(self, typed: str) -> bool:
        return len(typed) == 1 or "'" in typed or typed in map(_plain, self._spellings(typed))

    def _chance(self, word: str) -> float:
        """Zipf's law: the n-th most frequent word is about n times rarer than the first."""
        lexicon = self.lexicon
        rank = lexicon.rank(word) if word in lexicon else EXTRA_RANK
        if word in lexicon and rank >= lexicon.ranked:
            rank = len(lexicon)
        return 0.1 / (rank + 3)

    def _word_cost(self, word: str, before: str | None) -> float:
        chance = self._chance(word)
        if word != _plain(self._spellings(word)[0]):
            chance /= 2
        if self._total:
            chance += TEXT_SHARE * (self._counts[word] / self._total - chance)
        if seen := self._after.get(before):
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


class _Slips:
    """The channel: how likely it is that someone who means one word types another."""

    def __init__(self, language: str | None) -> None:
        self._sounds: dict[str, list[str]] = {}  # what may have been meant by a piece of a typo
        for group in SOUNDS.get(language or "", "").split():
            for typed, meant in permutations(group.replace("-", "").split(","), 2):
                self._sounds.setdefault(typed, []).append(meant)
        rows = (AZERTY if language == "fr" else QWERTY).split()
        keys = {key: (y, x + y / 2) for y, row in enumerate(rows) for x, key in enumerate(row)}
        self._changes = {
            (a, b): NEXT_KEY for a, b in permutations(keys, 2) if math.dist(keys[a], keys[b]) < 1.2
        }
        self._changes.update(dict.fromkeys(permutations(VOWELS, 2), VOWEL))

    def _pieces(self, typed: str, place: int) -> list[tuple[int, str]]:
        """The sounds that start at `place`: each one's length, and another way to spell it."""
        return [
            (size, meant)
            for size in range(min(3, len(typed) - place) + 1)
            for meant in self._sounds.get(typed[place : place + size], ())
        ]

    def respellings(self, typed: str) -> list[str]:
        """`typed` with one or two sounds spelled otherwise: "fotografie" gives "photographie"."""
        if len(typed) > limits.WORD_LENGTH:
            return []
        changes = [
            (place, place + size, meant)
            for place in range(len(typed))
            for size, meant in self._pieces(typed, place)
            if size
        ]
        once = [typed[:start] + meant + typed[end:] for start, end, meant in changes]
        return once + [
            typed[:a] + first + typed[b:c] + second + typed[d:]
            for (a, b, first), (c, d, second) in combinations(changes, 2)
            if b <= c and abs(len(first) - b + a) + abs(len(second) - d + c) > 0
        ]

    def cost(self, meant: str, typed: str, limit: float = math.inf) -> float:
        """The cheapest slips that turn `meant` into `typed`, or infinity if they exceed `limit`.

        This is the edit distance table, with a price for each edit: `table[i][j]` is the cost of
        typing `typed[:j]` for `meant[:i]`. Cells over the limit lead nowhere, and are skipped.
        """
        m, n = len(meant), len(typed)
        table = [[math.inf] * (n + 1) for _ in range(m + 1)]
        table[0][0] = 0.0
        for i, row in enumerate(table):
            for j, so_far in enumerate(row):
                if so_far > limit:
                    continue
                a, b = meant[i : i + 1], typed[j : j + 1]
                start = FIRST_LETTER if i == j == 0 else 0.0
                steps = [
                    (len(p), size, SOUND)
                    for size, p in self._pieces(typed, j)
                    if meant.startswith(p, i)
                ]
                if a:
                    steps.append((1, 0, DOUBLING if i and a == meant[i - 1] else DROP + start))
                if b:
                    steps.append((0, 1, DOUBLING if j and b == typed[j - 1] else ADD + start))
                if a == b != "":
                    steps.append((1, 1, 0.0))
                elif a and b:
                    bare_a, bare_b = fold(a), fold(b)
                    accent = (
                        WRONG_ACCENT
                        if b != bare_b
                        else 0.0
                        if a == bare_a
                        else LAST_ACCENT
                        if i == m - 1
                        else ACCENT
                    )
                    change = (
                        0.0
                        if bare_a == bare_b
                        else self._changes.get((bare_a, bare_b), CHANGE) + start
                    )
                    steps.append((1, 1, change + accent))
                    if a == typed[j + 1 : j + 2] and b == meant[i + 1 : i + 2]:
                        steps.append((2, 2, SWAP + start))
                for down, right, price in steps:
                    if so_far + price < table[i + down][j + right]:
                        table[i + down][j + right] = so_far + price
        return table[m][n] if table[m][n] <= limit else math.inf


def _tokens(text: str) -> Iterator[tuple[int, str, str | None]]:
    """Each word's place, the word, and the word before: "" starts a sentence, None is unknown.

    Numbers, addresses and file names are passed over.
    """
    before: str | None = ""
    for match in _TOKEN.finditer(text):
        if match["stop"] or match["code"]:
            before = "" if match["stop"] else None
        else:
            yield match.start(), match[0], before
            before = _plain(match[0])


def _last_word(text: str) -> str:
    words = [word for _, word, _ in _tokens(text + "x")]
    return _plain(words[-1][:-1]) if words else ""


def _plain(word: str) -> str:
    """`word` in the one form that is compared: lower case, composed accents, no ligature."""
    word = unicodedata.normalize("NFC", word.lower())
    return word.replace("’", "'").replace("œ", "oe").replace("æ", "ae")


def _cased_like(model: str, word: str) -> str:
    if model.isupper() and len(model) > 1:
        return word.upper()
    return word[0].upper() + word[1:] if model[0].isupper() else word
