import gzip
import math
import os
import pickle
import random
import re
import shutil
import subprocess
import sys
import unicodedata
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rapidfuzz.distance import OSA

import wordlab as wl
from wordlab import bundled
from wordlab.spelling import Correction, slips, tokens
from wordlab.spelling.bigrams import Bigrams
from wordlab.spelling.candidates import NearWords
from wordlab.spelling.slips import Typo
from wordlab.spelling.vocabulary import Extras

load = cache(wl.Speller.load)


@given(
    st.lists(st.text("abcÁá", min_size=1, max_size=6), unique=True, max_size=40),
    st.text("abcdÁá", max_size=7),
    st.integers(0, 3),
)
def test_the_index_finds_what_a_scan_finds(words, typo, edits):
    # a, Á and á share a bit of the masks.
    distances = {word: OSA.distance(typo, word) for word in words}
    assert NearWords(words).within(typo, edits) == {
        word: steps for word, steps in distances.items() if steps <= edits
    }


def plain_slip_cost(meant, typed):
    """The cheapest slips, by recursion from the front, for unaccented English and few letters."""
    groups = [
        group.replace("-", "").split(",") for group in bundled.setting("en", "sounds").split()
    ]
    sounds = [(a, b) for group in groups for a in group for b in group if a != b]

    @cache
    def rest(i, j):
        a, b = meant[i:], typed[j:]
        ways = [] if a or b else [0]
        if a:
            drop = slips.DROP_VOWEL if a[0] in "ae" else slips.DROP
            drop = slips.DOUBLING if i and meant[i - 1] == a[0] else drop
            ways.append(drop + slips.FIRST_LETTER * (i == 0) + rest(i + 1, j))
        if b:
            add = slips.SOUND if ("", b[0]) in sounds else slips.ADD
            add = slips.DOUBLING if j and typed[j - 1] == b[0] else add
            ways.append(add + slips.FIRST_LETTER * (j == 0) + rest(i, j + 1))
        if a and b:
            near = {"ae": slips.VOWEL, "gh": slips.NEXT_KEY, "fg": slips.NEXT_KEY}
            change = near.get("".join(sorted(a[0] + b[0])), slips.CHANGE)
            change += slips.FIRST_LETTER * (j == 0)
            ways.append(change * (a[0] != b[0]) + rest(i + 1, j + 1))
        if len(a) > 1 and a[:2] == b[:2][::-1]:
            ways.append(slips.SOUND + rest(i + 2, j + 2))
        for one, other in sounds:
            if one and a.startswith(one) and b.startswith(other):
                ways.append(slips.SOUND + rest(i + len(one), j + len(other)))
        return min(ways)

    return rest(0, 0)


def test_slip_costs_agree_with_a_plain_recursion():
    rng = random.Random(0)
    for _ in range(60):
        typed, *words = ("".join(rng.choices("aefghp", k=rng.randint(1, 6))) for _ in range(6))
        typo = Typo(typed, "en")  # one for all the words, since it keeps rows between them
        assert [typo.cost(word) for word in words] == [plain_slip_cost(w, typed) for w in words]


def test_slips_are_ordered_from_an_accent_to_a_random_letter():
    typos = ["ecole", "écolle", "ékole", "écolm"]
    costs = [Typo(typo, "fr").cost("école") for typo in typos]
    assert costs == sorted(set(costs))
    assert Typo("école", "fr").cost("école") == 0


