"""Models the meshes of the beam showcase into beams/. Each is one repeat along z. Needs numpy."""

from pathlib import Path

import numpy as np

from glb import Floats, Part, write_glb


def lattice(rings: int, around: int, closed: bool, first: int = 0) -> list[int]:
    """Triangles between rings of vertices that run counter-clockwise about the way from one ring to the next."""
    indices = []
    for ring in range(rings - 1):
        for step in range(around if closed else around - 1):
            a, b = (first + ring * around + at % around for at in (step, step + 1))
            indices += [a, b, b + around, a, b + around, a + around]
    return indices


def sweep(points: Floats, tangents: Floats, across: Floats, radius: float, sides: int) -> tuple[Floats, Floats]:
    """The positions and normals of a wire along a path in the plane that `across` is normal to."""
    angles = np.arange(sides)[None, :, None] * 2 * np.pi / sides
    normals = across * np.cos(angles) + np.cross(tangents, across)[:, None] * np.sin(angles)
    return (points[:, None] + radius * normals).reshape(-1, 3), normals.reshape(-1, 3)


def chain() -> list[Part]:
    """Two links, from four U-shaped halves, so that the one at the ends of the repeat is cut through its middle."""
    wire, bend, sides = 0.062, 0.135, 8
    turn = np.concatenate([[0], np.linspace(0, np.pi, 7), [np.pi]])[:, None]
    straight = np.array([0, *[0.25 + wire - bend] * 7, 0])[:, None]
    x, y, z = np.eye(3)
    positions, normals, indices = [], [], []
    for half, (middle, ahead, wide) in enumerate(((0, z, y), (0.5, -z, x), (0.5, z, x), (1, -z, y))):
        points = middle * z + ahead * (straight + bend * np.sin(turn)) + wide * bend * np.cos(turn)
        wire_at = sweep(points, ahead * np.cos(turn) - wide * np.sin(turn), np.cross(ahead, wide), wire, sides)
        positions.append(wire_at[0])
        normals.append(wire_at[1])
        indices += lattice(len(turn), sides, True, half * len(turn) * sides)
    steel = np.tile([0.62, 0.65, 0.72], (4 * len(turn) * sides, 1))
    return [Part(np.vstack(positions), np.vstack(normals), indices, colors=steel)]


def road() -> list[Part]:
    """Cobbles between two kerbs, on a slab. It has enough rings to bend round a corner as tight as it is wide."""
    rings = 13
    half = [(0, -0.3, 0.1), (0.95, -0.3, 0.1), (1.1, -0.1, 0.05), (1.1, 0.14, 0), (0.88, 0.14, 0.1), (0.88, 0.04, 0.11),
            (0, 0.07, 0.5)]
    outline = np.array(half + [(-x, y, 1 - u) for x, y, u in half[-2::-1]])
    positions, normals, uvs, indices = [], [], [], []
    for face, (start, end) in enumerate(zip(outline, outline[1:])):
        outward = np.array([end[1] - start[1], start[0] - end[0], 0])
        for z in np.linspace(0, 1, rings):
            positions += [(x, y, 2.2 * z) for x, y, _ in (start, end)]
            uvs += [(start[2], z), (end[2], z)]
            normals += [outward / np.linalg.norm(outward)] * 2
        indices += lattice(rings, 2, False, 2 * rings * face)
    return [Part(np.array(positions), np.array(normals), indices, np.array(uvs), image="cobbles.png")]


def main() -> None:
    for model in (chain, road):
        write_glb(Path(__file__).parent / "beams" / f"{model.__name__}.glb", model())


if __name__ == "__main__":
    main()
