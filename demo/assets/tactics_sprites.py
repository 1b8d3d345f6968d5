"""What stands on the tactics stage: trees, plants, stones, braziers, a chest and the units."""

import numpy as np

from pixel_art import Picture, blank, grown, noise, paint, shifted, stamp
from tactics_ground import EARTH, GRASS, STONE

INK = "171626"
SHADE = "0c142860"
OAK = ("142b30", "1c4038", "27593f", "377546", "55944c", "84b35a")
MAPLE = ("33202e", "602b34", "923d35", "bd5c35", "de8a3f", "f0b95e")
PINE = ("11222d", "16343a", "1d4845", "28604f", "3b7b58", "5c9a66")
FLAME = {"r": "d8482e", "y": "ffa23c", "w": "fff1b0"}


def with_shadow(size: int, x: float, y: float, width: float) -> Picture:
    picture = blank(size, size)
    down, across = np.mgrid[0:size, 0:size] + 0.5
    paint(picture, np.hypot((across - x) / width, (down - y) / (0.36 * width)) < 1, SHADE)
    return picture


def add_trunk(picture: Picture) -> None:
    stamp(picture, 12, 21, ".oddddo. .oddddo. .omdddo. .olmddo. .olmmdo. olmmmddo olomdodo .o.oo.o.",
          {"o": INK, "d": EARTH[0], "m": EARTH[1], "l": EARTH[2]})


def leafy_tree(leaves: tuple[str, ...], seed: int) -> Picture:
    """Clumps of leaves from the back to the front, each lit from the upper left."""
    picture = with_shadow(32, 17, 27.5, 12)
    add_trunk(picture)
    y, x = np.mgrid[0:32, 0:32] + 0.5
    ragged, dapple = noise(seed, 0.9, 32), noise(seed + 1, 0.75, 32)
    tone = np.full((32, 32), -1.0)
    clumps = ((16, 17, 6.5), (8.5, 17, 5.6), (23.5, 17, 5.6), (9, 11.5, 5.8), (23, 11, 5.8), (16, 8, 6.4), (15, 14, 5))
    for center_x, center_y, radius in clumps:
        inside = np.hypot(x - center_x, y - center_y) + 0.45 * ragged < radius
        light = 2.9 - (0.55 * (x - center_x) + 1.25 * (y - center_y)) / radius - 0.075 * (y - 12) - 0.04 * (x - 16)
        tone = np.where(inside, np.clip(np.round(light + 0.42 * dapple), 1, 5), tone)
    paint(picture, grown(tone > 0), leaves[0])
    for index in range(1, 6):
        paint(picture, tone == index, leaves[index])
    return picture


def pine_tree() -> Picture:
    picture = with_shadow(32, 17, 27.5, 10)
    add_trunk(picture)
    y, x = np.mgrid[0:32, 0:32] + 0.5
    dapple = noise(31, 0.6, 32)
    for top, bottom, width in ((11, 24, 11.5), (6, 18, 9), (1, 11, 6.2)):
        along = (y - top) / (bottom - top)
        hem = bottom - 0.03 * (x - 16) ** 2 + np.where(x.astype(int) % 4 < 2, 0.6, -0.6)
        inside = (np.abs(x - 16) < width * along + 0.6) & (y < hem) & (y > top)
        tone = np.clip(np.round(1.3 + 2.1 * along - 1.5 * (x - 16) / width + 0.4 * dapple), 1, 5)
        paint(picture, grown(inside) | shifted(inside, 0, 1), PINE[0])
        for index in range(1, 6):
            paint(picture, inside & (tone == index), PINE[index])
    return picture


def flowers(petal: str, places: tuple[tuple[int, int], ...]) -> Picture:
    tile = blank()
    for left, top in places:
        stamp(tile, left, top, ".p. pcp .p. ds.", {"p": petal, "c": "f6d15c", "s": GRASS[4], "d": GRASS[1]})
    return tile


