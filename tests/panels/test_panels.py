"""The panels' logic, without a browser. test_browser.py plays them for real."""

import gc
import gettext
import re

import numpy as np
import pytest
from ipywidgets import Button
from ipywidgets.widgets import widget as registry

import wordlab as wl
from wordlab import i18n
from wordlab.i18n import LANGUAGE_NAMES
from wordlab_kit.watchdog import Watchdog

GAMES = ["ladder", "rack", "clues", "pot"]
WORDS = wl.Lexicon("lion pion paon pain lions loin chou".split())


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from descendants(child)


def click(panel, key):
    buttons = (w for w in descendants(panel) if isinstance(w, Button))
    next(button for button in buttons if f"wl-{key}" in button._dom_classes).click()
    assert "wl-refused" not in panel.message.value, panel.message.value


def a_move(panel):
    game = panel.game
    if game.over:
        return ""
    if panel.name == "ladder":
        return game.hint()
    if panel.name == "rack":
        return game.solver.best(game.rack, blanks=game.blanks).word
    if panel.bot():
        return ""
    if panel.name == "pot":
        return next((move.word for move in game.legal_moves()), "")
    near = [word for word, _ in game.vectors.nearest(game.target, k=30)] if game.target else []
    return " ".join([word for word in near if not wl.clues.related(word, game.target)][:3])


def move(panel):
    text = a_move(panel)
    if panel.name == "pot" and not text:
        click(panel, "end_turn")
    elif panel.name == "rack" and not text:
        click(panel, "skip")
    else:
        assert panel.enter(text), panel.message.value


def play_out(panel):
    for _ in range(1000):
        if panel.game.over:
            return
        move(panel)
    raise AssertionError("the game did not end")


@pytest.mark.parametrize("ui", LANGUAGE_NAMES)
@pytest.mark.parametrize("name", GAMES)
def test_each_game_plays_to_its_end_in_each_language_and_leaks_no_widget(name, ui):
    gc.collect()
    before = set(registry._instances)
    panel = wl.play(name, seed=1, ui=ui)
    alive = len(registry._instances)
    for _ in range(2):
        first = panel.game
        assert (first.vectors if name == "clues" else first.lexicon).language == ui
        play_out(panel)
        click(panel, "again")
        assert panel.game is not first and not panel.game.over
    assert len(registry._instances) == alive
    panel.close()
    assert set(registry._instances) == before


@pytest.mark.parametrize("name", GAMES)
def test_a_seed_fixes_the_game_and_two_panels_keep_apart(name):
    one, two = wl.play(name, seed=5), wl.play(name, seed=5)
    start = two.board.value
    assert one.board.value == start
    one._ui.value = "pt"
    play_out(one)
    assert two.board.value == start and two.ui == "en" and not two.game.over


@pytest.mark.parametrize("name", GAMES)
def test_a_game_in_progress_goes_on(name):
    first = wl.play(name, language="fr", seed=2)
    move(first)
    second = wl.play(first.game)
    assert second.game is first.game and second.language.value == "fr"
    assert second.board.value == first.board.value


@pytest.mark.parametrize("name", ["clues", "pot"])
def test_a_game_in_progress_keeps_its_bots(name):
    asked = []
    players = {"Ana": None, "Bob": lambda view, rng: asked.append(view.seat)}
    panel = wl.play(wl.play(name, players=players, seed=2).game)
    asked.clear()
    while panel.game.seat == 0:
        panel.game.end_turn()
    assert panel.enter("") and asked == [1]


def test_names_with_spaces_round_them_are_seated():
    panel = wl.play(wl.PotGame(WORDS, ["Ana ", "Bob "]), players={"Bob ": "easy"})
    assert "Easy bot" in panel.board.value and panel.enter("")


