"""The workbench from nothing, in a real window: files, items, the picker, text fields and overlays."""

import json
import os
import shutil
import signal
import unittest
from pathlib import Path
from unittest import mock

import numpy as np

from desktop import wait_for
from harness import BLUE, GREEN, RED, TILE
from window import CAMERA, COMMENTED_BEAM, FIRST_ITEM, HEIGHT, MAP_CAMERA, SQUARE, WIDTH, WindowTest
from window import at, cell, hex_color

WORKBOOK = Path(__file__).parents[2] / "demo/scenes/maps/stage.xlsx"
FILE_MENU = (35, 28)
FIRST_BROWSED = (400, 143)
ITEM_BUTTONS = {name: (767 - 26 * i, 31) for i, name in enumerate(["delete", "down", "up", "duplicate", "rename"])}
SPRITE_IMAGE, SHAPE_DESIGN = (700, 111), (700, 136)
PAIR = """{
  "tsuzura": 2,
  "camera": {"center": [0, 0], "zoom": 20},
  "items": [
    // Green, with "quotes" and a ] in its note.
    {"type": "shape", "name": "lawn]", "design": {"layers": [{"fill": "#28a03c"}]}, "outlines": [SQUARE]}, // first
    {"type": "shape", "name": "pond", "design": {"layers": [{"fill": "#1e50dc"}]}, /* } */ "outlines": [SQUARE]}
  ]
}
""".replace("SQUARE", str(SQUARE))


class FilesTest(WindowTest):
    def enter(self, window, text):
        window.xdotool("type", "--delay", 2, text)
        window.key("Return")

    def names(self, name="a.json"):
        return [item.get("name") for item in self.inspect(name)]

    def open_map(self):
        return self.open(self.write("a.json", {"camera": MAP_CAMERA, "items": [self.plain_map(["..", ".."])]}))

    def paint(self, window, column, row):
        window.click(*cell(column, row))
        window.wait_for_color(*cell(column, row), BLUE)


