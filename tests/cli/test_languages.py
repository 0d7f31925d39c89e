"""Which language a command speaks, and that it speaks no other."""

import argparse
import io
import re
from contextlib import suppress

import pytest

from tests import browser
from tools.translations import pseudo
from wordlab import i18n
from wordlab.clues import BOTS
from wordlab_kit.cli import _COMMANDS, main
from wordlab_kit.cli.pot import PotTerminal
from wordlab_kit.editions.folders import copy_course


@pytest.mark.parametrize(
    ("line", "typed", "said"),
    [
        ("pot lang=pt bots=easy seed=1", "Ana\nzq\n", ["Seu nome:", "“zq”", "Até logo."]),
        ("clues lang=fr seed=1", "Ana Bob\nchat\n", ["trois indices pour", "Au revoir."]),
        ("clues lang=fr ui=en seed=1", "Ana Bob\n", ["three clues for", "< sends you back"]),
        ("rack folgauv --language pt --blanks 1", "", ["pontos; curinga para"]),
    ],
)
def test_prompts_and_refusals(line, typed, said, monkeypatch, capsys):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    assert main(line.split()) == 0
    output = capsys.readouterr().out
    assert [text for text in said if text not in output] == []


@pytest.fixture
def said(monkeypatch, capsys, tmp_path):
    """Runs a command in an empty folder. Each translated sentence has accents and its language."""

    class Marked(pseudo.Accents):
        def gettext(self, message):
            return f"‹{i18n.language}›{super().gettext(message)}"

    def said(line):
        capsys.readouterr()
        with suppress(SystemExit):
            main(line.split())
        return "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(i18n, "_messages", lambda code: Marked())
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return said


def spoken(text):
    return "".join(set(re.findall("‹(..)›", text)))


@pytest.mark.parametrize(
    ("line", "language"),
    [
        ("rack --top x", "en"),
        ("rack --top x --language fr", "fr"),
        ("rack top=x Language=PT", "pt"),
        ("rack --language=es", "en"),
        ("pot lang=fr nonsense=1", "fr"),
        ("pot lang=fr --ui pt --help", "pt"),
        ("--help --language fr", "fr"),
        ("update nowhere --language pt", "pt"),
        ("league nowhere --language fr", "fr"),
    ],
)
def test_an_option_chooses_the_language_of_the_help_and_the_last_error(said, line, language):
    assert spoken(said(line)) == language
    assert i18n.language == "en" and argparse.ArgumentParser().format_usage().startswith("usage: ")


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANG": "de_DE", "LANGUAGE": "de:pt_BR:en"}, "pt"),
        ({"LANG": "fry_NL", "LC_ALL": ""}, "en"),
    ],
)
def test_then_the_system_does(said, monkeypatch, variables, language):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert spoken(said("")) == spoken(said("rack --top x")) == language
    assert spoken(said("rack --top x --language en")) == "en"


def test_a_course_folder_comes_before_the_system(said, monkeypatch, tmp_path):
    copy_course(tmp_path / "c", language="pt", names=["play.ipynb"])
    monkeypatch.setenv("LANG", "fr_FR")
    assert spoken(said("update c --nonsense")) == spoken(said("students c")) == "pt"
    assert spoken(said("rack --top x")) == "fr"
    monkeypatch.chdir(tmp_path / "c")
    assert spoken(said("rack --top x")) == spoken(said("--help")) == "pt"


@pytest.mark.parametrize(
    "line",
    [
        *(f"{command} --help" for command in ["", *_COMMANDS]),
        *("nonsense", "students", "rack --top", "rack --help=1", "pot --lang de"),
        "league x --games many",
    ],
)
def test_no_word_of_the_help_or_of_argparses_errors_is_left_in_english(said, line):
    """What is left without accents is what a user types, and what stands for it."""
    text = said(f"{line} --language fr").replace("‹fr›", "")
    typed = r"wordlab( \w+)?|(?<!\w)--?\w[\w-]*( [A-Z]+\b)?|\{.*?\}|'.*?'|true\|false|N\|all|BOT"
    words = re.findall(r"[^\W\d]+", re.sub(typed, "", text, flags=re.A))
    plain = {word for word in words if word.isascii() and re.search("[aeiouy]", word, re.I)}
    assert len(words) > len(plain) and plain <= {*_COMMANDS, *PotTerminal.bots, *BOTS, "int", "all"}


@pytest.mark.parametrize("command", _COMMANDS)
def test_the_help_begins_with_the_whole_command(said, command):
    first = said(f"{command} --help --language fr").splitlines()[0]
    assert first.count(":") == 1 and f": wordlab {command} " in first.replace("‹fr›", "")


@pytest.mark.browser
@pytest.mark.slow  # it starts JupyterLab
def test_jupyterlab_speaks_the_folders_language_unless_the_user_has_chosen(chromium, tmp_path):
    def menus():
        page = browser.new_page(chromium)
        browser.open_notebook(page, address("play.ipynb"))
        found = page.locator("#jp-MainMenu .lm-MenuBar-itemLabel").all_inner_texts()
        page.close()
        return found

    copy_course(tmp_path / "course", students=True, language="fr", names=["play.ipynb"])
    settings = tmp_path / "JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/translation-extension"
    with browser.jupyterlab(tmp_path / "course", tmp_path) as address:
        assert "Fichier" in menus()
        files = [path for path in (tmp_path / "JUPYTER_CONFIG_DIR").rglob("*") if path.is_file()]
        assert not [path for path in files if b"fr_FR" in path.read_bytes()]
        settings.mkdir(exist_ok=True)
        (settings / "plugin.jupyterlab-settings").write_text('{"locale": "en"}')
        assert "File" in menus()
