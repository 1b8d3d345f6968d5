"""The workbench in a real window. Each scene's camera is known, so each test works out where things are on screen."""

import json
import os
import signal
import unittest

import numpy as np

from desktop import Desktop, Window, wait_for
from harness import BLUE, GREEN, RED, ViewerTest

WIDTH, HEIGHT, ZOOM = 800, 600, 20
CAMERA = {"center": [0, 0], "zoom": ZOOM}
# Two pixels to a texel, with the map's corner at (100, 200).
MAP_CAMERA = {"center": [150, -50], "zoom": 2}
COMMENTED_BEAM = """{
  "tsuzura": 2,
  // The artist's note.
  "camera": {"center": [0, 0], "zoom": 20},
  "items": [
    {"type": "beam", "points": [[-15, 0], [-5, 0], [-5, 5]], "speed": 0.50 /* as typed */},
  ]
}
"""
SQUARE = [[-12, -4], [-4, -4], [-4, 4], [-12, 4]]
EMPTY_PLACE = (300, 470)
FIRST_ITEM = (620, 56)
PANEL = (0x1a, 0x1c, 0x27)


def at(x, y):
    return round(WIDTH / 2 + x * ZOOM), round(HEIGHT / 2 - y * ZOOM)


def cell(column, row):
    return 116 + 32 * column, 216 + 32 * row


def hex_color(color):
    return "#" + bytes(color).hex()


def box_of(pixels, color):
    rows, columns = np.nonzero((pixels == color).all(axis=2))
    return (columns.min(), rows.min(), columns.max() + 1, rows.max() + 1) if len(rows) else None


class WindowTest(ViewerTest):
    @classmethod
    def setUpClass(cls):
        cls.desktop = Desktop()
        cls.addClassCleanup(cls.desktop.close)

    def open(self, *arguments):
        """Opens a window with its clock paused, so that it draws only when something happens."""
        window = Window(self.desktop, self.folder, f"--size={WIDTH}x{HEIGHT}", *arguments)
        self.addCleanup(window.kill)
        window.key("space")
        return window

    def save(self, window, name="a.json"):
        """Saves edits, and returns the file's text."""
        wait_for(lambda: window.title().startswith("*"), "an edit")
        before = (self.folder / name).stat().st_ino if (self.folder / name).exists() else None
        window.key("ctrl+s")
        wait_for(lambda: (self.folder / name).exists() and (self.folder / name).stat().st_ino != before, "the save")
        window.wait_for_title(name)
        return (self.folder / name).read_text()

    def saved_item(self, window):
        return json.loads(self.save(window))["items"][0]

    def quit(self, window):
        window.key("Escape")
        self.assertEqual(window.exit_status(), 0, window.log.read_text())

    def open_shape(self, *arguments, **scene):
        item = {"type": "shape", "outlines": [SQUARE], "design": {"layers": [{"fill": hex_color(GREEN)}]}}
        return self.open(self.write("a.json", {"camera": CAMERA, "items": [item], **scene}), *arguments)


