"""The bundled files, read directly: their formats, their figures, and what holds between them."""

import gzip
import hashlib
import re
import unicodedata
from collections import Counter
from functools import cache
from pathlib import Path
from string import ascii_uppercase

import numpy as np
import pytest

from wordlab import bundled
from wordlab.text import fold

DATA = Path(__file__).resolve().parent.parent / "data"
every_language = pytest.mark.parametrize("language", ["fr", "pt", "en"])


@cache
def lines(language, name):
    raw = (DATA / language / name).read_bytes()
    text = (gzip.decompress(raw) if name.endswith(".gz") else raw).decode()
    assert text.endswith("\n") and "\r" not in text and unicodedata.is_normalized("NFC", text)
    return [line for line in text[:-1].split("\n") if not line.startswith("#")]


def table(language, name):
    return [line.split("\t") for line in lines(language, name)]


@cache
def vectors(language):
    """Each key's row, the answers, and the whole matrix."""
    with np.load(DATA / language / "vectors.npz", allow_pickle=False) as file:
        keys, codes, scales = file["keys"].tolist(), file["codes"], file["scales"]
        answers = keys[: int(file["answers"])]
    assert (codes.dtype, scales.dtype, codes.shape) == (np.int8, np.float32, (len(set(keys)), 300))
    return {key: row for row, key in enumerate(keys)}, answers, codes * scales[:, None]


def top_ten(language, triples):
    rows, answers, matrix = vectors(language)
    given = np.array([[rows[clue] for clue in clues] for clues in triples])
    scores = matrix[given].mean(axis=1) @ matrix.T / np.linalg.norm(matrix, axis=1)
    np.put_along_axis(scores, given, -np.inf, axis=1)
    scores = scores[:, : len(answers)]
    best = np.argpartition(-scores, 10, axis=1)[:, :10]
    return [[answers[i] for i in ten[np.argsort(-row[ten])]] for row, ten in zip(scores, best)]


@pytest.mark.parametrize(
    ("language", "count", "by_frequency"),
    [
        ("fr", 325_313, "de maison fromage escargot"),
        ("pt", 254_384, "de casa queijo caracol"),
        ("en", 63_993, "the house cheese snail"),
    ],
)
def test_word_list(language, count, by_frequency):
    entries = lines(language, "words.txt.gz")
    folded = set(map(fold, entries)) - {""}
    assert len(folded) == count and all(map(str.isalpha, folded))
    assert len(set(entries)) == len(entries)
    places = [entries.index(word) for word in [*by_frequency.split(), ""]]
    assert places[0] == 0 and places == sorted(places)
    unranked = list(map(fold, entries[places[-1] + 1 :]))
    assert unranked == sorted(unranked)


@pytest.mark.parametrize(
    ("language", "digest", "avoided"),
    [
        ("fr", "5a97b36c29b8add2", 1003),
        ("pt", "534382d953ac9960", 529),
        ("en", "a42f468d8582548a", 399),
    ],
)
def test_the_source_data_is_as_released(language, digest, avoided):
    names = ("words.txt.gz", "vectors.npz", "play.txt.gz")
    content = b"".join((DATA / language / name).read_bytes() for name in names)
    assert hashlib.sha256(content).hexdigest().startswith(digest)
    source = set(map(fold, lines(language, "words.txt.gz")))
    assert len(source.intersection(lines(language, "avoid.txt"))) == avoided


@cache
def for_play(language):
    ranked, unranked = bundled.word_list(language, play=True)
    return ranked + unranked


@pytest.mark.parametrize(
    ("language", "words", "strays", "letters"),
    [
        ("fr", "labo blog ado vie sept œuvrer", "q px and kg qqn xii book quelquun", "a y à ô"),
        ("pt", "mãos vontade doces ondas pinguim", "d km etc xii the paulo fizemo", "a e o à é ó"),
        ("en", "auntie superhero colour live vie", "q qt dz mph lbs xii govt tommorow", "a i"),
    ],
)
def test_the_list_for_play(language, words, strays, letters):
    entries = for_play(language)
    folded = set(map(fold, entries))
    assert len(set(entries)) == len(entries) and all(map(str.isalpha, folded))
    assert folded.issuperset(map(fold, words.split())) and folded.isdisjoint(strays.split())
    assert sorted(word for word in entries if len(word) == 1) == letters.split()
    no_vowel_or_numeral = {word for word in folded if re.fullmatch("[^aeiouy]+|[xv]+ii+", word)}
    assert no_vowel_or_numeral <= {"cwm", "hmm", "nth", "psst", "shh"}