def small_things() -> list[Picture]:
    stone = {"o": STONE[0], "d": STONE[2], "m": STONE[3], "l": STONE[4], "h": STONE[5], "s": SHADE, "g": GRASS[3]}
    leaf = {"o": OAK[0], "d": OAK[2], "m": OAK[3], "l": OAK[4], "b": "d9536a", "s": SHADE}
    pond = {"g": GRASS[4], "d": GRASS[2], "s": "1f4d72", "p": "f2b6d0", "w": "ffffff", "b": EARTH[3]}
    return [
        flowers("e8e4f0", ((2, 2), (9, 5), (4, 10))),
        flowers("e2738f", ((8, 1), (2, 6), (11, 10))),
        stamp(blank(), 2, 4, "....oooo.... ..oohhhloo.. .ohhhlllmmo. .ohllllmmdo. ohlllmmmmddo olmmmmmddddo "
              "ogmmdddddgdo soooooooooos .ssssssssss.", stone),
        stamp(blank(), 3, 5, ".hl....... lmds...... .ss....hl. ......lmds ...l...ss. ...ds.....", stone),
        stamp(blank(), 1, 3, "....ooooo..... ..oolllmmoo... .ollmlmmmmmoo. .olmbmmlmdmmdo olmmmmmmdbdddo "
              "ommlmdmmdddddo odmmddbddddodo .oddddddddoooo ssooooooooosss .ssssssssssss.", leaf),
        stamp(blank(), 2, 3, "...pwp...... .ggppp...... gggggd...... gg.gdd...... sgd.ds...... .ss.s...gg.. "
              ".......gg.d. .......sgdds ........sss.", pond),
        stamp(blank(), 4, 2, "..b..... ..b...b. ..g...b. g.g...g. g.g.g.g. .gd.g.d. .gd.dgd. .dddddd. ssssssss", pond),
        stamp(blank(), 2, 0, "..oooooooo.. .ohhhhhhllo. .ohllllllmo. .oolmmmmdoo. ..ohlmlmdo.. ..ohlmlmdo.. "
              "..ohlmlmdo.. ..ohlmdmdo.. ..ohlmlmdo.. ..oglmlmdo.. .ooggmlmdoo. .ohlglllmdos .olmmmmmddos "
              ".oooooooooos ..ssssssssss", stone),
    ]


def wall_shadow() -> Picture:
    tile = blank()
    tile[:, :5] = (12, 20, 40, 80)
    return tile


def brazier(frame: int) -> Picture:
    """Three tiles wide, for the light around it."""
    picture = blank(48, 48)
    y, x = np.mgrid[0:48, 0:48] + 0.5
    distance = np.hypot(x - 24, (y - 25) * 1.15) + (0.0, 0.8, 0.3, 1.1)[frame]
    for radius, alpha in ((23, "0e"), (18, "1c"), (13, "30"), (8, "48")):
        paint(picture, distance < radius, "ffa23c" + alpha)
    flames = ("...r.... ...rr... ..ryr.r. ..ryyrr. .ryywyr. .rywwyr.",
              ".....r.. ..r.rr.. ..rryr.. .rryyr.. .rywyyr. .rywwyr.",
              "........ ....r... .r.ryr.. .rryyrr. .ryywyr. .rywwyr.",
              "..r..... ...r.... ..rrr... ..ryyr.. .rywyrr. .rywwyr.")
    stamp(picture, 20, 17, flames[frame], FLAME)
    return stamp(picture, 19, 23,
                 "oooooooooo ohhllllmmo .olmmmmdo. ..oooooo.. ...olmo... ...olmo... ..olmmdo.. ..oooooo..",
                 {"o": INK, "h": "f0b95e", "l": "a5794d", "m": EARTH[2], "d": EARTH[1]})


def chest(frame: int) -> Picture:
    colors = {"o": INK, "w": "a3583a", "d": "6e3634", "g": "f0b95e", "y": "b9823f", "k": "2b1c28", "W": "fff1b0"}
    lids = (
        "............ ............ ............ .oooooooooo. ogwwwwwwwwgo ogwwwwwwwwgo oyddddddddyo oggggggggggo",
        "............ .oooooooooo. ogwwwwwwwwgo oyddddddddyo oggggggggggo oooooooooooo okkgkWgkgkko oggggggggggo",
        ".oooooooooo. oggggggggggo oykkkkkkkkyo oykkkWkkkkyo oykkgggWkkyo ookgWgggggoo oggggWgyggWo oyyyyyyyyyyo",
    )
    return stamp(with_shadow(16, 8.5, 14, 7.5), 2, 1,
                 lids[frame] + " oooooggooooo ogwwwgkwwwgo ogwwwwwwwwgo oyddddddddyo oooooooooooo", colors)


