import { type ContainerOptions, RenderContainer } from "pixi.js";
import type { DrawnRange, Scene } from "./index.js";

/** Draws a scene upright, with one world unit to a local one. Destroying it leaves the scene as it is. */
export declare class TsuzuraContainer extends RenderContainer implements DrawnRange {
    constructor(scene: Scene, options?: DrawnRange & { usesSceneCamera?: boolean } & ContainerOptions);
    tsuzura: Scene;
    firstOrder?: number;
    lastOrder?: number;
    firstY?: number;
    lastY?: number;
    /** Fills the viewport through the scene's own camera, which may be a 3D one, whatever the transform. */
    usesSceneCamera: boolean;
}