class Files(FilesTest):
    def test_a_scene_of_every_kind_is_made_from_nothing_and_undone(self):
        window = self.open("new.json")
        window.wait_for_title("new.json")
        self.assertFalse((self.folder / "new.json").exists())
        window.click(85, 305)  # The first card of an empty scene.
        for row in 2, 3, 4:
            window.key("ctrl+a", *["Down"] * row, "Return")
        self.save(window, "new.json")
        items = self.inspect("new.json")
        self.assertEqual([item["type"] for item in items], ["tilemap", "shape", "beam", "sprite"])
        for item in items:  # Two pixels to a unit, and the panel hides the right of the window.
            x, y, _ = np.mean(item["bounds"], axis=0) * 2
            self.assertTrue(abs(WIDTH / 2 + x - 255) < 30 and abs(y) < 60, item["bounds"])
        window.key(*["ctrl+z"] * 4)
        self.assertEqual(json.loads(self.save(window, "new.json"))["items"], [])

        window.xdotool("windowsize", window.window.id, 120, 90)  # Terrain is slow to draw.
        window.key("ctrl+a", "Up", "Up", "Return")
        eye = json.loads(self.save(window, "new.json"))["camera"]["eye"]
        self.assertGreater(eye[1], self.inspect("new.json", f"--at={eye[0]},{eye[2]}")[0]["at"][0]["height"])

    def test_a_save_to_another_folder_keeps_the_art_and_the_history(self):
        window = self.open_map()
        before = (self.folder / "a.json").read_text()
        window.key("Down", "2")
        self.paint(window, 0, 0)
        self.paint(window, 1, 1)
        window.key("ctrl+shift+s")
        window.wait_for_title("*a.json (save as)")
        window.click(130, 500)  # New folder
        self.enter(window, "stage two")
        self.enter(window, "b")
        window.wait_for_title("b.json")
        self.assertEqual(self.inspect("stage two/b.json")[0]["terrain"], [["water", "grass"], ["grass", "water"]])
        window.key("ctrl+z")
        window.wait_for_color(*cell(1, 1), GREEN)
        window.wait_for_title("*b.json")
        window.key("ctrl+y")
        window.wait_for_title("b.json")
        window.key("ctrl+z", "ctrl+s")
        wait_for(lambda: self.inspect("stage two/b.json")[0]["terrain"][1] == ["grass", "grass"], "the second save")
        self.assertIn('"../grass.png"', (self.folder / "stage two/b.json").read_text())
        self.assertEqual((self.folder / "a.json").read_text(), before)

    def test_a_file_is_replaced_only_on_request_and_only_if_it_is_a_scene(self):
        other = self.write("b.json", COMMENTED_BEAM)
        foreign = self.write("c.json", {"high score": 9})
        window = self.open_shape()
        window.key("ctrl+shift+s")
        for name, answer in ("b", "Return"), ("c", "r"):
            window.key("ctrl+a")
            self.enter(window, name)
            window.wait_for_title("a.json (replace the file?)")
            window.key(answer)
            window.wait_for_title("a.json (save as)")
        self.assertEqual((other.read_text(), json.loads(foreign.read_text())), (COMMENTED_BEAM, {"high score": 9}))
        window.key("ctrl+a")
        self.enter(window, "b.json")
        window.key("r")
        window.wait_for_title("b.json")
        self.assertEqual(self.inspect("b.json")[0]["type"], "shape")

    def test_new_and_open_ask_about_edits_and_an_untitled_scene_for_its_name(self):
        (self.folder / "levels").mkdir()
        self.write("levels/10.json", {"background": hex_color(BLUE)})
        self.write("levels/9.json", {"background": hex_color(RED)})
        stranger = self.write("untitled.json", COMMENTED_BEAM)
        window = self.open_shape()
        window.key("Down", "ctrl+d", "ctrl+n")
        window.wait_for_title("*a.json (save your edits?)")
        window.key("Return")
        window.wait_for_title("untitled.json")
        self.assertEqual(len(self.inspect("a.json")), 2)

        window.key("ctrl+a", "Down", "Down", "Down", "Return")
        for saves in False, True:
            window.click(*FILE_MENU)
            window.key("Down", "Down", "Return")
            window.wait_for_title("*untitled.json (open)")
            window.click(*FIRST_BROWSED)
            window.key("Return", "Down", "Return", "Return")
            window.wait_for_title("*untitled.json (save as)")
            if not saves:
                window.key("Escape")
                window.wait_for_title("*untitled.json")
        self.enter(window, "spell")
        window.wait_for_title("9.json")
        self.assertEqual((self.names("spell.json"), stranger.read_text()), (["beam"], COMMENTED_BEAM))

    def test_a_scene_is_not_put_where_it_could_not_read_its_workbook(self):
        for folder in "sheets", "far":
            (self.folder / folder).mkdir()
        shutil.copy(WORKBOOK, self.folder / "sheets")
        with mock.patch.dict(self.desktop.environment, HOME=str(self.folder)):  # No way may lead through it.
            window = self.open("far/a.json")
        window.key("ctrl+i")
        self.enter(window, "~/sheets/stage.xlsx")
        window.key("Escape", "ctrl+n")
        window.wait_for_title("untitled.json")
        window.key("ctrl+i")
        self.enter(window, "../sheets/stage.xlsx")
        window.key("ctrl+d", "ctrl+z", "ctrl+s", "ctrl+a")
        self.enter(window, "../far/b")
        window.key("ctrl+a")
        self.enter(window, "b")
        window.wait_for_title("b.json")
        self.assertEqual([item["file"] for item in json.loads((self.folder / "sheets/b.json").read_text())["items"]],
                         ["stage.xlsx"])
        self.assertEqual(os.listdir(self.folder / "far"), [])

    def test_an_untitled_scene_is_rescued_from_a_signal(self):
        window = self.open_shape()
        window.key("ctrl+n", "ctrl+a", "Down", "Down", "Down", "Return")
        window.wait_for_title("*untitled.json")
        window.process.send_signal(signal.SIGTERM)
        self.assertEqual(window.exit_status(), 0)
        self.assertEqual(self.names("untitled-unsaved.json"), ["beam"])

    def test_a_title_has_no_control_characters(self):
        self.open(self.write("a\x1b[2J\n\x9b.json", {"items": []})).wait_for_title("a?[2J???.json")