def unit(body: str, legs: tuple[str, str], colors: dict[str, str], frame: int) -> Picture:
    """A walk of four frames: stand, step, stand, step."""
    picture = with_shadow(24, 12, 21, 6.5)
    stamp(picture, 4, 19, legs[frame % 2], colors)
    return stamp(picture, 4, 3 + frame % 2, body, colors)


def knight(frame: int) -> Picture:
    colors = {"o": INK, "h": "eef2f8", "s": "aab4cc", "d": "6b7594", "r": "ff5c9a", "R": "b8306e", "f": "f2c09a",
              "g": "f0b95e"}
    body = ("...oooo......... ..orrrroo....... .orRRorrro....o. .oRoohhhsoo..oho .oRohhhssssoooho ..oohhsssssdooho "
            "...ohsoooooo.oho ...ossofofoo.oho ...odsoffffo.oho ..oooddoooooooso .oggggosrrsooggg .ogrrgorrrRofoo. "
            ".ogrRgorrRRooo.. .ogRRgogggggo... ..oggooRRRRo.... ...oo.oooooo....")
    legs = (".....odoodo..... .....osoosso.... .....ooooooo....", "................ ....osdo.oso.... ....ooo..oooo...")
    return unit(body, legs, colors, frame)


def mage(frame: int) -> Picture:
    colors = {"o": INK, "b": "4a8fe0", "B": "2f55a8", "c": "7ceaff", "W": "ffffff", "f": "f2c09a", "g": "f0b95e",
              "w": "a3784a", "h": "e8e4f0"}
    body = ("....ooo......... ...obbBo......o. ..ooobbBo....oco ....obbbBo..ocWc ...obbbbBBo..oco .oooggggggoooowo "
            "obbbbbbbBBBBBowo .ooohfffffoooowo ..ohhfofofo..owo ..ohhfffffo..owo ...ohooooooooowo ...obbbgbBBbbffo "
            "..obbbbgbBBooowo ..obbbbgBBBo.owo ..obbbbgBBBo.owo ..oggggggggo.owo")
    legs = ("..oooooooooo..o. ....owoowwo..... ....ooooooo.....", "................ ...owoooowo..... ...ooo..oooo....")
    return unit(body, legs, colors, frame)


def goblin(frame: int) -> Picture:
    colors = {"o": INK, "l": "d6e36a", "m": "a3b845", "e": "ff3d3d", "t": "ffffff", "r": "c2452f", "R": "7d2b2b",
              "w": "a3784a", "s": "aab4cc", "h": "eef2f8"}
    body = ("................ ................ .............o.. ....ooooo...oho. ...orrrrRo.oosho oooRRRRRRRoowsho "
            "ollollllllloowso .olmlleoleo.owo. ..oomlllllo.owo. ...omototoo.owo. ...oommmmo..owo. ..omorrrRRoollo. "
            "..olorrrRRomooo. ..ooowwwwwoo.o.. ....oRRRRRo..... ....ooooooo.....")
    legs = (".....omoomo..... .....oloollo.... .....ooooooo....", "................ ....olmo.olo.... ....ooo..oooo...")
    return unit(body, legs, colors, frame)


def lich(frame: int) -> Picture:
    colors = {"o": INK, "p": "9a4fd0", "P": "5e2f94", "b": "eae6d4", "B": "b0a890", "e": "8cff5a", "W": "ffffff",
              "g": "f0b95e", "w": "6e3634"}
    body = ("...o.o.o.o...... ..ogogogogo...o. ..ogggggggo..oeo .oppobbbbbo.oeWe .oppBooboobo.oeo .opPBoeboebo.owo "
            ".opPoBbbobbo.owo ..oPPobobobo.owo .oppPPoooooo.owo opppppggPPPooowo opppppPgPPPPpbbo .oppppPgPPPooowo "
            ".oppppPgPPPo.owo .opppPPgPPPo.owo opppPpPgPPPo.owo opopPopPoPPo.owo")
    legs = ("oo.oo.oo.ooo..o. ................ ................", "................ .o.oo.oo.oo..... ................")
    return unit(body, legs, colors, frame)