def test_unnamed_seats_are_named_in_the_language_of_the_labels():
    panel = wl.play("pot", lexicon=WORDS)
    panel._ui.value = "fr"
    panel.seats[2][1].value, panel.seats[3][1].value = "human", "hard"
    click(panel, "apply")
    assert panel.game.players == ["Joueur", "Robot", "Joueur 3", "Robot 4"]


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_language_with_no_translated_labels_is_played_in_english(name, monkeypatch):
    monkeypatch.setattr(i18n, "_messages", lambda code: gettext.NullTranslations())
    panel = wl.play(name, ui="pt", seed=1)
    assert (
        panel.data(wl.Lexicon).language == "pt" and panel._previous.description == "↩ Previous game"
    )
    play_out(panel)


def test_no_game_is_lost_by_going_back_and_forth():
    panel = wl.play("ladder", lexicon=WORDS)
    games = [panel.game]
    for _ in range(2):
        click(panel, "new_game")
        games.append(panel.game)
    for expected in (1, 0, 2):
        click(panel, "previous")
        assert panel.game is games[expected]


def test_the_note_on_a_kept_game_says_whose_turn_it_is_once_the_bots_have_played():
    panel = wl.play("pot", lexicon=WORDS, seed=1)
    for _ in range(8):  # the bot starts some of them
        click(panel, "new_game")
        assert "make a word" in panel.message.value and "Previous game" in panel.message.value


@pytest.mark.parametrize(("language", "ui"), [("en", "fr"), ("fr", "pt"), ("pt", "en")])
def test_the_clues_given_as_an_example_find_their_word(language, ui):
    panel = wl.play("clues", language=language, ui=ui)
    target, clues = re.findall("<i>(.*?)</i>", panel.board.value)
    vectors = panel.game.vectors
    game = wl.ClueGame(vectors, ["A", "B"], rules=wl.ClueRules.party(), targets=[target], seed=1)
    while not game.target:
        game.roll()
    assert not game.stand_ins(clues) and game.give(clues).found


def clue_panel(**rules):
    vectors = wl.Vectors.load("en", play=True)
    game = wl.ClueGame(vectors, ["A", "B"], rules=wl.ClueRules(**rules), targets=["bee"], seed=1)
    while not game.target:
        game.roll()
    return wl.play(game)


@pytest.mark.parametrize("combine", ["mean", "sum"])
@pytest.mark.parametrize(
    ("metric", "label"),
    [("cosine", "cosine similarity to"), ("euclidean", "Euclidean distance from")],
)
def test_the_board_names_its_measure_and_its_numbers_are_that_measure(metric, label, combine):
    panel = clue_panel(metric=metric, combine=combine)
    assert f"{label} the {combine} of the clues" in panel.board.value
    panel.enter("car road wheel")
    assert f"{label} the {combine} of the clues" in panel.board.value
    word, number = re.search(r'<li>(\w+)<span class="wl-faint"> (.*?)<', panel.board.value).groups()
    vectors = panel.game.vectors
    point = getattr(np, combine)([vectors[clue] for clue in ("car", "road", "wheel")], axis=0)
    cosine = point @ vectors[word] / np.linalg.norm(point) / np.linalg.norm(vectors[word])
    expected = cosine if metric == "cosine" else np.linalg.norm(point - vectors[word])
    assert float(number) == pytest.approx(expected, abs=0.006)


@pytest.mark.parametrize(
    ("k", "listed", "said"),
    [(1, 1, "the nearest word."), (200, 200, "the 200 nearest"), (1002, 1000, "and 2 more words")],
)
def test_all_the_nearest_words_are_listed_or_counted(k, listed, said):
    panel = clue_panel(k=k)
    before = panel.message.value
    panel.enter("car road wheel")
    assert panel.board.value.count("<li") == listed and said in before + panel.board.value


