"""Paints the ground in terrain/: each kind's colours, normals and heights, which tile both ways.

usage: paint_terrain.py [NAME...]
"""

import sys
from pathlib import Path

import numpy as np

from ground_canvas import Ground, ease, ramp, rgb

FOLDER = Path(__file__).parent / "terrain"
STONES = ("8c867c", "9a9286", "77736e", "a39580", "857a6c")


def lay_soil(ground: Ground, codes: tuple[str, ...], roughness: float) -> None:
    crumbs = ground.noise(0.04, 0.004, 1.1)
    ground.color = ramp(0.6 * ground.noise(0.7, 0.03) + 0.7 * crumbs, codes)
    ground.height = roughness * (ground.noise(0.6, 0.03, 1.8) + 0.12 * crumbs)


def strew_stones(ground: Ground, count: int, least: float, most: float, codes: tuple[str, ...] = STONES) -> None:
    """Small ones are far more common, and they lie in drifts."""
    speckle = ground.noise(0.03, 0.004)
    drifts = ease(ground.noise(0.9, 0.15), -1.2, 1.4)
    for _ in range(count):
        radius = least * (most / least) ** ground.random.random() ** 4
        ground.stone(ground.place(drifts), radius, ground.pick(codes, 0.08), speckle)


def grow_tufts(ground: Ground, count: int, blades: int, length: float, codes: tuple[str, ...], bare: float) -> None:
    """Blades fan out from each root, and lean a little the way that the wind has combed them."""
    random = ground.random
    lush = ground.noise(0.55, 0.1)
    tones = ramp(0.6 * ground.noise(0.7, 0.08) + 0.3 * lush, codes).transpose(2, 0, 1)
    combed = 1.6 * ground.noise(0.9, 0.3)
    density = ease(lush, bare, bare + 1.6)
    for _ in range(count):
        x, y = root = ground.place(density)
        vigor = np.exp(0.16 * ground.at(lush, root) + 0.2 * random.standard_normal())
        color = 0.65 * np.array([ground.at(channel, root) for channel in tones]) + 0.35 * ground.pick(codes)
        for _ in range(blades):
            angle = ground.at(combed, root) + 1.5 * random.standard_normal()
            reach = length * vigor * random.uniform(0.5, 1.25)
            own = ground.pick(("b3a76a", "9c9558")) if random.random() < 0.05 else color * random.uniform(0.85, 1.17)
            ground.leaf((x + random.normal(0, 0.012), y + random.normal(0, 0.012)), angle,
                        (reach, random.uniform(0.005, 0.009)), (0.008, 0.012 + reach * random.uniform(0.2, 0.55)), own,
                        random.uniform(-0.6, 0.6), 0.3)


def grow_rosettes(ground: Ground, count: int, leaves: int, size: tuple[float, float], height: float,
                  codes: tuple[str, ...]) -> None:
    """Clover, weeds and flowers, in patches."""
    patches = ease(ground.noise(0.6, 0.15), 0.5, 1.8)
    for _ in range(count):
        root, turn, color = ground.place(patches), ground.random.uniform(0, 7), ground.pick(codes, 0.06)
        scale, lift = ground.random.uniform(0.7, 1.2), height * ground.random.uniform(0.8, 1.2)
        for leaf in range(leaves):
            ground.leaf(root, turn + leaf * 2 * np.pi / leaves + ground.random.normal(0, 0.15),
                        (scale * size[0], scale * size[1]), (lift, lift + 0.003), color, 0, 0.15)


def add_tussocks(ground: Ground, dry: str) -> None:
    """Dark clumps and dry patches. They still show from afar, where the blades have blurred into one colour."""
    clumps = ease(ground.noise(0.5, 0.06, 0.9) + 0.5 * ground.noise(1.2, 0.4), 0.5, 1.5)
    ground.color *= 1.04 - clumps[..., None] * np.array([0.32, 0.24, 0.24])
    ground.height += 0.03 * clumps
    patches = ease(ground.noise(0.9, 0.08, 1.2), 0.2, 1.8) * (1 - clumps)
    ground.color *= 1 + 0.6 * patches[..., None] * (rgb(dry) / ground.color.mean((0, 1)) - 1)


def paint_meadow() -> Ground:
    ground = Ground(1, 2.4)
    lay_soil(ground, ("34391d", "464526", "57502f"), 0.002)
    grow_tufts(ground, 4200, 9, 0.075, ("537236", "66833d", "7b9446", "97a456"), -2.9)
    grow_rosettes(ground, 520, 3, (0.018, 0.018), 0.038, ("5c8240", "6a8f4a", "54783c"))
    grow_rosettes(ground, 14, 7, (0.06, 0.026), 0.036, ("668f3c", "5a8538"))
    grow_rosettes(ground, 26, 7, (0.011, 0.007), 0.06, ("e4e2d0", "e4e2d0", "e2c63e"))
    ground.shade_hollows(0.04, 0.02, 0.2)
    add_tussocks(ground, "93974f")
    return ground