def test_portuguese_for_play_is_spelled_as_today():
    entries = for_play("pt")
    assert not [word for word in entries if re.search("[gq]ü|ôo|êem|éia$|óia$", word)]
    assert {"ideia", "voo", "frequente", "veem", "heroico", "herói", "papéis"} <= set(entries)
    assert entries.index("ideia") < 2000


@every_language
def test_the_list_for_play_keeps_the_common_words_in_their_order(language):
    common = list(dict.fromkeys(map(fold, bundled.word_list(language, play=False).ranked)))[:5000]
    ranked = list(dict.fromkeys(map(fold, bundled.word_list(language, play=True).ranked)))
    kept = set(common).intersection(ranked)
    assert len(kept) > 4850
    assert [w for w in ranked if w in kept][:300] == [w for w in common if w in kept][:300]


@pytest.mark.parametrize(
    ("language", "offensive", "innocent"),
    [
        ("fr", "bougnoule tarlouze connasses", "labo branlebas"),
        ("pt", "boiola punheteiro porra", "babacu surubim vontade"),
        ("en", "arse dickhead poofter", "arsenate sextuplet auntie"),
    ],
)
def test_words_to_avoid_cover_the_list_for_play(language, offensive, innocent):
    playable, avoid = set(map(fold, for_play(language))), set(lines(language, "avoid.txt"))
    assert set(offensive.split()) <= playable & avoid and set(innocent.split()) <= playable - avoid


def test_french_spellings():
    entries, (rows, answers, _) = lines("fr", "words.txt.gz"), vectors("fr")
    assert {"élève", "élevé", "cœur", "aux"} <= set(answers)
    assert entries.index("cœur") < entries.index("coeur") and "coeur" not in rows
    assert all(rows[word] >= len(answers) for word in ("Paris", "Noël", "internet"))


@every_language
def test_answers_are_list_words_in_rank_order(language):
    _, answers, matrix = vectors(language)
    chosen = set(answers)
    assert len(answers) > 13_000
    assert answers == [word for word in lines(language, "words.txt.gz") if word in chosen]
    lengths = np.linalg.norm(matrix, axis=1)
    assert 0 < 2 * lengths.min() < lengths.max() < np.inf


def test_the_classic_clues_find_ordinateur():
    assert top_ten("fr", [["calcul", "portable", "écran"]])[0][0] == "ordinateur"


@every_language
def test_stand_ins_lend_a_row_to_list_words_without_one(language):
    rows, stand_ins = vectors(language)[0], dict(table(language, "stand_ins.tsv.gz"))
    assert len(stand_ins) > 8000
    assert stand_ins.keys() <= set(lines(language, "words.txt.gz")) - rows.keys()
    assert set(stand_ins.values()) - {""} <= rows.keys()


@every_language
def test_every_target_is_found_by_its_clues(language):
    rows = table(language, "targets.tsv")
    assert len({fold(row[0]) for row in rows}) == len(rows) >= 500
    for (target, *clues), found in zip(rows, top_ten(language, [row[1:] for row in rows])):
        assert target in found
        assert len({fold(word)[:4] for word in (target, *clues)}) == 4


