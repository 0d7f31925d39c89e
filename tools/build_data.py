"""Rebuild data/ from its source packages: `python tools/build_data.py [LANGUAGE ...]`.

Needs apt-get and dpkg-deb (Debian 12), hunspell, micromamba and npm. See data/README.md.
"""

import argparse
import json
import tempfile
import tomllib
from dataclasses import dataclass
from pathlib import Path

from bundle import corpora, speller, targets, vectors, words
from bundle.files import write_lines
from bundle.licences import copy_licences
from bundle.sources import Sources
from bundle.spacy_model import read_model

TOOLS = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Language:
    name: str
    word_list: str
    model: str
    thesaurus: str
    dictionary: tuple[str, str]  # a hunspell package, and the name of its files
    values: str


LANGUAGES = {
    "fr": Language(
        "french",
        "wfrench",
        "spacy-model-fr_core_news_md",
        "mythes-fr",
        ("hunspell-fr-classical", "fr"),
        "1:AEILNORSTU 2:DGM 3:BCP 4:FHV 8:JQ 10:KWXYZ",
    ),
    "pt": Language(
        "portuguese",
        "wbrazilian",
        "spacy-model-pt_core_news_md",
        "mythes-pt-br",
        ("hunspell-pt-br", "pt_BR"),
        "1:AEIMORSTU 2:CDLP 3:BN 4:FGHV 5:J 6:Q 8:XZ",
    ),
    "en": Language(
        "english",
        "wamerican",
        "spacy-model-en_core_web_lg",
        "mythes-en-us",
        ("hunspell-en-us", "en_US"),
        "1:AEILNORSTU 2:DG 3:BCMP 4:FHVWY 5:K 8:JX 10:QZ",
    ),
}
MONTA = "1:EAIONRTLSU 2:DG 3:BCMP 5:FHV 8:JX 13:QZ"


def write_values(path: Path, header: str, values: str) -> None:
    groups = (group.split(":") for group in values.split())
    write_lines(path, header, (f"{points}: {', '.join(letters)}" for points, letters in groups))


def only_file(package: Path, pattern: str) -> Path:
    (path,) = (path for path in package.glob(pattern) if not path.is_symlink())
    return path


def build(code: str, sources: Sources, folder: Path) -> None:
    language = LANGUAGES[code]
    labels = tomllib.loads((TOOLS / "bundle" / "labels" / f"{code}.toml").read_text("utf-8"))
    model = read_model(sources.conda(language.model))
    folder.mkdir(parents=True, exist_ok=True)

    word_list = only_file(sources.debian(language.word_list), "usr/share/dict/*")
    ranked, unranked = words.read_list(word_list, model)
    write_lines(
        folder / "words.txt.gz",
        f"From {language.word_list}. Most frequent first; after the empty line, the unranked.",
        [*ranked, "", *unranked],
    )

    published = json.loads((sources.npm("naughty-words") / f"{code}.json").read_bytes())
    frequent = list(model.rows)[: words.AVOID_FROM_KEYS]
    avoid = words.words_to_avoid(published, labels, [*ranked, *unranked, *frequent])
    write_lines(
        folder / "avoid.txt",
        "Offensive words, folded. From LDNOOBW (CC BY 4.0), with model-labelled changes.",
        sorted(avoid),
    )

    extras = words.extra_words(model, ranked + unranked, avoid)
    package, name = language.dictionary
    dictionary = sources.debian(package) / "usr/share/hunspell" / name
    offered, accepted = speller.speller_words(
        model, ranked + unranked, extras, labels["newer"].split(), dictionary
    )
    write_lines(
        folder / "extra_words.txt.gz",
        "Frequent names and newer words that the list lacks, most frequent first.",
        offered,
    )
    write_lines(
        folder / "accepted.txt.gz",
        f"Rarer words that the list lacks. Checked with {package}, or model-labelled.",
        accepted,
    )

    if language.model.endswith("_lg"):
        table = vectors.from_full(model, ranked, extras, avoid)
    else:
        table = vectors.from_pruned(model, ranked, avoid)
    table.save(folder / "vectors.npz")
    write_lines(
        folder / "stand_ins.tsv.gz",
        "A list word without a vector, and the key that stands in for it.",
        map("\t".join, table.stand_ins.items()),
    )

    write_lines(
        folder / "targets.tsv",
        "A model-labelled target, and three clues from the vectors that find it.",
        map("\t".join, targets.witnesses(table, labels["targets"].split())),
    )

    thesaurus = only_file(sources.debian(language.thesaurus), "usr/share/mythes/*.dat")
    write_lines(
        folder / "thesaurus.tsv.gz",
        f"A headword and its synonyms, first sense first. From {language.thesaurus}.",
        map("\t".join, corpora.synonyms(thesaurus, table.answers)),
    )

    europarl = sources.conda("nltk_data") / "lib/nltk_data/corpora/europarl_raw" / language.name
    kept, held_out = corpora.pair_counts(europarl, ranked + unranked)
    header = "The word before, a word, and their count in Europarl (Koehn)"
    write_lines(folder / "pairs.tsv.gz", f"{header}: nine sentences in ten.", kept)
    write_lines(folder / "pairs_held_out.tsv.gz", f"{header}: every tenth sentence.", held_out)

    note = " Ç (3) is left out: it folds to C. K, W and Y have no tile." if code == "pt" else ""
    write_values(folder / "values.txt", f"Scrabble letter values.{note}", language.values)
    if code == "pt":
        write_values(folder / "monta.txt", "Monta Palavras letter values.", MONTA)

    print(
        f"{code}: {len(ranked):,} ranked and {len(unranked):,} unranked spellings, "
        f"{len(table.answers):,} answers, {len(table.clue_only):,} clue-only words, "
        f"{len(table.stand_ins):,} stand-ins, {len(offered):,} extra words, "
        f"{len(accepted):,} accepted, {len(avoid):,} to avoid"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="fr, pt or en (all)")
    parser.add_argument(
        "--work",
        type=Path,
        default=Path(tempfile.gettempdir()) / "wordlab-sources",
        help="where the source packages are unpacked and kept (%(default)s)",
    )
    parser.add_argument("--out", type=Path, default=TOOLS.parent / "data", help="(%(default)s)")
    options = parser.parse_args()
    if unknown := [code for code in options.languages if code not in LANGUAGES]:
        parser.error(f"no such language: {', '.join(unknown)}. Choose from fr, pt and en.")
    sources = Sources(options.work.resolve())
    for code in options.languages or LANGUAGES:
        build(code, sources, options.out / code)
    copy_licences(sources, options.out / "licences")


if __name__ == "__main__":
    main()