class Items(FilesTest):
    def test_items_are_moved_copied_and_deleted_with_their_comments(self):
        window = self.open(self.write("a.json", PAIR))
        lines = PAIR.splitlines()
        window.wait_for_color(*at(-8, 0), BLUE)
        window.key("Down", "ctrl+Down")
        window.wait_for_color(*at(-8, 0), GREEN)
        self.assertEqual(self.save(window).splitlines()[4:7],
                         [lines[6] + ",", lines[4], lines[5].replace(", //", " //")])
        window.click(*ITEM_BUTTONS["up"])
        self.assertEqual(self.save(window), PAIR)

        window.click(*ITEM_BUTTONS["duplicate"])
        window.key("ctrl+d")
        self.assertIn("\n".join(lines[4:6]), self.save(window))
        self.assertEqual(self.names(), ["lawn]", "lawn] 2", "lawn] 3", "pond"])
        window.key("ctrl+Delete", "Down")
        window.click(*ITEM_BUTTONS["delete"])
        self.save(window)
        self.assertEqual(self.names(), ["lawn] 2", "pond"])
        window.key(*["ctrl+z"] * 4)
        self.assertEqual(self.save(window), PAIR)

    def test_a_scene_is_added_to_itself_and_a_new_item_suits_the_view(self):
        designs = {"grass": {"layers": [{"fill": hex_color(GREEN)}]}}
        items = [{"type": "shape", "name": "lawn", "outlines": [SQUARE], "design": "grass"}]
        window = self.open_shape(designs=designs, items=items)
        window.key("ctrl+i")
        self.enter(window, "a.json")
        window.key("r", "ctrl+a", "Down", "Down", "Down", "Return")
        saved = json.loads(self.save(window))
        self.assertEqual([(item["name"], item.get("design")) for item in saved["items"]],
                         [("lawn", "grass"), ("lawn 2", "grass 2"), ("beam", None)])
        beam = self.inspect("a.json")[2]
        (left, bottom, _), (right, top, _) = beam["bounds"]
        self.assertTrue(at(left, 0)[0] > 0 and at(right, 0)[0] < 520 and 2 < top - bottom < 12, beam["bounds"])
        self.assertGreater(beam["uv_repeats"], 4)

    def test_files_are_added_as_items(self):
        self.write_tile("grass.png", GREEN)
        tiled = self.write("field.tmx", """<map orientation="orthogonal" width="2" height="1" tilewidth="16"
          tileheight="16"><tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
            <image source="grass.png" width="16" height="16"/><tile id="0" type="grass"/></tileset>
          <layer id="1" name="ground" width="2" height="1"><data encoding="csv">1,0</data></layer></map>""")
        self.write("yard.svg", '<svg xmlns="http://www.w3.org/2000/svg"><rect width="30" height="20"/></svg>')
        self.write("bad.svg", "<svg")
        window = self.open(self.write("a.json", COMMENTED_BEAM))
        window.drop(tiled)
        window.wait_for_title("a.json (open or add?)")
        window.key("Return", "ctrl+d", "ctrl+i")
        self.enter(window, "bad.svg")
        window.key("ctrl+a")
        self.enter(window, "yard.svg")
        window.key("ctrl+i")
        self.enter(window, str(self.folder / "grass.png"))
        self.assertIn("// The artist's note.", self.save(window))
        _, field, copy, yard, grass = self.inspect("a.json")
        self.assertEqual(self.names(), [None, "field", "field 2", "yard", "grass"])
        self.assertEqual([field["terrain"], copy["terrain"]], [[["grass", None]]] * 2)
        self.assertEqual((yard["type"], grass["type"]), ("shape", "sprite"))
        window.drop(tiled)
        window.wait_for_title("a.json (open or add?)")
        window.key("o")
        window.wait_for_title("field.tmx")

    def test_a_name_is_edited_with_the_caret_the_clipboard_and_the_mouse(self):
        window = self.open(self.write("a.json", {"items": [{"type": "beam", "name": "épée 葛 rouge", "points": []}]}))

        def rename(expected, *keys):
            window.key(*keys, "Return")
            self.assertEqual(self.saved_item(window)["name"], expected)

        window.key("Down")
        rename("éxe 葛 roug", "F2", "Home", "Right", "shift+Right", "shift+Right", "x", "End", "BackSpace")
        rename("葛 rougéxe ", "F2", "Home", "ctrl+shift+Right", "ctrl+x", "End", "ctrl+v")
        rename("葛 a", "F2", "z", "Escape", "F2", "End", "ctrl+BackSpace", "a", "b", "ctrl+z")
        rename("one two", "F2", *"one", "space", *"two")
        window.click(*ITEM_BUTTONS["rename"])
        window.drag((740, FIRST_ITEM[1]), (700, FIRST_ITEM[1]), (572, FIRST_ITEM[1]))
        rename("one s", "s")
        window.key("F2")
        window.click(547, FIRST_ITEM[1])
        rename("bone s", "b")
        # A text that outgrows the field ends at a whole character.
        self.write("a.json", {"items": [{"type": "beam", "name": "葛" * 50, "points": []}], "background": "#e6281e"})
        window.wait_for_color(300, 470, RED)
        rename("a" + "葛" * 84, "F2", "ctrl+c", "Home", "a", "ctrl+v")