@pytest.mark.parametrize("positions", [[0, 0], [30, 75], [98, 13]])
def test_every_square_of_a_long_board_is_drawn_or_said_to_be_folded(positions):
    panel = clue_panel(squares=100)
    panel.game.positions[:] = positions
    squares = []
    for drawn, first, last in re.findall(r'number">(\d+)|squares (\d+) to (\d+)', panel.draw()):
        squares += [int(drawn)] if drawn else range(int(first), int(last) + 1)
    assert squares == list(range(100))


@pytest.mark.parametrize("text", ["2.5", "2,5", "", "two", "1e3"])
def test_a_setting_that_is_no_whole_number_is_refused_by_its_label(text):
    for name, setting, label in [
        ("clues", lambda panel: panel.options["tries"], "Tries a turn"),
        ("pot", lambda panel: panel.numbers["turn_draw"], "Letters drawn a turn"),
        ("rack", lambda panel: panel.rounds, "Racks in a game"),
    ]:
        panel = wl.play(name, seed=1)
        setting(panel).value = text
        assert not panel.act(panel.new_game)
        assert f"“{label}” must be a whole number" in panel.message.value


def test_giving_up_is_asked_twice_and_any_other_move_calls_it_off():
    panel = wl.play(wl.LadderGame(WORDS, "lion", "pain"))
    click(panel, "give_up")
    assert not panel.game.over and "paon" not in panel.board.value
    panel.enter("pion")
    click(panel, "confirm")
    assert not panel.game.over and panel._confirm.layout.display == "none"


def test_each_word_keeps_the_accents_that_it_was_played_with():
    words = wl.Lexicon("pâte pâté date rate pale".split())
    spelt = re.compile("p[âa]t[eé]")
    panel = wl.play(wl.LadderGame(words, "pâté", "pale"))
    for word in ("date", "pâte", "rate"):
        panel.enter(word)
    assert spelt.findall(panel.board.value) == ["pâté", "pâte"]

    game = wl.RackGame(wl.RackSolver(words, wl.LetterValues.load("fr")), size=4, bonus=False)
    panel = wl.play(game)
    for word in ("pâté", "pâte"):
        game.rack = "pate"
        panel.enter(word)
    assert re.findall("PATE</td><td></td><td>(.*?)<", panel.board.value) == ["pâté", "pâte"]
    click(panel, "solve_any")
    assert panel.enter("pâté") and "pâte / pâté" in panel.board.value

    held = wl.PotGame.from_position(words, pot="", hands=[["pâté"], []])
    made = wl.PotGame.from_position(words, pot="pate", hands=[[], []])
    made.play(wl.Move("pâté"))
    assert held.spelling("pate") == made.spelling("pate") == "pâté"


def test_the_page_deals_each_game_when_it_is_first_shown_and_closes_them_all():
    gc.collect()
    before = set(registry._instances)
    page = wl.play(language="fr")
    page.tabs.value = "rack"
    page._ui.value = "en"
    assert list(page.panels) == [("ladder", "fr"), ("rack", "fr"), ("rack", "en")]
    assert page.panels["rack", "fr"].game.lexicon is wl.Lexicon.load("fr", play=True)
    page.close()
    assert set(registry._instances) == before


def test_a_bot_that_never_answers_loses_its_turn(monkeypatch):
    def stuck(view, rng):
        while view:
            pass

    monkeypatch.setattr("wordlab_kit.panels.seats.Watchdog", lambda: Watchdog(0.05))
    game = wl.PotGame.from_position(WORDS, pot="", hands=[[], []], players=["A", "B"])
    panel = wl.play(game, players={"B": stuck})
    click(panel, "end_turn")
    assert game.seat == 0 and "while view" in panel.message.value


@pytest.mark.parametrize("name", GAMES)
def test_a_refused_entry_is_explained_as_text_and_costs_nothing(name):
    panel = wl.play(name, seed=1)
    if name == "clues":
        while not panel.game.target:
            panel.enter("")
    history = list(panel.game.history)
    assert not panel.enter("<i>x cat dog" if name == "clues" else "<i>x")
    assert "wl-refused" in panel.message.value and "&lt;i&gt;" in panel.message.value
    assert panel.game.history == history


