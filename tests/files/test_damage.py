"""Damaged and oversized files raise BadFile and nothing else."""

import bz2
import gzip
import io
import lzma
import os
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

import wordlab as wl
from wordlab import limits

ROW = np.array([0.5, -1.25, 3.1], "<f4").tobytes()
SAMPLES = {
    wl.Lexicon: [
        "été\nchou # a comment\nlion\n",
        'Title\nword;pos;freq\nété;N;1,5\n"chou";N;12\nlion;V;1 200\n',
        "été 12\nchou 7\nlion 3\n",
        "1\tété\t0.5\n2\tchou\t0.25\n",
        '"été", "chou",\n"lion"',
        '{"words": [{"word": "été", "n": 3}, {"word": "chou", "n": 1}]}',
        '["été", "chou", ["lion", 3]]',
        '{"word": {"0": "été", "1": "chou"}, "count": [3, 1], "about": {"a": 1}}',
        '{"été": {"count": 3}, "chou": {"count": 1}, "lion": {}}',
        '{"columns": ["word", "n"], "data": [["été", 3]]}',
        '"mot" "n"\n"1" "été" 3\n"2" "chou" 1\n',
        ",word\n7,été\n9,chou\n",
        "let w = ['été', 'chou'];\n",
        "CHOU a green plant [n]\nLION a big cat [n]\n",
        "* mine\nchou*3,1\nlion+,,4\n",
        "2\nété/S po:nom\nchou/X\n",
    ],
    wl.LetterValues: [
        "1 ponto: E, A\n2 pontos: D, Ç\n",
        "letter,count,points\nA,9,1\nÉ,3,2\n",
        "A=1, B=3\nD 2\n",
        '{"A": 1, "2": ["D", "G"]}',
        '[{"letter": "A", "points": 1}]',
        '{"a": {"points": 1, "tiles": 9}, "b": {"points": 3}}',
    ],
    wl.Vectors: [
        "2 3\nété 0.5 -1 2e-3\nnew york 1.5 2.5 3.5\n",
        "été 0.5 -1 2\nchou 1 2 3\n",
        ",word,0,1\n0,été,0.5,-1\n1,chou,1.5,2\n",
        'word;vector\n"été";"[0.5 -1\n 2]"\nchou;"[1, 2, 3]"\n',
        b"2 3\n\xc3\xa9t\xc3\xa9 " + ROW + b"\nchou " + ROW + b"\n",
    ],
}
SPLINTERS = [*(bytes([b]) for b in b"\0\n\r\t \"',;#[]{}:-.09e\xff\xc3\xa0\x85"), b"nan", b"1e99"]
SPLINTERS += [c.encode() for c in ("²", "٣", "İ", "ß", "\u0301", "\\ud800", "9" * 5000)]


def zipped(data):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        archive.writestr(zipfile.ZipInfo("file"), data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


PACKINGS = [
    lambda data: gzip.compress(data, mtime=0),
    lambda data: lzma.compress(data, preset=0),
    lambda data: data.decode("latin-1").encode("utf-16"),
    bz2.compress,
    zipped,
]


def damaged(rng, samples):
    data = rng.choice(samples)
    data = data.encode() if isinstance(data, str) else data
    if rng.random() < 0.25:
        data = rng.choice(PACKINGS)(data)
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(data))
        put = rng.choice([b"", rng.randbytes(1), rng.choice(SPLINTERS), rng.choice(SPLINTERS)])
        data = data[:at] + put + data[at + rng.choice([0, 0, 1, 1, 1, 4, 12, 999]) :]
    return data


@pytest.mark.filterwarnings("ignore::UserWarning", "error::RuntimeWarning")
@pytest.mark.parametrize("kind", SAMPLES)
def test_damaged_bytes_load_or_raise_bad_file(tmp_path, kind):
    rng, path, loaded = random.Random(0), tmp_path / "file", 0
    others = [sample for samples in SAMPLES.values() for sample in samples]
    for _ in range(1200):
        path.write_bytes(damaged(rng, SAMPLES[kind] if rng.random() < 0.8 else others))
        try:
            report = kind.load(path).report
        except wl.BadFile as error:
            assert error.cause and error.remedy
        else:
            assert report.read == report.kept + sum(report.set_aside.values())
            loaded += 1
    assert 50 < loaded < 1150


