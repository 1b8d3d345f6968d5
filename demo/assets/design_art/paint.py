#!/usr/bin/python3
"""Paints the demo's shape designs into ../designs: paint.py [grassland] [desert] [forest].

Each comes with a design for the sea around it, NAME-sea.json.
The designs can replace each other, because they agree on these:
variants: 1 is a road, 2 a fence and 3 a kerb; details: 0 is a bumper, 1 the ball and 2 a landmark tree.
"""
from __future__ import annotations

import sys
from pathlib import Path
from typing import Callable

import numpy as np

import sprites
import strips
import surfaces
from brush import Canvas, Random
from sheet import Entry, Sheet
from sprites import Sprite

ROAD, FENCE, KERB = 1, 2, 3
FACING_DOWN = [200, 340]
# Foam and shallows lie under all land, so that an island hides those of a plateau on it. The sea lies under them.
SHALLOWS_ORDER, SEA_ORDER = -10, -20

WOOD = ('#4a2c1c', '#8a5632', '#b67c46', '#d9a566')
IVORY = ('#6b5648', '#cbbba6', '#f3ead8', '#ffffff')
GOLD = ('#6e4210', '#e09a26', '#ffd04a', '#fff0a0')
RED = ('#5e1a26', '#b8303c', '#ea5048', '#ff8a70')
STEEL = ('#222c44', '#56688c', '#b9c9e2', '#ffffff')


def offsets(top: float, bottom: float, side: float) -> Entry:
    return {'top': top, 'bottom': bottom, 'side': side}


def scattered(picture: Entry, density: float, margin: float, patch_size: float = 0) -> Entry:
    return {**picture, 'density': density, 'margin': margin, **({'patch_size': patch_size} if patch_size else {})}


def by_hand(sheet: Sheet, *pictures: Sprite) -> list[Entry]:
    return [{**sheet.sprite(picture), 'density': 0} for picture in pictures]


def rim_art(sheet: Sheet, *, lip: Canvas, crest: Canvas, shade: str, road: Canvas, fence: Canvas, kerb: Canvas,
            post: Sprite, boulder: Sprite) -> Entry:
    """The top layer's edges and corners."""
    return {
        'edges': [
            {**sheet.strip(lip), 'angles': FACING_DOWN, 'blend': 0.4},
            {**sheet.strip(crest), 'blend': 0.4},
            {**sheet.strip(road), 'variant': ROAD},
            {**sheet.strip(fence), 'variant': FENCE, 'outside': 0.8},
            {**sheet.strip(kerb), 'variant': KERB, 'outside': 0.3, 'blend': 0.1},
            {**sheet.strip(strips.overhang_shade(shade)), 'angles': FACING_DOWN, 'outside': 0.95, 'behind': True},
        ],
        'corners': [
            {**sheet.sprite(boulder), 'type': 'outer', 'least_turn': 50, 'upright': True},
            {**sheet.sprite(sprites.road_end(road)), 'type': 'end', 'variant': ROAD},
            {**sheet.sprite(post), 'type': 'end', 'variant': FENCE, 'upright': True},
        ],
    }


def cliff_foot(sheet: Sheet, foot: Canvas) -> Entry:
    return {'edges': [{**sheet.strip(foot), 'outside': 0.04}]}


def surf(sheet: Sheet, cliff_offsets: Entry, strip: Canvas) -> Entry:
    """A layer without a fill, for what lies around the foot of a cliff."""
    return {'fill': '#00000000', **cliff_offsets, 'order': SHALLOWS_ORDER,
            'edges': [{**sheet.strip(strip), 'outside': 0.85}]}


def write_sea(sheet: Sheet, floor: Canvas) -> None:
    sheet.write(f'{sheet.name}-sea', {'layers': [{**sheet.surface('floor', floor), 'order': SEA_ORDER}]})


