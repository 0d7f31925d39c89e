import bz2
import gzip
import lzma
import pickle
from functools import partial

import numpy as np
import pandas as pd
import pytest

import wordlab as wl
from tests.needs_gensim import datapath, keyed_vectors
from wordlab.files import source

KEYS = ["</s>", "été", "#", "1984", "nan"]
MATRIX = np.random.default_rng(0).normal(size=(5, 4)).round(5).astype("f4")


@pytest.fixture
def load(write_and_load):
    return partial(write_and_load, wl.Vectors, "vectors")


def encoded(key):
    return key.encode() if isinstance(key, str) else key


def text(keys=KEYS, matrix=MATRIX, header=None):
    rows = [encoded(k) + "".join(f" {x:.5f}" for x in r).encode() for k, r in zip(keys, matrix)]
    header = f"{len(keys)} {matrix.shape[1]}\n" if header is None else header
    return header.encode() + b"\n".join(rows) + b"\n"


def binary(keys=KEYS, matrix=MATRIX, header=None, end=b""):
    rows = [encoded(k) + b" " + r.astype("<f4").tobytes() + end for k, r in zip(keys, matrix)]
    return (header or f"{len(keys)} {matrix.shape[1]}\n").encode() + b"".join(rows)


def table(row, between, head=""):
    """Each key in `row`, with `between` between its numbers."""
    numbers = [between.join(f"{x:.5f}" for x in vector) for vector in MATRIX]
    return head + "".join(row.format(i=i, key=KEYS[i], v=v) + "\n" for i, v in enumerate(numbers))


