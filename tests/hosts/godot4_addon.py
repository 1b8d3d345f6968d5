"""The add-on inside Godot 4: in a game, in the editor, and exported. TSZ_PICTURES names a folder for the editor's."""

import re
import shutil
import tempfile
import unittest
from pathlib import Path

import fixtures

GRASS, SAND = ("%02x%02x%02x" % color for color in fixtures.TILE_COLORS[:2])
# Errors that the tests ask for. Any other is Godot's complaint about the add-on, or a draw that failed.
# The editor also looks for Vulkan.
PROVOKED = re.compile(r'tsuzura: (?!.*GL)|VK_KHR_surface|Condition "err != OK" is true. Returning: err')
PRESET = """[preset.0]
name="Linux"
platform="Linux"
runnable=true
export_filter="all_resources"
include_filter=""
exclude_filter="tests.gd, addons/checks/*"

[preset.0.options]
custom_template/release="{template}"
"""


class Godot4(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.project = shutil.copytree(Path(__file__).with_name("godot4"), self.folder / "project")
        fixtures.run([fixtures.ROOT / "demo/hosts/godot4/add-addon", fixtures.BUILD / "plugin/bindings/godot4/tsuzura",
                      self.project])
        fixtures.write(self.project)
        (self.project / "example.gd").write_text(fixtures.first_example("godot4", "gdscript"))

    def run_program(self, *command, screen="640x480", **environment):
        display = ["xvfb-run", "--auto-servernum", f"--server-args=-noreset -screen 0 {screen}x24"]
        output = fixtures.run([*display * ("--headless" not in command), fixtures.IN_SID, *command],
                              XDG_DATA_HOME=str(self.folder), XDG_CONFIG_HOME=str(self.folder), **environment).stdout
        complaints = [line for line in output.splitlines() if re.search("ERROR|FAILED|leaked", line)]
        self.assertTrue(all(PROVOKED.search(line) for line in complaints), output)
        return output

    def run_godot(self, *arguments, **options):
        return self.run_program("godot", "--path", self.project, "--audio-driver", "Dummy", *arguments, **options)

    def test_the_script_s_tests_pass(self):
        self.assertIn("all tests ran", self.run_godot("--script", "tests.gd"))

    def test_it_draws_with_a_render_thread_and_with_gles(self):
        for flags in (["--render-thread", "separate"], ["--rendering-driver", "opengl3_es"]):
            self.assertIn("all tests ran", self.run_godot(*flags, "--script", "tests.gd", "--", "drawing"))

    def test_another_renderer_gets_a_warning_that_names_the_setting_and_queries_still_work(self):
        settings = (self.project / "project.godot").read_text()
        for method in ("forward_plus", "mobile"):
            (self.project / "project.godot").write_text(settings.replace("gl_compatibility", method))
            output = self.run_godot("--headless")
            self.assertEqual(len(re.findall("warnings:.*rendering/renderer/rendering_method", output)), 2, output)
            self.assertIn("terrain: sand 2", output)

    def test_the_editor_s_scene_dock_names_the_setting_under_another_renderer(self):
        settings = self.project / "project.godot"
        settings.write_text(settings.read_text().replace("gl_compatibility", "forward_plus"))
        output = self.run_godot("--headless", "--editor", "game.tscn", "--", "warnings")
        warned = re.findall(r"(?m)^(\w+): .*rendering/renderer/rendering_method\s+to\s+gl_compatibility", output)
        self.assertEqual(warned, ["Map", "Land"], output)

    def test_the_editor_draws_edits_undoes_reloads_and_saves(self):
        output = self.run_godot("--editor", "--single-window", "--resolution", "1152x720", "game.tscn", "--", "check",
                                screen="1152x720")
        seen = dict(re.findall(r"(?m)^([a-z ]+): (\w+)$", output))
        self.assertNotEqual(seen.pop("edited"), GRASS)
        self.assertEqual(seen, {"opened": GRASS, "undone": GRASS, "reloaded": SAND, "land hidden": "grey",
                                "land shown": "green"})
        stored = re.findall(r"(?m)^items/.*", (self.project / "game.tscn").read_text())
        self.assertEqual(stored, ["items/tilemap/layers/Ground/opacity = 0.0"])

    def test_an_exported_game_takes_its_map_along_and_draws_it(self):
        (self.project / "export_presets.cfg").write_text(PRESET.format(template=SID / "usr/bin/godot-template-release"))
        game = self.folder / "exported/game.bin"
        game.parent.mkdir()
        self.run_godot("--headless", "--export-release", "Linux", game)
        shutil.rmtree(self.project)
        # A game looks for its pack beside the running program, which here is sid's loader.
        loader = shutil.copy(next(SID.glob("usr/lib/*/ld-linux-*")), game.with_suffix(".loader"))
        output = self.run_program(game, "--audio-driver", "Dummy", TSZ_SID_LOADER=str(loader))
        for line in ("warnings: []", f"shown: {GRASS}", "terrain: sand 2"):
            self.assertIn(line, output)


if __name__ == "__main__":
    fixtures.require("xvfb-run")
    SID = fixtures.require_sid()
    unittest.main()