class Editing(WindowTest):
    def test_a_dragged_point_is_undone_redone_and_saved_among_the_comments(self):
        window = self.open(self.write("a.json", COMMENTED_BEAM))
        window.drag(at(-5, 5), at(-4, 6), at(-2, 7))
        window.wait_for_title("*a.json")
        window.key("ctrl+z")
        window.wait_for_title("a.json")
        window.key("ctrl+y")
        self.assertEqual(self.save(window), COMMENTED_BEAM.replace("[-5, 5]", "[-2, 7]"))
        self.quit(window)

    def test_painting_is_undone_saved_and_seen_after_reopening(self):
        scene = self.write("a.json", {"camera": MAP_CAMERA, "items": [self.plain_map(["......"] * 4)]})
        window = self.open(scene)
        window.click(*cell(0, 0))
        window.key("2")
        window.drag(cell(1, 1), cell(4, 1), cell(4, 2))
        window.click(*cell(0, 3))
        window.wait_for_color(*cell(0, 3), BLUE)
        window.key("ctrl+z")
        window.wait_for_color(*cell(0, 3), GREEN)
        window.click(*cell(5, 3), button=3)
        self.assertEqual([row.ljust(6) for row in self.saved_item(window)["layers"][0]["rows"]],
                         ["......", ".~~~~.", "....~.", "..... "])
        self.quit(window)
        self.open(scene, "--gles").wait_for_color(*cell(3, 1), BLUE)

    def test_nodes_are_dragged_added_and_removed(self):
        window = self.open_shape()
        window.drag(at(-4, 4), at(0, 4))
        window.drag(at(-8, -4), at(-8, -7), holding="ctrl")
        window.wait_for_color(*at(-8, -5), GREEN)
        self.assertEqual(self.saved_item(window)["outlines"], [[[-12, -4], [-8, -7], [-4, -4], [0, 4], [-12, 4]]])
        window.click(*at(-4, -4))
        window.key("Delete")
        self.assertEqual(self.saved_item(window)["outlines"], [[[-12, -4], [-8, -7], [0, 4], [-12, 4]]])

    def test_letting_go_of_ctrl_before_s_does_not_move_the_view(self):
        window = self.open_shape()
        window.xdotool("keydown", "ctrl", "keydown", "s", "keyup", "ctrl", "sleep", 1, "keyup", "s")
        window.drag(at(-4, 4), at(0, 4))
        self.assertEqual(self.saved_item(window)["outlines"], [[[-12, -4], [-4, -4], [0, 4], [-12, 4]]])

    def test_the_key_that_answers_a_question_does_not_move_the_view(self):
        window = self.open_shape()
        window.key("Down", "ctrl+d")
        window.drop(self.write("b.json", (self.folder / "a.json").read_text()))
        window.wait_for_title("*a.json (save your edits?)")
        window.xdotool("keydown", "d", "sleep", 0.3, "keyup", "d")
        window.wait_for_title("b.json")
        window.drag(at(-4, 4), at(0, 4))
        self.assertEqual(json.loads(self.save(window, "b.json"))["items"][0]["outlines"][0][2], [0, 4])

    def test_saved_files_are_reloaded_and_a_broken_one_leaves_the_last_good_scene(self):
        scene = {"camera": MAP_CAMERA, "items": [self.plain_map(["..", ".."])]}
        window = self.open(self.write("a.json", scene))
        scene["items"][0]["layers"][0]["rows"][1] = "~."
        os.replace(self.write("a.json~", scene), self.folder / "a.json")
        window.wait_for_color(*cell(0, 1), BLUE)
        self.write_tile("water.png", RED)
        window.wait_for_color(*cell(0, 1), RED)

        self.write("a.json", '{"items": [{"type": "tilemop"}]}')
        window.wait_for_title("a.json (error)")
        wait_for(lambda: box_of(window.pixels(), (0xff, 0x7a, 0x85)), "the error's banner")
        window.wait_for_color(*cell(0, 1), RED)
        self.assertIn("tilemop", window.log.read_text())

        scene["items"][0]["terrains"]["~"]["image"] = "later.png"
        self.write("a.json", scene)
        wait_for(lambda: "later.png" in window.log.read_text(), "the missing image's error")
        self.write_tile("later.png", BLUE)
        window.wait_for_color(*cell(0, 1), BLUE)
        window.wait_for_title("a.json")

    def test_a_shader_is_reloaded_and_a_broken_one_leaves_the_last_good_picture(self):
        def paint(color):
            self.write("a.glsl", f"vec4 tsz_shade(tsz_surface s)\n{{ return vec4(vec3{color} / 255.0, 1.0); }}")

        paint(RED)
        window = self.open(self.write("a.json", {"camera": MAP_CAMERA, "shader": {"file": "a.glsl"},
                                                 "items": [self.plain_map(["..", ".."])]}))
        window.wait_for_color(*cell(0, 1), RED)
        paint("(oops)")
        window.wait_for_title("a.json (error)")
        window.wait_for_color(*cell(0, 1), RED)
        self.assertEqual(window.log.read_text().count("a.glsl:2: error: `oops'"), 1)
        paint(BLUE)
        window.wait_for_color(*cell(0, 1), BLUE)
        window.wait_for_title("a.json")

    def test_closing_asks_about_edits(self):
        scene = self.write("a.json", COMMENTED_BEAM)
        window = self.open(scene)
        window.drag(at(-5, 5), at(-2, 7))
        window.key("Escape")
        window.wait_for_title("*a.json (save your edits?)")
        window.key("Escape")
        window.wait_for_title("*a.json")
        self.assertEqual(scene.read_text(), COMMENTED_BEAM)
        window.press_close_button()
        window.wait_for_title("*a.json (save your edits?)")
        window.key("Return")
        self.assertEqual(window.exit_status(), 0, window.log.read_text())
        self.assertIn("[-2, 7]", scene.read_text())


