"""The tools that edit within an item, in a real window. Places in the panel follow from its rows of 25 pixels."""

import json
import unittest

import numpy as np
from PIL import Image

from desktop import wait_for
from harness import BLUE, GREEN, RED
from window import CAMERA, MAP_CAMERA, SQUARE, WindowTest, at, cell, hex_color

ADD, DUPLICATE, UP, DOWN, DELETE = 557, 629, 682, 709, 750  # The buttons of a list, from the left.
ROW, FIELD = 25, 730
LAYER_BUTTONS, OUTLINE_BUTTONS = 234, 291
YELLOW = (240, 220, 40)


def texel(x, y):
    return 100 + 2 * x, 200 + 2 * y


class ToolTest(WindowTest):
    def select(self, *items, camera=CAMERA):
        """Opens a scene with its first item selected."""
        window = self.open(self.write("a.json", {"camera": camera, "items": items}))
        window.key("Down")
        return window

    def enter(self, window, place, text):
        window.click(*place)
        window.xdotool("type", text)
        window.key("Return")


class Maps(ToolTest):
    def rows(self, window):
        return [[row.ljust(6) for row in layer["rows"]] for layer in self.saved_item(window)["layers"]]

    def test_a_box_and_a_fill_are_one_step_each_and_a_fill_stops_at_corners(self):
        window = self.select(self.plain_map(["......", "...~..", "....~~", "......"]), camera=MAP_CAMERA)
        window.key("2", "u")
        window.drag(cell(3, 0), cell(0, 3), cell(2, -1))
        window.key("l")
        window.click(*cell(5, 0), button=3)
        self.assertEqual(self.rows(window), [["..~~  ", "...~  ", "....~~", "......"]])
        window.click(*cell(0, 0))
        self.assertEqual(self.rows(window), [["~~~~  ", "~~~~  ", "~~~~~~", "~~~~~~"]])
        window.key("ctrl+z", "ctrl+z", "u")
        window.drag(cell(0, 2), cell(1, 3), button=3)
        self.assertEqual(self.rows(window), [["..~~..", "...~..", "  ..~~", "  ...."]])

    def test_layers_are_added_named_duplicated_moved_and_deleted(self):
        item = self.plain_map(["......"])
        item["layers"][0].update(properties={"depth": 3})
        window = self.select(item, camera=MAP_CAMERA)
        window.click(ADD, LAYER_BUTTONS)
        window.click(630, LAYER_BUTTONS)
        self.enter(window, (FIELD, LAYER_BUTTONS + 3 * ROW), "pond")
        window.move(600, LAYER_BUTTONS + 2 * ROW)
        # A slow frame can part the clicks, so they are repeated until the field's frame shows.
        wait_for(lambda: window.xdotool("click", "--repeat", 2, "--delay", 1, 1) or
                 window.pixels()[LAYER_BUTTONS + 2 * ROW - 11, 600, 0] > 200, "the field for the name")
        window.xdotool("type", "ground\n")
        window.click(600, LAYER_BUTTONS + ROW)
        window.key("2")
        window.click(*cell(1, 0))
        window.wait_for_color(*cell(1, 0), BLUE)
        window.click(DOWN, LAYER_BUTTONS)
        window.wait_for_color(*cell(1, 0), GREEN)
        window.click(600, LAYER_BUTTONS + ROW)
        window.click(DUPLICATE, LAYER_BUTTONS)
        ground = {"name": "ground", "rows": ["......"], "properties": {"depth": 3}}
        layers = [{"name": "pond", "rows": [" ~    "]}, ground, {**ground, "name": "ground 2"}]
        self.assertEqual(self.saved_item(window)["layers"], layers)
        window.click(DELETE, LAYER_BUTTONS)
        window.click(DELETE, LAYER_BUTTONS)
        window.wait_for_color(*cell(1, 0), BLUE)
        window.key("ctrl+z")
        self.assertEqual(self.saved_item(window)["layers"], layers[:2])

    def test_a_tiled_map_s_objects_are_shown_moved_and_resized_and_its_layers_reordered(self):
        self.write_tile("grass.png", GREEN)
        self.write("field.tmx", """<map orientation="orthogonal" width="8" height="4" tilewidth="16" tileheight="16">
          <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1">
            <image source="grass.png" width="16" height="16"/></tileset>
          <layer id="1" name="ground" width="8" height="4"><data encoding="csv">1""" + ",0" * 31 + """</data></layer>
          <objectgroup id="2" name="things" offsetx="16"><object id="1" name="zone" x="4" y="8" width="20" height="20"/>
            <object id="2" name="chest" gid="1" x="64" y="48" width="16" height="16"/></objectgroup></map>""")
        window = self.select({"type": "tilemap", "file": "field.tmx"}, camera=MAP_CAMERA)
        wait_for(lambda: window.pixels()[235, 178:182, 2].max() > 180, "the zone's right side")
        window.drag(texel(30, 18), texel(35, 25))
        window.drag(texel(45, 35), texel(55, 40))
        window.key("shift+x")
        window.drag(texel(88, 40), texel(103, 22))
        window.wait_for_color(*texel(104, 26), GREEN)
        objects = self.saved_item(window)["changes"][0]["objects"]
        self.assertEqual([(o["name"], o["position"], o["size"]) for o in objects],
                         [("zone", [9, 15], [30, 25]), ("chest", [80, 32], 16)])
        window.click(DUPLICATE, LAYER_BUTTONS)
        self.assertEqual([(o["name"], o["id"]) for o in self.saved_item(window)["layers"][0]["objects"]],
                         [("zone", 3), ("chest", 4)])
        window.click(DELETE, LAYER_BUTTONS)
        window.click(*texel(104, 24))
        window.key("Delete")
        window.click(DOWN, LAYER_BUTTONS)
        item = self.saved_item(window)
        self.assertEqual([[o["name"] for o in c.get("objects", [])] for c in item["changes"] if "removed" not in c],
                         [["zone"]])
        self.assertEqual([layer["name"] for layer in item["layers"]], ["ground"])

    def write_sheet(self):
        """Red tiles beside a 2 x 3 autotile that has a blue rim, a green inside and yellow inner corners."""
        sheet = Image.new("RGBA", (64, 48), RED)
        for color, area in ((BLUE, (32, 16, 64, 48)), (GREEN, (40, 24, 56, 40)), (YELLOW, (48, 0, 64, 16)),
                            ((0, 0, 0, 0), (16, 16, 32, 32))):
            sheet.paste(color, area)
        sheet.save(self.folder / "pond.png")
        return self.folder / "pond.png"

    def test_a_moved_layer_still_follows_its_spreadsheet(self):
        self.write("ground.csv", ".,.\n")
        item = self.plain_map(["~ "])
        item["layers"].insert(0, {"file": "ground.csv"})
        window = self.select(item, camera=MAP_CAMERA)
        window.wait_for_color(*cell(0, 0), BLUE)
        window.click(UP, LAYER_BUTTONS)
        window.wait_for_color(*cell(0, 0), GREEN)
        self.assertEqual(self.saved_item(window)["layers"], item["layers"][::-1])

    def test_a_dropped_image_autotiles_in_the_preview_and_then_on_the_map(self):
        window = self.select(self.plain_map(["......"] * 4), camera=MAP_CAMERA)
        window.drop(self.write_sheet())
        window.wait_for_color(100, 200, RED)  # The image, at six pixels to a texel from (60, 152).
        window.key("3")
        window.click(290, 200)
        for (column, row), color in ((1.25, 1.25), BLUE), ((2.25, 2.25), GREEN), ((2.75, 2.75), YELLOW):
            window.wait_for_color(round(494 + column * 280 / 11), round(393 + (row - 3.5) * 280 / 11), color)
        window.key("Return", "u")
        window.drag(cell(1, 1), cell(3, 2))
        window.wait_for_color(*texel(20, 20), BLUE)
        item = self.saved_item(window)
        self.assertEqual(item["terrains"]["#"], {"name": "pond", "image": "pond.png", "layout": "2x3", "at": [2, 0]})
        self.assertEqual(item["layers"][0]["rows"], ["......", ".###..", ".###..", "......"])

    def test_the_palette_s_button_cuts_another_tile_from_an_image_of_the_scene(self):
        item = self.plain_map(["......"])
        item["terrains"] = {".": {"image": self.write_sheet().name}}
        window = self.select(item, camera=MAP_CAMERA)
        window.click(650, LAYER_BUTTONS - 80)
        wait_for(lambda: "(" in window.title(), "the picker")
        window.key("Return")
        window.wait_for_title("a.json (make tiles)")
        window.click(390, 200)
        window.key("Return")
        window.click(*cell(1, 0))
        window.wait_for_color(*texel(20, 4), YELLOW)
        self.assertEqual(self.saved_item(window)["terrains"]["~"], {"name": "pond", "image": "pond.png", "at": [3, 0]})

    def test_a_dropped_image_is_cancelled_starts_a_new_map_or_becomes_a_sprite(self):
        window = self.select({"type": "beam", "points": [[-15, 0], [-5, 0]]})
        window.drop(self.write("broken.png", "no picture"))
        for answer in "Escape", "Return":
            window.drop(self.write_sheet())
            window.wait_for_color(100, 200, RED)
            window.drag((200, 290), (100, 200))
            window.key(answer)
            wait_for(lambda: tuple(window.pixels()[200, 100]) != RED, "the dialog to close")
        window.key("l")
        window.click(300, 300)
        tiles = json.loads(self.save(window))["items"][1]["tileset"]["terrains"]
        self.assertEqual([tile.get("at", [0, 0]) for tile in tiles.values()], [[0, 0], [1, 0], [0, 1]])
        self.assertEqual(self.inspect("a.json")[1]["terrain"], [["pond"] * 30] * 20)
        window.drop(self.folder / "pond.png")
        window.wait_for_title("a.json (make tiles)")
        window.click(390, 200)
        window.click(90, 555)
        sprite = json.loads(self.save(window))["items"][2]
        self.assertEqual((sprite["type"], sprite["region"]), ("sprite", [48, 0, 16, 16]))


