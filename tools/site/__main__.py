"""Build the static site: python -m tools.site [FOLDER]"""

import argparse
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from jinja2 import Environment, FileSystemLoader
from platformdirs import user_cache_path

from wordlab.i18n import LANGUAGE_NAMES, catalogue

from ..translations.editions import stored_edition
from . import book, lite, runtime
from .publishing import publish

ROOT = Path(__file__).resolve().parent.parent.parent
LOCALES = Path(__file__).with_name("locales")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "site")
    out = parser.parse_args().folder.resolve()
    if out.exists() and any(out.iterdir()) and not (out / "lite" / "course.json").exists():
        sys.exit(f"{out} holds something other than a wordlab site. Name a new folder.")
    cache = user_cache_path("wordlab-site", ensure_exists=True)
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        build(work / "site", work, cache)
        publish(work / "site", out)  # only now, so that a failure leaves the old site
    print(f"The site is in {out}. To try it: python -m http.server --directory {out}")


def build(out: Path, work: Path, cache: Path) -> None:
    names = LANGUAGE_NAMES
    editions = {language: stored_edition(language) for language in names}
    english = tomllib.loads(Path(__file__).with_name("texts.toml").read_text("utf-8"))
    texts = {
        language: {
            key: catalogue(LOCALES / f"{language}.po").gettext(text)
            for key, text in english.items()
        }
        for language in names
    }
    templates = Environment(loader=FileSystemLoader(book.STATIC), autoescape=True)

    lite.build(editions, texts, out / "lite", work / "lite")
    runtime.build(ROOT, out / "lite" / "static" / "pyodide", cache)
    for language, worked in editions.items():
        book.build(
            worked,
            language,
            names,
            texts[language],
            out / language,
            work / f"book-{language}",
            cache,
        )
        code = f"import wordlab; wordlab.play(ui={language!r})"
        page = templates.get_template("play.html").render(
            language=language, texts=texts[language], code=code
        )
        (out / language / "play.html").write_text(page, "utf-8")
    (out / "index.html").write_text(
        templates.get_template("index.html").render(names=names), "utf-8"
    )
    shutil.copytree(ROOT / "data" / "licences", out / "credits" / "licences")
    shutil.copy(ROOT / "data" / "README.md", out / "credits" / "README.txt")
    shutil.copy(ROOT / "LICENSE", out / "credits" / "LICENSE.txt")
    (out / ".nojekyll").touch()  # or GitHub Pages drops the folders whose names start with _


if __name__ == "__main__":
    main()