class MoreEditing(WindowTest):
    def test_beam_points_are_added_and_removed(self):
        window = self.open(self.write("a.json", {"camera": CAMERA, "items": [
            {"type": "beam", "points": [[-15, 0], [-5, 0]], "position": [0, 2], "scale": [1, 2]}]}))
        window.click(*at(-12, 2))
        window.drag(at(-10, 2), at(-10, 8), holding="ctrl")
        window.click(*at(0, -4), holding="ctrl")
        window.click(*at(-15, 2))
        window.key("Delete")
        self.assertEqual(self.saved_item(window)["points"], [[-10, 3], [-5, 0], [0, -3]])

    def test_a_sprite_is_picked_and_dragged(self):
        self.write_tile("grass.png", GREEN)
        window = self.open(self.write("a.json", {"camera": CAMERA, "items": [
            {"type": "sprite", "image": "grass.png", "region": [0, 0, 8, 8], "position": [-10, 0]}]}))
        window.click(*at(-8, 5))
        window.drag(at(-8, 5), at(-5, 1))
        self.assertEqual(self.saved_item(window)["position"][:2], [-7, -4])

    def test_in_3d_a_point_slides_over_the_floor(self):
        camera = {"eye": [0, 10, 10], "target": [0, 0, 0], "fov": 90}
        window = self.open(self.write("a.json", {"camera": camera, "items": [
            {"type": "beam", "points": [[0, 0, 0], [-9, 0, 0]]}]}))
        # A third of the way down from the middle, the ray falls 2 for each 1 ahead: it lands at z = 5.
        window.drag((400, 300), (400, 400))
        np.testing.assert_allclose(self.saved_item(window)["points"][0], [0, 0, 5], atol=0.02)

    def test_handles_are_dragged_and_designs_switched(self):
        designs = {"grass": {"layers": [{"fill": hex_color(GREEN)}]}, "water": {"layers": [{"fill": hex_color(BLUE)}]}}
        outline = [{"at": [-12, -4], "out": [2, -2]}, *SQUARE[1:]]
        window = self.open_shape(designs=designs, items=[{"type": "shape", "outlines": [outline], "design": "grass"}])
        window.click(*at(-8, 0))
        window.drag(at(-10, -6), at(-9, -8))
        window.key("c")
        window.wait_for_color(*at(-8, 0), BLUE)
        item = self.saved_item(window)
        self.assertEqual((item["outlines"][0][0]["out"], item["design"]), ([3, -4], "water"))

    def test_numbers_and_colours_are_typed_and_dragged_in_the_panel(self):
        item = {"type": "beam", "points": [[-15, 0], [-5, 0]], "colors": ["#ff0000", "#0000ff"], "strands": 2}
        window = self.open(self.write("a.json", {"camera": CAMERA, "items": [item]}))
        window.click(*FIRST_ITEM)
        window.click(730, 136)
        window.xdotool("type", "#12ab34")
        window.drag((690, 216), (700, 216), (714, 216))
        item = self.saved_item(window)
        self.assertEqual((item["colors"], item["strands"]), (["#12ab34", "#0000ff"], 5))
        window.click(690, 216)
        window.key("5", "0", "0", "Return")
        self.assertEqual(self.saved_item(window)["strands"], 8)

    def test_a_terrain_goes_to_its_own_layer_and_is_not_left_hidden(self):
        item = self.plain_map(["..."])
        item["layers"].append({"rows": ["~~ "]})
        window = self.open(self.write("a.json", {"camera": MAP_CAMERA, "items": [item]}))
        window.key("Down", "1")
        window.click(*cell(0, 0))
        window.key("2")
        window.click(*cell(2, 0))
        self.assertEqual([layer["rows"] for layer in self.saved_item(window)["layers"]], [["..."], [" ~~"]])

    def test_a_painted_tiled_map_is_saved_beside_its_file(self):
        self.write_tile("grass.png", GREEN)
        text = """<map version="1.8" orientation="orthogonal" width="2" height="1" tilewidth="16" tileheight="16">
          <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
            <image source="grass.png" width="16" height="16"/><tile id="0" type="grass"/></tileset>
          <layer id="1" name="ground" width="2" height="1"><data encoding="csv">1,0</data></layer></map>"""
        window = self.open(self.write("field.tmx", text))
        window.key("Down", "1")
        window.click(370, 300)
        self.save(window, "field-scene.json")
        self.assertEqual((self.folder / "field.tmx").read_text(), text)
        self.assertEqual(self.inspect("field-scene.json")[0]["terrain"], [["grass", "grass"]])

    def test_edits_outlive_a_reload(self):
        scene = {"camera": MAP_CAMERA, "items": [self.plain_map(["..", ".."])]}
        window = self.open(self.write("a.json", scene))
        window.key("Down", "2")
        window.click(*cell(1, 1))
        window.wait_for_title("*a.json")
        self.write_tile("water.png", RED)
        window.wait_for_color(*cell(1, 1), RED)
        os.utime(self.folder / "a.json", (1, 1))
        self.write_tile("water.png", BLUE)
        window.wait_for_color(*cell(1, 1), BLUE)
        self.write_tile("water.png", RED)
        window.wait_for_color(*cell(1, 1), RED)
        window.wait_for_title("*a.json")
        for background, answer, title in ("#102030", "Escape", "*a.json"), ("#302010", "d", "a.json"):
            self.write("a.json", {**scene, "background": background})
            window.wait_for_title("*a.json (save your edits?)")
            window.key(answer)
            window.wait_for_title(title)
        window.wait_for_color(*cell(1, 1), GREEN)
        window.key("ctrl+z")
        window.wait_for_color(*cell(1, 1), RED)

    def test_edits_are_saved_beside_a_file_that_another_program_has_changed(self):
        window = self.open(self.write("a.json", COMMENTED_BEAM))
        window.drag(at(-5, 5), at(-2, 7))
        window.wait_for_title("*a.json")
        scene = self.write("a.json", COMMENTED_BEAM + "// theirs")
        window.wait_for_title("*a.json (save your edits?)")
        window.key("Return")
        window.wait_for_title("a-scene.json")
        self.assertIn("[-2, 7]", (self.folder / "a-scene.json").read_text())
        self.assertEqual(scene.read_text(), COMMENTED_BEAM + "// theirs")

    def test_a_json_map_with_a_quote_in_its_name_is_saved_and_a_lost_edit_is_reported(self):
        self.write_tile("grass.png", GREEN)
        layer = {"id": 1, "type": "tilelayer", "name": "ground", "width": 2, "height": 1, "data": [1, 0]}
        size = {"tilewidth": 16, "tileheight": 16}
        tiled = {"orientation": "orthogonal", "width": 2, "height": 1, **size, "layers": [layer], "tilesets": [
            {"firstgid": 1, "name": "t", **size, "image": "grass.png", "tiles": [{"id": 0, "type": "grass"}]}]}
        window = self.open(self.write('a"b.json', tiled))
        window.key("Down", "1")
        window.click(370, 300)
        self.save(window, 'a"b-scene.json')
        self.assertEqual(self.inspect('a"b-scene.json')[0]["terrain"], [["grass", "grass"]])
        self.write('a"b.json', {**tiled, "layers": [{**layer, "id": 2}]})
        wait_for(lambda: "no longer has this layer" in window.log.read_text(), "the warning")
        window.wait_for_title('a"b-scene.json')

    def test_an_empty_beam_or_shape_takes_points(self):
        points = [[-10, 0], [-5, 0], [-5, 5]]
        for kind, key, expected in ("beam", "points", points), ("shape", "outlines", [points]):
            window = self.open(self.write("a.json", {"camera": CAMERA, "items": [{"type": kind, key: []}]}))
            window.key("Down")
            for point in points:
                window.click(*at(*point), holding="ctrl")
            wait_for(lambda: window.title().startswith("*"), "an edit")
            self.assertEqual(self.saved_item(window)[key], expected)
            self.quit(window)

    def test_a_save_spares_a_file_that_is_half_typed(self):
        window = self.open(self.write("a.json", COMMENTED_BEAM))
        window.drag(at(-5, 5), at(-2, 7))
        window.wait_for_title("*a.json")
        scene = self.write("a.json", COMMENTED_BEAM + "half typed")
        window.wait_for_title("*a.json (error)")
        self.assertIn("[-2, 7]", self.save(window, "a-scene.json"))
        self.assertEqual(scene.read_text(), COMMENTED_BEAM + "half typed")

    def test_a_design_file_is_dropped_reloaded_and_edited_without_being_written(self):
        window = self.open_shape()
        window.click(*at(-8, 0))
        wait_for(lambda: (window.pixels()[400, 515] == PANEL).all(), "the shape's panel")
        window.drop(self.write("look.json", {"layers": [{"fill": hex_color(BLUE)}]}))
        self.assertEqual(self.saved_item(window)["design"], "look.json")
        design = self.write("look.json", {"layers": [{"fill": hex_color(RED)}]})
        window.wait_for_color(*at(-8, 0), RED)
        window.click(730, 451)
        window.xdotool("type", hex_color(GREEN))
        window.key("Return")
        self.save(window)
        self.assertIn(hex_color(RED), design.read_text())
        self.assertEqual(self.screenshot("a.json", f"--size={WIDTH}x{HEIGHT}")[at(-8, 0)[::-1]].tolist(), [*GREEN, 255])

    def test_edits_are_discarded_only_on_request_and_rescued_from_a_signal(self):
        scene = self.write("a.json", COMMENTED_BEAM)
        for signalled in False, True:
            window = self.open(scene)
            window.drag(at(-5, 5), at(-2, 7))
            window.wait_for_title("*a.json")
            if signalled:
                window.process.send_signal(signal.SIGTERM)
            else:
                window.key("Escape", "d")
            self.assertEqual(window.exit_status(), 0)
            self.assertEqual(scene.read_text(), COMMENTED_BEAM)
            self.assertEqual((self.folder / "a-unsaved.json").exists(), signalled)
        self.assertIn("a-unsaved.json", window.log.read_text())
        self.assertIn("[-2, 7]", (self.folder / "a-unsaved.json").read_text())