def paint_steppe() -> Ground:
    ground = Ground(2, 2.6)
    lay_soil(ground, ("7d6a48", "96815a", "a8946b"), 0.003)
    strew_stones(ground, 700, 0.005, 0.03)
    grow_tufts(ground, 1700, 13, 0.085, ("7d8444", "9b9854", "b5a765", "c6b578"), -1.3)
    ground.shade_hollows(0.04, 0.02, 0.2)
    add_tussocks(ground, "c2b27e")
    return ground


def paint_forest() -> Ground:
    ground = Ground(3, 2.6)
    random = ground.random
    lay_soil(ground, ("2c2318", "3f3221", "52422b"), 0.006)
    strew_stones(ground, 50, 0.012, 0.07, ("6f6c62", "5f6055"))
    soil = ground.height.copy()
    heaps = ease(ground.noise(0.7, 0.12), -1.3, 1)
    litter = ((14000, (0.05, 0.0045), 0.008, ("70553a", "846542", "5b4530", "8f7550"), None),
              (1000, (0.065, 0.04), 0.016, ("6e5636", "7d643c", "5e482e", "857448", "5f6036", "52402a"), heaps),
              (46, (0.3, 0.013), 0.022, ("4d4032", "73644f"), None))
    for count, (length, width), lift, codes, density in litter:
        for _ in range(count):
            root, scale = ground.place(density), random.uniform(0.6, 1.25)
            base = ground.at(soil, root) + 0.002
            ground.leaf(root, random.uniform(0, 7), (scale * length, scale * width),
                        (base + lift * random.random(), base + lift * random.random()), ground.pick(codes),
                        random.uniform(-0.3, 0.3))
    fuzz = ground.noise(0.03, 0.005)
    cushions = ground.noise(0.8, 0.03, 1.45) + 0.25 * fuzz
    moss = ease(cushions, -0.9, -0.1) * (1 - ease(ground.height - soil, 0.011, 0.017))
    ground.cover(ramp(0.7 * fuzz + 0.6 * cushions - 0.5, ("233c22", "36542c", "507038")), moss)
    ground.height += moss * (soil + 0.012 + 0.004 * cushions + 0.001 * fuzz - ground.height)
    grow_rosettes(ground, 90, 5, (0.035, 0.02), 0.04, ("4e7434", "5e833a", "456a32"))
    ground.shade_hollows(0.025, 0.008, 0.2)
    return ground


def paint_desert() -> Ground:
    """Ripples rise gently toward the wind, and drop steeply behind their crests."""
    ground = Ground(4, 3.6)
    ripples = np.zeros_like(ground.height)
    choice = ease(ground.noise(1.2, 0.5, stretch=1.5), -0.6, 0.6)
    wander = 0.5 * ground.noise(1.8, 0.35, 2.4) + 0.04 * ground.noise(0.15, 0.05)
    for across, down, share in ((7, 21, choice), (9, 25, 1 - choice)):
        phase = 2 * np.pi * ((across * ground.x + down * ground.y) / ground.size + wander)
        ripples += share * (np.sin(phase) + 0.28 * np.sin(2 * phase) + 0.08 * np.sin(3 * phase))
    ripples *= 0.35 + 0.65 * ease(ground.noise(1.5, 0.4), -1.6, 0.6)
    grains = ground.noise(0.02, 0.004, 0.3)
    ground.height = 0.0048 * ripples + 0.008 * ground.noise(1.3, 0.25, 2) + 0.0003 * grains
    ground.color = ramp(0.4 * ripples + 0.5 * grains + 0.35 * ground.noise(1.4, 0.05, 1.2),
                        ("ad9068", "c2a67c", "d0b992"))
    strew_stones(ground, 130, 0.005, 0.025, ("a5825a", "8f7455", "c0a57e"))
    return ground


