"""Run every benchmark, or those named, each in a process of its own: python -m benchmarks ladder"""

import subprocess
import sys
from pathlib import Path


def main() -> int:
    names = [path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")]
    failed = False
    for name in sys.argv[1:] or sorted(names):
        print(f"\n== {name}", flush=True)
        failed |= subprocess.call([sys.executable, "-m", f"benchmarks.bench_{name}"]) != 0
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