class Shapes(ToolTest):
    def shape(self, **design):
        return {"type": "shape", "outlines": [SQUARE], "design": {"layers": [{"fill": hex_color(GREEN)}], **design}}

    def test_cuts_rings_and_roads_are_drawn_moved_reordered_duplicated_and_deleted(self):
        road_art = {"color": hex_color(RED), "variant": 1, "width": 1}
        window = self.select(self.shape(layers=[{"fill": hex_color(GREEN), "edges": [road_art]}]))
        hole = [[-10, -2], [-6, -2], [-6, 2], [-10, 2]]
        ring = [[-2, 0], [2, 0], [2, 4]]
        for key, points, finish in (("u", [*hole, hole[0]], []), ("b", [*ring, [3, 6]], ["BackSpace", "Return"]),
                                    ("b", ring, ["Escape"]), ("l", [[-12, -7], [-4, -7], [-4, -7]], [])):
            window.key(key)
            for point in points:
                window.click(*at(*point))
            window.key("shift", *finish)
        window.wait_for_color(*(np.add(at(-8, -7), (0, 6))), RED)
        cut = {"subtract": True, "nodes": hole}
        road = {"open": True, "nodes": [{"at": [x, -7], "variant": 1} for x in (-12, -4)]}
        self.assertEqual(self.saved_item(window)["outlines"],
                         [SQUARE, cut, {"fill_rule": "nonzero", "nodes": ring}, road])
        self.assertAlmostEqual(self.inspect("a.json")[0]["layers"][0]["area"], 64 - 16 + 8)

        window.click(DELETE, OUTLINE_BUTTONS)
        window.drag(at(0, 0), at(0, -3))
        window.click(DUPLICATE, OUTLINE_BUTTONS)
        window.click(600, OUTLINE_BUTTONS + 2 * ROW)
        window.click(UP, OUTLINE_BUTTONS)
        window.wait_for_color(*at(-8, 0), GREEN)
        rings = [{"fill_rule": "nonzero", "nodes": np.add(ring, shift).tolist()} for shift in ([0, -3], [1, -4])]
        self.assertEqual(self.saved_item(window)["outlines"], [cut, SQUARE, *rings])

    def test_props_are_placed_snapped_moved_reordered_and_deleted(self):
        details = [{"color": hex_color(color), "density": 0, "width": 2} for color in (RED, BLUE)]
        window = self.select(self.shape(details=details))
        window.key("p", "x")
        window.click(*at(-10.2, 2.3))
        window.click(585, 120)
        window.click(*at(-6, -2))
        window.click(*at(-6, 2))
        window.key("Delete", "m")
        window.drag(at(-6, -2), at(-7.3, -1.1))
        window.wait_for_color(*at(-7.7, -0.3), BLUE)
        window.click(UP, OUTLINE_BUTTONS + 2 * ROW + 30)
        self.assertEqual(self.saved_item(window)["props"], [{"at": [-7, -1], "detail": 1}, {"at": [-10, 2]}])

    def test_props_follow_their_details(self):
        details = [{"color": hex_color(color), "density": 0} for color in (RED, BLUE)]
        window = self.select({**self.shape(details=details), "props": [{"at": [-10, 0]}, {"at": [-6, 0], "detail": 1}]})
        layers_title = OUTLINE_BUTTONS + 4 * ROW + 60
        window.click(600, layers_title)
        window.click(600, layers_title - 105)  # Props fold too, so that the details come into view.
        window.click(600, layers_title + 15)
        window.click(768, layers_title + 40)
        item = self.saved_item(window)
        self.assertEqual((item["design"]["details"], item["props"]), (details[1:], [{"at": [-6, 0]}]))

    def test_a_design_s_layer_takes_its_edges_along(self):
        rim = {"color": hex_color(RED), "width": 1}
        layers = [{"fill": hex_color(GREEN), "edges": [rim]}, {"fill": hex_color(BLUE), "side": 2}]
        window = self.select(self.shape(layers=layers))
        buttons = OUTLINE_BUTTONS + 2 * ROW + 85
        window.click(714, buttons)
        self.assertEqual(self.saved_item(window)["design"]["layers"], layers[::-1])
        window.click(768, buttons)
        self.assertEqual(self.saved_item(window)["design"]["layers"], layers[1:])


