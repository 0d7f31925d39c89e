"""The terminal games speak the language that they are played in."""

import io

import pytest

from wordlab_kit.cli import main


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