def test_changing_the_labels_keeps_the_game_and_changing_the_words_deals():
    panel = wl.play("ladder", lexicon=WORDS, seed=1)
    game = panel.game
    panel._ui.value = "fr"
    assert panel.game is game and "Changez" in panel.message.value
    panel.language.value = "pt"
    assert panel.game.lexicon.language == "pt"
    panel.language.value = "own"
    assert panel.game.lexicon is WORDS


def test_ladder_with_own_words_undo_hint_and_the_daily_puzzle():
    panel = wl.play("ladder", lexicon=WORDS)
    click(panel, "own_words")
    game = panel.game
    assert not panel.enter("lion chou") and panel.game is game
    assert panel.enter("lion, pain") and panel.enter("pion")
    assert re.findall(r'wl-changed">(.)', panel.board.value) == ["p"]
    click(panel, "undo")
    click(panel, "hint")
    assert panel.game.ladder == ["lion"] and "<b>pion</b>" in panel.message.value
    click(panel, "give_up")
    click(panel, "confirm")
    assert "lion → pion → paon → pain" in panel.board.value
    panel.daily.value = True
    click(panel, "apply")
    assert re.search(r"The puzzle of \d{4}-\d\d-\d\d", panel.board.value)
    game = panel.game
    assert not panel.enter("lion pain") and panel.game is game
    click(panel, "new_game")
    assert "The puzzle of" not in panel.board.value


def test_a_long_ladder_keeps_every_step():
    game = wl.LadderGame(wl.Lexicon.load("en"), "charge", "comedy")
    panel = wl.play(game)
    assert game.par > 30
    while not game.over:
        panel.enter(game.hint())
        assert panel.board.value.count("wl-changed") == game.steps


def test_a_refused_change_of_language_is_undone():
    panel = wl.play("rack")
    panel.size.value = "99"
    panel.language.value = "fr"
    assert panel.language.value == panel.game.lexicon.language == "en"
    assert panel._fold.value and "Tiles in a rack" in panel.message.value


def test_a_dealt_racks_best_word_is_one_that_people_know():
    panel = wl.play("rack", seed=1)
    for _ in range(5):
        click(panel, "skip")
    assert all(panel.game.lexicon.rank(r.best.word) < 15_000 for r in panel.game.results)


def test_a_player_is_told_of_a_theft():
    game = wl.PotGame.from_position(WORDS, pot="", hands=[["lion"], []], players=["A", "B"])
    panel = wl.play(game, players={"B": lambda view, rng: None if view.moves_this_turn else "loin"})
    click(panel, "end_turn")
    assert "stole your <i>lion</i> to make <b>loin</b>" in panel.message.value
    assert 'wl-new">loin' in panel.board.value


def test_any_rack_is_solved_while_the_game_waits():
    values = wl.LetterValues.load("monta")
    panel = wl.play("rack", lexicon=wl.Lexicon(["folga", "uva"]), values=values)
    click(panel, "solve_any")
    assert panel.enter("folg?uv 2")
    assert re.search(r"<td>1</td><td>uva</td><td>11</td><td>FOLG</td>", panel.board.value)
    click(panel, "solve_any")
    assert not panel.game.results and panel.game.solver.values is values


def test_a_list_with_no_values_is_scored_by_rarity():
    panel = wl.play("rack", lexicon=wl.Lexicon("мама рама мрак".split()))
    values = panel.game.solver.values
    assert values["а"] == 1 < values["к"]


