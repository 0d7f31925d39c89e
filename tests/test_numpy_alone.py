"""The letter games run without the kit, and without the libraries that a browser may lack."""

import subprocess
import sys

BLOCKED = "wordlab_kit scipy networkx pandas matplotlib gensim platformdirs lzma multiprocessing"

GAMES = """
import random
import wordlab as wl

words = wl.Lexicon.load("en").common(25_000)
graph = wl.LadderGraph(words, length=4)
ladder = graph.shortest_path("head", "tail")
assert len(ladder) == 6 < graph.diameter() and "tail" in graph.components()[0]
game = wl.LadderGame(words, seed=0)
while not game.over:
    game.play(game.hint())

solver = wl.RackSolver(words, wl.LetterValues.load("en"))
assert solver.best("quiz", bonus_at=1).points == 32 and "listen" in solver.anagrams("silent")
assert wl.RackGame(solver, blanks=2, seed=0).skip().best.points > 0

for bot in [*wl.pot.BOTS.values(), *wl.pot.LEVELS.values(), wl.pot.hint]:
    game = wl.PotGame(words, ["a", "b"], rules=wl.PotRules(words_to_win=2), seed=0)
    rng = random.Random(0)
    while not game.over:
        game.play_turn(bot, rng)
    assert game.winner is not None
"""


def test_the_letter_games_with_the_other_libraries_blocked():
    block = f"import sys; sys.modules.update(dict.fromkeys({BLOCKED.split()}))"
    subprocess.run([sys.executable, "-c", block + GAMES], check=True, timeout=300)
