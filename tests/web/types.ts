// What the package's types must accept, and what they must refuse. It is only checked, and never run.
import { constants, createScene, type Tilemap } from "tsuzura";

const scene = await createScene("level.json", { onProgress: ({ loaded, total }) => loaded / total });
const beam = scene.add({ type: "beam", points: [[0, 0], [8, 0]], style: "tube", tint: [1, 0, 0] });
beam.rotation = 90;
beam.material = scene.add("beam_material", { glow: 1 });
const path: Float32Array = beam.getPath();
const map: Tilemap | null = scene.find("field", "tilemap");
const { column, row } = map!.findCell(beam.position);
map!.addMapObject({ name: "pit", points: [[column, row]] });
const height: number = scene.add("terrain", { seed: 7 }).getHeight(0, path[0]).height;
(await scene.loadImage("a.png")).setPixels([height, constants.OK, 0, 0]);

// @ts-expect-error: the key is "strands"
scene.add({ type: "beam", strand: 2 });
// @ts-expect-error: no such style
beam.style = "rope";
// @ts-expect-error: a beam has no cells
beam.getCell(0, 0, 0);
