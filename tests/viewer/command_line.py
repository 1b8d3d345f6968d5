"""Flags, exit codes, --inspect and --screenshot, all without a display."""

import json
import math
import unittest

import numpy as np
from PIL import Image

from harness import BLUE, GREEN, NO_DISPLAY, TILE, ViewerTest, pixels_of

BEAM = {"type": "beam", "points": [[0, 0, 0], [8, 0, 0], [8, 0, 6]], "corner_radius": 1.5, "max_deviation": 5,
        "reference_length": 4}
# No vendor library and no driver can be found.
NO_GL = {**NO_DISPLAY, "__EGL_VENDOR_LIBRARY_FILENAMES": "none.json", "LIBGL_DRIVERS_PATH": "none"}


def rectangle(left, bottom, right, top):
    return [[left, bottom], [right, bottom], [right, top], [left, top]]


def expected_map(rows):
    colors = {".": (*GREEN, 255), "~": (*BLUE, 255), " ": (0, 0, 0, 0)}
    return np.array([[colors[key] for key in row] for row in rows]).repeat(TILE, axis=0).repeat(TILE, axis=1)


class Flags(ViewerTest):
    def test_help_names_every_flag(self):
        text = self.run_viewer("--help").stdout
        flags = "screenshot size time frames fps gles inspect at tour encoding root memory-limit help version"
        for flag in flags.split():
            self.assertIn("--" + flag, text)

    def test_version_has_three_numbers(self):
        self.assertRegex(self.run_viewer("--version").stdout, r"^tsuzura-view \d+\.\d+\.\d+\n$")

    def test_a_bad_command_line_exits_with_2_and_names_the_cause(self):
        self.write("a.json", {})
        cases = {"--shot": "--shot", "--size": "--size", "--size=0x4": "0x4", "--size 12": "12", "--size=4x-4": "4x-4",
                 "--size=4x4x4": "4x4x4", "--size=99999999999x1": "--size", "--time=nan": "nan", "--time 1s": "1s",
                 "--time=": "--time", "--inspect --at=1": "--at", "--inspect --at=1,inf": "--at",
                 "--at=1,2": "--inspect", "--frames 2": "--screenshot", "--screenshot x.png --frames 0": "--frames",
                 "--screenshot --gles": "--screenshot", "--gles=yes": "--gles", "b.json": "b.json",
                 "--tour beams": "--tour", "--encoding=ebcdic": "cp932", "--memory-limit=1G": "1G",
                 "--root=": "--root", "-x": "-x", "-- --gles": "--gles"}
        for words, cause in cases.items():
            run = self.run_viewer("a.json", *words.split(), status=2)
            self.assertIn(cause, run.stderr.splitlines()[0])
            self.assertEqual(run.stdout, "")
        self.assertIn("nowhere", self.run_viewer("--tour=nowhere", status=2).stderr)
        self.assertIn("file", self.run_viewer("--inspect", status=2).stderr)

    def test_a_bad_file_exits_with_1_and_is_named(self):
        self.write("cut.json", '{"items": [')
        self.write("key.json", {"backgrund": "#000000"})
        for name in "missing.json", "cut.json", "key.json":
            for flags in ["--inspect"], ["--screenshot=out.png"], []:
                run = self.run_viewer(name, *flags, status=1)
                self.assertIn(name, run.stderr)
                self.assertEqual(run.stdout, "")
        self.assertFalse((self.folder / "out.png").exists())

    def test_a_picture_that_cannot_be_made_exits_with_1(self):
        scene = self.write("a.json", {})
        self.assertIn("no/out.png", self.run_viewer(scene, "--screenshot=no/out.png", "--size=4x4", status=1).stderr)
        self.assertIn("limit", self.run_viewer(scene, "--screenshot=out.png", "--size=900000x900000", status=1).stderr)
        self.assertIn("OpenGL", self.run_viewer(scene, "--screenshot=out.png", status=1, environment=NO_GL).stderr)
        self.assertIn("--screenshot", self.run_viewer(scene, status=1).stderr)

    def test_encoding_root_and_memory_limit_reach_the_load(self):
        (self.folder / "a.csv").write_bytes("풀밭,숲".encode("cp949"))
        self.assertIn("--encoding", self.run_viewer("a.csv", "--inspect", status=1).stderr)
        self.assertEqual(self.inspect("a.csv", "--encoding", "cp949")[0]["terrain"], [["풀밭", "숲"]])
        self.write("cells.dat", "a,b")
        scene = self.write("a.json", {"items": [{"type": "tilemap", "terrains": {"a": {}, "b": {}},
                                                 "layers": [{"file": "cells.dat"}]}]})
        self.assertIn("--root", self.run_viewer(scene, "--inspect", status=1).stderr)
        self.assertEqual(self.inspect(scene, "--root=.")[0]["terrain"], [["a", "b"]])
        Image.new("1", (1024, 1024)).save(self.folder / "large.png")
        scene = self.write("a.json", {"images": {"large": "large.png"}})
        self.assertIn("limit of 3 MiB", self.run_viewer(scene, "--inspect", "--memory-limit=3", status=1).stderr)
        self.assertEqual(self.inspect(scene, "--memory-limit=5"), [])

    def test_no_control_character_of_a_file_reaches_the_terminal(self):
        text = "\x1b]0;title\x07\x9b2J\x7f\r"
        run = self.run_viewer(self.write("a.json", {text + "\n": 1}), "--inspect", status=1)
        self.assertTrue(run.stderr[:-1].isprintable() and "title" in run.stderr, repr(run.stderr))
        run = self.run_viewer(self.write("a.json", {}), "--screenshot", text + "/a.png", "--size=4x4", status=1)
        self.assertTrue(run.stderr[:-1].isprintable() and "title" in run.stderr, repr(run.stderr))
        run = self.run_viewer(self.write("a.json", {"items": [{**BEAM, "name": text}]}), "--inspect")
        self.assertTrue(run.stdout.replace("\n", "").isprintable())
        self.assertEqual(json.loads(run.stdout)["items"][0]["name"], text)


