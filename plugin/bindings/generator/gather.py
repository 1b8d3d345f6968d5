#!/usr/bin/env python3
"""Gathers a binding and its libraries in one folder, ready to be copied into a game."""

import argparse
import shutil
from pathlib import Path


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("files", type=Path, nargs="+", help="files, or folders of them")
    parser.add_argument("--rename", nargs=2, metavar=("FILE", "NAME"), help="one more file")
    arguments = parser.parse_args()
    shutil.rmtree(arguments.folder, ignore_errors=True)
    arguments.folder.mkdir()
    for file in arguments.files:
        for each in file.iterdir() if file.is_dir() else [file]:
            shutil.copy(each, arguments.folder)
    if arguments.rename:
        shutil.copy(arguments.rename[0], arguments.folder / arguments.rename[1])


if __name__ == "__main__":
    main()