@pytest.mark.parametrize(
    "language, typed, meant",
    [
        ("fr", "eleve", "élève"),
        ("fr", "ete", "été"),
        ("fr", "ortographe", "orthographe"),
        ("fr", "maisn", "maison"),
        ("fr", "fenètre", "fenêtre"),
        ("fr", "Etat", "État"),
        ("fr", "bato", "bateau"),
        ("fr", "fotografie", "photographie"),
        ("fr", "cest lecole", "c'est l'école"),
        ("fr", "internt", "internet"),
        ("fr", "un eleve, plus eleve", "un élève, plus élevé"),
        (
            "fr",
            "L'eleve  va à l’ecole (8h30) :\n« l'ETE » !",
            "L'élève  va à l’école (8h30) :\n« l'ÉTÉ » !",
        ),
        ("fr", "peut-etre jusqu'a demian", "peut-être jusqu'a demain"),
        ("fr", "Le Parlemnt", "Le Parlement"),
        ("pt", "Voce nao tem coracao.", "Você não tem coração."),
        ("pt", "caxorro", "cachorro"),
        ("en", "how mony, more mony", "how many, more money"),
        ("en", "Teh techer's book isn't 'mising'.", "The teacher's book isn't 'missing'."),
        ("en", "enviromentaly", "environmentally"),
        ("en", "Youre late, ive left and it wasnt me", "You're late, I've left and it wasn't me"),
        ("fr", "quelquun a une etagere aujourdhui", "quelqu'un a une étagère aujourd'hui"),
        ("pt", "Politica, video e experiencia", "Política, vídeo e experiência"),
        ("en", "alot, noone, tothe, Infact, mycat", "a lot, no one, to the, In fact, my cat"),
        ("pt", "porisso, apartir", "por isso, a partir"),
        ("fr", "parceque", "parce que"),
        ("en", "tommorow basicly millenia", "tomorrow basically millennia"),
        ("en", "tommorrow surprize pidgeon", "tomorrow surprise pigeon"),
        ("pt", "idéia freqüente", "ideia frequente"),
        ("en", "It costs $5. Teh end", "It costs $5. The end"),
    ],
)
def test_corrects(language, typed, meant):
    assert load(language).correct(typed) == meant


@pytest.mark.parametrize(
    "language, text",
    [
        ("fr", ""),
        ("fr", "Aujourd'hui, quelqu'un a-t-il vu l'école sur internet à Paris ce week-end ?"),
        ("fr", "cœur coeur sœur Œuvre londres"),
        ("fr", unicodedata.normalize("NFD", "L'élève a déjà mangé.")),
        ("fr", "Mme Kowalski, de la SNCF, a un iPhone."),
        (
            "fr",
            "www.exmple.fr jean.maisn@exmple.fr https://exmple.fr/maisn maisn.txt 3eme ma_maisn",
        ),
        ("fr", "xqzwk zzzzzz 你好 привет 🙂 ½ x²"),
        ("pt", "Tive a ideia de fazê-lo com um copo d'água nas mãos."),
        ("en", "I'm sure O'Brien's podcast won't reach Okafor or Google."),
        ("en", "Ok, she messaged me her résumé over wifi."),
        ("fr", "Maëlle, autrice et professeure, connait un resto en colocation."),
        ("en", "My neighbour's favourite colour doesn´t fade, and isn`t grey."),
        ("en", "Import numpy and scipy, etc., at 5 mph, as chapter xii of NumPy's guide says."),
        ("en", "İçin, Müller and señor"),
        ("pt", "O facto é económico: a acção, etc., sem vontade."),
        ("pt", "Tá bom: o baterista frequenta o lazer do pinguim por e-mail."),
    ],
)
def test_leaves_alone(language, text):
    assert load(language).corrections(text) == []


@pytest.mark.parametrize("language", bundled.LANGUAGES)
def test_every_spelling_in_the_list_is_left_alone(language):
    lexicon = load(language).lexicon
    rejected = set(bundled.lines(language, "speller.tsv.gz")[2].split())
    assert len(rejected) < 0.02 * len(lexicon) and rejected.isdisjoint(wl.Lexicon.load(language))
    words = [word for word in random.Random(0).sample(lexicon.words, 2000) if word not in rejected]
    text = " ".join(spelling for word in words for spelling in lexicon.spellings(word))
    assert load(language).corrections(text) == []


def test_extras_add_names_accept_words_and_reject_others():
    extras = Extras(names=["London", "don't"], accepted=["numpy"], rejected=["pomes"])
    speller = wl.Speller(wl.Lexicon(["bumpy", "poems", "pomes"]), extras=extras)
    assert speller.correct("Londn dont numpy pomes") == "London don't numpy poems"
    assert speller.suggest("numpyy", k=9) == ["bumpy"] and speller.suggest("pommes") == ["poems"]


def test_unknown_words_are_reported_only_on_request():
    speller, text = load("en"), "Teh xqzwk in london"
    assert [found.word for found in speller.corrections(text)] == ["Teh"]
    assert speller.corrections(text, unknown=True)[1:] == [Correction(4, 9, "xqzwk", ())]
    assert speller.correct(text) == "The xqzwk in london"


