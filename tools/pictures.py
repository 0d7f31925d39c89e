"""Play each panel in Chromium and photograph it for the notebooks: python -m tools.pictures [DIR]

With DIR, the pictures go there instead, in both themes.
"""

import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import nbformat

from tests import browser
from wordlab.i18n import LANGUAGE_NAMES
from wordlab_kit.editions import LOCALES

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "notebooks" / "pictures"
SEARCHES = "02_ladder_paths.ipynb"


def ladder(player: Any) -> None:
    for _ in range(3):
        player.enter(player.hint())


def rack(player: Any) -> None:
    import wordlab as wl

    solver = wl.RackSolver(wl.Lexicon.load("en").common(8000), wl.LetterValues.load("en"))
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
    "ladder": ('wl.play(wl.LadderGame(wl.Lexicon.load("en"), "head", "tail"))', ladder),
    "rack": ('wl.play("rack", seed=3)', rack),
    "clues": ('wl.play("clues", seed=2, players={"Player": None, "Robot": "medium"})', clues),
    "pot": ('wl.play("pot", seed=19, players={"Player": None, "Robot": "medium"})', pot),
    "explore": ('wl.explore(wl.Vectors.load("fr"), clues="chat animal laisse")', lambda _: None),
    "proofread": (
        'wl.proofread(wl.Speller.load("en"), text="I beleive thier adress is diffrent.")',
        lambda _: None,
    ),
}


def photograph(page: Any, player: Any, name: str, folder: Path, themes: list[str]) -> None:
    for theme in themes:
        browser.set_theme(page, theme)
        suffix = f"-{theme.lower()}" if len(themes) > 1 else ""
        player.panel.screenshot(path=folder / f"{name}{suffix}.png")
    if folder == PICTURES:  # the same scene again, with each other language's labels
        for code in [code for code in LANGUAGE_NAMES if code != "en"]:
            with player.changing():
                player.panel.locator(".wl-ui select").select_option(label=code.upper())
            page.wait_for_timeout(1000)  # the labels arrive one by one
            player.panel.screenshot(path=LOCALES / code / "pictures" / f"{name}.png")


def main() -> None:
    folder = Path(sys.argv[1]) if sys.argv[1:] else PICTURES
    themes = ["Dark", "Light"] if sys.argv[1:] else ["Light"]
    wanted = sys.argv[2:] or [*SCENES, "replay"]
    with (
        tempfile.TemporaryDirectory() as scratch,
        browser.jupyterlab(scratch, scratch) as address,
        browser.chromium() as chromium,
    ):
        page = browser.new_page(chromium)
        for name in wanted:
            play: Callable[[Any], None]
            if name == "replay":  # the chapter's own searches, up to its side-by-side viewer
                cells = nbformat.read(Path(scratch) / SEARCHES, as_version=4).cells
                code = [cell.source for cell in cells if cell.cell_type == "code"]
                last = next(n for n, source in enumerate(code) if "wl.replay(\n" in source)
                sources, play = ["\n".join(code[:last]) + "\npass", code[last]], replay
            else:
                sources, play = ["import wordlab as wl", SCENES[name][0]], SCENES[name][1]
            scene = nbformat.read(Path(scratch) / "play.ipynb", as_version=4)
            scene.cells = [nbformat.v4.new_code_cell(source) for source in sources]
            nbformat.write(scene, Path(scratch) / f"scene-{name}.ipynb")
            page.close()
            page = browser.new_page(chromium)
            browser.run_notebook(page, address(f"scene-{name}.ipynb"))
            player = browser.Player(page, name)
            play(player)
            photograph(page, player, name, folder, themes)


if __name__ == "__main__":
    main()