def grassland(sheet: Sheet, random: Random) -> None:
    grass = ('#2f6b34', '#55a040', '#7cc24c', '#a9db62')
    leaves = ('#1f5236', '#2f8444', '#52ad4a', '#92d45c')
    blossom = ('#8a3c5e', '#dc7fa4', '#f7aec6', '#ffdfe6')
    stone = ('#414a5c', '#7a8598', '#a5afbd', '#d5dbdf')
    rim = rim_art(sheet, lip=strips.fringe(random, grass, 0.3, 22), crest=strips.fringe(random, grass, 0.12, 30),
                  shade='#301810a0', road=strips.road(random, ('#8f9a48', '#d4b273', '#e6c98c'), IVORY),
                  fence=strips.fence(random, WOOD, 7, (0.34, 0.55)), kerb=strips.kerb(RED, IVORY),
                  post=sprites.post(WOOD), boulder=sprites.rocks(random, stone))
    ground = surfaces.meadow(random, ('#62ad44', '#71b948', '#7fc44e', '#8dce55', '#a6db66'))
    cliff = surfaces.stones(random, ('#5c3826', '#8a5636', '#ab7244', '#bf8751', '#dba96a'), 11, 4)
    sea = surfaces.water(random, ('#2183c4', '#2b9bd4', '#62c3e890', '#d8f5ffd0'))
    layers: list[Entry] = [
        {**sheet.surface('ground', ground), **rim},
        {**sheet.surface('cliff', cliff), **offsets(-0.03, 0.8, 0.2),
         **cliff_foot(sheet, strips.cliff_foot('#2c204880', '#3e2a2c'))},
        {'fill': '#0c3a7850', **offsets(-0.2, 1.35, 0.45), 'softness': 0.12},
        surf(sheet, offsets(-0.03, 0.8, 0.2), strips.foam(random, '#f4fdff')),
        {'fill': '#72ecdc88', **offsets(0.25, 1.15, 0.5), 'softness': 0.9, 'order': SHALLOWS_ORDER},
    ]
    write_sea(sheet, sea)
    details = [
        *by_hand(sheet, sprites.bumper(IVORY, RED, GOLD, 5), sprites.ball(STEEL), sprites.tree(random, blossom, WOOD)),
        scattered(sheet.sprite(sprites.tree(random, leaves, WOOD)), 0.2, 0.95, 4),
        scattered(sheet.sprite(sprites.tree(random, leaves, WOOD, RED)), 0.035, 1),
        scattered(sheet.sprite(sprites.bush(random, leaves)), 0.14, 0.7),
        scattered(sheet.sprite(sprites.rocks(random, stone)), 0.025, 0.65),
        {**scattered(sheet.sprite(sprites.tuft(random, grass)), 0.42, 0.55), 'mirror': True},
        {**scattered(sheet.sprite(sprites.flowers('#ffffff', '#ffc53a', grass)), 0.3, 0.6, 2), 'mirror': True},
        {**scattered(sheet.sprite(sprites.flowers('#ffd83e', '#e0702a', grass)), 0.22, 0.6, 2), 'mirror': True},
    ]
    sheet.save(layers, details)


def desert(sheet: Sheet, random: Random) -> None:
    rim_tones = ('#96502e', '#dc9c5a', '#f6d492', '#fde8b4')
    green = ('#28503c', '#3f8256', '#62a862', '#a0d07c')
    fronds = ('#24523a', '#3b8a48', '#6cb44c', '#b4dc6c')
    sandstone = ('#6a3428', '#ac5c3c', '#d0824e', '#efb273')
    teal = ('#17444e', '#1e8a90', '#35bdb4', '#8ae8d4')
    rim = rim_art(sheet, lip=strips.crust(random, rim_tones, 0.17), crest=strips.crust(random, rim_tones, 0.07),
                  shade='#4a182080', road=strips.road(random, ('#e8bc7a', '#d49c60', '#dfac6c'), sandstone),
                  fence=strips.fence(random, ('#5a4034', '#a08468', '#cdb592', '#eadbbb'), 5, (0.42,)),
                  kerb=strips.kerb(teal, GOLD), post=sprites.post(sandstone), boulder=sprites.rocks(random, sandstone))
    ground = surfaces.sand(random, ('#c9975a', '#ebc07c', '#f4d18e', '#f8db9e', '#fff0c4'), 15)
    strata = surfaces.stones(random, ('#94482c', '#c86e3e', '#e48e4e', '#f0a660', '#fccc88'), 7, 7)
    cliff = sheet.surface('cliff', strata)
    dunes = surfaces.sand(random, ('#96502e', '#be733f', '#d18a4a', '#d99655', '#ecb26c'), 7)
    foot = strips.cliff_foot('#50183040', '#6e3028')
    base = cliff_foot(sheet, foot)
    rubble = {**sheet.strip(strips.rubble(random, '#8c422c80', sandstone)), 'outside': 0.85, 'behind': True}
    layers: list[Entry] = [
        {**sheet.surface('ground', ground), **rim},
        {**cliff, **offsets(-0.03, 0.52, 0.14), **base},
        {**cliff, 'fill': '#e4c4c0', **offsets(-0.03, 0.88, 0.3), 'edges': [*base['edges'], rubble]},
        {'fill': '#54204860', **offsets(-0.2, 1.45, 0.58), 'softness': 0.12},
    ]
    write_sea(sheet, dunes)
    sheet.save(layers, [
        *by_hand(sheet, sprites.bumper(GOLD, teal, GOLD, 8), sprites.ball(STEEL), sprites.palm(fronds, WOOD)),
        scattered(sheet.sprite(sprites.palm(fronds, WOOD)), 0.045, 1, 4),
        scattered(sheet.sprite(sprites.cactus(green, '#ff7fa0')), 0.1, 0.75),
        scattered(sheet.sprite(sprites.prickly_pear(green, '#ffcf40')), 0.08, 0.6, 3),
        scattered(sheet.sprite(sprites.rocks(random, sandstone)), 0.08, 0.65, 3),
        {**scattered(sheet.sprite(sprites.tuft(random, ('#8a6a34', '#b99448', '#d2b25c', '#e9d47e'))), 0.32, 0.55),
         'mirror': True},
        {**scattered(sheet.sprite(sprites.bones(IVORY)), 0.03, 0.7), 'rotation_variation': 25},
    ])


