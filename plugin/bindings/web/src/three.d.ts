import { Object3D } from "three";
import type { Orders, Scene } from "./index.js";

/** Draws a scene in its own coordinates: terrain among three's opaque objects, and the rest among the transparent. */
export declare class TsuzuraObject extends Object3D implements Orders {
    constructor(scene: Scene, options?: Orders);
    tsuzura: Scene;
    firstOrder?: number;
    lastOrder?: number;
    /** Removes it from its parent and frees what it holds, but not the scene. */
    dispose(): void;
}