class Desk(WindowTest):
    def wait_for_box(self, window, expected):
        def matches():
            box = box_of(window.pixels(), GREEN)
            return box and np.abs(np.subtract(box, expected)).max() <= 1
        wait_for(matches, f"the shape at {expected}")

    def saved_camera(self, window):
        window.key("k")
        return json.loads(self.save(window))["camera"]

    def test_a_drag_pans_and_the_wheel_zooms_about_the_pointer(self):
        window = self.open_shape()
        window.drag(EMPTY_PLACE, (EMPTY_PLACE[0] + 40, EMPTY_PLACE[1] - 20))
        self.wait_for_box(window, (200, 200, 360, 360))
        window.move(100, 100)
        window.xdotool("click", 4)
        self.wait_for_box(window, (220, 220, 412, 412))

    def test_a_drag_orbits_the_target(self):
        window = self.open_shape(camera={"eye": [0, 0, 30], "target": [0, 0, 0]})
        window.drag(EMPTY_PLACE, (EMPTY_PLACE[0] + 100, EMPTY_PLACE[1] + 20))
        camera = self.saved_camera(window)
        self.assertEqual(camera["target"], [0, 0, 0])
        self.assertAlmostEqual(np.linalg.norm(camera["eye"]), 30, 2)
        self.assertTrue(camera["eye"][0] < -5 and camera["eye"][1] > 1, camera)

    def test_a_walk_keeps_to_the_ground(self):
        camera = {"eye": [0, 200, 0], "target": [10, 200, 0]}
        window = self.open(self.write("a.json", {"camera": camera, "items": [
            {"type": "terrain", "seed": 3, "view_distance": 100}]}))
        window.key("g")
        start = np.array(self.saved_camera(window)["eye"])
        before = window.pixels()[150:450, :400]
        window.xdotool("keydown", "w")
        wait_for(lambda: np.abs(window.pixels()[150:450, :400] - before).mean() > 1, "the view to move")
        window.xdotool("keyup", "w")
        end = np.array(self.saved_camera(window)["eye"])
        self.assertTrue(end[0] > start[0] and end[2] == start[2], (start, end))
        ground = self.inspect("a.json", f"--at={start[0]},{start[2]}", f"--at={end[0]},{end[2]}")[0]["at"]
        self.assertAlmostEqual(start[1] - ground[0]["height"], end[1] - ground[1]["height"], 1)
        self.assertTrue(0 < end[1] - ground[1]["height"] < 10)

    def test_a_scrubbed_clock_shows_the_frame_of_that_time(self):
        scene = self.write("a.json", COMMENTED_BEAM.replace("// The artist's note.", '"background": "#000000",'))
        window = self.open(scene)
        window.key("Home", "shift+Right", "Right", "Right", "Right", "Tab")
        window.move(*EMPTY_PLACE)
        expected = self.screenshot(scene, f"--size={WIDTH}x{HEIGHT}", "--time=1.1")[..., :3]
        wait_for(lambda: np.abs(window.pixels() - expected).max() <= 2, "the frame at 1.1 s")
        window.key("o")
        # The normal of the first frame points up from the source.
        wait_for(lambda: window.pixels()[286, 99:101, 1].max() > expected[286, 99:101, 1].max() + 60, "the overlay")

    def test_a_resized_window_keeps_its_middle_and_its_zoom(self):
        window = self.open_shape()
        window.xdotool("windowsize", window.window.id, 1000, 500)
        self.wait_for_box(window, (260, 170, 420, 330))

    def test_a_dense_display_doubles_the_picture_and_the_pointer(self):
        self.desktop.set_dpi(192)
        self.addCleanup(self.desktop.set_dpi, 96)
        window = self.open_shape("--size=560x400")
        self.wait_for_box(window, (80, 240, 400, 560))
        window.drag((400, 240), (480, 240))
        self.assertEqual(self.saved_item(window)["outlines"][0][2], [-2, 4])

    def test_a_dropped_file_opens_unless_it_is_broken(self):
        window = self.open_shape()
        window.drop(self.write("bad.json", "{"))
        window.wait_for_title("a.json (error)")
        window.drop(self.write("with space.json", {"background": hex_color(RED)}))
        window.wait_for_title("with space.json")
        window.wait_for_color(*EMPTY_PLACE, RED)

    def test_a_minimised_or_paused_window_rests(self):
        window = self.open_shape()
        rests = window.rests
        wait_for(rests, "rest while paused")
        window.key("space")
        wait_for(lambda: not rests(), "frames while playing")
        window.minimise(True)
        wait_for(rests, "rest while minimised")
        window.minimise(False)
        wait_for(lambda: not rests(), "frames once restored")