class Picker(FilesTest):
    def shows(self, window, color):
        return (np.abs(window.pixels()[100:480, 90:710] - color).max(axis=2) <= 2).sum() >= 60 * 60

    def test_an_image_is_picked_by_name_thumbnail_or_file(self):
        (self.folder / "art").mkdir()
        for name, color in ("grass.png", GREEN), ("water.png", BLUE), ("art/lava.png", RED):
            self.write_tile(name, color)
        window = self.open(self.write("a.json", {"camera": CAMERA, "items": [
            {"type": "sprite", "image": "grass.png", "position": [-10, -4], "scale": 8 / TILE}]}))
        window.key("Down")
        window.click(*SPRITE_IMAGE)
        wait_for(lambda: self.shows(window, BLUE), "the thumbnail of an image beside the scene")
        rows, columns = np.nonzero((window.pixels() == BLUE).all(axis=2))
        window.click(int(columns.mean()), int(rows.mean()))
        self.assertEqual(self.saved_item(window)["image"], "water.png")
        window.click(*SPRITE_IMAGE)
        window.key("ctrl+o")
        self.enter(window, "art/lava.png")
        window.wait_for_color(*at(-10, 0), RED)
        window.key("ctrl+z")
        window.wait_for_color(*at(-10, 0), BLUE)
        window.click(*SPRITE_IMAGE)
        self.enter(window, "COBB")
        shipped = self.folder / self.saved_item(window)["image"]
        self.assertEqual((shipped.name, os.path.exists(shipped)), ("cobbles.png", True))

    def test_a_design_is_drawn_for_its_thumbnail_and_leaves_no_trace(self):
        designs = {"grass": {"layers": [{"fill": hex_color(GREEN)}]}, "lava": {"layers": [{"fill": hex_color(RED)}]}}
        items = [{"type": "shape", "outlines": [SQUARE], "design": "grass"}]
        window = self.open_shape(designs=designs, items=items)
        window.key("Down")
        window.click(*SHAPE_DESIGN)
        window.wait_for_title("a.json (pick a design)")
        wait_for(lambda: (window.pixels() == RED).all(axis=2).sum() > 500, "the thumbnail of a design")
        window.key("Down", "Return")
        saved = json.loads(self.save(window))
        self.assertEqual((saved["designs"], saved["items"]), (designs, [{**items[0], "design": "lava"}]))


class Overlays(FilesTest):
    def overlay_of(self, scene):
        """The window's picture with overlays, and where that differs from the one without."""
        window = self.open(self.write("a.json", {"background": "#000000", **scene}))
        window.key("Home", "Tab")
        plain = self.screenshot("a.json", f"--size={WIDTH}x{HEIGHT}")[..., :3]

        def changed():
            return np.abs(window.pixels() - plain).max(axis=2) > 8

        wait_for(lambda: not changed().any(), "the scene alone")
        window.key("o")
        wait_for(lambda: changed().any(), "the overlay")
        shown = window.pixels(), changed()
        window.key("o")
        wait_for(lambda: not changed().any(), "the overlay to go")
        self.assertEqual(window.title(), "a.json - tsuzura-view")
        return shown

    def test_a_beam_shows_its_polyline_and_a_shape_its_outline_and_crossing(self):
        pixels, changed = self.overlay_of({"camera": CAMERA, "items": [
            {"type": "beam", "points": [[2, -8], [14, -8], [14, 8]], "corner_radius": 6, "max_deviation": 9},
            {"type": "shape", "outlines": [[[-16, -6], [-4, 6], [-4, -6], [-16, 6]]],
             "design": {"layers": [{"fill": "#202020"}]}}]})
        x, y = at(13.5, -8)  # The amber corner, which the rounded line cuts.
        self.assertGreater((pixels[y - 1:y + 2, x, 0] - pixels[y - 1:y + 2, x, 2]).max(), 40)
        x, y = at(-10, 0)
        ring = pixels[y - 12:y + 12, x - 12:x + 12]
        self.assertGreater((ring[..., 0] - ring[..., 1] > 80).sum(), 20)
        x, y = at(-4, 0.5)
        self.assertGreater(pixels[y - 8:y + 8, x - 1:x + 2].min(axis=2).max(), 150)  # The white outline.
        self.assertFalse(changed[:at(0, 10)[1]].any())

    def test_a_map_shows_its_cells_and_their_terrains(self):
        _, changed = self.overlay_of({"camera": MAP_CAMERA, "items": [self.plain_map(["..~", ". ."])]})
        for column in 1, 2:
            self.assertTrue(changed[204:212, 99 + 32 * column:101 + 32 * column].any(axis=1).all())
        self.assertTrue(changed[cell(2, 0)[::-1]] and not changed[208, 108])
        self.assertFalse(changed[:, 200:].any() or changed[268:].any())

    def test_a_terrain_shows_the_borders_of_its_chunks(self):
        # From 100 above with a view of 90 degrees, a unit is 3 pixels.
        pixels, _ = self.overlay_of({"camera": {"eye": [0, 100, 0.001], "target": [0, 0, 0], "fov": 90}, "items": [
            {"type": "terrain", "height": 0, "chunk_size": 64, "resolution": 8, "view_distance": 250}]})
        row = pixels[250].sum(axis=1)
        lines = np.nonzero(np.abs(row[4:-4] - (row[:-8] + row[8:]) / 2) > 0.7 * np.abs(np.diff(row)).max())[0] + 4
        self.assertLessEqual({-1, 0, 1}, {round((x - WIDTH / 2) / (3 * 64), 1) for x in lines})


if __name__ == "__main__":
    unittest.main()