@pytest.mark.parametrize("language", bundled.LANGUAGES)
def test_never_suggests_a_word_to_avoid(language):
    speller = load(language)
    avoid = speller.lexicon.avoid
    for word in random.Random(0).sample(sorted(w for w in avoid if w in speller.lexicon), 25):
        for typed in (word, word + word[-1], "l" + word):
            parts = [part for s in speller.suggest(typed, k=20) for part in re.split("[' ]", s)]
            assert not avoid.intersection(map(wl.fold, parts))


@pytest.mark.parametrize("language", bundled.LANGUAGES)
def test_the_word_before_helps_on_held_out_pairs(language):
    speller, rng = load(language), random.Random(0)
    rows = [line.split("\t") for line in bundled.lines(language, "pairs_held_out.tsv.gz")]
    rows = [row for row in rows if 4 <= len(row[1]) <= 6]
    alone = in_context = 0
    for before, word, _ in rng.choices(rows, [int(row[2]) for row in rows], k=150):
        place = rng.randrange(len(word))
        typo = word[:place] + "k" + word[place + 1 :]
        alone += speller.suggest(typo, k=1) == [word]
        in_context += speller.suggest(typo, before=before, k=1) == [word]
    assert in_context > alone > 75


def test_real_misspellings(reference):
    lines = (reference / "spelling" / "spell-testset1.txt").read_text().splitlines()
    entries = (line.split(":") for line in lines)
    right = [load("en").correct(typo) == word for word, typos in entries for typo in typos.split()]
    assert sum(right) >= 0.85 * len(right) > 0


def test_suggestions():
    suggest = load("fr").suggest
    five = suggest("maisn", before="la")
    assert five[0] == "maison" and len(set(five)) == 5
    assert suggest("maisn", before="Dans LA", k=2) == five[:2]
    assert suggest(" MAISN ", before="la") == [word.upper() for word in five]
    assert suggest("maison")[0] == "maison"
    assert suggest("l'ecole", k=1) == ["l'école"]
    assert load("en").suggest("techer's", k=1) == ["teacher's"]
    assert suggest("eleve", before="plus", k=1) == ["élevé"]
    assert suggest("") == suggest("123") == suggest("xqzwk") == suggest("a" * 500) == []


def test_a_correction_says_where_it_is():
    speller = wl.Speller(wl.Lexicon(["été", "chat", "chats"]))
    assert speller.corrections("chat: e\u0301te, CHATT") == [
        Correction(6, 10, "e\u0301te", ("été",)),
        Correction(12, 17, "CHATT", ("CHAT", "CHATS")),
    ]


@given(st.text("acthéCÉ\u0301İßœ'’-. \n1@", max_size=20))
def test_any_text_gets_ordered_corrections_that_point_at_their_words(text):
    speller = wl.Speller(wl.Lexicon(["cat", "hat", "été"]), text="c'est cat")
    done = 0
    for found in speller.corrections(text):
        assert done <= found.start and text[found.start : found.end] == found.word
        assert found.suggestions and found.word not in found.suggestions
        done = found.end


def test_very_long_words_are_passed_over():
    for text in ("a" * 50_000, "a-" * 25_000, "a'" * 25_000, "." * 50_000):
        assert load("fr").corrections(text) == []


@pytest.mark.parametrize("sign", ["@", "\\", "_", "1", ":/", "@."])
def test_a_run_of_signs_is_read_in_one_pass(sign):
    """To search the rest of the run again from each sign would take quadratic time."""
    assert len(tokens._TOKEN.findall(sign * 500)) == 1


def test_three_edits_when_nothing_is_nearer():
    far, near = "abracadabra", "abrxcxdxbrx"
    assert wl.Speller(wl.Lexicon([far])).correct("abrcdbra") == far
    assert wl.Speller(wl.Lexicon([far, "abrcdbraa"])).suggest("abrcdbra") == ["abrcdbraa"]
    assert wl.Speller(wl.Lexicon([far])).correct(near) == near


def test_learns_pairs_and_names_from_a_text():
    lexicon = wl.Lexicon(["black", "straw", "cat", "hat"])
    speller = wl.Speller(lexicon, text="Black cat. Straw hat. " + "blacky " * 3)
    assert speller.correct("black pat, straw pat") == "black cat, straw hat"
    assert speller.correct("blakc pat, strw pat") == "black cat, straw hat"
    assert speller.correct("blacky") == "blacky"
    assert wl.Speller(lexicon).correct("blacky") == "black"
    assert pickle.loads(pickle.dumps(speller)).suggest("pat", before="straw") == ["hat", "cat"]