class Monkey(WindowTest):
    def test_random_input_leaves_a_scene_that_saves_and_opens(self):
        design = {"layers": [{"fill": hex_color(GREEN)}, {"fill": hex_color(RED), "bottom": 1}]}
        items = [{**self.plain_map(["..~~..", ".~~..."] * 3), "position": [-18, 10], "scale": [0.1, 0.1]},
                 {"type": "shape", "outlines": [SQUARE], "design": design, "rotation": 20},
                 {"type": "beam", "points": [[-15, 0], [-5, 0], [-5, 5], [0, -8]]}]
        window = self.open(self.write("a.json", {"camera": CAMERA, "items": items}))
        random = np.random.default_rng(int(os.environ.get("TSUZURA_TEST_SEED", 1)))
        keys = "Down Down Up 1 2 b c o v f r k Delete Return bracketright ctrl+z ctrl+z ctrl+y Right minus 9".split()
        landmarks = [at(*place) for place in items[2]["points"] + SQUARE] + [(715, y) for y in range(100, 540, 25)]

        def place():
            return landmarks[random.integers(len(landmarks))] if random.random() < 0.6 else random.integers(60, 540, 2)

        for _ in range(150):
            start = place()
            window.drag(start, *[np.add(start, random.integers(-60, 60, 2))] * random.integers(2),
                        button=random.choice([1, 1, 1, 1, 2, 3, 4, 5]),
                        holding=random.choice([None, None, None, "ctrl", "shift"]))
            window.key(*random.choice(keys, random.integers(1, 3)))
        wait_for(window.rests, "the end of the input")
        window.drop(self.write("b.json", {"items": []}))  # Whatever dialog is open, this asks about the edits.
        window.wait_for_title("*a.json (save your edits?)")
        window.key("Return")
        window.wait_for_title("b.json")
        self.quit(window)
        self.assertNotEqual(json.loads((self.folder / "a.json").read_text())["items"], items)
        self.assertLessEqual({item["type"] for item in self.inspect("a.json")}, {"tilemap", "shape", "beam"})


class Tour(WindowTest):
    def test_the_tour_visits_its_scenes_and_saves_outside_its_own_folder(self):
        window = self.open("--size=480x320")
        for name in "tactics", "beams", "shapes", "terrain", "combined":
            window.wait_for_title(name + ".json")
            window.key("n")
        window.wait_for_title("tactics.json")  # by night
        window.key("Down", "Down", "v", "k")
        self.save(window, "tactics-scene.json")
        self.assertEqual(len(self.inspect("tactics-scene.json")), len(self.inspect("--tour=tactics")))
        self.quit(window)


if __name__ == "__main__":
    unittest.main()
