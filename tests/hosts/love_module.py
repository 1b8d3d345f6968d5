"""Runs the Lua tests inside LÖVE: from a folder with GL, and from a .love with GLES and gamma-correct blending."""

import json
import shutil
import tempfile
from pathlib import Path

import fixtures


def list_schema_keys():
    records = json.loads((fixtures.ROOT / "docs/scene.schema.json").read_text())["$defs"]
    return "".join(f"{name} {key}\n" for name, record in records.items() for key in record.get("properties", {}))


def main(folder):
    game = folder / "game"
    shutil.copytree(Path(__file__).with_name("love"), game)
    shutil.copytree(fixtures.BUILD / "plugin/bindings/love/tsuzura", game / "libraries/tsuzura")
    fixtures.write(game)
    shutil.copytree(fixtures.ROOT / "demo/assets/designs", game / "demo/assets/designs")
    (game / "demo/scenes").mkdir()
    shutil.copy(fixtures.ROOT / "demo/scenes/shapes.json", game / "demo/scenes")
    (game / "schema_keys.txt").write_text(list_schema_keys())
    options = {"XDG_DATA_HOME": str(folder), "TEST_FOLDER": str(game)}
    print(fixtures.run_with_display(["love", game], **options).stdout)

    (game / "libraries/tsuzura/libtsuzura.so.1").rename(folder / "libtsuzura.so.1")
    archive = Path(shutil.make_archive(folder / "packed", "zip", game)).rename(folder / "packed.love")
    options |= {"LOVE_GRAPHICS_USE_OPENGLES": "1", "TEST_GAMMA": "1"}
    print(fixtures.run_with_display(["love", archive], **options).stdout)


if __name__ == "__main__":
    fixtures.require("love", "xvfb-run")
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(temporary))
