"""The tactics stage's ground: grass, road, water, paving and walls."""

import numpy as np

from pixel_art import HALF, Picture, Rim, X, Y, blank, noise, paint, shifted, stamp

GRASS = ("24493f", "2d5a45", "376b49", "447d4d", "5b9452")
EARTH = ("3a2c33", "57403c", "74574a", "87684f", "9c7d5b")
STONE = ("1f2133", "34374e", "484d66", "5b627b", "737b92", "939bab")


def grass(seed: int) -> Picture:
    tile = blank()
    paint(tile, X >= 0, GRASS[2])
    random = np.random.RandomState(seed)
    blades = ("l.l .d.", ".l ld", "l. d.", "d.d", "l..l .dd.")
    for left, top in ((1, 1), (9, 3), (3, 9), (10, 11)):
        if random.rand() < 0.7:
            stamp(tile, left + random.randint(3), top + random.randint(3), blades[random.randint(len(blades))],
                  {"l": GRASS[3], "d": "316247"})
    return tile


def meadow(rim: Rim) -> Picture:
    """Sunlit grass, which breaks up the plain."""
    tile = blank()
    distance = rim.distance(8) + 0.9 * noise(3, 0.7)
    paint(tile, distance > 3, "3f764b")
    for left, top in ((2, 3), (10, 6), (5, 11), (13, 13)):
        tuft = stamp(blank(), left, top, "l.l .d.", {"l": "4f8850", "d": GRASS[2]})
        where = (tuft[..., 3] > 0) & (distance > 4)
        tile[where] = tuft[where]
    return tile


def thicket(rim: Rim) -> Picture:
    tile = blank()
    distance = rim.distance(8) + 0.7 * noise(5, 0.8)
    paint(tile, distance > 1.5, GRASS[1])
    paint(tile, distance > 3.5, GRASS[0])
    for left, top in ((0, 0), (8, 1), (4, 5), (12, 6), (1, 10), (9, 10)):
        tuft = stamp(blank(), left, top, "..h.. l.l.h ml.l. .mlm. .mmm.",
                     {"h": GRASS[4], "l": GRASS[3], "m": GRASS[1]})
        where = (tuft[..., 3] > 0) & (distance > 2)
        tile[where] = tuft[where]
    return tile


def road(rim: Rim) -> Picture:
    tile = blank()
    wobble = 0.65 * noise(7, 0.9)
    distance = rim.distance(8) + wobble
    paint(tile, distance > 1.2, GRASS[1])
    paint(tile, distance > 2.2, EARTH[1])
    paint(tile, (distance > 2.2) & (rim.distance(8, north=1.2) + wobble > 2.4), EARTH[2])
    paint(tile, distance + 0.5 * noise(8, 0.4) > 4.8, EARTH[3])
    specks = (noise(9, 0.55) > 1.9) & (distance > 4)
    paint(tile, shifted(specks, 0, 1) & (distance > 4), EARTH[2])
    paint(tile, specks, EARTH[4])
    return tile


def water(rim: Rim, frame: int) -> Picture:
    tile = blank()
    wobble = 0.5 * noise(11, 1.5)
    shore = rim.distance(8) + wobble
    level = rim.distance(8, north=2.6) + wobble
    swell = (0.0, 0.5, 1.0, 0.5)[frame]
    paint(tile, shore > 0.6, GRASS[3])
    paint(tile, shore > 1.6, EARTH[0])
    paint(tile, (shore > 2.4) & (Y < HALF), EARTH[1])
    paint(tile, (shore > 2.4) & (Y < HALF) & (noise(12, 0.5) > 0.7), EARTH[2])
    paint(tile, level > 2.3, "9fd3d6")
    paint(tile, level > 3.0 + swell * 0.8, "3d86a0")
    paint(tile, level + 0.4 * noise(13, 0.5) > 4.7 + swell * 0.3, "2d6a8f")
    for index, (left, top) in enumerate(((2, 3), (10, 11))):
        ripple = ("..... .aa..", ".bb.. a..a.", "..bba .a...", "...a. .....")[(frame + 2 * index) % 4]
        glint = stamp(blank(), left, top, ripple, {"a": "35789a", "b": "4b97b0"})
        where = (glint[..., 3] > 0) & (level > 5)
        tile[where] = glint[where]
    return tile


