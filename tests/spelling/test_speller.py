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
from wordlab.spelling import Correction, tokens
from wordlab.spelling.bigrams import Bigrams
from wordlab.spelling.dictionary import Extras
from wordlab.spelling.slips import slip_cost

load = cache(wl.Speller.load)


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
        ("fr", "farmassie téléfone", "pharmacie téléphone"),
        ("fr", "cest lecole", "c'est l'école"),
        ("fr", "internt", "internet"),
        ("fr", "un eleve, plus eleve", "un élève, plus élevé"),
        (
            "fr",
            "L'eleve  va à l’ecole (8h30) :\n« l'ECOLE » !",
            "L'élève  va à l’école (8h30) :\n« l'ÉCOLE » !",
        ),
        ("fr", "peut-etre jusqu'a demian", "peut-être jusqu'a demain"),
        ("fr", "Le Parlemnt", "Le Parlement"),
        ("pt", "Voce nao tem coracao.", "Você não tem coração."),
        ("pt", "caxorro", "cachorro"),
        ("pt", "deicho, mechia", "deixo, mexia"),
        ("en", "how mony, more mony", "how many, more money"),
        ("en", "Teh techer's book isn't 'mising'.", "The teacher's book isn't 'missing'."),
        ("en", "enviromentaly", "environmentally"),
        ("en", "Youre late, ive left and it wasnt me", "You're late, I've left and it wasn't me"),
        ("fr", "quelquun a une etagere aujourdhui", "quelqu'un a une étagère aujourd'hui"),
        ("pt", "Politica, video e experiencia", "Política, vídeo e experiência"),
        ("en", "alot, noone, tothe, Infact, myhouse", "a lot, no one, to the, In fact, my house"),
        ("pt", "porisso, apartir", "por isso, a partir"),
        ("fr", "parceque", "parce que"),
        ("en", "tommorow basicly millenia", "tomorrow basically millennia"),
        ("en", "tommorrow surprize pidgeon", "tomorrow surprise pigeon"),
        ("fr", "parmis nous, malgrés tout, toujour", "parmi nous, malgré tout, toujours"),
        ("pt", "derrepente, concerteza", "de repente, com certeza"),
        ("pt", "uma excessão, menas peçoas", "uma exceção, menos pessoas"),
        ("fr", "par hazard, Eden Hazard, Tanpis", "par hasard, Eden Hazard, Tant pis"),
        ("fr", "le gouver\u00adnemment", "le gouvernement"),
        ("pt", "entregá-lo amanha", "entregá-lo amanhã"),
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


KINDS = {
    "verbs with pronouns": {"pt": "fazê-las fê-lo fi-la Fizemo-nos escrevê-lo-íamos quisemo-lo"},
    "rare forms": {
        "pt": "sapateou interrogativamente encolerizasse dentezinho",
        "fr": "tapissières ondoiements sauriennes",
        "en": "whisperingly unhooped gauntleted",
    },
    "compounds": {"fr": "pêle-mêle tam-tam ping-pong", "pt": "pingue-pongue", "en": "hocus-pocus"},
    "abbreviations": {"pt": "sr. sra. vc pq tel.", "fr": "av. mdr", "en": "fyi etc."},
    "inclusive forms": {
        "fr": "lecteur·rice·s directeur(trice)s lecteur-rice-s lect·eur·rice",
        "pt": "amigxs caro(a) alunos/as",
    },
    "cut words": {"fr": "gouver\u00adnement infor-\nmation infor-\r\n  mation infor\u00ad\nmation"},
    "other standards": {"pt": "ténis gémeos idéia falámos", "fr": "cout connaitre", "en": "cafe"},
    "names": {"en": "Al met Prost and Bowden", "fr": "Al et Prost", "pt": "Al e Prost e Pelé"},
    "loans": {"en": "mojito", "fr": "mojito, the end", "pt": "mojito, log, party"},
}


@pytest.mark.parametrize("kind", KINDS)
def test_leaves_alone_each_kind_of_right_text(kind):
    for language, text in KINDS[kind].items():
        assert load(language).correct(text) == text


