import gzip
from functools import partial

import pytest

import wordlab as wl


@pytest.fixture
def load(write_and_load):
    return partial(write_and_load, wl.LetterValues, "values")


@pytest.mark.parametrize(
    "content",
    [
        "1 ponto: E\n2 pontos: D, G\n10 pontos: Z",
        "# Scrabble\n1: E\n2: D, G # rarer\n\n10: Z\n",
        "1 очко: E\n2 очка: D G\n10 очков: Z",
        "1点：E\n2点：D、G\n10 p: Z",
        "Valeur 1 : E\nValeur 2 : D, G\nValeur 10 : Z",
        "1 point - E\n2 points - D; G.\n10 points - Z",
        "0 point : joker ×2\n1 point : E ×15\n2 points : D ×3, G ×2\n10 points : Z ×1",
        "Scrabble values, 2024\nE 1\nD 2\nG 2\nZ 10",
        "1 punto: E\n2 puntos: D y G\n10 puntos: Z",
        "1 ponto: e\n2 pontos: d, d e g\n10 pontos: z",
        "1 point : E\n2 points : D et G\n10 points : Z",
        ",0\nE,1\nD,2\nG,2\nZ,10",
        '"","x"\n"E",1\n"D",2\n"G",2\n"Z",10',
        '{"E": 1, "D": 2, "G": 2, "Z": 10, " ": 0}',
        "1 point: E x15\n2 points: D, G\n10 points: Z",
        "E 1 x15\nD 2 x3\nG 2 x2\nZ 10 x1",
        "1: E\n2: D e G\n10: Z",
        "letter\tlower\tcount\tpoints\nE\te\t9\t1\nD\td\t4\t2\nG\tg\t3\t2\nZ\tz\t1\t10",
        "letter\tlower\tpoints\nE\te\t1\nD\td\t2\nG\tg\t2\nZ\tz\t10",
        "e=1\nd = 2\ng=2\nz=10",
        "E=1, D=2, G=2, Z=10",
        "E: 1 point\nD, G: 2 points\nZ - 10",
        "1 E\n2 D G\n10 Z",
        "E,1\nD,2\nG,2\nZ,10\nÉ,1\nd,2\n?,0",
        'letter,points\n"E","1"\n"D","2"\n"G","2"\n"Z","10"',
        "Lettre;Valeur\nE;1,0\nD;2,0\nG;2,0\nZ;10,0",
        "Letter\tPoints\tCount\nE\t1\t15\nD\t2\t3\nG\t2\t2\nZ\t10\t1",
        "E,1.0e+00\nD,2.0e+00\nG,2.0e+00\nZ,1.0e+01",
        "letter count points\nE 15 1\nD 3 2\nG 2 2\nZ 1 10",
        '{"E": 1, "D": 2, "G": 2.0, "Z": "10"}',
        '{"1": ["E"], "2": ["D", "G"], "10": "Z"}',
        '{"values": [["E", 1], ["D", 2], ["G", 2], ["Z", 10]]}',
        '[{"letter": "E", "n": 15, "points": 1}, {"letter": "D G", "n": 2, "points": 2},'
        '{"points": 10, "letter": "Z", "n": 1}]',
        '{"e": {"points": 1, "tiles": 9}, "d": {"tiles": 4, "points": 2}, "g": {"points": 2},'
        '"z": {"points": 10, "tiles": 1}, "blank": {"points": 0, "tiles": 2}}',
        '[{"letter": "E", "value": 1}, {"letter": "D", "value": 2}, {"letter": "G", "value": 2},'
        '{"letter": "Z", "value": 10}, {"letter": null, "value": 0}, {"value": 0, "count": 2}]',
        '[{"points": 1, "letters": ["E"]}, {"points": 2, "letters": ["D", "G"]},'
        '{"points": 10, "letters": ["Z"]}]',
        '[["letter", "n", "points"], ["E", 9, 1], ["D", 4, 2], ["G", 3, 2], ["Z", 1, 10]]',
        "letter,count,points\n ,2,0\nE,9,1\nD,4,2\nG,3,2\nZ,1,10\nTotal,19,33",
        "letter;count;points;total points\nE;9;1;9\nD;4;2;8\nG;3;2;6\nZ;1;10;10\nTOTAL;17;;33",
        "letter count points\nE 9 1\nD 4 2\nG 3 2\nZ 1 10\n  2 0\nTotal: 19 tiles",
        "| Letter | Count | Points |\n|---|--:|--:|\n| E | 9 | 1 |\n| D | 4 | 2 |\n| G | 3 | 2 |\n"
        "| Z | 1 | 10 |\n| (blank) | 2 | 0 |",
        'letter count points\n"E" "9" "1"\n"D" "4" "2"\n"G" "3" "2"\n"Z" "1" "10"',
        "Blankostein 0\nE 1\nD 2\nG 2\nZ 10",
        'values = {"e": 1, "d": 2,\n          "g": 2, "z": 10}',
        "E\u0301 1\r\nD 2\r\nG 2\r\nZ 10".encode("utf-16"),
        pytest.param(gzip.compress("É 1\rD 2\rG 2\rZ 10".encode("cp1252")), id="gzip"),
    ],
)
def test_every_form_gives_the_same_values(load, content):
    assert dict(load(content)) == {"e": 1, "d": 2, "g": 2, "z": 10}