def break_rock(ground: Ground, cuts: tuple[tuple[int, int, float], ...]) -> None:
    """Blocks with tilted faces, at a few sizes. Only some of their borders have opened into cracks."""
    tone, cracks = np.zeros_like(ground.height), np.zeros_like(ground.height)
    for columns, rows, relief in cuts:
        border, number, plane = ground.facets(columns, rows, 0.075 * ground.size / rows)
        opened = ease(ground.noise(2.5 * ground.size / rows, 0.1, 1.6), -0.1, 1.3)
        crack = (1 - ease(border, 0, 0.006 * rows ** 0.85)) * opened
        ground.height += relief * ((0.5 * number + plane) * ease(border, -0.04, 0.12) - 0.3 * crack)
        tone += number * np.sqrt(relief / cuts[0][2])
        cracks = np.maximum(cracks, crack * (relief / cuts[0][2]) ** 0.3)
    ground.color *= ((1 + 0.03 * tone) * (1 - 0.4 * cracks))[..., None]


def paint_rock() -> Ground:
    ground = Ground(5, 6)
    pits = ground.noise(0.25, 0.008, 1.1)
    beds = ground.noise(0.7, 0.03, 1.3, stretch=5)
    ground.height = 0.05 * ground.noise(2.5, 0.05, 2.1) + 0.007 * beds + 0.0028 * pits
    ground.color = ramp(0.55 * ground.noise(2, 0.05, 1.2) + 0.4 * beds + 0.5 * pits,
                        ("68655f", "837e75", "8f887b", "a59d8f"))
    break_rock(ground, ((3, 5, 0.13), (8, 13, 0.04), (23, 33, 0.011)))
    ground.cover(rgb("96795a"), 0.4 * ease(ground.noise(1.5, 0.03, 1.3, stretch=0.4), 0.4, 2.2))
    colonies = ground.noise(1.2, 0.3)
    ground.cover(rgb("b4b5a2"), 0.55 * ease(ground.noise(0.16, 0.015, 1.3) + 0.7 * colonies, 1.7, 2.1))
    ground.cover(rgb("5c6638"), 0.55 * ease(ground.noise(0.3, 0.012, 1.1) - 0.7 * colonies, 1.4, 2.4))
    ground.shade_hollows(0.1, 0.04, 0.16)
    return ground


def paint_sandstone() -> Ground:
    ground = Ground(6, 9)
    pits = ground.noise(0.25, 0.012, 1)
    strata = ground.noise(2.2, 0.08, 1.6, stretch=12)
    ground.height = 0.05 * np.tanh(1.5 * strata) + 0.05 * ground.noise(3, 0.1, 2.2) + 0.003 * pits
    ground.color = ramp(0.8 * strata + 0.3 * pits, ("8a5a42", "a06a4a", "b48058", "c9a27a"))
    break_rock(ground, ((4, 7, 0.1), (11, 26, 0.028)))
    ground.cover(rgb("6d4634"), 0.35 * ease(ground.noise(0.7, 0.05, stretch=0.12), 0.5, 2.2))
    ground.shade_hollows(0.12, 0.05, 0.14)
    return ground


def paint_snow() -> Ground:
    """The wind has cut terraces into the drifts."""
    ground = Ground(7, 5)
    drifts = ground.noise(1.3, 0.06, 2.3, stretch=2)
    crystals = ground.noise(0.03, 0.006, 0.4)
    terraces = np.floor(1.3 * drifts) + ease(1.3 * drifts % 1, 0.55, 1)
    ground.height = 0.018 * drifts + 0.006 * terraces + 0.0012 * ground.noise(0.15, 0.02, 1.3) + 0.0004 * crystals
    ground.color = ramp(0.4 * drifts + 0.5 * crystals, ("d3dbe8", "e3e8f0", "eef1f5"))
    ground.cover(rgb("ffffff"), ease(crystals, 2.3, 2.8))
    return ground


def paint_road() -> Ground:
    ground = Ground(8, 2.6)
    lay_soil(ground, ("86704f", "9b8563", "ab9775"), 0.004)
    border = ground.facets(15, 15, 0.014)[0]
    cracks = (1 - ease(border, 0, 0.06)) * ease(ground.noise(0.9, 0.2), 0.3, 1.3)
    ground.height -= 0.003 * cracks
    ground.cover(rgb("65533b"), 0.6 * cracks)
    strew_stones(ground, 5200, 0.0045, 0.04, ("9a9182", "a89c86", "857d70", "b0a084", "94836a"))
    ground.shade_hollows(0.015, 0.005, 0.13)
    return ground


PAINTERS = {"meadow": paint_meadow, "steppe": paint_steppe, "forest": paint_forest, "desert": paint_desert,
            "rock": paint_rock, "strata": paint_sandstone, "snow": paint_snow, "road": paint_road}


def main() -> None:
    for name in sys.argv[1:] or PAINTERS:
        PAINTERS[name]().save(FOLDER, name)


if __name__ == "__main__":
    main()