def test_a_guess_that_is_not_clear_is_offered_and_not_made():
    speller, text = load("pt"), "Uma idéia do goverrno"
    assert speller.correct(text) == "Uma idéia do governo"
    doubt, change = speller.corrections(text, unknown=True)
    assert (doubt.word, doubt.suggestions[0], doubt.sure) == ("idéia", "ideia", False)
    assert change.sure and speller.corrections(text) == [change]
    assert speller.suggest("idéia", k=1) == ["ideia"]
    assert load("fr").suggest("fotografie", k=1) == ["photographie"]


def test_a_capital_inside_a_sentence_hints_at_a_name():
    assert load("en").correct("Huose, huose, Mr Huose") == "House, house, Mr Huose"


def test_a_word_that_keeps_coming_back_is_probably_meant():
    speller = load("en")
    assert speller.correct("a tigor") == "a tiger"
    assert speller.corrections("a tigor, a tigor, a tigor") == []
    assert speller.correct("teh cat, teh dog, teh end") == "the cat, the dog, the end"


def test_a_part_of_a_compound_is_right_only_beside_its_hyphen():
    speller = wl.Speller(wl.Lexicon(["fazer"]), extras=Extras(forms=["ê- emos\tfaz", "-\tlas"]))
    assert speller.corrections("fazê-las fazemos", unknown=True) == []
    assert [found.word for found in speller.corrections("fazê las", unknown=True)] == [
        "fazê",
        "las",
    ]


def test_a_long_list_without_frequencies_still_corrects():
    speller = wl.Speller(wl.Lexicon(sorted(wl.Lexicon.load("en"))))
    assert speller.correct("elephnt kitchn") == "elephant kitchen"


@pytest.mark.parametrize("language", bundled.LANGUAGES)
def test_every_spelling_in_the_list_is_left_alone(language):
    lexicon = load(language).lexicon
    source = wl.Lexicon.load(language, play=False)
    rejected = set(Extras.load(language).rejected)
    assert len(rejected) < 0.02 * len(lexicon) and rejected.isdisjoint(source)
    rejected |= {mistake.split(">")[0] for mistake in Extras.load(language).mistakes}
    words = [word for word in random.Random(0).sample(lexicon.words, 2000) if word not in rejected]
    text = " ".join(spelling for word in words for spelling in lexicon.spellings(word))
    assert load(language).corrections(text) == []


def test_extras_add_names_accept_words_and_reject_others():
    extras = Extras(names=["London", "don't"], accepted=["numpy"], rejected=["pomes"])
    speller = wl.Speller(wl.Lexicon(["bumpy", "poems", "pomes"]), extras=extras)
    assert speller.correct("Londonn dont numpy pomes") == "London don't numpy poems"
    assert speller.suggest("numpyy", k=9) == ["bumpy"] and speller.suggest("pommes") == ["poems"]


def test_unknown_words_are_reported_only_on_request():
    speller, text = load("en"), "Teh xqzwk in london"
    assert [found.word for found in speller.corrections(text)] == ["Teh"]
    assert speller.corrections(text, unknown=True)[1:] == [Correction(4, 9, "xqzwk", (), False)]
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
    cases = [(typo, word) for word, typos in entries for typo in typos.split()]
    first = sum(load("en").suggest(typo, k=1) == [word] for typo, word in cases)
    mended = sum(load("en").correct(typo) == word for typo, word in cases)
    assert first >= 0.86 * len(cases) and mended >= 0.75 * len(cases) > 0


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


@pytest.mark.parametrize("typo", ["bato", "éléfant", "oizo", "maisn", "chevals"])
def test_the_first_suggestion_does_not_depend_on_how_many_are_asked_for(typo):
    assert load("fr").suggest(typo, k=1) == load("fr").suggest(typo, k=9)[:1] != []


def test_a_correction_says_where_it_is():
    speller = wl.Speller(wl.Lexicon(["été", "chat", "chats"]))
    assert speller.corrections("chat: e\u0301te, CHATT") == [
        Correction(6, 10, "e\u0301te", ("été",), sure=True),
        Correction(12, 17, "CHATT", ("CHAT", "CHATS"), sure=True),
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
    speller = wl.Speller(lexicon, text="Il a ôté son chapeau.")
    assert speller.suggest("zté", before="a", k=1) == ["ôté"]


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
            word: Bigrams([]).cost(word, rank) + slip_cost(word, typed, None)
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
