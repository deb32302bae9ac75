"""The gbsnake command line."""

import argparse
import sys
from pathlib import Path

from gbsnake import build, project
from gbsnake.errors import Failure


def main() -> int:
    parser = argparse.ArgumentParser(prog="gbsnake")
    verb = parser.add_subparsers(required=True).add_parser("build")
    verb.add_argument("--out", type=Path, default=Path("cartridge"))
    try:
        build.write(build.build(project.game_folder()), parser.parse_args().out)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    return 0
