"""Write a case folder for every kind and each of COUNT seeds."""

import argparse
import json
from pathlib import Path

from . import KINDS, draw


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m simulate", description=__doc__)
    parser.add_argument("out_folder", type=Path)
    parser.add_argument("first_seed", type=int)
    parser.add_argument("count", type=int)
    parser.add_argument("--kind", action="append", choices=sorted(KINDS), metavar="KIND", help="only these kinds")
    args = parser.parse_args()
    for kind in args.kind or KINDS:
        for seed in range(args.first_seed, args.first_seed + args.count):
            files, expect = draw(kind, seed)
            case = args.out_folder / f"{kind}-{seed}"
            (case / "input").mkdir(parents=True, exist_ok=True)
            for name, data in files.items():
                (case / "input" / name).write_bytes(data)
            (case / "expect.json").write_text(json.dumps(expect, indent=1) + "\n")


if __name__ == "__main__":
    main()