@pytest.mark.parametrize("tiles", ["a e i y", "A E I Y", "a, e, i, y", "A, E, I e Y", "a e i & y"])
def test_e_and_y_are_still_tiles(load, tiles):
    assert dict(load(f"1: {tiles}")) == dict.fromkeys("aeiy", 1)


@pytest.mark.parametrize(
    "content, cause, line",
    [
        ("1: A, D\n2: D", "'D' is given two values, 1 and 2", 2),
        ('{"D": 1, "D": 2}', "two values", None),
        ("CH 5\nA 1", "'CH' is not one letter", 1),
        ("AEIOU 1\nD 2", "'AEIOU'", 1),
        ("1: A\n8 puntos: J, LL", "'LL'", 2),
        ("A 1\nD -2", "'-2'", 2),
        ("A;1\nD;2,5", "'2,5'", 2),
        ("letter,n,points\nA,9,1\nB,2,", "'B,2,'", 3),
        ("letter,count,points\nA,9,1\nB,2", "'B,2'", 3),
        ('{"a": {"points": null, "tiles": 9}, "b": {"points": 3}}', "with 'a'", None),
        ("A 1\nDG 2", "'DG' is not one letter", 2),
        ("1: A\nD and G ×2 many", "'D and G ×2 many'", 2),
        ("letter,count,points\nA,9,1\n ,2,5", "',2,5'", 3),
        ('{"a": {"tiles": 9}, "b": {"tiles": 2}}', "how many tiles", None),
        ('{"a": {"x": 1, "y": 9}, "b": {"x": 3, "y": 2}}', "with 'a' .* field", None),
        ("A 1\nD 99999999999", "whole number", 2),
        ("A 1\nD\nG 2", "'D' is not letters with one value", 2),
        ("D\nG 2", "'D' is not letters with one value", 1),
        ("A,9,1\nD,3,2", 'column "points"', 1),
        ('{"A": 1, "D": null}', "'D'", None),
        ("letter,points\nA,NaN\nD,2", "'A,NaN'", 2),
        ("letter,count\nA,9\nD,3", "how many tiles", 2),
        ("lion\npion", "no letter a value", None),
        pytest.param("A 1\n" * 30_000, "past the limit", None, id="too long"),
        ("# nothing", "no letter a value", None),
    ],
)
def test_a_refusal_names_the_cause_and_the_line(load, content, cause, line):
    with pytest.raises(wl.BadFile, match=cause) as caught:
        load(content)
    assert caught.value.line == line


def test_letters_valued_apart_need_keep(load):
    content = "3: Ç\n1: N, C\n8: Ñ, ß"
    with pytest.raises(wl.BadFile, match='line 1: .Ç.*keep="çñß"'):
        load(content)
    assert dict(load(content, keep="çñß")) == {"n": 1, "c": 1, "ç": 3, "ñ": 8, "ß": 8}


def test_x_and_y_are_tiles_before_they_are_words(load):
    assert dict(load("a1 b3 w4 x8 y4 z10")) == {"a": 1, "b": 3, "w": 4, "x": 8, "y": 4, "z": 10}
    assert dict(load("4 points: F H y W")) == dict.fromkeys("fhyw", 4)
    assert dict(load("1 point: A, I e O")) == dict.fromkeys("aieo", 1)


@pytest.mark.parametrize("header", ["letter,count,points,vowel", ",,points,", "a,b,points,c"])
def test_the_remedy_for_a_wide_table_works(load, header):
    rows = "A,9,1,1\nB,2,3,0\n"
    with pytest.raises(wl.BadFile, match='a name for each column, .* "points"'):
        load(rows)
    assert dict(load(f"{header}\n{rows}")) == {"a": 1, "b": 3}


@pytest.mark.parametrize("content", ["I 2\nİ 1", "İ 1\nI 2", "ı 2\ni 1"])
def test_turkish_has_two_letters_i(load, content):
    assert dict(load(content, keep="ı")) == {"ı": 2, "i": 1}
    if "İ" in content:
        with pytest.raises(wl.BadFile, match='keep="ı"'):
            load(content)


def test_other_scripts_and_encodings(load):
    assert load("क 1\nि 2").score("कि") == 3
    assert dict(load("1 очко: А\n5 очков: Ж".encode("koi8-r"), encoding="koi8-r")) == {
        "а": 1,
        "ж": 5,
    }


def test_a_misread_table_is_told_to_name_its_encoding(load):
    with pytest.raises(wl.BadFile, match='encoding="cp1251"'):
        load("1 очко: А, Б\n5 очков: Ж".encode("cp1251"))


def test_letters_with_no_value_are_reported(load):
    with pytest.warns(UserWarning):
        solver = wl.RackSolver(wl.Lexicon(["kiwi"]), load("I 1\nK 10"))
    assert solver.unvalued == "w"


def test_the_reference_table(reference):
    assert wl.LetterValues.load(reference / "rack" / "letters.txt") == wl.LetterValues.load("monta")
