"""`wordlab league` on a class of 30, three of them bad, against ten minutes on two cores.

python -m benchmarks.bench_league 6 tries a class of 6, and any further options go to the command.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TARGET = 600  # seconds

# The ordinary bots, from the quickest to the slowest. {n} is the student's number.
ORDINARY = [
    """
def my_bot(view, rng):
    moves = [move for move in view.legal_moves() if len(move.word) >= 3 + {n} % 3]
    return rng.choice(moves) if moves else None
""",
    """
def thief_bot(view, rng):
    def score(move):
        return {n} * view.gain(move) + 4 * len(move.word)
    return max(view.legal_moves(), key=score, default=None)
""",
    """
from dataclasses import replace

def league_bot(view, rng):
    def steals(word):
        table = replace(view, pot="easrin", hands=((), (word,)), seat=0, played={{word}})
        return sum(1 for move in table.legal_moves() if move.uses)
    def score(move):
        return view.gain(move) * {n} / 50 + 1 / (1 + steals(move.word))
    return max(view.legal_moves(), key=score, default=None)
""",
    """
from wordlab.pot import Planner

bot = Planner(depth=1 + {n} % 3)
""",
]
NO_RETURN = "def bot(view, rng):\n    max(view.legal_moves(), key=view.gain, default=None)\n"
BAD = {
    "slow": "import time\ndef bot(view, rng):\n    time.sleep(1.5)\n",
    "no return": NO_RETURN,
    "no return either": NO_RETURN,
}


def main() -> None:
    size, *options = sys.argv[1:] or ["30"]
    ordinary = range(1, int(size) - len(BAD) + 1)
    sources = {f"student {n}": ORDINARY[n % len(ORDINARY)].format(n=n) for n in ordinary} | BAD
    with tempfile.TemporaryDirectory() as folder:
        for name, source in sources.items():
            Path(folder, f"{name}.py").write_text(source)
        command = [sys.executable, "-m", "wordlab", "league", folder, "--jobs=2", *options]
        start = time.perf_counter()
        subprocess.run(command, check=True)
        seconds = time.perf_counter() - start
    used = os.times().children_user + os.times().children_system  # 0 on Windows
    verdict = f" (target {TARGET}: {'met' if seconds < TARGET else 'MISSED'})"
    print(
        f"A class of {size}: {seconds:.0f} s{verdict if size == '30' else ''}, {used:.0f} s of CPU"
    )


if __name__ == "__main__":
    main()