class Inspect(ViewerTest):
    def test_items_come_in_file_order_without_gl(self):
        name = 'a "quoted"\\ name\twith ü'
        items = [{"type": "terrain", "name": name}, BEAM, {"type": "shape", "outlines": [rectangle(0, 0, 1, 1)]},
                 self.plain_map(["."])]
        run = self.run_viewer(self.write("a.json", {"items": items}), "--inspect", environment=NO_GL)
        printed = json.loads(run.stdout)["items"]
        self.assertEqual([item["type"] for item in printed], ["terrain", "beam", "shape", "tilemap"])
        self.assertEqual((printed[0]["name"], printed[0]["at"]), (name, []))

    def test_a_beam_has_the_length_of_its_legs_and_arc(self):
        beam, = self.inspect(self.write("a.json", {"items": [BEAM]}))
        length = 8 + 6 - 2 * 1.5 + 1.5 * math.pi / 2
        self.assertAlmostEqual(beam["length"], length, 4)
        self.assertAlmostEqual(beam["uv_repeats"], length / 4, 4)
        line, normals = np.array(beam["centerline"]), np.array(beam["normals"])
        self.assertEqual(line.shape, normals.shape)
        np.testing.assert_allclose(line[[0, -1]], [[0, 0, 0], [8, 0, 6]], atol=1e-6)
        np.testing.assert_allclose(np.linalg.norm(normals, axis=1), 1, atol=1e-6)
        steps = np.diff(line, axis=0)
        steps /= np.linalg.norm(steps, axis=1)[:, None]
        self.assertGreaterEqual((steps[1:] * steps[:-1]).sum(axis=1).min(), math.cos(math.radians(10)))

    def test_numbers_read_back_exactly(self):
        far = 123456789.12345679
        beam, = self.inspect(self.write("a.json", {"items": [{**BEAM, "position": [far, 0.1, 0]}]}))
        self.assertEqual(beam["centerline"][0], [far, 0.1, 0])

    def test_a_map_lists_its_topmost_terrains(self):
        item = self.plain_map(["... ", "..  "])
        item["layers"].append({"rows": [" ~  ", "   ~"]})
        printed, = self.inspect(self.write("a.json", {"items": [item]}))
        self.assertEqual(printed["size"], [4, 2])
        self.assertEqual(printed["terrain"], [["grass", "water", "grass", None], ["grass", "grass", None, "water"]])

    def test_a_shape_lists_the_area_of_each_layer(self):
        item = {"type": "shape", "scale": [2, 1], "outlines": [rectangle(0, 0, 4, 4), rectangle(1, 1, 2, 2)],
                "design": {"layers": [{"fill": "#ffffff"}, {"fill": "#000000"}]}}
        shape, = self.inspect(self.write("a.json", {"items": [item]}))
        np.testing.assert_allclose([layer["area"] for layer in shape["layers"]], [30, 30], rtol=1e-6)

    def test_a_layer_past_a_limit_is_an_error_and_not_an_empty_area(self):
        item = {"type": "shape", "design": {"layers": [{"top": 100, "bottom": 100, "side": 100}]},
                "outlines": [rectangle(x, y, x + 0.5, y + 0.5) for x in range(30) for y in range(30)]}
        run = self.run_viewer(self.write("a.json", {"items": [item]}), "--inspect", status=1)
        self.assertIn("limit of crossings", run.stderr)
        self.assertEqual(run.stdout, "")

    def test_heights_come_in_the_order_of_the_flags(self):
        scene = self.write("a.json", {"items": [{"type": "terrain", "seed": 7, "chunk_size": 64, "height": 40}]})
        land, = self.inspect(scene, "--at=-0.75,130.5", "--at", "-0.7499,130.5", "--at=64,-64")
        self.assertEqual([place["chunk"] for place in land["at"]], [[-1, 2], [-1, 2], [1, -1]])
        here, beside = land["at"][:2]
        slope = (beside["height"] - here["height"]) / 0.0001
        self.assertAlmostEqual(slope, -here["normal"][0] / here["normal"][1], 5)
        self.assertEqual(self.run_viewer(scene, "--inspect", "--at=1e30,0", status=1).stdout, "")


