import bz2
import gettext
import gzip
import io
import json
import lzma
import random
import tarfile
import unicodedata
import zipfile
from functools import partial

import pandas as pd
import pytest

import wordlab as wl
from wordlab import bundled

WORDS = ["été", "null", "cœur", "nan", "lion"]
COUNTS = [12000, 3400, 950, 20, 7]
PLAIN = "\n".join(WORDS) + "\n"


@pytest.fixture
def load(write_and_load):
    return partial(write_and_load, wl.Lexicon, "list")


def spelt(lexicon):
    return [lexicon.spelling(word) for word in lexicon]


def zipped(files, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred():
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz") as archive:
        archive.addfile(tarfile.TarInfo("words.txt"))
    return buffer.getvalue()


def table(row, head="", counts=COUNTS):
    """The words out of order, so that only their frequencies can put them back."""
    rows = [row.format(w=WORDS[i], n=counts[i], i=n + 1) for n, i in enumerate([3, 0, 4, 2, 1])]
    return head + "\n".join(rows) + "\n"


UNRANKED = {
    "UTF-8": PLAIN,
    "BOM": PLAIN.encode("utf-8-sig"),
    "UTF-16": PLAIN.encode("utf-16"),
    "UTF-16 with no BOM": PLAIN.encode("utf-16-le"),
    "UTF-16 big-endian": PLAIN.encode("utf-16-be"),
    "UTF-32": PLAIN.encode("utf-32"),
    "Windows-1252": PLAIN.encode("cp1252"),
    "CRLF": PLAIN.replace("\n", "\r\n"),
    "CR": PLAIN.replace("\n", "\r"),
    "no last line end": PLAIN.strip(),
    "blanks and spaces": "\n\n" + PLAIN.replace("\n", " \t\n\n \xa0"),
    "comments": "# a list, by me\n" + PLAIN.replace("lion", "  # big\nlion # a cat, wild"),
    "invisible characters": PLAIN.replace("lion", "\ufeffli\xadon\u200b"),
    "capitals": PLAIN.upper(),
    "decomposed": unicodedata.normalize("NFD", PLAIN),
    "duplicates": PLAIN * 2,
    "gzip": gzip.compress(PLAIN.encode("utf-16")),
    "gzip twice": gzip.compress(gzip.compress(PLAIN.encode())),
    "bzip2": bz2.compress(PLAIN.encode()),
    "xz": lzma.compress(PLAIN.encode()),
    "zip from a Mac": zipped({"a/": "", "a/w.txt": PLAIN, "__MACOSX/a/._w.txt": "\0"}),
    "quoted lines": '"été"\n"null"\n"cœur"\n"nan"\n"lion"',
    "quoted lines with commas": '"été",\n"null",\n"cœur",\n"nan",\n"lion"',
    "quoted and wrapped": '"été", "null",\n"cœur", "nan",\n"lion"',
    "quoted with no last commas": '"été","null","cœur"\n"nan","lion"',
    "single quotes": "'été', 'null', 'cœur', 'nan', 'lion'",
    "wrapped": "été, null, cœur\nnan, lion",
    "wrapped, with a last comma": "été, null, cœur, nan,\nlion,",
    "a quoted table with a last separator": '"mot";"tag";\n'
    + "".join(f'"{w}";"N";\n' for w in WORDS),
    "one line": "été, null, cœur, nan, lion",
    "numbered": "".join(f"{i}. {word}\n" for i, word in enumerate(WORDS, 1)),
    "numbered with gaps": "".join(f"{2 * i + 1}) {word}\n" for i, word in enumerate(WORDS)),
    "a column N°": "N°;Mot\n" + "".join(f"{i};{word}\n" for i, word in enumerate(WORDS, 1)),
    "an index from pandas": ",word\n" + "".join(f"{7 * i},{w}\n" for i, w in enumerate(WORDS)),
    "a vector from R": '"","x"\n' + "".join(f'"{i}","{w}"\n' for i, w in enumerate(WORDS, 1)),
    "bullets": "".join(f"- {word}\n" for word in WORDS),
    "JSON beside other members": json.dumps({"by": ["me"], "words": WORDS, "about": {"a": 1}}),
    "tags": "".join(f"{word}\tNOM\n" for word in WORDS),
    "header": "gloss,mot\n" + "".join(f'"a, b\n{word}",{word}\n' for word in WORDS),
    "lengths": "word,length\n" + "".join(f"{word},{len(word)}\n" for word in WORDS),
    "JSON": json.dumps(WORDS, indent=1),
    "JSON after a comment": "// mine\n# all\n" + json.dumps(WORDS),
    "JSON under a name": json.dumps({"title": "mine", "words": WORDS}),
    "JSON as a set": json.dumps(dict.fromkeys(WORDS, 1)),
    "a program": 'const words = ["été", "null", "cœur", "nan", "lion"];',
    "two arrays": "// mine\nA = ['été', 'null']\nB = (\n 'cœur', 'nan',\n 'lion',\n)",
    "a module": f"export default {json.dumps(WORDS, ensure_ascii=False, indent=2)};",
    "definitions": "".join(f"{w.upper()} a small pet, often furry; a cat [n -S]\n" for w in WORDS),
    "definitions after tabs": "".join(f"{w.upper()}\t(Scots) a {w}, or not [n]\n" for w in WORDS),
    "definitions with a header": "WORD\tSENSE\n" + "\ta pet\n".join(PLAIN.upper().split()),
    "pasted with its fence": f"```json\n{json.dumps(WORDS)}\n```\n",
    "few marks": "* Words\nété 2\nnull*3,1\ncœur+\nnan\nlion ,,3\n",
    "marks": "* By me\n* Words\nété 2\nnull*3,1\ncœur+,,4\nnan\nlion*\n* End\n",
    "a header with another separator": "MOTS\tLONGUEUR\n"
    + "".join(f"{w} ; {len(w)}\n" for w in WORDS),
    "numbered from 101": "".join(f"{101 + i}\t{w}\n" for i, w in enumerate(WORDS * 3)),
    "hunspell": "5\n\tby me\nété/S. po:nom\nnull\ncœur/S\nnan po:adv\nlion/F\tst:lion\n",
}
FRAME = pd.DataFrame(sorted(zip(WORDS, COUNTS)), columns=["word", "count"])
DECIMALS = ["1200,5", "34,25", "34,2", "2", "0,07"]
RANKED = {
    "word count": table("{w} {n}"),
    "count word": table("  {n} {w}"),
    "number word count": table("{i} {w} {n}"),
    "spaces and a header": table("{w} {n}", "word count\n"),
    "spaces and decimal commas": table("{w} {n}", counts=DECIMALS),
    "spaces and a title": table("{w} {n}", "Liste de mots\n"),
    "spaces, a title and a header": table("{w} {n}", "Top 5 words\nword count\n"),
    "commas": table("{w},{n}"),
    "commas and spaces": table("{w}, {n}"),
    "tabs": table("{n}\t{w}"),
    "header": table("{i},{w},NOM,{n}", "id,Word,pos,Frequency\n"),
    "header from pandas": table("{i},{w},{n}", ",word,count\n"),
    "header in another language": table("{w};{n}", "Sana;Frekvenssi\n"),
    "title": table("{w};{n}", "My words, 2024;\n;\nMot;Fréquence\n"),
    "title in the second column": table("{w};{n}", ";My list\nMot;Fréquence\n"),
    "title and no header": table("{w},{n}", "Vocabulary\n\n"),
    "decimal commas": table("{w};{n}", "mot;freq\n", DECIMALS),
    "quoted decimal commas": table('"{w}","{n}"', '"mot","freq"\n', DECIMALS),
    "thousands": table('{w},"{n:,}"'),
    "thousands with points": table("{w};{n:,}").replace(",", "."),
    "thousands with spaces": table("{w};{n:,}").replace(",", "\u202f"),
    "a missing frequency": table("{w},{n}", "word,count\n", [5, 4, 3, 2, "NA"]),
    "ranks": table("{w},{n}", "word,rank\n", [1, 2, 3, 4, 5]),
    "ids with gaps": "".join(f"{101 + i * i}\t{w}\t{COUNTS[i]}\n" for i, w in enumerate(WORDS)),
    "a lemma's frequency first": table(
        "{w}\tx\t{i}\t{n}", "ortho\tlemme\tfreqlemfilms2\tfreqfilms2\n"
    ),
    "colons": table("{w}: {n}"),
    "quotes and spaces": table('"{w}" {n}'),
    "a table from R": table('"{i}" "{w}" {n}', '"mot" "freq"\n'),
    "a table from R with tabs": table('"{i}"\t"{w}"\t{n}', '"mot"\t"freq"\n'),
    "a series from pandas": table("{w},{n}", ",0\n"),
    "ranks from pandas": table("{w},{n}", ",rank\n", [1, 2, 3, 4, 5]),
    **{
        f"JSON from pandas, by {orient}": FRAME.to_json(orient=orient)
        for orient in ("columns", "index", "split", "records", "values", "table")
    },
    "JSON columns": json.dumps(FRAME.to_dict("list")),
    "JSON records by word": FRAME.set_index("word").to_json(orient="index"),
    "JSON object": json.dumps(dict(sorted(zip(WORDS, COUNTS)))),
    "JSON pairs": json.dumps(sorted(zip(WORDS, COUNTS))),
    "JSON records": json.dumps([{"count": n, "word": w} for w, n in sorted(zip(WORDS, COUNTS))]),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", [*UNRANKED, *RANKED])
def test_every_form_gives_the_same_words(load, form):
    lexicon = load({**UNRANKED, **RANKED}[form])
    assert spelt(lexicon) == WORDS
    assert bool(lexicon.ranked) == (form in RANKED)


REFUSED = {
    "empty": (b"", "empty", None),
    "only comments": ("# nothing\n\n", "empty", None),
    "only a header": ("word,pos,frequency\n", "empty", None),
    "empty JSON": ("[]", "empty", None),
    "binary": (b"lion\n" * 100 + b"\1\n", "binary", 101),
    "a picture": (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "binary", None),
    "HTML in UTF-16": ("<html>\n<p>\nlion\n".encode("utf-16"), "HTML", None),
    "two stray quotes": ('word,count\n"a,1\n' + "b,2\n" * 60 + 'c",3\n', "quote", 2),
    "only numbers": ("12\n13\n", "no usable word", None),
    "cut gzip": (gzip.compress(PLAIN.encode())[:-9], "cut short", None),
    "two files": (zipped({"a": PLAIN, "b": PLAIN}), "2 files", None),
    "bzip2 in a zip": (zipped({"a": PLAIN}, zipfile.ZIP_BZIP2), "unusual compression", None),
    "xlsx": (zipped({"[Content_Types].xml": "", "xl/a": ""}), "spreadsheet", None),
    "tar": (tarred(), "tar", None),
    "HTML": ("\n<!DOCTYPE html>\n<p>\nlion\n", "HTML", None),
    "RTF": ("{\\rtf1\nlion\n", "RTF", None),
    "several JSON lists": ('{"animals": ["cat"], "fruit": ["fig"]}', "column='fruit'", None),
    "a ragged glossary": ("Fr;En;De\nchat;cat;Katze\nlapin;rabbit\n", "column='Fr' if", 1),
    "phrases": ("le chat\nla vache\n", r"letters only\.$", None),
    "cut JSON": ('[\n"lion",\n"pio', "JSON", 3),
    "deep JSON": ("[" * 100_000, "JSON", None),
    "two word columns": ("chat,cat\nchien,dog\nloup,wolf\n", "column=1 for 'cat'", 1),
    "bare decimal commas": ("word,freq\nlion,3\npion,2,5\n", "3 cells", 3),
    "open quote": ('word,count\nlion,3\n"pion,2\npaon,1\nrat,1\n', "quote", 3),
}


@pytest.mark.parametrize("form", REFUSED)
def test_a_refusal_names_the_cause_and_the_line(load, form):
    content, cause, line = REFUSED[form]
    with pytest.raises(wl.BadFile, match=cause) as caught:
        load(content)
    assert caught.value.line == line and caught.value.file.endswith("list")


def test_a_missing_path_or_a_folder_is_refused(tmp_path):
    for read in wl.Lexicon.load, wl.LetterValues.load, wl.Vectors.load:
        for path in tmp_path, tmp_path / "absent", "a\0b":
            with pytest.raises(wl.BadFile, match="cannot be opened"):
                read(path)
        with pytest.raises(wl.WordlabError):
            read(3)


def test_column_settles_doubt(load):
    pairs = "chat,cat\nchien,dog\n"
    assert list(load(pairs, column=1)) == ["cat", "dog"]
    assert list(load("Français,English\n" + pairs, column="francais")) == ["chat", "chien"]
    assert list(load("animal\nchat\n", column="animal")) == ["chat"]
    assert list(load('{"animals": ["cat", "dog"], "fruit": ["fig"]}', column="fruit")) == ["fig"]
    for column in "absent", 2:
        with pytest.raises(wl.BadFile, match="column=0 for 'chat'"):
            load(pairs, column=column)
    with pytest.raises(wl.WordlabError, match="column"):
        load(pairs, column=-1)


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize(
    "content",
    [
        "cat 12\nnew york 40\ndog 30",
        "cat 12\ndog 30\nnew york 40\nlos angeles 9\nrio de janeiro 8",
        "1 cat 12\n2 new york 40\n3 dog 30",
        "12 cat\n40 new york\n30 dog",
        "cat N 12\nnew york N 40\ndog N 30",
    ],
)
def test_a_phrase_in_a_list_of_counts_invents_no_word(load, content):
    lexicon = load(content)
    assert (list(lexicon), lexicon.ranked) == (["dog", "cat"], 2)
    assert list(load(content, punctuation="strip"))[0] == "newyork"


def test_total_is_a_word_unless_it_is_the_total(load):
    assert list(load("word,count\napple,3\npear,2\ntotal,90")) == ["total", "apple", "pear"]
    with pytest.warns(UserWarning, match="sum of the other rows"):
        assert list(load("word,count\napple,3\npear,2\nTotal,5")) == ["apple", "pear"]


def test_rank_by_chooses_the_frequencies(load):
    lexique = "ortho\tlemme\tfreqlemfilms2\tfreqfilms2\nfussiez\têtre\t900\t1\nchat\tchat\t9\t7\n"
    assert list(load(lexique)) == ["chat", "fussiez"]
    assert list(load(lexique, rank_by="freqlemfilms2")) == ["fussiez", "chat"]
    assert list(load(lexique, column="lemme")) == ["etre", "chat"]
    assert list(load("cat 1 9\ndog 2 5", rank_by=1)) == ["dog", "cat"]
    with pytest.raises(wl.BadFile, match="rank_by=3 for 'freqfilms2'"):
        load(lexique, rank_by="books")
    with pytest.raises(wl.BadFile, match="'être' is not a number"):
        load(lexique, rank_by="lemme")


def test_the_remedy_for_words_with_notes_works(load):
    content = "cat a small pet, often furry\ndog: a larger one, that barks\nowl a bird, 2 wings\n"
    with pytest.raises(wl.BadFile, match='separator=" " and column=0'):
        load(content, column=0)
    assert list(load(content, separator=" ", column=0)) == ["cat", "dog", "owl"]
    assert list(load("cat=a pet\nowl=a bird", separator="=", column=0)) == ["cat", "owl"]


@pytest.mark.parametrize(
    "words, encoding",
    [
        ("слово кот", "cp1251"),
        ("été forêt", "mac-roman"),
        ("kız şeker", "cp1254"),
        ("été", "cp850"),
    ],
)
def test_encoding_names_any_other_encoding(load, words, encoding):
    content = "\n".join(words.split())
    assert spelt(load(content.encode(encoding), encoding=encoding)) == words.split()


@pytest.mark.parametrize(
    "option", [{"encoding": "klingon"}, {"encoding": "hex"}, {"separator": "ab"}, {"rank_by": 1.5}]
)
def test_a_bad_option_is_named(load, option):
    with pytest.raises(wl.WordlabError, match=next(iter(option))):
        load(PLAIN, **option)


def test_words_that_look_like_a_header_are_words(load):
    assert list(load("word\nward\n")) == ["word", "ward"]
    assert len(load('"word", "ward",\n"cord", "card",\n"care"')) == 5
    assert list(load("word 9\ncount 5\n")) == ["word", "count"]
    assert list(load("chat,cat\nmot,word\nrat,rat\n", column=0)) == ["chat", "mot", "rat"]


def test_the_report_says_what_was_found(load):
    report = load(gzip.compress(RANKED["title"].encode("cp1252"))).report
    for fact in "gzip", "Windows-1252", "';'", "'Mot'", "'Fréquence'", "My words":
        assert fact in str(report)
    assert (report.read, report.kept) == (5, 5)
    assert "stems only" in str(load(UNRANKED["hunspell"]).report)


@pytest.mark.filterwarnings("ignore")
def test_rows_that_are_not_words_are_counted(load):
    lexicon = load('word\tcount\nlion\t5\n"\t4\npion\t3\n\t2\nTotal\t14\n')
    assert list(lexicon) == ["lion", "pion"] and lexicon.report.read == 5
    assert list(load('["lion", null, true]')) == ["lion"]
    assert list(load('[[], ["lion", 3], ["pion", 5]]')) == ["pion", "lion"]


def test_capitals_in_windows_1252(load):
    assert spelt(load("MAÇÃ\nCAFÉ".encode("cp1252"))) == ["maçã", "café"]


def test_a_stray_byte_gives_a_warning_whose_remedy_works(load):
    content = PLAIN.encode() + b"for\xeat\n"
    with pytest.warns(UserWarning, match='encoding="utf-8"'):
        load(content)
    with pytest.warns(UserWarning, match="FFFD"):
        lexicon = load(content, encoding="utf-8")
    assert spelt(lexicon) == WORDS and "line 6" in str(lexicon.report)


@pytest.mark.parametrize("encoding", ["cp1252", "mac-roman", "cp850", "utf-16-le"])
@pytest.mark.parametrize("language", ["fr", "pt"])
def test_the_encoding_of_a_real_list_is_found(load, language, encoding):
    words = [
        word for word in bundled.word_list(language, play=True).ranked[2000:2300] if "œ" not in word
    ]
    assert spelt(load("\n".join(words).encode(encoding))) == spelt(wl.Lexicon(words))


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
def test_cyrillic_is_found(load, encoding):
    words = "слово кот дом море гора река город время человек работа".split()
    assert spelt(load("\n".join(words).encode(encoding))) == words


def test_a_first_accent_may_come_late(load):
    assert spelt(load("lion\n" * 50_000 + "été\n")) == ["lion", "été"]


@pytest.mark.parametrize("row", ["{w},{n}", "{n},{w}", "{w}\t{n}", "{w};{n}", "{w} {n}"])
@pytest.mark.parametrize("header", [True, False])
@pytest.mark.parametrize("cell", ["#DIV/0!", "#VALEUR!", "#N/A"])
def test_an_error_in_a_spreadsheet_costs_one_rank(load, row, header, cell):
    rows = [("word", "count")] * header + [("rat", cell), ("pion", 2), ("lion", 3), ("paon", 1)]
    lexicon = load("\n".join(row.format(w=w, n=n) for w, n in rows))
    assert (list(lexicon), lexicon.ranked) == (["lion", "pion", "paon", "rat"], 3)
    assert f"'rat' with '{cell}'" in str(lexicon.report)


def test_text_among_the_frequencies_costs_one_rank(load):
    lexicon = load("word,count\nlion,3\npion,many\npaon,2\nrat,1\n")
    assert list(lexicon)[-1] == "pion" and "'pion' with 'many'" in str(lexicon.report)


@pytest.mark.parametrize("separator", ",;\t")
def test_a_word_cell_with_a_line_break_is_set_aside(load, separator):
    content = 'word,count\n"pion",2\n"ice\ncream",9\n"lion",3\n'.replace(",", separator)
    with pytest.warns(UserWarning, match="set aside"):
        assert list(load(content)) == ["lion", "pion"]


def test_hunspell_flags_may_come_late(load):
    lexicon = load("1001\n" + "ABS\n" * 1000 + "libro/S\n")
    assert list(lexicon) == ["abs", "libro"]


def test_a_list_that_starts_with_a_number_is_no_hunspell_file(load):
    assert list(load("2\n" + "lion\n" * 100 + "w/o\n")) == ["lion"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "rules, plain, forbidden",
    [
        ("FLAG UTF-8\nFORBIDDENWORD ý", "Sy", "Sý"),
        ("FLAG long\nFORBIDDENWORD {}", "S{}.", "S.{}"),
        ("FLAG num\nFORBIDDENWORD 12", "1,2,112", "3,12"),
        ("AF 2\nAF S # 1\nAF S! # 2\nFORBIDDENWORD !", "1", "2"),
        ("ONLYINCOMPOUND c\nNEEDAFFIX h", "h", "hc"),
    ],
)
def test_what_the_aff_file_forbids_is_set_aside(load, tmp_path, rules, plain, forbidden):
    content = f"2\nmenos/{plain}\nmenas/{forbidden} po:adv\n"
    assert list(load(content)) == ["menos", "menas"]
    (tmp_path / "list.aff").write_text(rules, "utf-8")
    lexicon = load(content)
    assert list(lexicon) == ["menos"] and list(lexicon.report.examples.values()) == [("menas",)]


@pytest.mark.parametrize(
    "words",
    ["かき かぎ はん ぱん ばん", "カス ガス コーヒー", "한국 한글 가 각", "ன ஒ ஔ", "ᬓᬶ ᬓᬸ ᬓ᭄"],
)
def test_scripts_with_no_accents_keep_their_letters(load, words):
    for form in "NFC", "NFD":
        content = unicodedata.normalize(form, words.replace(" ", "\n"))
        assert list(load(content)) == words.split() == wl.fold(content).split()


def test_half_width_kana_are_the_same_words(load):
    assert list(load("ｶﾞｽ\nガス\nｶｽ")) == ["ガス", "カス"] and wl.fold("ｶﾞｽ") == "ガス"


@pytest.mark.parametrize(
    "content", ['[["chat", "cat"], ["loup", "wolf"]]', '["le chat", "la vache"]', "[]"]
)
def test_advice_about_json_does_not_speak_of_lines(load, content):
    with pytest.raises(wl.BadFile) as caught:
        load(content)
    assert "line" not in caught.value.remedy


def test_a_report_is_printed_in_the_language_of_the_moment(load, monkeypatch):
    report = load("lion\nLion\n").report
    monkeypatch.setattr(gettext.NullTranslations, "gettext", lambda self, text: f"<{text}>")
    assert "<same as an earlier word once folded>" in str(report)
    assert report.set_aside == {"same as an earlier word once folded": 1}


@pytest.mark.filterwarnings("ignore")
def test_the_reference_lists(reference):
    folder = reference / "wordlists"
    for name, count in json.loads((folder / "expected.json").read_text()).items():
        assert len(wl.Lexicon.load(folder / name)) == count, name
    assert "nan" in wl.Lexicon.load(folder / "fr_50k.txt")
    with pytest.warns(UserWarning, match="6,981"):
        wl.Lexicon.load(folder / "fr_damaged_fffd.txt")


@pytest.mark.parametrize(
    "words, keep, encoding",
    [
        ("caña cana casa cosa rosa roña niño año años mañana caños", "ñ", "cp1252"),
        ("Bär Bart hart Haut Haus Maus Mäuse Laus Straße Bären Hüte", "äöü", "utf-16"),
        ("коза поза пора кора гора горе море мой рой герой ёлка", "й", "utf-8"),
        ("KIZ KAZ KAR KİR KIR SIR SAZ BİZ BİR KIZAK ARI", "ı", "utf-8"),
        ("कुल काल लाल लोग योग बाल बोल गोल कमल किला", "", "utf-8"),
    ],
)
def test_other_languages_play_the_letter_games(load, tmp_path, words, keep, encoding):
    lexicon = load("\r\n".join(words.split()).encode(encoding), keep=keep)
    assert len(lexicon) == len(words.split()) and not lexicon.ranked

    ladder = wl.LadderGame(lexicon, seed=1)
    while not ladder.over:
        ladder.play(ladder.hint().replace("i", "İ").upper())
    assert ladder.steps == ladder.par > 1

    letters = sorted(set("".join(lexicon)))
    path = tmp_path / "values"
    path.write_text(
        "".join(f"{c.upper() if c != 'i' else c}={n + 1}\n" for n, c in enumerate(letters)),
        encoding,
    )
    solver = wl.RackSolver(lexicon, wl.LetterValues.load(path, keep=keep))
    rack = wl.RackGame(solver, seed=1)
    while not rack.over:
        rack.play(solver.best(rack.rack, bonus_at=rack.bonus_at).word)
    assert rack.score == rack.par > 0

    for bot in wl.pot.BOTS.values():
        pot = wl.PotGame(lexicon, ["A", "B"], rules=wl.PotRules(words_to_win=2), seed=1)
        rng = random.Random(1)
        while not pot.over:
            pot.play_turn(bot, rng)
        assert any(pot.hands)
