import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import type { Scene as BabylonScene } from "@babylonjs/core/scene.js";
import type { DrawnRange, Scene } from "./index.js";

/** Draws a scene in its own coordinates: terrain among the opaque meshes, and the rest among the transparent. */
export declare class TsuzuraMesh extends Mesh implements DrawnRange {
    constructor(name: string, babylonScene: BabylonScene, scene: Scene, options?: DrawnRange);
    tsuzura: Scene;
    firstOrder?: number;
    lastOrder?: number;
    firstY?: number;
    lastY?: number;
}