def forest(sheet: Sheet, random: Random) -> None:
    moss = ('#143428', '#2a6238', '#428446', '#68a850')
    needles = ('#0c2a2c', '#17504a', '#23745a', '#4a9e68')
    autumn = ('#5a2420', '#b04a26', '#e07c2c', '#f8b848')
    bark = ('#26181a', '#503428', '#745038', '#96704c')
    slate = ('#1c2434', '#48566c', '#6c7e92', '#9fb2b8')
    violet = ('#281a48', '#5c3ea0', '#8a62d4', '#bc9cf4')
    glow = ('#124454', '#22a0b4', '#52dce0', '#c0fff4')
    ferns = ('#173f2c', '#3c8a40', '#6cb84c', '#b4e070')
    rim = rim_art(sheet, lip=strips.fringe(random, moss, 0.38, 28), crest=strips.fringe(random, moss, 0.13, 26),
                  shade='#080e20b0', road=strips.road(random, ('#37552f', '#76603e', '#8a724a'), slate),
                  fence=strips.fence(random, bark, 22, ()), kerb=strips.kerb(violet, glow),
                  post=sprites.post(bark), boulder=sprites.rocks(random, slate))
    ground = surfaces.meadow(random, ('#2b6238', '#33703e', '#3d7d43', '#498a47', '#62a050'),
                             ('#c8822e', '#a85a28', '#93963c'))
    cliff = surfaces.stones(random, ('#1c2232', '#3a465c', '#53637a', '#63768a', '#8aa0ac'), 13, 2, '#4c7c48c0')
    pads = ('#123c30', '#2f7444', '#48944c', '#5ea856')
    lake = surfaces.water(random, ('#0f2f44', '#154256', '#27687860', '#8fd4d490'), pads)
    layers: list[Entry] = [
        {**sheet.surface('ground', ground), **rim},
        {**sheet.surface('cliff', cliff), **offsets(-0.03, 0.88, 0.22),
         **cliff_foot(sheet, strips.cliff_foot('#08142490', '#101826'))},
        {'fill': '#04102070', **offsets(-0.2, 1.45, 0.48), 'softness': 0.15},
        surf(sheet, offsets(-0.03, 0.88, 0.22), strips.foam(random, '#62aaac')),
        {'fill': '#38a89860', **offsets(0.25, 1.25, 0.5), 'softness': 1, 'order': SHALLOWS_ORDER},
    ]
    write_sea(sheet, lake)
    sheet.save(layers, [
        *by_hand(sheet, sprites.bumper(IVORY, violet, glow, 6), sprites.ball(STEEL),
                 sprites.tree(random, autumn, bark)),
        scattered(sheet.sprite(sprites.pine(random, needles, bark)), 0.56, 0.85),
        scattered(sheet.sprite(sprites.tree(random, autumn, bark)), 0.04, 1, 4),
        {**scattered(sheet.sprite(sprites.fern(ferns)), 0.3, 0.5), 'mirror': True},
        scattered(sheet.sprite(sprites.rocks(random, slate)), 0.04, 0.65),
        scattered(sheet.sprite(sprites.mushrooms(RED, IVORY)), 0.12, 0.45, 2),
        scattered(sheet.sprite(sprites.mushrooms(glow, IVORY, '#60ffe870')), 0.12, 0.45, 2),
        {**scattered(sheet.sprite(sprites.tuft(random, ferns)), 0.2, 0.4), 'mirror': True},
    ])


DESIGNS: dict[str, Callable[[Sheet, Random], None]] = {'grassland': grassland, 'desert': desert, 'forest': forest}


def main() -> None:
    for name in sys.argv[1:] or DESIGNS:
        if name not in DESIGNS:
            sys.exit(__doc__)
        DESIGNS[name](Sheet(Path(__file__).resolve().parent.parent / 'designs', name), np.random.default_rng(7))


if __name__ == '__main__':
    main()
