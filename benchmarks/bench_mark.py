"""`wordlab mark` on a Moodle zip of 30 ladder projects, against ten minutes on two cores.

python -m benchmarks.bench_mark 6 tries a class of 6. Every stage is answered, and no two files are
the same, so each answer is run. One student in ten has an endless loop in one stage.
"""

import csv
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

from wordlab_kit.editions.course import Edition, course_notebook
from wordlab_kit.editions.notebooks import notebook_bytes, text_of

TARGET = 600  # seconds
STEP_UP = "item = self.parents[item]"  # without it, `find` never ends: two stages, 5 marks


def hand_in(number: int) -> bytes:
    notebook = course_notebook("projects/ladder.ipynb", Edition(False, "en"))
    for cell in notebook["cells"]:
        source = text_of(cell).replace("BEGIN SOLUTION", f"student {number}")
        cell["source"] = source.replace(STEP_UP, "pass") if number % 10 == 0 else source
    return notebook_bytes(notebook)


def main() -> None:
    size = int(sys.argv[1]) if sys.argv[1:] else 30
    numbers = range(1, size + 1)
    with tempfile.TemporaryDirectory() as folder:
        with zipfile.ZipFile(Path(folder, "all.zip"), "w") as archive:
            for n in numbers:
                archive.writestr(f"Student {n}_{n}_assignsubmission_file/ladder.ipynb", hand_in(n))
        command = [sys.executable, "-m", "wordlab", "mark", "ladder", f"{folder}/all.zip"]
        laps = []
        for _run in range(2):
            start = time.perf_counter()
            subprocess.run([*command, f"--out={folder}", "--jobs=2", "--seed=bench"], check=True)
            laps.append(time.perf_counter() - start)
        with Path(folder, "marks.csv").open(encoding="utf-8-sig") as file:
            totals = {int(row["id"]): int(row["total"]) for row in csv.DictReader(file)}
    assert totals == {n: 20 if n % 10 else 15 for n in numbers}, totals
    used = os.times().children_user + os.times().children_system  # 0 on Windows
    verdict = f" (target {TARGET}: {'met' if laps[0] < TARGET else 'MISSED'})" if size == 30 else ""
    print(f"A class of {size}: {laps[0]:.0f} s{verdict}, {used:.0f} s of CPU")
    print(f"Again, with nothing new: {laps[1]:.1f} s")


if __name__ == "__main__":
    main()
