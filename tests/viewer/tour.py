"""The tour's game logic, seen through --inspect: on its own scenes, and on others put in a copy of an installation."""

import heapq
import json
import os
import re
import shutil
import subprocess
import unittest

import numpy as np

from harness import NO_DISPLAY, TILE, VIEWER, ViewerTest, pixels_of

COSTS = {"grass": 1, "water": 4, "wall": 1000}
COLUMNS, ROWS = 40, 23
PASSABLE = {"grass", "meadow", "thicket", "road", "paving", "bridge"}
CHEST = np.s_[78:88, 172:184]  # In a picture of 640 x 360.


def by_name(items):
    return {item.get("name"): item for item in items}


def middle(item):
    return np.mean(item["bounds"], axis=0)


def cell_of(position):
    return int(position[0] // TILE), int(-position[1] // TILE)


def least_cost(costs, start, goal):
    """Dijkstra between the middles of cells, without diagonals, which a free line can only improve on."""
    queue, done = [(0, start)], set()
    while True:
        cost, (x, y) = heapq.heappop(queue)
        if (x, y) == goal:
            return cost
        if (x, y) not in done:
            done.add((x, y))
            for to in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
                if 0 <= to[0] < COLUMNS and 0 <= to[1] < ROWS:
                    heapq.heappush(queue, (cost + (costs[y][x] + costs[to[1]][to[0]]) / 2, to))


def values_along(grid, line, samples):
    """For each leg of a line in map space, the grid's values at evenly spaced places."""
    shares = (np.arange(samples)[:, None] + 0.5) / samples
    cells = ((line[:-1, None] + np.diff(line, axis=0)[:, None] * shares) // TILE).astype(int)
    return np.array(grid)[cells[..., 1], cells[..., 0]]


def cost_along(costs, line):
    lengths = np.linalg.norm(np.diff(line, axis=0), axis=1) / TILE
    return values_along(costs, line * [1, -1, 1], 400).mean(axis=1) @ lengths


class MovedInstallation(ViewerTest):
    def setUp(self):
        super().setUp()
        self.program = self.folder / "bin" / "tsuzura-view"
        self.program.parent.mkdir()
        shutil.copy(VIEWER, self.program)
        self.folder = (self.program.parent / os.environ["TSUZURA_TOUR_FROM_PROGRAM"] / "scenes").resolve()
        self.folder.mkdir(parents=True)

    def play(self, name, time):
        run = subprocess.run([self.program, "--tour", name, f"--time={time}", "--inspect"], capture_output=True,
                             env={**NO_DISPLAY, "LD_LIBRARY_PATH": os.environ["TSUZURA_LIBRARY_FOLDER"]}, check=False)
        self.assertEqual(run.returncode, 0, run.stderr)
        return by_name(json.loads(run.stdout)["items"])

    def test_the_beam_takes_the_cheapest_way_on_random_maps(self):
        for seed in range(12):
            keys = np.random.default_rng(seed).choice(list(".~#"), (ROWS, COLUMNS), p=[0.6, 0.25, 0.15])
            stage = {**self.plain_map(["".join(row) for row in keys]), "name": "stage"}
            stage["terrains"]["#"] = {"name": "wall", "image": "water.png", "properties": {"cost": 99}}
            stage["terrains"]["~"]["properties"] = {"cost": COSTS["water"]}
            self.write("tactics.json", {"items": [stage, {"type": "beam", "name": "link", "corner_radius": 0,
                                                          "points": [[0, 0], [1, 0]]}]})
            items = self.play("tactics", 0)
            costs = [[COSTS[name] for name in row] for row in items["stage"]["terrain"]]
            line = np.array(items["link"]["centerline"])
            start, goal = cell_of(line[0]), cell_of(line[-1])
            self.assertNotEqual(start, goal)
            # Both ends are the middles of cells at the start. 2% allows for the sampling here.
            self.assertLessEqual(cost_along(costs, line), 1.02 * least_cost(costs, start, goal), f"seed {seed}")

    def test_shapes_take_each_design_in_turn(self):
        designs = {f"d{count}": {"layers": [{"fill": "#ffffff"}] * count} for count in (1, 2, 3)}
        shapes = [{"type": "shape", "name": name, "outlines": [[[0, 0], [1, 0], [0, 1]]], "design": "d1"}
                  for name in "ab"]
        self.write("shapes.json", {"designs": designs, "items": shapes})
        for time, count in (0, 1), (5, 2), (9, 3), (13, 1), (-1, 3):
            self.assertEqual([len(item["layers"]) for item in self.play("shapes", time).values()], [count, count])

    def test_a_show_does_without_what_its_scene_lacks(self):
        for name in "tactics", "beams", "shapes", "terrain", "combined", "night":
            self.write(name + ".json", {"items": [{**self.plain_map(["."]), "name": "stage"}]})
            self.assertEqual(list(self.play(name, 1e12)), ["stage"])


class OwnScenes(ViewerTest):
    def play(self, name, time, *flags):
        return by_name(self.inspect("--tour", name, f"--time={time}", *flags))

    def test_the_beam_joins_two_moving_units_and_crosses_nothing_blocked(self):
        ends = set()
        for time in np.arange(0, 30, 1.7):
            items = self.play("tactics", time)
            line = np.array(items["link"]["centerline"])
            for unit, end in ("knight", line[0]), ("mage", line[-1]):
                self.assertLess(np.linalg.norm(middle(items[unit])[:2] - end[:2]), TILE)
                ends.add((unit, *end.round()))
            crossed = values_along(items["stage"]["terrain"], line - items["stage"]["bounds"][0], 50)
            self.assertLessEqual(set(crossed.flat), PASSABLE, f"at {time} s")
        self.assertGreater(len(ends), 30)

    def test_the_chest_opens_for_the_knight(self):
        def lid(time):
            return self.screenshot("--tour=tactics", "--size=640x360", f"--time={time}")[CHEST]

        # The braziers' light flickers on it a little.
        shut = lid(0)
        self.assertLess(np.abs(lid(12) - shut).mean(), 3)
        self.assertGreater(np.abs(lid(3) - shut).mean(), 15)

    def test_the_knight_passes_behind_a_wall(self):
        def stage(time):
            (left, top, _), (right, bottom, _) = np.array(self.play("tactics", 4.3)["knight"]["bounds"], int)
            picture = self.screenshot("--tour=tactics", "--size=640x360", f"--time={time}")
            return picture[top - 4:bottom - 4, left:right]

        changed = np.abs(stage(4.3) - stage(12)).max(axis=2) > 60
        self.assertGreater(changed[:-7].sum(), 100)
        self.assertEqual(changed[-6:].sum(), 0)

    def test_the_night_is_lit_by_torches_under_fog_and_the_beam_dissolves(self):
        def picture(name, time):
            return self.screenshot(f"--tour={name}", "--size=640x360", f"--time={time}")[..., :3]

        def pink(pixels):
            return ((pixels[..., 0] > 200) & (pixels[..., 2] > pixels[..., 1] + 40)).sum()

        day, night = picture("tactics", 0), picture("night", 0)
        self.assertGreater(night[CHEST].mean(), 0.6 * day[CHEST].mean())
        self.assertLess(night[:60, 500:].mean(), 0.3 * day[:60, 500:].mean())
        self.assertLess(pink(picture("night", 3.5)), pink(night) / 2)

    def test_the_beam_runs_over_the_hills_as_the_walk_goes_on(self):
        starts = []
        for time in 0, 60:
            line = np.array(self.play("terrain", time)["link"]["centerline"])
            starts.append(line[0])
            ground = self.play("terrain", time, *(f"--at={x},{z}" for x, _, z in line))["land"]["at"]
            clearance = line[:, 1] - [place["height"] for place in ground]
            self.assertTrue(0 < clearance.min() and clearance.max() < 5, (clearance.min(), clearance.max()))
        self.assertGreater(np.linalg.norm(starts[1] - starts[0]), 100)

    def test_with_no_display_the_tour_is_a_picture_whose_place_is_printed(self):
        path = re.search(r"/.*\.png", self.run_viewer("--size=320x180").stdout)[0]
        picture = pixels_of(path)
        self.assertEqual(picture.shape, (180, 320, 4))
        np.testing.assert_array_equal(picture, self.screenshot("--tour=tactics", "--size=320x180"))
        self.assertGreater(len(np.unique(picture.reshape(-1, 4), axis=0)), 30)


if __name__ == "__main__":
    unittest.main()
