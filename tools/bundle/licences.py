"""Copy each source's licence out of its package."""

from pathlib import Path

from .sources import VERSIONS, Sources

_COMMON = Path("/usr/share/common-licenses")  # Debian's packages point here for the full texts
_THESAURI = ("en/*\n", "fr_FR/thes_fr.dat\n", "pt_BR/*\n", "pt_PT/*\n")


def _freedict_notices(sources: Sources) -> str:
    """Debian's notices for the dictionaries used, and the text of CC BY-SA 3.0."""
    stanzas = []
    for package in (name for name in VERSIONS if name.startswith("dict-freedict-")):
        notice = sources.debian(package) / "usr/share/doc" / package / "copyright"
        starts = (f"Files: {package.removeprefix('dict-freedict-')}/", "License: CC-BY-SA-3.0")
        stanzas += [s for s in notice.read_text("utf-8").split("\n\n") if s.startswith(starts)]
    return "\n".join(f"{stanza.strip()}\n" for stanza in dict.fromkeys(stanzas))


def copy_licences(sources: Sources, folder: Path) -> None:
    def notice(package: str) -> str:
        return (sources.debian(package) / "usr/share/doc" / package / "copyright").read_text(
            "utf-8"
        )

    def credit(model: str, title: str) -> str:
        path = next(sources.conda(f"spacy-model-{model}").glob("**/LICENSES_SOURCES"))
        sections = f"\n{path.read_text('utf-8')}".split("\n# ")
        return f"# {next(text for text in sections if text.startswith(title)).strip()}\n"

    texts = {
        name: notice(name)
        for name in ("wfrench", "wbrazilian", "wamerican", "hunspell-fr-comprehensive")
    }
    for name in ("GPL-2", "LGPL-2.1", "LGPL-3", "GPL-3", "MPL-2.0", "CC0-1.0"):
        texts[name] = (_COMMON / name).read_text("utf-8")
    starts = tuple(f"Files: dictionaries/{files}" for files in _THESAURI)
    stanzas = notice("mythes-fr").split("\n\n")
    texts["mythes"] = "\n".join(f"{stanza}\n" for stanza in stanzas if stanza.startswith(starts))
    texts["WordNet"] = credit("en_core_web_lg", "WordNet")
    for model in ("fr_core_news_md", "pt_core_news_md", "en_core_web_lg"):
        texts[f"vectors-{model}"] = credit(model, "Explosion")
    texts["LDNOOBW-CC-BY-4.0"] = (sources.npm("naughty-words") / "LICENSE").read_text("utf-8")
    europarl = sources.conda("nltk_data") / "lib/nltk_data/corpora/europarl_raw/README"
    texts["europarl"] = europarl.read_text("utf-8")
    readme = next(sources.pypi("wordfreq").glob("*.dist-info/METADATA")).read_text("utf-8")
    texts["wordfreq"] = readme[readme.index("## License") :].strip() + "\n"
    share_alike = next(sources.conda("spacy-model-pt_core_news_md").glob("**/LICENSES_SOURCES"))
    texts["CC-BY-SA-4.0"] = share_alike.with_name("LICENSE").read_text("utf-8")
    texts["freedict"] = _freedict_notices(sources)
    corpora = europarl.parent.parent
    texts["wiktionary-wordnet"] = (corpora / "extended_omw/README").read_text("utf-8")
    texts["OpenWN-PT"] = (corpora / "omw-1.4/por/LICENSE").read_text("utf-8")
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in texts.items():
        (folder / f"{name}.txt").write_bytes(text.encode())