@pytest.mark.parametrize(
    ("language", "offensive", "everyday"),
    [
        ("fr", "merde connards youpin", "folle pedale salopette rape deconnecter baisser"),
        ("pt", "merda putas viado", "comer cerveja aranha torneira pede computador"),
        ("en", "fuck bitches chink", "class assess cocktail grape gay escort"),
    ],
)
def test_words_to_avoid_are_never_offered(language, offensive, everyday):
    listed = lines(language, "avoid.txt")
    avoid = set(listed)
    assert listed == sorted(set(map(fold, listed)))
    assert avoid.issuperset(offensive.split()) and avoid.isdisjoint(everyday.split())
    offered = set(vectors(language)[1])
    offered.update(key for _, key in table(language, "stand_ins.tsv.gz"))
    offered.update(word for row in table(language, "targets.tsv") for word in row)
    assert not avoid.intersection(map(fold, offered))


@pytest.mark.parametrize(
    ("language", "real", "slips"),
    [
        ("fr", "aujourd'hui Toulouse", "ecole etre deja parceque"),
        ("pt", "Portugal Curitiba", "voce tambem nao apartir"),
        ("en", "London don't", "definately seperate alot tommorow basicly millenia"),
    ],
)
def test_the_spellers_words(language, real, slips):
    names, _mistakes, accepted, tolerated, rejected = table(language, "speller.tsv.gz")
    assert set(names).issuperset(real.split())
    assert {*names, *accepted, *tolerated, *for_play(language)}.isdisjoint(slips.split())
    assert set(map(fold, names)).isdisjoint(lines(language, "avoid.txt"))
    assert set(rejected) <= set(map(fold, for_play(language)))


@pytest.mark.parametrize(
    ("language", "word", "synonym", "antonym"),
    [
        ("fr", "beau", "joli", "laid"),
        ("pt", "bonito", "belo", "feio"),
        ("en", "big", "large", "small"),
    ],
)
def test_thesaurus(language, word, synonym, antonym):
    rows, answers = table(language, "thesaurus.tsv.gz"), set(vectors(language)[1])
    entries = {head: synonyms for head, *synonyms in rows}
    assert len(entries) == len(rows) and sum(len(row) > 3 for row in rows) > 4000
    assert all(len(set(row)) == len(row) > 1 and answers.issuperset(row) for row in rows)
    assert synonym in entries[word] and antonym not in entries[word]


@pytest.mark.parametrize(
    ("language", "before", "word"),
    [("fr", "l'", "union"), ("fr", "en", "œuvre"), ("pt", "a", "comissão"), ("en", "", "the")],
)
def test_word_pairs(language, before, word):
    kept, held_out = (
        Counter({(first, second): int(count) for first, second, count in table(language, name)})
        for name in ("pairs.tsv.gz", "pairs_held_out.tsv.gz")
    )
    assert kept[before, word] > 100 and kept.total() > 400_000
    assert held_out.total() / kept.total() == pytest.approx(1 / 9, rel=0.05)
    assert all(second.replace("'", "").isalpha() for _, second in kept)


@pytest.mark.parametrize(
    ("language", "name", "missing", "total"),
    [
        ("fr", "values.txt", "", 103),
        ("pt", "values.txt", "KWY", 66),
        ("pt", "monta.txt", "KWY", 83),
        ("en", "values.txt", "", 87),
    ],
)
def test_letter_values(language, name, missing, total):
    groups = (line.split(": ") for line in lines(language, name))
    values = [(letter, int(points)) for points, group in groups for letter in group.split(", ")]
    assert sorted([*(letter for letter, _ in values), *missing]) == list(ascii_uppercase)
    assert sum(points for _, points in values) == total


@every_language
def test_unfamiliar_words_are_folded_list_words(language):
    listed = lines(language, "unfamiliar.txt")
    assert listed == sorted(set(listed) & set(map(fold, lines(language, "words.txt.gz"))))


def test_size():
    assert sum(path.stat().st_size for path in DATA.rglob("*") if path.is_file()) <= 45_000_000


def test_the_readme_describes_every_file_and_links_every_licence():
    readme = (DATA / "README.md").read_text(encoding="utf-8")
    assert [path.name for path in DATA.glob("??/[!.]*") if f"{path.name}`" not in readme] == []
    licences = {path.name for path in (DATA / "licences").glob("*.txt") if path.stat().st_size}
    assert licences and licences == set(re.findall(r"\(licences/([^)]+)\)", readme))