class Others(ToolTest):
    def test_a_point_snaps_to_a_typed_step(self):
        window = self.select({"type": "beam", "points": [[-10, 0], [-5, 0]]})
        window.key("x")
        self.enter(window, (54, 127), "0.375")
        window.drag(at(-5, 0), at(-3.3, 1.1))
        self.assertEqual(self.saved_item(window)["points"], [[-10, 0], [-3.375, 1.125]])

    def test_a_sprite_is_scaled_turned_and_snapped_to_a_cell(self):
        stage = self.plain_map(["......"] * 4)
        window = self.select({"type": "sprite", "image": "water.png", "position": [80, -50], "order": 1}, stage,
                             camera=MAP_CAMERA)
        window.drag(texel(88, 34), texel(96, 18))
        window.drag(texel(80, 7), texel(37, 50))
        window.wait_for_color(*texel(54, 40), BLUE)
        window.key("shift+x")
        window.drag(texel(80, 50), texel(41, 30))
        item = self.saved_item(window)
        self.assertEqual((item["position"][:2], item["scale"][:2], item["rotation"]), ([40, -32], [2, 2], 90))

    def test_a_terrain_is_sculpted_painted_and_cut(self):
        layers = [{"color": hex_color(GREEN)}, {"color": hex_color(RED), "heights": [500, 600]}]
        window = self.select({"type": "terrain", "height": 0, "view_distance": 100, "layers": layers},
                             camera={"eye": [0, 40, 40], "target": [0, 0, 0], "fov": 90})

        def ground(x):
            return round(400 + 300 * x / np.hypot(40, 40)), 300

        def heights(*xs):
            self.save(window)
            return [place["height"] and round(place["height"], 4)
                    for place in self.inspect("a.json", *(f"--at={x},0" for x in xs))[0]["at"]]

        window.key("1")
        window.move(*ground(0))
        x, y = ground(8)
        wait_for(lambda: window.pixels()[y, x - 2:x + 3, 0].max() > 220, "the ring, at the brush's radius")
        window.click(*ground(0))
        window.click(*ground(-20), holding="ctrl")
        window.key("8")
        window.click(*ground(-40))
        self.assertEqual(heights(0, -10, -20, -40), [0.5, 0, -0.5, None])
        window.key("9", "bracketright")
        window.click(*ground(-40))
        window.key("3")
        window.drag(ground(-10), ground(-30))
        window.key("4")
        window.click(*ground(0))
        peak, dent, hole = heights(0, -20, -40)
        self.assertTrue(0.4 < peak < 0.5 and -0.05 < dent < 0 and hole == 0, (peak, dent, hole))
        window.key("6")
        window.click(585, 241)
        window.drag(ground(-30), ground(-10))
        wait_for(lambda: np.argmax(window.pixels()[300, ground(-22)[0]]) == 0, "red paint")
        window.key("ctrl+z", "ctrl+z")
        wait_for(lambda: np.argmax(window.pixels()[300, ground(-22)[0]]) == 1, "the paint to go")
        self.assertEqual(heights(0, -20), [0.5, dent])


if __name__ == "__main__":
    unittest.main()
