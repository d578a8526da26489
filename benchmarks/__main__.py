import platform
import random
import sys
import tempfile
from pathlib import Path

import numpy as np

from benchmarks.parts import CORES, PARTS, Bench

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"No such part: {', '.join(unknown)}. Choose from: {', '.join(PARTS)}.")
seed = random.randrange(10**6)  # a class that nothing was tuned to
print(f"{CORES} cores, Python {platform.python_version()}, NumPy {np.__version__}, seed {seed}")
with tempfile.TemporaryDirectory() as home:
    bench = Bench(Path(home), seed)
    for name in sys.argv[1:] or PARTS:
        print(f"\n## {name}\n")
        for number, row in enumerate(PARTS[name](bench)):
            print("|", " | ".join(row), "|", flush=True)
            if number == 0:
                print("|---" * len(row) + "|")