def test_a_vector_file_cut_anywhere_is_refused(tmp_path):
    text = b"2 3\na 0.50000 0.25000 0.12500\nb 0.50000 0.25000 0.12345"
    for whole in text, b"2 3\na " + ROW + b"b " + ROW, gzip.compress(text):
        for size in range(len(whole)):
            (tmp_path / "file").write_bytes(whole[:size])
            with pytest.raises(wl.BadFile):
                wl.Vectors.load(tmp_path / "file")


def test_too_many_cells_or_rows(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 100)
    (tmp_path / "file").write_text("a 1 2\n" * 101)
    for kind in SAMPLES:
        with pytest.raises(wl.BadFile, match="limit of 100"):
            kind.load(tmp_path / "file")


@pytest.mark.parametrize("unit", [b"lion\n", b"lion,", b'"lion",\n'])
def test_a_small_archive_of_endless_repeats_is_refused_at_once(tmp_path, unit):
    (tmp_path / "file").write_bytes(gzip.compress(unit * 2**20) * 25)
    with pytest.raises(wl.BadFile, match="100 times its size"):
        wl.Lexicon.load(tmp_path / "file")


def test_only_an_xz_file_needs_lzma(tmp_path):
    (tmp_path / "gz").write_bytes(gzip.compress(b"lion"))
    (tmp_path / "xz").write_bytes(lzma.compress(b"lion"))
    code = (
        "import sys; sys.modules.update(lzma=None, _lzma=None, bz2=None); import wordlab as wl\n"
        "print(*wl.Lexicon.load('gz')); wl.Lexicon.load('xz')"
    )
    env = {**os.environ, "PYTHONPATH": str(Path(wl.__file__).parent.parent)}
    command = [sys.executable, "-c", code]
    run = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert run.stdout == "lion\n" and "BadFile: xz: this Python cannot unpack it" in run.stderr


def test_bundled_data_loads_without_chardet():
    code = (
        "import sys; sys.modules.update(chardet=None); import wordlab as wl\n"
        "wl.Lexicon.load('en'), wl.LetterValues.load('pt'), wl.LetterValues.load('monta')"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


CAPPED = """
import resource, sys
import wordlab as wl
resource.setrlimit(resource.RLIMIT_DATA, (2**30, 2**30))
resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
for kind, path in zip(sys.argv[1::2], sys.argv[2::2]):
    try:
        getattr(wl, kind).load(path)
    except wl.BadFile as error:
        print(error.cause)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="caps memory the Linux way")
def test_oversized_files_are_refused_under_a_cap(tmp_path):
    def bomb(unit):  # gzip members may be joined, so this unpacks to 4 GB
        return gzip.compress(unit * (2**22 // len(unit))) * 1024

    cases = [
        ("Lexicon", bomb(b"lion\n"), "past the limit of 256 MB"),
        ("Vectors", gzip.compress(b"1 3\n") + bomb(b"a"), "far too long"),
        ("Vectors", gzip.compress(b"1 3\n") + bomb(b" " * 9000 + b"\n"), "blank lines"),
        ("Vectors", b"100000000000 3\na " + ROW, "declares 100,000,000,000 rows"),
        ("Vectors", b"1 250000000000\na " + ROW, "250,000,000,000 dimensions"),
        ("Vectors", b"25000000 10000\na" + b" 1" * 10_000, "past the limit of 107,374"),
    ]
    command = [sys.executable, "-c", CAPPED]
    for number, (kind, content, _) in enumerate(cases):
        (tmp_path / str(number)).write_bytes(content)
        command += [kind, tmp_path / str(number)]
    env = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
    causes = subprocess.check_output(command, text=True, env=env).splitlines()
    for (_, _, expected), cause in zip(cases, causes, strict=True):
        assert expected in cause
