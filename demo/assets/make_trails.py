"""Levels, paints and clears the ground of two scenes with the library's brushes, and saves that beside them.

Give it the path of libtsuzura.so.
"""

import ctypes
import math
import sys
from collections.abc import Sequence
from pathlib import Path

SCENES = Path(__file__).parents[1] / "scenes"
FLATTEN, PAINT = 2, 5
BEAM = 1
CHUNK_SIZE = 64
TREE_ENTRIES = 5  # the first of the scatter
Point = Sequence[float]


class Brush(ctypes.Structure):
    _fields_ = [("struct_size", ctypes.c_uint32), ("action", ctypes.c_uint32), ("radius", ctypes.c_double),
                ("height", ctypes.c_double), ("softness", ctypes.c_float), ("strength", ctypes.c_float),
                ("layer", ctypes.c_uint32), ("reserved", ctypes.c_uint32)]


class ScatterEntry(ctypes.Structure):
    """It is only passed back, so it needs room and no members."""

    _fields_ = [("struct_size", ctypes.c_uint32), ("rest", ctypes.c_double * 63)]


class ScatterPoint(ctypes.Structure):
    _fields_ = [("id", ctypes.c_uint64), ("position", ctypes.c_double * 3), ("normal", ctypes.c_double * 3),
                ("random", ctypes.c_double)]


class Scene:
    """Its first item is a terrain, whose edits start afresh."""

    def __init__(self, library: ctypes.CDLL, name: str) -> None:
        self.library = library
        self.path = bytes(SCENES / name)
        self.pointer = ctypes.c_void_p()
        self.land = ctypes.c_uint32()
        library.tsz_scene_create(None, ctypes.byref(self.pointer))
        self.call("scene_load", self.path, None, ctypes.byref(self.land))
        self.call("terrain_clear_edits", self.land)

    def call(self, name: str, *arguments: object) -> None:
        if self.library[f"tsz_{name}"](self.pointer, *arguments) != 0:
            self.library.tsz_scene_get_error.restype = ctypes.c_char_p
            sys.exit(self.library.tsz_scene_get_error(self.pointer).decode())

    def stroke(self, action: int, path: Sequence[Point], radius: float, softness: float, layer: int = 0) -> None:
        brush = Brush(ctypes.sizeof(Brush), action, radius, 0, softness, 1, layer)
        numbers = (ctypes.c_double * (3 * len(path)))(*(number for point in path for number in point))
        self.call("terrain_apply_brush", self.land, ctypes.byref(brush), numbers, len(path))

    def follow(self, name: str) -> list[Point]:
        """Points on the ground along a beam's line."""
        beam, length, frame = ctypes.c_uint32(), ctypes.c_double(), (ctypes.c_double * 9)()
        self.call("scene_find", BEAM, name.encode(), ctypes.byref(beam))
        self.call("beam_get_length", beam, ctypes.byref(length))
        points: list[Point] = []
        for distance in range(0, int(length.value), 3):
            self.call("beam_get_frame", beam, ctypes.c_double(distance), frame)
            height = ctypes.c_double()
            self.call("terrain_get_height", self.land, ctypes.c_double(frame[0]), ctypes.c_double(frame[2]),
                      ctypes.byref(height), None)
            points.append((frame[0], height.value, frame[2]))
        return points

    def fell_trees(self, path: Sequence[Point], radius: float) -> None:
        entries, points, count = (ScatterEntry * 64)(), (ScatterPoint * 256)(), ctypes.c_uint32()
        entries[0].struct_size = ctypes.sizeof(ScatterEntry)
        self.call("terrain_get_scatter", self.land, entries, len(entries), ctypes.byref(count))
        self.call("terrain_set_removed", self.land, None, 0)
        chunks = {(int(x + dx) // CHUNK_SIZE, int(z + dz) // CHUNK_SIZE)
                  for x, _, z in path for dx in (-radius, radius) for dz in (-radius, radius)}
        for entry in entries[:TREE_ENTRIES]:
            for chunk in sorted(chunks):
                self.call("terrain_scatter", self.land, *map(ctypes.c_int64, chunk), ctypes.byref(entry), points,
                          len(points), ctypes.byref(count))
                for point in points[:count.value]:
                    if min(math.dist(point.position, at) for at in path) < radius:
                        self.call("terrain_remove_point", self.land, ctypes.c_uint64(point.id))

    def save(self) -> None:
        self.call("scene_save", self.path)


def make_walk(scene: Scene) -> None:
    trail = scene.follow("trail")
    scene.stroke(FLATTEN, trail, 4.5, 0.7)
    scene.stroke(PAINT, trail, 2.3, 0.6, layer=7)
    scene.fell_trees(trail, 4.2)  # whose branches the walker would pass through
    scene.save()


def make_shrine(scene: Scene) -> None:
    middle = [(0, 0, 0)]
    scene.stroke(FLATTEN, middle, 34, 0.55)
    scene.stroke(PAINT, middle, 9.6, 0.25, layer=5)
    scene.stroke(PAINT, [(0, 0, 0), (13, 0, 0), (22, 0, 4), (34, 0, 15), (60, 0, 24), (110, 0, 20)], 2.2, 0.6, layer=5)
    # The standing stones grow on this layer alone, and each dab takes in one point of their grid.
    for far in -10.5, 10.5:
        for near in -4.5, 4.5:
            scene.stroke(PAINT, [(far, 0, near)], 1.3, 0, layer=6)
            scene.stroke(PAINT, [(near, 0, far)], 1.3, 0, layer=6)
    scene.save()


if __name__ == "__main__":
    loaded = ctypes.CDLL(sys.argv[1])
    make_walk(Scene(loaded, "terrain.json"))
    make_shrine(Scene(loaded, "combined.json"))
