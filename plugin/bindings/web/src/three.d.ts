import { Object3D } from "three";
import type { DrawnRange, Scene } from "./index.js";

/** Draws a scene in its own coordinates: terrain among three's opaque objects, and the rest among the transparent. */
export declare class TsuzuraObject extends Object3D implements DrawnRange {
    constructor(scene: Scene, options?: DrawnRange);
    tsuzura: Scene;
    firstOrder?: number;
    lastOrder?: number;
    firstY?: number;
    lastY?: number;
    /** Removes it from its parent and frees what it holds, but not the scene. */
    dispose(): void;
}
