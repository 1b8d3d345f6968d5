"""The manual is true: its examples run, its links lead somewhere, and its schema is the readers' own."""

import json
import re
import shutil
import tempfile
import unittest
from pathlib import Path

import jsonschema

from project import BUILD, ROOT, VIEWER, run

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
SCHEMA = (ROOT / "docs/scene.schema.json").read_text()


def examples(language):
    fence = re.compile(rf"(?ms)^```{language}\n(.*?)^```")
    found = [(page, block) for page in PAGES for block in fence.findall(page.read_text())]
    assert found
    return found


def parse_as_typed(text):
    string = r'("(?:\\.|[^"\\])*")'
    text = re.sub(string + r"|//[^\n]*|/\*.*?\*/", lambda match: match[1] or "", text, flags=re.S)
    return json.loads(re.sub(string + r"|,(?=\s*[]}])", lambda match: match[1] or "", text))


class Manual(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.scratch = Path(cls.enterClassContext(tempfile.TemporaryDirectory()))
        for folder in ("scenes", "assets"):
            shutil.copytree(ROOT / "demo" / folder, cls.scratch / folder)
        cls.validator = jsonschema.Draft202012Validator(json.loads(SCHEMA))

    def test_c_examples_compile_and_run(self):
        host = (ROOT / "tests/project/example_host.c.in").read_text()
        flags = ["-std=c11", "-Wall", "-Werror", "-Wno-unused", "-I", ROOT / "include", "-I", ROOT / "demo", "-isystem",
                 BUILD / "plugin/gl", "-L", BUILD / "plugin", f"-Wl,-rpath,{BUILD}/plugin"]
        libraries = [BUILD / "demo/libdemo_common.a", BUILD / "plugin/gl/libglad.a", "-ltsuzura", "-lEGL", "-lm"]
        for page, block in examples("c"):
            with self.subTest(page=page.name, example=block[:60]):
                if "tsuzura_raylib.h" in block:  # tests/hosts/raylib_example.py runs it
                    continue
                if "int main" in block:  # it opens a window, and the test of installing runs it
                    run("cc", *flags, "-fsyntax-only", "-x", "c", "-", input=block)
                    continue
                (self.scratch / "example.c").write_text(host.replace("@STATEMENTS@", block))
                run("cc", *flags, "example.c", *libraries, "-o", "example", cwd=self.scratch)
                run(self.scratch / "example", cwd=self.scratch / "scenes")

    def test_scene_examples_load_and_fit_the_schema(self):
        for page, block in examples("json"):
            if '"tsuzura"' in block and '"items"' in block:
                with self.subTest(page=page.name, example=block[:80]):
                    (self.scratch / "scenes/example.json").write_text(block)
                    self.assertTrue(json.loads(run(VIEWER, self.scratch / "scenes/example.json", "--inspect"))["items"])
                    self.validator.validate(parse_as_typed(block))

    def test_the_schema_is_current(self):
        self.assertTrue(run(BUILD / "tests/project/make_schema") == SCHEMA, "run docs/remake")

    def test_the_schema_takes_our_scenes_and_refuses_mistakes(self):
        for path in [*(ROOT / "demo/scenes").glob("*.json"), *(ROOT / "tests/project").glob("*/everything.json")]:
            self.validator.validate(parse_as_typed(path.read_text()))
        for wrong in ({"strand": 2}, {"strands": 9}, {"colors": ["red"]}, {"seed": 1}):
            self.assertFalse(self.validator.is_valid({"items": [{"type": "beam", "points": [], **wrong}]}))

    def test_links_lead_somewhere_and_each_picture_is_used_and_can_be_remade(self):
        linked = set()
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")
                linked.add((page.parent / target).resolve())
        pictures = ROOT / "docs/pictures"
        recipes = {line.split("\t")[0] for table in pictures.glob("*.tsv") for line in table.read_text().splitlines()}
        recipes |= {f"tutorial-{name}.png" for name in ("map", "range", "dash", "battle")}
        recipes |= {"pinball.png", "tile-dialog.png", "workbench.png"}
        self.assertEqual(recipes, {picture.name for picture in pictures.glob("*.png")})
        self.assertEqual({*PAGES[1:], *pictures.glob("*.png")} - linked, set())


if __name__ == "__main__":
    unittest.main()
