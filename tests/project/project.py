"""Where things are, for the tests of the project as a whole."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TSZ_BUILD", ROOT / "build"))
LIBRARY = BUILD / "plugin/libtsuzura.so"
VIEWER = BUILD / "demo/viewer/tsuzura-view"

sys.path.insert(0, str(ROOT / "plugin/bindings/generator"))
import headers  # noqa: E402

API = headers.parse(ROOT / "include/tsuzura.h")


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
    assert done.returncode == 0, f"{' '.join(map(str, command))}\n{done.stdout}{done.stderr}"
    return done.stdout


def needed_libraries(library):
    return {line.split()[1].split(".so")[0] for line in run("objdump", "-p", library).splitlines() if "NEEDED" in line}