class Screenshot(ViewerTest):
    def test_the_background_keeps_straight_alpha_in_both_forms_of_flag(self):
        scene = self.write("a.json", {"background": "#ff804080"})
        for flags in ["--size=5x3"], ["--size", "5x3", "--gles"]:
            np.testing.assert_allclose(self.screenshot(scene, *flags), np.full((3, 5, 4), [255, 128, 64, 128]), atol=1)

    def test_a_lone_map_is_exported_whole_on_nothing_whichever_way_y_points(self):
        rows = ["~.. .", ". ~..", "....~"]
        for axis in "up", "down":
            item = {**self.plain_map(rows), "position": [1000.5, -77]}
            scene = self.write("a.json", {"y_axis": axis, "background": "#ff0000", "items": [item]})
            np.testing.assert_array_equal(self.screenshot(scene), expected_map(rows))

    def test_a_size_or_a_camera_ends_the_export(self):
        scene = {"background": "#ff0000", "items": [self.plain_map(["."])]}
        picture = self.screenshot(self.write("a.json", scene), "--size=90x30")
        self.assertEqual([picture[15, 2].tolist(), picture[15, 45].tolist()], [[255, 0, 0, 255], [*GREEN, 255]])
        picture = self.screenshot(self.write("a.json", {**scene, "camera": {"center": [0, 0], "zoom": 2}}))
        self.assertEqual(picture.shape, (720, 1280, 4))
        rows, columns = np.nonzero((picture == [*GREEN, 255]).all(axis=2))
        self.assertEqual((rows.min(), rows.max(), columns.min(), columns.max()), (360, 391, 640, 671))

    def test_pictures_past_the_drivers_limits_are_stitched_exactly(self):
        keys = "".join(np.random.default_rng(1).choice(list(".~ "), 2101)) + "."
        for rows in [keys], list(keys):
            picture = self.screenshot(self.write("a.json", {"items": [self.plain_map(rows)]}))
            np.testing.assert_array_equal(picture, expected_map(rows))

    def test_a_seam_between_tiles_does_not_show_in_perspective(self):
        shape = {"type": "shape", "outlines": [[[-9, -1], [9, -2], [0, 3]]], "position": [0, 0, -3]}
        beam = {**BEAM, "points": [[-9, 1, -2], [9, -1, 2]]}
        scene = self.write("a.json", {"camera": {"eye": [0, 0, 9], "target": [0, 0, 0]}, "items": [shape, beam]})
        stitched = self.screenshot(scene, "--size=4200x64")[:, 2000:2200]
        whole = self.screenshot(scene, "--size=200x64")
        self.assertGreater((whole[..., 3] > 0).sum(), 500)
        np.testing.assert_allclose(*(image[..., :3] * image[..., 3:] / 255 for image in (stitched, whole)), atol=3)

    def test_a_sequence_holds_the_frames_of_their_times(self):
        scene = self.write("a.json", {"items": [{**BEAM, "points": [[0, 0], [8, 0]], "speed": 1}]})
        self.run_viewer(scene, "--screenshot=f.png", "--size=96x32", "--time=2", "--frames=3", "--fps=8")
        frames = sorted(self.folder.glob("f*.png"))
        self.assertEqual([frame.name for frame in frames], ["f-0000.png", "f-0001.png", "f-0002.png"])
        self.assertFalse(np.array_equal(pixels_of(frames[0]), pixels_of(frames[2])))
        np.testing.assert_allclose(pixels_of(frames[2]), self.screenshot(scene, "--size=96x32", "--time=2.25"), atol=1)

    def test_terrain_is_finished_around_a_far_eye(self):
        scene = {"background": "#ff00ff", "items": [{"type": "terrain", "view_distance": 300, "fog_start": 1}],
                 "camera": {"eye": [1e6, 150, -1e6], "target": [1e6 + 1, 0, -1e6], "fov": 60}}
        picture = self.screenshot(self.write("a.json", scene), "--size=64x64")
        self.assertFalse((picture == [255, 0, 255, 255]).all(axis=2).any())


if __name__ == "__main__":
    unittest.main()
