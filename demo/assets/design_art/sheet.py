"""Packs a design's art into one image, so that it takes few draw calls, and writes the design's files."""
from __future__ import annotations

import json
from pathlib import Path
from typing import Any

from PIL import Image

from brush import Canvas
from sprites import Sprite
from strips import LENGTH, PIXELS_PER_UNIT

Entry = dict[str, Any]

WIDTH = LENGTH * PIXELS_PER_UNIT
GUTTER = 8
SURFACE_COLORS = 96
LEVEL_STEP = 5


def layout(value: Any, indent: str = '') -> str:
    """JSON with a line for each layer, edge, corner and detail."""
    inner = indent + '  '
    if isinstance(value, list) and isinstance(value[0], dict):
        return '[\n' + ',\n'.join(inner + layout(entry, inner) for entry in value) + '\n' + indent + ']'
    if isinstance(value, dict):
        return '{' + ', '.join(f'"{key}": {layout(entry, indent)}' for key, entry in value.items()) + '}'
    return json.dumps(value)


class Sheet:
    def __init__(self, folder: Path, name: str) -> None:
        self.folder = folder
        self.name = name
        self.pictures: list[tuple[Image.Image, list[int]]] = []

    def _add(self, canvas: Canvas) -> Entry:
        region = [0, 0, *canvas.size]
        self.pictures.append((canvas.finish(), region))
        return {'image': f'{self.name}-sheet.png', 'region': region}

    def strip(self, canvas: Canvas) -> Entry:
        return {**self._add(canvas), 'width': round(canvas.height, 3)}

    def sprite(self, sprite: Sprite) -> Entry:
        canvas = sprite.canvas
        return {**self._add(canvas), 'width': round(canvas.width, 3),
                'pivot': [round(sprite.x / canvas.width, 3), round(sprite.y / canvas.height, 3)]}

    def surface(self, part: str, canvas: Canvas) -> Entry:
        image = canvas.finish().convert('RGB').quantize(SURFACE_COLORS, dither=Image.NONE, kmeans=2)
        image.save(self.folder / f'{self.name}-{part}.png', optimize=True)
        return {'image': f'{self.name}-{part}.png', 'image_width': round(canvas.width, 3)}

    def save(self, layers: list[Entry], details: list[Entry]) -> None:
        x = y = bottom = 0
        for picture, region in sorted(self.pictures, key=lambda pair: (pair[0].width < WIDTH, -pair[0].height)):
            if x + picture.width > WIDTH:
                x, y = 0, bottom + GUTTER
            region[:2] = x, y
            x, bottom = x + picture.width + GUTTER, max(bottom, y + picture.height)
        image = Image.new('RGBA', (WIDTH, bottom))
        for picture, region in self.pictures:
            image.paste(picture, (region[0], region[1]))
        # A palette would tint the soft edges. Fewer levels shrink the file nearly as much.
        image = image.point(lambda level: min(255, round(level / LEVEL_STEP) * LEVEL_STEP))
        image.save(self.folder / f'{self.name}-sheet.png', optimize=True)
        self.write(self.name, {'round_cliffs': True, 'layers': layers, 'details': details})

    def write(self, name: str, keys: Entry) -> None:
        lines = ',\n'.join(f'  "{key}": {layout(value, "  ")}' for key, value in {'tsuzura': 2, **keys}.items())
        (self.folder / f'{name}.json').write_text(f'{{\n{lines}\n}}\n', encoding='utf-8')