def test_a_text_ranks_a_list_that_has_no_frequencies():
    lexicon = wl.Lexicon([f"{a}{b}té" for a in "bcdfghjklm" for b in "aeiou"] + ["ôté"])
    assert wl.Speller(lexicon, text="Il a ôté son chapeau.").correct("a zzté") == "a ôté"


def test_smoothing_leaves_a_chance_to_an_unseen_pair():
    bigrams = Bigrams([("black", "cat", 50)])
    assert bigrams.cost("cat", 9, "black") < bigrams.cost("hat", 9, "black") < math.inf
    speller = wl.Speller(wl.Lexicon(["black", "cat", "hat"]), pairs=[("black", "cat", 50)])
    assert speller.correct("black hatt, black pat") == "black hat, black cat"


def test_the_bound_loses_no_first_answer():
    """Against working out the slip of every word within two edits of the typo."""
    rng = random.Random(0)
    words = list({"".join(rng.choices("abdegt", k=rng.randint(4, 7))): 0 for _ in range(150)})
    speller = wl.Speller(wl.Lexicon(words, frequencies=words))
    typos = [word[:2] + rng.choice("aekt") + word[3:] for word in words]
    for typed in sorted(set(typos) - set(words)):
        costs = {
            word: Bigrams([]).cost(word, rank) + Typo(typed, None).cost(word)
            for rank, word in enumerate(words)
            if OSA.distance(word, typed) <= 2
        }
        assert costs[speller.suggest(typed, k=1)[0]] == min(costs.values())


def test_turkish_and_hindi():
    turkish = wl.Speller(wl.Lexicon(["için", "ışık", "iyi"], keep="ıçş"))
    assert turkish.corrections("İçin IŞIK Işık İYİ", unknown=True) == []
    assert turkish.correct("İçinn, İÇİNNN") == "İçin, İÇİN"
    assert wl.Speller(wl.Lexicon(["için"])).corrections("İçin", unknown=True) == []
    assert wl.Speller(wl.Lexicon(["किताब", "तब"])).corrections("किताब", unknown=True) == []


def test_a_language_needs_only_a_folder_and_no_compiled_rapidfuzz(tmp_path):
    shutil.copytree(bundled.locate("spelling").parent, tmp_path / "wordlab")
    for code, words in {"de": "haus\nfisch\ntisch\n", "en": "house\n"}.items():
        (tmp_path / "data" / code).mkdir(parents=True)
        (tmp_path / "data" / code / "words.txt.gz").write_bytes(gzip.compress(words.encode()))
    (tmp_path / "data/de/spelling.toml").write_text('sounds = "f,v,ph"')
    code = (
        "import inspect, rapidfuzz.process, wordlab as wl; print(*wl.bundled.LANGUAGES, "
        "wl.Speller.load('de').correct('Hauss phisch'), "
        "inspect.isfunction(rapidfuzz.process.extract))"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path), "RAPIDFUZZ_IMPLEMENTATION": "python"}
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=environment)
    assert output.decode().strip() == "fr pt en de Haus fisch True"


def test_other_lists():
    assert wl.Speller(wl.Lexicon(["año", "niño"], keep="ñ")).correct("nino") == "niño"
    assert wl.Speller(wl.Lexicon(["привет"])).correct("Привт!") == "Привет!"
    assert wl.Speller(wl.Lexicon(["straße"])).correct("Straße strase") == "Straße straße"
    assert wl.Speller(wl.Lexicon([])).correct("any text") == "any text"


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: wl.Speller("fr"), "Lexicon.load"),
        (lambda: wl.Speller.load("de"), "'fr', 'pt', 'en'"),
        (lambda: wl.Speller(wl.Lexicon(["a"]), text=["a"]), "text must be a str"),
        (lambda: load("en").correct(None), "text must be a str"),
        (lambda: load("en").suggest(3), "word must be a str"),
        (lambda: load("en").suggest("teh", before=3), "before must be a str"),
        (lambda: load("en").suggest("teh", k=0), "k must be"),
        (lambda: load("en").suggest("teh cat"), "use correct"),
    ],
)
def test_bad_arguments(call, message):
    with pytest.raises(wl.WordlabError, match=message):
        call()
