"""Workbooks that Excel saved hold the same cells for the plugin as for openpyxl.

They are the samples in two of Debian's packages for R, which are not installed, or those in FOLDER.

usage: real_workbooks.py LIBRARY [FOLDER]
"""

import ctypes
import json
import shutil
import subprocess
import sys
import tempfile
import warnings
import zipfile
from pathlib import Path

import openpyxl
from openpyxl.utils.escape import unescape

SKIPPED = 77
PACKAGES = ["r-cran-openxlsx", "r-cran-readxl"]
PLUGIN = ctypes.CDLL(sys.argv[1])
PLUGIN.tsz_scene_get_error.restype = ctypes.c_char_p


def unpack_samples(folder):
    folder.mkdir()
    if subprocess.run(["apt-get", "download", *PACKAGES], cwd=folder, capture_output=True, check=False).returncode != 0:
        print("Debian's suite cannot be reached")
        sys.exit(SKIPPED)
    for archive in list(folder.glob("*.deb")):
        subprocess.run(["dpkg-deb", "-x", archive, folder], check=True)
    return folder


def program_of(path):
    with zipfile.ZipFile(path) as archive:
        if "docProps/app.xml" in archive.namelist():
            return "Excel" if b"Excel<" in archive.read("docProps/app.xml") else "others"
        return "Google Sheets" if "xl/drawings/worksheetdrawing1.xml" in archive.namelist() else "others"


def same(text, value):
    if isinstance(value, bool):
        return text == str(value).upper()
    if isinstance(value, (int, float)):
        return text != "" and abs(float(text) - value) <= 1e-14 * abs(value)
    if not isinstance(value, str):
        return text.startswith(value.isoformat()[:8])
    return text in (unescape(value).strip(" \t\r\n"), value)


def compare_sheet(folder, sheet):
    """The grid is one empty cell below the rest, so that all others can be asked for as text."""
    layer = {"file": "book.xlsx", "sheet": sheet.title, "range": "A{0}:A{0}".format(sheet.max_row + 1)}
    item = {"type": "tilemap", "tile_size": 8, "size": [1, 1], "terrains": {"a": {}}, "layers": [layer]}
    (folder / "scene.json").write_text(json.dumps({"tsuzura": 2, "items": [item]}))
    scene, tilemap, text = ctypes.c_void_p(), ctypes.c_uint32(), ctypes.c_char_p()
    PLUGIN.tsz_scene_create(None, ctypes.byref(scene))
    try:
        if PLUGIN.tsz_scene_load(scene, bytes(folder / "scene.json"), None, ctypes.byref(tilemap)) != 0:
            return 0, [PLUGIN.tsz_scene_get_error(scene).decode()]
        cells = [cell for cell in sheet._cells.values() if cell.value is not None]
        wrong = []
        for cell in cells:
            place = cell.column - 1, cell.row - 1
            assert PLUGIN.tsz_tilemap_get_sheet_text(scene, tilemap, 0, *place, ctypes.byref(text)) == 0
            if not same(text.value.decode(), cell.value):
                wrong.append(f"{cell.coordinate} is {text.value.decode()!r} and not {cell.value!r}")
        return len(cells), wrong
    finally:
        PLUGIN.tsz_scene_destroy(scene)


def main():
    warnings.simplefilter("ignore")
    openpyxl.worksheet._reader.from_excel = lambda serial, *_, **__: serial  # a date stays a number
    counts = {"Excel": 0, "Google Sheets": 0, "others": 0}
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2]) if sys.argv[2:] else unpack_samples(Path(scratch, "samples"))
        for path in sorted(folder.rglob("*.xls[xm]")):
            try:
                book = openpyxl.load_workbook(path, data_only=True)
            except Exception:
                continue  # some samples are broken on purpose
            shutil.copyfile(path, Path(scratch, "book.xlsx"))
            for sheet in book.worksheets:
                count, wrong = compare_sheet(Path(scratch), sheet)
                counts[program_of(path)] += count
                if wrong:
                    failed = True
                    print(f"{path.name}:{sheet.title}: {len(wrong)} wrong, such as {wrong[0][:200]}")
    print("Cells compared:", counts)
    sys.exit(failed or not counts["Excel"])


if __name__ == "__main__":
    main()
