"""Makes all that is in nature/: the meshes that stand on the terrain, their textures, and the shrine's art."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from glb import write_glb
from nature_art import figures, models, textures

FOLDER = Path(__file__).parent / "nature"

# Each of these also gets a simpler mesh, NAME-1.glb.
WITH_LODS: dict[str, Callable[[bool], list[models.Surface]]] = {
    "oak": models.oak,
    "birch": models.birch,
    "fir": partial(models.conifer, 16, 3.0, 3.4, 1),
    "pine": partial(models.conifer, 21, 8.5, 3.3, 2),
    "bush": models.bush,
    "cactus": models.cactus,
}
SIMPLE: dict[str, Callable[[], list[models.Surface]]] = {
    "boulder": partial(models.rock, (1.45, 1.05, 1.15), 5, 1, textures.rgb("d0d0c4") / 255),
    "menhir": partial(models.rock, (1.15, 6.4, 0.7), 8, 0.5, textures.rgb("a4b08c") / 255),
    "fern": models.fern,
    "grass": partial(models.tuft, textures.GRASS, 10, 0.5, (0.74, 0.5), textures.rgb("b0dca0") / 255),
    "tussock": partial(models.tuft, textures.GRASS, 9, 0.45, (1.0, 0.85), textures.rgb("b8d8a4") / 255),
    "straw": partial(models.tuft, textures.GRASS, 7, 0.09, (0.62, 0.55)),
    "flowers": partial(models.tuft, textures.FLOWERS, 4, 0.4, (0.55, 0.58)),
    "lupins": partial(models.tuft, textures.LUPINS, 4, 0.3, (0.65, 0.85)),
    "sage": partial(models.tuft, textures.SAGE, 9, 0.16, (1.2, 1.0)),
}


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    textures.paint_leaves().save(FOLDER / "leaves.png", optimize=True)
    figures.paint_figures().save(FOLDER / "figures.png", optimize=True)
    textures.paint_slabs().save(FOLDER / "slabs.png", optimize=True)
    for name, paint in (("bark", textures.paint_bark), ("birch", textures.paint_birch_bark),
                        ("stone", textures.paint_stone)):
        paint().save(FOLDER / f"{name}.jpg", quality=72, optimize=True)
    meshes = {name: build() for name, build in SIMPLE.items()}
    for name, build_lod in WITH_LODS.items():
        meshes |= {name: build_lod(True), f"{name}-1": build_lod(False)}
    for name, surfaces in meshes.items():
        write_glb(FOLDER / f"{name}.glb", [surface.to_part() for surface in surfaces])


if __name__ == "__main__":
    main()
