"""Draws the same scenes in a host's example and in the viewer: pictures.py HOST VIEWER [NAME=VALUE...]"""

import functools
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from PIL import Image

import fixtures

HOST, VIEWER = sys.argv[1], Path(sys.argv[2]).resolve()
ENVIRONMENT = dict(each.split("=") for each in sys.argv[3:])
PROGRAMS = {"love": ["love"], "godot": ["godot3"], "csharp": ["mcs", "mono"]}
WIDTH, HEIGHT = 240, 180
HAS_SPRITES = HOST in ("love", "sdl", "godot", "godot4", "raylib")
HAS_CUBE = HOST in ("ogre", "godot", "godot4", "raylib")
# These run on another Mesa, and so then does the viewer.
IN_SID = HOST in ("godot4", "raylib")
# A host may round a clear colour or a composite its own way.
ROUNDING = 2

temporary = tempfile.TemporaryDirectory(prefix="tsuzura é %20 ")
FOLDER = Path(temporary.name)


def run_host(*arguments, **options):
    return fixtures.run([fixtures.ROOT / "demo/hosts" / HOST / "run", *arguments], cwd=FOLDER,
                        TSZ_EXAMPLES_BUILT="1", **ENVIRONMENT, **options)


@functools.cache
def picture(scene, parts, time=0):
    """Premultiplied, since a colour under no alpha means nothing."""
    flags = [f"{scene}.json", "--screenshot", "out.png", "--size", f"{WIDTH}x{HEIGHT}", "--time", time]
    if parts == "viewer":
        fixtures.run([fixtures.IN_SID] * IN_SID + [VIEWER, *flags], cwd=FOLDER)
    else:
        output = run_host(*flags, "--draw", parts).stdout
        assert "ERROR" not in output, output
    pixels = np.array(Image.open(FOLDER / "out.png").convert("RGBA"), float)
    (FOLDER / "out.png").unlink()
    pixels[..., :3] *= pixels[..., 3:] / 255
    return pixels


def differs(first, second):
    return np.abs(first - second).max(axis=-1) > ROUNDING


def covered(pixels):
    """Where a picture is not its background, which its top right corner always shows."""
    return (pixels != pixels[0, -1]).any(axis=-1)


def project(scene, point):
    """The row and column at which a scene's camera, which looks at the origin from the YZ plane, sees a point."""
    camera = fixtures.SCENES[scene]["camera"]
    back = np.array(camera["eye"]) / np.linalg.norm(camera["eye"])
    relative = np.array(point) - camera["eye"]
    scale = HEIGHT / 2 / np.tan(np.radians(camera["fov"]) / 2) / -(relative @ back)
    return int(HEIGHT / 2 - scale * (relative @ np.cross(back, [1, 0, 0]))), int(WIDTH / 2 + scale * relative[0])


def only_if(applies):
    """Leaves out a test that does not apply to this host's example."""
    return lambda test: test if applies else None


class Pictures(unittest.TestCase):
    def assert_matches_the_viewer(self, scene, time):
        ours, viewers = picture(scene, "scene", time), picture(scene, "viewer", time)
        self.assertGreater(covered(viewers).mean(), 0.1)
        # On a flipped target, a pixel's middle that lies exactly on an edge falls to the other triangle.
        self.assertLess(differs(ours, viewers).mean(), 0.002)

    def test_a_2d_scene_matches_the_viewer(self):
        self.assert_matches_the_viewer("flat", 0)

    def test_a_transparent_scene_with_y_down_and_no_camera_matches_the_viewer(self):
        self.assert_matches_the_viewer("clear", 1.3)

    def test_far_terrain_that_hides_a_beam_matches_the_viewer(self):
        self.assert_matches_the_viewer("land", 0.7)

    def test_a_missing_file_is_named(self):
        result = run_host("absent.json", "--screenshot", "absent.png", check=False)
        self.assertEqual(result.returncode, 1)
        self.assertIn("absent.json", result.stdout)
        self.assertFalse((FOLDER / "absent.png").exists())

    @only_if(HAS_SPRITES or HAS_CUBE)
    def test_the_engine_draws_the_same_with_and_without_the_plugin(self):
        for scene in ["flat"] * HAS_SPRITES + ["strands"] * HAS_CUBE:
            alone, both = picture(scene, "engine"), picture(scene, "both")
            ours = covered(picture(scene, "viewer"))
            for axis, step in ((0, 1), (0, -1), (1, 1), (1, -1)):
                ours = ours | np.roll(ours, step, axis)
            self.assertGreater((covered(alone) & ~ours).sum(), 1500)
            np.testing.assert_array_equal(both[~ours], alone[~ours])

    @only_if(HAS_SPRITES)
    def test_a_sprite_walks_between_two_layers_of_a_map(self):
        alone, both, scene = picture("flat", "engine"), picture("flat", "both"), picture("flat", "viewer")
        row, column = HEIGHT // 2, WIDTH // 2
        head, body = np.s_[row - 24:row - 4, column - 8:column + 8], np.s_[row + 2:row + 14, column - 8:column]
        behind = np.s_[row - 40:row, column - 70:column - 40]
        self.assertTrue(differs(alone, scene)[head].all() and differs(alone, scene)[body].all())
        np.testing.assert_array_equal(both[head], alone[head])
        self.assertFalse(differs(both, scene)[body].any())
        self.assertTrue(covered(alone)[behind].any())
        self.assertFalse(differs(both, scene)[behind].any())

    @only_if(HAS_CUBE)
    def test_additive_strands_pass_in_front_of_and_behind_a_cube(self):
        alone, both = picture("strands", "engine"), picture("strands", "both")
        over_cube, behind_cube = project("strands", [0.6, 0.4, 2]), project("strands", [0, -0.6, -2])
        self.assertGreater(both[over_cube][0], alone[over_cube][0] + 10)
        self.assertLessEqual(np.abs(both[over_cube] - alone[over_cube])[1:].max(), ROUNDING)  # it hides nothing
        np.testing.assert_array_equal(both[behind_cube], alone[behind_cube])
        self.assertGreater(both[project("strands", [-3, -0.6, -2])][2], 150)

    @only_if(HAS_CUBE)
    def test_terrain_shares_depth_with_a_cube_and_a_beam(self):
        alone, both, scene = picture("buried", "engine"), picture("buried", "both"), picture("buried", "viewer")
        above, below = project("buried", [0, 0.5, 1]), project("buried", [0, -0.5, 1])
        np.testing.assert_array_equal(both[above], alone[above])
        self.assertGreater(np.abs(alone[below] - scene[below]).max(), 20)
        for place in (below, project("buried", [-2.5, -1, 0])):
            self.assertLessEqual(np.abs(both[place] - scene[place]).max(), ROUNDING)
        in_the_air = project("buried", [-2.5, 1, 0])
        self.assertGreater(both[in_the_air][2], both[below][2] + 60)


if __name__ == "__main__":
    fixtures.require("xvfb-run", *PROGRAMS.get(HOST, []))
    if IN_SID:
        fixtures.require_sid()
    with temporary:
        fixtures.write(FOLDER)
        unittest.main(argv=[HOST])