def test_the_clue_presets_and_a_bad_setting():
    panel = wl.play("clues", seed=1)
    assert panel.game.rules == wl.ClueRules.party(hints=3)
    click(panel, "classic")
    game = panel.game
    assert game.rules == wl.ClueRules()
    assert [button.layout.display for button in panel._presets] == [None, "none"]
    panel.options["squares"].value = "10"
    assert not panel.act(panel.new_game) and panel.game is game
    assert "“Squares” must be a whole number from 24" in panel.message.value
    panel.options["squares"].value, panel.options["passes"].value = "1000", "1"
    click(panel, "apply")
    while not panel.game.target:
        panel.enter("")
    click(panel, "swap")
    assert panel.game.passes_left == [0, 1] and panel.board.value.count("wl-square") <= 48


def test_a_steal_is_logged_and_a_failing_bot_only_loses_its_turn():
    game = wl.PotGame.from_position(WORDS, pot="s", hands=[[], ["lion"]], players=["A", "<b>"])
    panel = wl.play(game, players={"<b>": lambda view, rng: 1 / 0})
    panel.enter("lions")
    assert "wl-theft" in panel.board.value and "&lt;b&gt;" in panel.board.value
    click(panel, "end_turn")
    assert "ZeroDivisionError" in panel.message.value and game.seat == 0


@pytest.mark.parametrize(
    ("name", "move", "why"),
    [("pot", "zz", "is too short"), ("clues", ["cat", "dog"], "exactly three words")],
)
def test_a_bots_illegal_move_is_explained_in_the_log(name, move, why):
    panel = wl.play(name, seed=1, players={"a": lambda view, rng: move, "b": "easy"})
    for _ in range(3):
        assert panel.enter("")
    assert "loses the turn" in panel.board.value and why in panel.board.value


def test_bots_alone_play_a_turn_at_a_time():
    panel = wl.play("pot", players={"a": "greedy", "b": wl.pot.BOTS["r2d2"], "c": "glados"})
    for turns in range(3):
        assert panel.game.turns == turns
        panel.enter("")


@pytest.mark.parametrize(
    ("game", "options", "remedy"),
    [
        ("chess", {}, "'ladder'"),
        ("pot", {"language": "de"}, "'fr'"),
        ("pot", {"ui": "de"}, "'en'"),
        ("pot", {"lexicon": "words.txt"}, "Lexicon.load"),
        ("pot", {"players": ["Ana", "Bob"]}, "map each name"),
        ("pot", {"players": {"Ana": None, "Bob": "clever"}}, "greedy"),
        ("pot", {"players": {"Ana": None}}, "2 to 6"),
        ("clues", {"lexicon": WORDS}, "vectors="),
    ],
)
def test_a_bad_argument_names_its_remedy(game, options, remedy):
    with pytest.raises(wl.WordlabError, match=remedy):
        wl.play(game, **options)


def test_the_explorer_shows_four_rankings(french_vectors):
    panel = wl.explore(french_vectors, clues="calcul portable écran")
    assert panel.board.value.count("<ol>") == 4 and "wl-odd" in panel.board.value
    panel.unit.value = True
    assert panel.board.value.count("<ol><li>ordinateur") == 4
    assert "wl-odd" not in panel.board.value
    assert not panel.enter("zzzzqq") and panel.text == "calcul portable écran"


def test_the_corrector_marks_its_changes_and_keeps_text_as_text():
    panel = wl.proofread(wl.Speller(WORDS), text="<b> Lionn")
    assert "&lt;b&gt; <del>Lionn</del><ins>Lion</ins>" in panel.board.value


def test_the_corrector_shows_a_doubt_without_changing_the_word():
    shown = wl.proofread(wl.Speller(WORDS), text="lion Lyon").board.value
    assert "<u>Lyon</u>" in shown and "<ins>" not in shown
    assert "<i>Lyon</i> may be right. If not: Lion" in shown


def test_the_corrector_names_an_unknown_word_that_it_cannot_correct():
    panel = wl.proofread(wl.Speller(WORDS), text="lion xqzwkrt")
    assert "<i>xqzwkrt</i> is not a known word" in panel.board.value
    assert "Nothing to correct" not in panel.board.value
    assert panel.enter("lion") and "Nothing to correct" in panel.board.value
