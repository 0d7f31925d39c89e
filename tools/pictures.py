"""Play each panel in Chromium and photograph it for the notebooks: python -m tools.pictures [DIR]

Each language gets its own words and labels. With DIR, the English ones go there, in both themes.
"""

import sys
import tempfile
from collections.abc import Callable
from itertools import product
from pathlib import Path
from typing import Any

import nbformat

import wordlab as wl
from tests import browser
from wordlab.i18n import LANGUAGE_NAMES
from wordlab_kit.editions import LOCALES

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "notebooks" / "pictures"
SEARCHES = "02_ladder_paths.ipynb"
LANGUAGES = {name: code for code, name in LANGUAGE_NAMES.items()}
WORDS = {
    "en": {
        "ends": ("head", "tail"),
        "players": {"Player": None, "Robot": "medium"},
        "clues": "grain white sushi",
        "text": "I beleive thier adress is diffrent.",
    },
    "fr": {
        "ends": ("pile", "face"),
        "players": {"Joueur": None, "Robot": "medium"},
        "clues": "chat animal laisse",
        "text": "Les eleves aprennent l'ortographe avec leur proffesseur.",
    },
    "pt": {
        "ends": ("gato", "leão"),
        "players": {"Jogador": None, "Robô": "medium"},
        "clues": "volante motor dirigir",
        "text": "Voce tambem nao é uma excessão.",
    },
}


def ladder(player: Any) -> None:
    for _ in range(3):
        player.enter(player.hint())


def rack(player: Any) -> None:
    language = LANGUAGES[player.text("option:checked")]  # in the menu of word lists
    solver = wl.RackSolver(wl.Lexicon.load(language).common(8000), wl.LetterValues.load(language))
    for _ in range(4):
        tiles = "".join(tile[0] for tile in player.texts("[data-letter]"))
        word = solver.best(tiles, polite=True).word or ""
        if len(player.texts("tr")) < 4:
            player.enter(word)
    player.page.keyboard.type(word[:3])


def clues(player: Any) -> None:
    while len(player.texts(".wl-log .wl-who")) < 12 or not player.texts(".wl-verdict.wl-found"):
        if not player.button("Hint").is_enabled():
            player.enter()
        elif ideas := player.hint():
            player.enter(ideas)
        else:
            player.click("End turn")
    while player.text(".wl-goal-word") == "?":
        player.enter()


def pot(player: Any) -> None:
    while len(player.texts(".wl-word")) < 8 or not player.texts(".wl-theft:nth-last-child(-n+8)"):
        if word := player.hint():
            player.enter(word)
        player.click("End turn")


def replay(player: Any) -> None:
    for _ in range(11):
        player.click("Step ▶")


SCENES: dict[str, tuple[str, Callable[[Any], None]]] = {
    "ladder": ("wl.play(wl.LadderGame(wl.Lexicon.load({language!r}), *{ends}))", ladder),
    "rack": ('wl.play("rack", language={language!r}, seed=3)', rack),
    "clues": ('wl.play("clues", language={language!r}, seed=2, players={players})', clues),
    "pot": ('wl.play("pot", language={language!r}, seed=19, players={players})', pot),
    "explore": ("wl.explore(wl.Vectors.load({language!r}), clues={clues!r})", lambda _: None),
    "proofread": ("wl.proofread(wl.Speller.load({language!r}), text={text!r})", lambda _: None),
}


def scene(name: str, language: str, folder: Path) -> tuple[list[str], Callable[[Any], None]]:
    """The cells to run, and how to play. The labels stay in English, which the plays go by."""
    if name != "replay":
        source, play = SCENES[name]
        return ["import wordlab as wl", source.format(language=language, **WORDS[language])], play
    # The chapter's own searches, up to its side-by-side viewer.
    cells = nbformat.read(folder / SEARCHES, as_version=4).cells
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    last = next(n for n, source in enumerate(code) if "wl.replay(\n" in source)
    before = "\n".join(code[:last]).replace('LANGUAGE = "en"', f"LANGUAGE = {language!r}")
    return [before + '\nwl.use_language("en")', code[last]], replay


def photograph(player: Any, name: str, language: str, folder: Path | None) -> None:
    if folder:
        for theme in ["Dark", "Light"]:
            browser.set_theme(player.page, theme)
            player.panel.screenshot(path=folder / f"{name}-{theme.lower()}.png")
    elif language == "en":
        player.panel.screenshot(path=PICTURES / f"{name}.png")
    else:
        with player.changing():
            player.panel.locator(".wl-ui select").select_option(label=language.upper())
        player.page.wait_for_timeout(1000)  # the labels arrive one by one
        player.panel.screenshot(path=LOCALES / language / "pictures" / f"{name}.png")


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else None
    wanted = sys.argv[2:] or [*SCENES, "replay"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        browser.jupyterlab(scratch, scratch) as address,
        browser.chromium() as chromium,
    ):
        for language, name in product(["en"] if folder else WORDS, wanted):
            sources, play = scene(name, language, Path(scratch))
            notebook = nbformat.read(Path(scratch) / "play.ipynb", as_version=4)
            notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources]
            nbformat.write(notebook, Path(scratch) / f"{name}-{language}.ipynb")
            page = browser.new_page(chromium)
            browser.run_notebook(page, address(f"{name}-{language}.ipynb"))
            player = browser.Player(page, name)
            play(player)
            photograph(player, name, language, folder)
            page.close()


if __name__ == "__main__":
    main()
