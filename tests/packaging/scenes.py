"""Scenes that make the library use every one of the libraries that it needs, under names that are not ASCII."""
import base64
import json
import struct
import zlib
from pathlib import Path

import numpy
from PIL import Image

SIDE = 256
TILE = 16
CELLS = SIDE // TILE
TILE_COLORS = [(200, 40, 40), (40, 200, 40)]
PHOTO_COLOR = (40, 80, 220)
FILL_COLOR = (240, 200, 0)

# A pixel of the flat scene, as (row, column), for each reader and system, and its colour.
LANDMARKS = {
    'zlib layer': ((8, 8), TILE_COLORS[0]),
    'zstd layer': ((8, 24), TILE_COLORS[1]),
    'JPEG image': ((16, 208), PHOTO_COLOR),
    'shape': ((200, 60), FILL_COLOR),
    'hole in the shape': ((200, 128), TILE_COLORS[0]),
}


def zstd_frame(content: bytes) -> bytes:
    """One block that is stored as it is (RFC 8878)."""
    return b'\x28\xb5\x2f\xfd\xa0' + struct.pack('<I', len(content)) + \
        struct.pack('<I', len(content) << 3 | 1)[:3] + content


def layer(compression: str, ids: list[int]) -> str:
    content = struct.pack(f'<{len(ids)}I', *ids)
    packed = zlib.compress(content) if compression == 'zlib' else zstd_frame(content)
    return (f'<layer name="{compression}" width="{CELLS}" height="{CELLS}">'
            f'<data encoding="base64" compression="{compression}">{base64.b64encode(packed).decode()}</data></layer>')


def write_map(folder: Path) -> None:
    (folder / 'картинки').mkdir()
    tiles = numpy.array([TILE_COLORS], numpy.uint8).repeat(TILE, 0).repeat(TILE, 1)
    Image.fromarray(tiles).save(folder / 'картинки/草.png')
    Image.new('RGB', (32, 32), PHOTO_COLOR).save(folder / 'картинки/été.jpg', quality=95)
    top_row = [2 * (column % 2) for column in range(CELLS)]
    (folder / '森.tmx').write_text(
        f'<map version="1.8" orientation="orthogonal" width="{CELLS}" height="{CELLS}" tilewidth="{TILE}" '
        f'tileheight="{TILE}"><tileset firstgid="1" name="t" tilewidth="{TILE}" tileheight="{TILE}">'
        '<image source="картинки/草.png"/></tileset>'
        + layer('zlib', [1] * CELLS * CELLS) + layer('zstd', top_row + [0] * (CELLS - 1) * CELLS)
        + '<imagelayer name="photo" offsetx="192"><image source="картинки\\été.jpg"/></imagelayer></map>', 'utf-8')


def write_scenes(folder: Path) -> dict[str, Path]:
    folder.mkdir()
    write_map(folder)
    (folder / 'cp949.csv').write_text('숲,숲', 'cp949')
    (folder / 'utf-16.csv').write_text('\ufeffŁĄKA,숲', 'utf-16-be')
    outlines = [[[32, 170], [224.5, 170], [224.5, 230], [32, 230]], [[110, 185], [146, 185], [128, 220]]]
    scenes = {
        'flat': {
            'y_axis': 'down', 'camera': {'center': [SIDE / 2, SIDE / 2], 'zoom': 1},
            'items': [
                {'type': 'tilemap', 'file': '森.tmx'},
                {'type': 'tilemap', 'terrains': {'숲': {}, 'łąka': {}},
                 'layers': [{'file': 'cp949.csv', 'encoding': 'cp949'}, {'file': 'utf-16.csv'}]},
                {'type': 'shape', 'outlines': outlines, 'design': {'layers': [{'fill': '#%02x%02x%02x' % FILL_COLOR}]}},
                {'type': 'beam', 'points': [[20, 70], [160, 70], [220, 140]], 'radius': 8, 'width': 3.5,
                 'reference_length': 50, 'corner_radius': 30, 'max_deviation': 10},
            ]},
        'hills': {
            'camera': {'eye': [0, 70, 0], 'target': [100, 0, 100], 'fov': 60},
            'items': [{'type': 'terrain', 'seed': 7, 'view_distance': 300}]},
    }
    paths = {name: folder / f'{name} シーン.json' for name in scenes}
    for name, scene in scenes.items():
        paths[name].write_text(json.dumps({'background': '#000000', **scene}, ensure_ascii=False), 'utf-8')
    return paths
