import pytest

import wordlab as wl
from tools.site.stills import is_panel, sentence_of
from wordlab import i18n


def output(value):
    return {"data": {"text/plain": repr(value).splitlines(keepends=True)}}


@pytest.mark.parametrize("language", i18n.LANGUAGE_NAMES)
def test_widgets_are_known_by_their_text_in_each_language(language):
    with i18n.speaking(language):
        figure = output(wl.live(lambda figure: "<b>: 3 > 2\nand more"))
        panel = output(wl.play("ladder", lexicon=wl.Lexicon.load("en"), seed=1))
    assert sentence_of(figure) == "<b>: 3 > 2\nand more" and not is_panel(figure)
    assert sentence_of(panel) is None and is_panel(panel)
    for other in map(output, [wl.Lexicon, wl.fold, wl, "<wordlab live figure>"]):
        assert sentence_of(other) is None and not is_panel(other)