def depths(rim: Rim) -> Picture:
    tile = blank()
    distance = rim.distance(8) + 0.6 * noise(14, 1.2)
    paint(tile, (distance > 1.5) & ((X + Y) % 2 == 0) | (distance > 3.5), "10204a48")
    return tile


def paving(rim: Rim) -> Picture:
    tile = blank()
    column = (X + np.where(Y < HALF, 0, 4)) % 16
    paint(tile, X >= 0, STONE[2])
    paint(tile, (column < HALF) ^ (Y < HALF), "434860")
    paint(tile, noise(15, 0.5) > 1.7, "3e435b")
    paint(tile, (Y % HALF == 0) & (column % HALF < 6), "535a73")
    joints = (Y % HALF == 7) | (column % HALF == 7)
    paint(tile, joints, STONE[1])
    distance = rim.distance(5) + 0.9 * noise(16, 1.2)
    paint(tile, joints & (distance < 6), GRASS[1])
    paint(tile, distance < 2.6, GRASS[0])
    paint(tile, distance < 1.6, "00000000")
    return tile


def wall_top(rim: Rim) -> Picture:
    tile = blank()
    distance = rim.distance(2)
    paint(tile, X >= 0, STONE[4])
    paint(tile, noise(17, 0.6) > 1.2, "69718a")
    paint(tile, (X % HALF == 3) & (Y < HALF) | (X % HALF == 6) & (Y >= HALF) | (Y == 7), STONE[3])
    paint(tile, distance < 3.5, STONE[3])
    paint(tile, distance < 2.9, STONE[5])
    paint(tile, (distance < 2.9) & ((X % HALF == 5) | (Y % HALF == 4)), STONE[4])
    paint(tile, (distance < 1) & ~((Y == 15) & (X > 0) & (X < 15) | (Y == 15) & (rim.state == "horizontal")), STONE[0])
    return tile


def wall_face(rim: Rim) -> Picture:
    tile = blank()
    column = (X + np.where(Y // 4 % 2 == 0, 0, 4)) % 16
    paint(tile, X >= 0, STONE[2])
    paint(tile, (column // HALF + Y // 4) % 3 == 0, "3f435b")
    paint(tile, (Y % 4 == 1) & (column % HALF < 5), STONE[3])
    paint(tile, (Y % 4 == 0) | (column % HALF == 7), "2a2c41")
    if rim.state in ("outer", "horizontal"):
        paint(tile, Y == 0, STONE[0])
        moss = Y + 1.2 * noise(18, 0.6)
        paint(tile, moss > 13, GRASS[0])
        paint(tile, moss > 14.5, GRASS[1])
    if rim.state in ("outer", "vertical"):
        paint(tile, (X == 0) | (X == 15), STONE[0])
    return tile


def bridge(rail: str) -> Picture:
    """Planks across a bridge that runs from west to east, with its rail to the "north" or the "south"."""
    tile = blank()
    deck = Y >= 3 if rail == "north" else Y < 13
    paint(tile, ~deck & (rail == "south"), "10204a70")
    paint(tile, deck, "8a5f43")
    paint(tile, deck & (X // 4 % 2 == 0), "7d533e")
    paint(tile, deck & (X % 4 == 0), "9f744c")
    paint(tile, deck & (X % 4 == 3), "4a3033")
    colors = {"h": "c0935b", "w": "8a5f43", "o": EARTH[0]}
    rows = "......oooo...... oooooohhhhoooooo hhhhhowwwwohhhhh wwwwwowwwwowwwww oooooowwwwoooooo ......oooo......"
    return stamp(tile, 0, 0 if rail == "north" else 9, rows, colors)
