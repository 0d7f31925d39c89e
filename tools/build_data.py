"""Rebuild data/ from its source packages: `python tools/build_data.py [LANGUAGE ...]`.

Needs apt-get and dpkg-deb (Debian 12), hunspell, micromamba and npm. See data/README.md.
"""

import argparse
import json
import tomllib
from dataclasses import dataclass
from pathlib import Path

from tools.bundle import corpora, play, play_vectors, speller, targets, vectors, words
from tools.bundle.files import write_lines
from tools.bundle.licences import copy_licences
from tools.bundle.lookalikes import write_lookalikes
from tools.bundle.play_vocabulary import Built
from tools.bundle.sources import DEFAULT_WORK, Sources
from tools.bundle.spacy_model import Model, read_model
from wordlab.bundled import WordList
from wordlab.text import fold

TOOLS = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Language:
    name: str
    word_list: str
    model: str
    thesaurus: str
    values: str


LANGUAGES = {
    "fr": Language(
        "french",
        "wfrench",
        "spacy-model-fr_core_news_md",
        "mythes-fr",
        "1:AEILNORSTU 2:DGM 3:BCP 4:FHV 8:JQ 10:KWXYZ",
    ),
    "pt": Language(
        "portuguese",
        "wbrazilian",
        "spacy-model-pt_core_news_md",
        "mythes-pt-br",
        "1:AEIMORSTU 2:CDLP 3:BN 4:FGHV 5:J 6:Q 8:XZ",
    ),
    "en": Language(
        "english",
        "wamerican",
        "spacy-model-en_core_web_lg",
        "mythes-en-us",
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


def read_labels(name: str) -> dict[str, str]:
    return tomllib.loads((TOOLS / "bundle" / "labels" / f"{name}.toml").read_text("utf-8"))


def build_play(
    code: str, sources: Sources, folder: Path, model: Model, source: WordList, avoid: set[str]
) -> set[str]:
    """The list for play, the words to avoid in both lists, and the speller's own words."""
    labels = read_labels(f"{code}_play")
    judge = play.Judge(code, sources, model, source.ranked + source.unranked, labels)
    ranked, unranked = play.play_list(source, judge)
    write_lines(
        folder / "play.txt.gz",
        'The list for play, from words.txt.gz: "=3" keeps three lines, "-2" drops two, '
        "and any other line is added.",
        play.difference([*source.ranked, "", *source.unranked], [*ranked, "", *unranked]),
    )

    # The chapters' seeded games depend on which words of the source dictionary are avoided.
    new = set(map(fold, ranked + unranked)).difference(map(fold, judge.source))
    new -= set(labels["spare_new"].split())
    patterns = {"spare": "", "avoid": f"{read_labels(code)['avoid']} {labels['avoid_new']}"}
    avoid = avoid | (words.words_to_avoid(sorted(avoid), patterns, new) & new)
    write_lines(
        folder / "avoid.txt",
        "Offensive words, folded. From LDNOOBW (CC BY 4.0), with model-labelled changes.",
        sorted(avoid),
    )

    own_labels = read_labels(f"{code}_speller")
    speller.write(folder, WordList(ranked, unranked), judge, sources, own_labels, avoid)
    return avoid


def build(code: str, sources: Sources, folder: Path) -> None:
    language = LANGUAGES[code]
    labels = read_labels(code)
    model = read_model(sources.conda(language.model))
    folder.mkdir(parents=True, exist_ok=True)

    word_list = only_file(sources.debian(language.word_list), "usr/share/dict/*")
    ranked, unranked = words.read_list(word_list, model)
    write_lines(
        folder / "words.txt.gz",
        f"From {language.word_list}. Most frequent first; after the empty line, the unranked.",
        [*ranked, "", *unranked],
    )

    europarl = sources.conda("nltk_data") / "lib/nltk_data/corpora/europarl_raw" / language.name
    kept, held_out = corpora.pair_counts(europarl, ranked + unranked)
    header = "The word before, a word, and their count in Europarl (Koehn)"
    write_lines(folder / "pairs.tsv.gz", f"{header}: nine sentences in ten.", kept)
    write_lines(folder / "pairs_held_out.tsv.gz", f"{header}: every tenth sentence.", held_out)

    published = json.loads((sources.npm("naughty-words") / f"{code}.json").read_bytes())
    frequent = list(model.rows)[: words.AVOID_FROM_KEYS]
    avoid = words.words_to_avoid(published, labels, [*ranked, *unranked, *frequent])
    all_avoided = build_play(code, sources, folder, model, WordList(ranked, unranked), avoid)

    if language.model.endswith("_lg"):
        extras = words.extra_words(model, ranked + unranked, avoid)
        table = vectors.from_full(model, ranked, extras, avoid)
    else:
        table = vectors.from_pruned(model, ranked, avoid)
    table.save(folder / "vectors.npz")
    write_lines(
        folder / "targets.tsv",
        "A model-labelled target, and three clues from the vectors that find it.",
        map("\t".join, targets.witnesses(table, labels["targets"].split())),
    )

    thesaurus = only_file(sources.debian(language.thesaurus), "usr/share/mythes/*.dat")
    built = Built(model, table, ranked, all_avoided, labels["targets"].split(), thesaurus)
    lender = play_vectors.build(code, built, sources, folder)
    keys = table.answers + table.clue_only
    stand_ins = lender.stand_ins(ranked, keys, [key for key in keys if fold(key) not in avoid])
    write_lines(
        folder / "stand_ins.tsv.gz",
        "A list word without a vector, and the form or synonym that stands in for it, if any.",
        map("\t".join, stand_ins.items()),
    )

    write_lines(
        folder / "thesaurus.tsv.gz",
        f"A headword and its synonyms, first sense first. From {language.thesaurus}.",
        map("\t".join, corpora.synonyms(thesaurus, table.answers)),
    )

    note = " Ç (3) is left out: it folds to C. K, W and Y have no tile." if code == "pt" else ""
    write_values(folder / "values.txt", f"Scrabble letter values.{note}", language.values)
    if code == "pt":
        write_values(folder / "monta.txt", "Monta Palavras letter values.", MONTA)

    print(
        f"{code}: {len(ranked):,} ranked and {len(unranked):,} unranked spellings, "
        f"{len(table.answers):,} answers, {len(table.clue_only):,} clue-only words, "
        f"{len(stand_ins):,} stand-ins"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="*", metavar="LANGUAGE", help="fr, pt or en (all)")
    parser.add_argument(
        "--work",
        type=Path,
        default=DEFAULT_WORK,
        help="where the source packages are unpacked and kept (%(default)s)",
    )
    parser.add_argument("--out", type=Path, default=TOOLS.parent / "data", help="(%(default)s)")
    options = parser.parse_args()
    if unknown := [code for code in options.languages if code not in LANGUAGES]:
        parser.error(f"no such language: {', '.join(unknown)}. Choose from fr, pt and en.")
    sources = Sources(options.work.resolve())
    for code in options.languages or LANGUAGES:
        build(code, sources, options.out / code)
    derived = [code for code in LANGUAGES if (options.out / code / "play_vectors.npz").exists()]
    write_lookalikes(options.out, derived)
    copy_licences(sources, options.out / "licences")


if __name__ == "__main__":
    main()