FRAME = pd.DataFrame(MATRIX, KEYS)
FORMS = {
    "tabs and a header": table("{key}\t{v}", "\t", "word\t0\t1\t2\t3\n"),
    "spaces and a header": table("{key} {v}", " ", "sana 1 2 3 4\n"),
    "row numbers": table("{i}\t{key}\t{v}", "\t"),
    "row numbers and spaces": table("{i} {key} {v}", " "),
    "CSV": table("{key},{v}", ","),
    "CSV with spaces": table("{key}, {v},", ", "),
    "CSV with a title": table("{key},{v}", ",", "My vectors,,,,\n,,,,\nword,x1,x2,x3,x4\n"),
    "commas between the numbers": table("{key} {v}", ","),
    "commas and spaces between the numbers": table("{key} {v}", ", "),
    "a tab, then commas": table("{key}\t{v}", ","),
    "a comma, then spaces": table("{key},{v}", " "),
    "a printed array": table('{key},"[{v}]"', " ", "word,vector\n"),
    "a wrapped array": table('{key},"[ {v}]"', "\n ", ",0\n"),
    "a printed list": table('{i},{key},"[{v}]"', ", ", ",word,embedding\n"),
    "a list with no quotes": table("{key} [{v}]", ", "),
    "decimal commas": text().replace(b".", b","),
    "pandas": FRAME.to_csv(),
    "pandas with row numbers": FRAME.reset_index().to_csv(sep="\t"),
    "a French spreadsheet": FRAME.to_csv(sep=";", decimal=",").encode("cp1252"),
    "quoted decimal commas": FRAME.to_csv(decimal=","),
    "R": table('"{key}" {v}', " ", '"V1" "V2" "V3" "V4"\n'),
    "text": text(),
    "GloVe": text(header=""),
    "quoted keys": text([f'"{key}"' for key in KEYS], header=""),
    "binary": binary(),
    "binary with line ends": binary(end=b"\n"),
    "gzip": gzip.compress(binary()),
    "bzip2": bz2.compress(text()),
    "xz": lzma.compress(text(header="")),
    "BOM": b"\xef\xbb\xbf" + text(),
    "UTF-16": text().decode().encode("utf-16"),
    "Latin-1": text().decode().encode("latin-1"),
    "Latin-1 binary": binary([key.encode("latin-1") for key in KEYS]),
    "decomposed": text().decode().replace("é", "e\u0301"),
    "tabs": text().replace(b" ", b"\t"),
    "double spaces": text().replace(b" ", b"  "),
    "trailing spaces": text().replace(b"\n", b" \n"),
    "CRLF and blank lines": text().replace(b"\n", b"\r\n\r\n"),
    "CR": text().replace(b"\n", b"\r"),
    "no last line end": text().strip(),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_vectors(load, form):
    found = load(FORMS[form])
    assert found.words == KEYS and np.array_equal(found.matrix, MATRIX)


@pytest.mark.parametrize("write", [text, binary, lambda keys: text(keys, header="")])
def test_keys_may_hold_spaces(load, write):
    keys = ["new york", ". . .", "a\xa0b\x85", "route 66", "new car"]
    found = load(write(keys))
    assert found.words == keys and np.array_equal(found.matrix, MATRIX)


@pytest.mark.parametrize("write", [text, binary])
def test_unusable_rows_are_set_aside_and_counted(load, write):
    keys = ["a", b"caf\xc3", "a", "zero", "nan", "inf", "", "b"]
    matrix = np.arange(1, 25, dtype="f4").reshape(8, 3) / 8
    matrix[3], matrix[4, 1], matrix[5, 2] = 0, np.nan, np.inf
    with pytest.warns(UserWarning, match="6 of 8 rows"):
        found = load(write(keys, matrix))
    assert found.words == ["a", "b"] and np.array_equal(found.matrix, matrix[[0, 7]])
    assert sorted(found.report.set_aside.values()) == [1, 1, 2, 2]


@pytest.mark.parametrize("write", [text, binary])
def test_more_rows_than_declared_all_load(load, write):
    with pytest.warns(UserWarning, match="declares 2 rows, but it holds 5"):
        assert load(write(header="2 4\n")).words == KEYS


@pytest.mark.parametrize("write", [text, binary])
def test_a_limit_is_reported(load, write):
    found = load(write(), limit=2)
    assert found.words == KEYS[:2] and "first 2 of 5 rows" in str(found.report)
    assert not load(write(), limit=5).report.notes


def test_the_default_is_200_000_rows(load):
    content = "".join(f"w{i} 1 2\n" for i in range(200_001))
    found = load(content)
    assert len(found) == 200_000 and "first 200,000" in str(found.report)


@pytest.mark.parametrize("write", [text, binary])
def test_rows_may_straddle_blocks(load, write, monkeypatch, capsys):
    keys = [f"mot é{i}" if i % 7 == 3 else f"é{i}" for i in range(3000)]
    matrix = np.random.default_rng(1).normal(size=(3000, 20)).round(5).astype("f4")
    monkeypatch.setattr(source, "BLOCK", 4099)
    found = load(write(keys, matrix), limit=None)
    assert found.words == keys and np.array_equal(found.matrix, matrix)
    assert capsys.readouterr() == ("", "")


REFUSED = {
    "few rows": (text(header="9 4\n"), "declares 9 rows, but it holds 5", 1),
    "few binary rows": (binary(header="9 4\n"), "declares 9 rows, but it holds 5", 1),
    "no rows": ("0 4\n", "no usable vector", None),
    "short row": ("2 3\na 1 2 3\n\nb 1\n", "1 number instead of 3", 4),
    "short first row": ("a 1 2\nb 1 2 3\nc 1 2 3\n", "2 numbers instead of 3", 1),
    "long row": ("2 2\na 1 2\nb 1 2 3\n", "3 numbers instead of 2", 3),
    "only a key": ("2 1\na 1\n7\n", "0 numbers", 3),
    "wrong width": (text(header="5 3\n"), "4 numbers instead of 3", 2),
    "wrong binary width": (binary(header="5 3\n", end=b"\n"), "32-bit", None),
    "not a number": ("a;0,5;1,5\nb;0,5;oops\nc;1,5;2\nd;1;2\n", "'b', 'oops' is not", 2),
    "an empty cell": ("a,0.5,1,2\nb,0.5,,2\nc,1,2,3\nd,1,2,3\n", "'b' has 2 numbers", 2),
    "a shortened array": ('word,v\ncat,"[0.1 0.2 ... 0.3]"\n', "shortened", 2),
    "a cut array": ('a,"[0.1\n 0.2]"\nb,"[0.1\n', "not closed", 3),
    "a column of tags": ("cat\tNOUN\t.1\t.2\nrun\tVERB\t.3\t.4\n", "several columns", 1),
    "a column of counts": ("word,count,x,y\ncat,9,.1,.2\ndog,7,.3,.4\n", "'count' is no part", 1),
    "JSON": ('{"cat": [0.1, 0.2], "dog": [0.3, 0.4]}', "JSON", None),
    "negatives in brackets": ("a,0.1,(0.2)\nb,0.3,0.4\n", r"'\(0.2\)' is not a number", 1),
    "words last": ("0.1,0.2,cat\n0.3,0.4,dog\n", "word and then numbers", 1),
    "counts among spaces": ("word count x\ncat 9 .1\ndog 7 .3\n", "'count' is no part", 1),
    "no words, in CSV": ("0.11,0.52,0.1\n0.4,0.5,0.1\n", "metadata file", 1),
    "cut number": (text()[:-3], "cut short", 6),
    "cut binary": (binary()[:-3], "middle of row 5", None),
    "cut gzip": (gzip.compress(text())[:-20], "cut short", None),
    "no words": ("0.11\t0.52\t-0.30\n-1e-05\t0.2\t0.3\n0.4\t0.5\t0.6\n", "metadata file", 1),
    "no words, in two dimensions": ("0.11\t0.52\n0.4\t0.5\n", "metadata file", 1),
    "word list": ("lion 12\npion 7\n", "Lexicon.load", 1),
    "pickle": (pickle.dumps({"a": [1.0]}), "pickle", None),
    "LFS": ("version https://git-lfs.github.com/spec/v1\nsize 12\n", "git lfs pull", None),
    "HTML": ("<html><body>Not found</body></html>", "HTML", None),
}


@pytest.mark.parametrize("form", REFUSED)
def test_a_refusal_names_the_cause_and_the_line(load, form):
    content, cause, line = REFUSED[form]
    with pytest.raises(wl.BadFile, match=cause) as caught:
        load(content)
    assert caught.value.line == line


def test_the_remedy_for_numbers_with_no_words_works(tmp_path):
    np.savetxt(path := tmp_path / "tensor.tsv", MATRIX, delimiter="\t")
    with pytest.raises(wl.BadFile, match=r"Vectors\(words, numpy.loadtxt\(path\)\)"):
        wl.Vectors.load(path)
    assert np.array_equal(wl.Vectors(KEYS, np.loadtxt(path))["été"], MATRIX[1])


@pytest.mark.parametrize("header", ["word,0,1", "label,1,2", ",0,1", "0,1,2", "w,x,y"])
def test_a_narrow_table_may_have_a_header(load, header):
    assert load(f"{header}\ncat,0.5,0.25\ndog,0.1,0.2\n").words == ["cat", "dog"]


def test_whole_numbers_can_be_keys(load):
    assert load(text(list("12345"), header="")).words == list("12345")
    assert load("e1 0.5 0.1\ne2 0.2 0.3\n").words == ["e1", "e2"]


@pytest.mark.parametrize("write", [text, binary])
def test_another_encoding_is_found_or_named(load, write):
    keys = "кот дом слово море гора".split()
    content = write([key.encode("cp1251") for key in keys])
    assert load(content).words == keys == load(content, encoding="cp1251").words


@pytest.mark.parametrize("write", [text, binary])
def test_a_cut_key_does_not_spoil_the_others(load, write):
    with pytest.warns(UserWarning, match="2 of 5"):
        found = load(write(["été", b"caf\xc3", "forêt", "é€".encode()[:-1], "lion"]))
    assert found.words == ["été", "forêt", "lion"]


@pytest.mark.parametrize("separator", ",;\t")
def test_a_table_may_have_any_key(load, separator):
    keys = ["the", ",", '"', "new york", "a;b"]
    assert load(pd.DataFrame(MATRIX, keys).to_csv(sep=separator)).words == keys


@pytest.mark.parametrize("first", ["cat 0 1", "cat 1 2", "word 2 1", "word 0.0 1.0"])
def test_a_small_example_has_no_header(load, first):
    assert load(f"{first}\ndog 0.5 0.25\n").words == [first.split()[0], "dog"]


def test_tagged_keys_play_without_their_tags(load):
    found = load(binary(["</s>", "le_d", "chat_n", "chien_n", "manger_v"], end=b"\n"))
    assert np.array_equal(found["chat"], MATRIX[2]) and "chat" in found.targets


def test_targets_are_real_words():
    targets = wl.Vectors.load(datapath("lee_fasttext.vec")).targets
    assert len(targets) > 100 and all(map(str.isalpha, targets))
    assert not {"</s>", "the"} & set(targets)


@pytest.mark.parametrize(
    "name, shape, options",
    [
        ("euclidean_vectors.bin", (2747, 10), {"binary": True}),
        ("test_glove.txt", (76, 50), {"no_header": True}),
        ("lee_fasttext.vec", (1762, 10), {}),
        ("word2vec_pre_kv_c", (1750, 10), {}),
        ("pang_lee_polarity_fasttext.vec", (1694, 100), {"encoding": "cp1252"}),
    ],
)
def test_clean_files_agree_with_gensim(name, shape, options):
    ours = wl.Vectors.load(datapath(name))
    theirs = keyed_vectors().load_word2vec_format(datapath(name), **options)
    assert ours.matrix.shape == shape and ours.words == theirs.index_to_key
    assert np.array_equal(ours.matrix, theirs.vectors)


@pytest.mark.parametrize(
    "name, cause",
    [
        ("pretrained.vec", "declares 3 rows, but it holds 1"),
        ("lee_fasttext_new.bin", "fastText model"),
        ("lee_fasttext.bin", "fastText model"),
        ("word2vec_pre_kv_py3", "pickle"),
    ],
)
def test_other_gensim_files_are_explained(name, cause):
    with pytest.raises(wl.BadFile, match=cause):
        wl.Vectors.load(datapath(name))
