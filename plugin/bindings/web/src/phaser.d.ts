import Phaser from "phaser";
import type { DrawnRange, Scene } from "./index.js";

/** Gives the config with a canvas and a WebGL 2 context, which Phaser would not open by itself. */
export declare function withWebGL2(config?: Phaser.Types.Core.GameConfig): Phaser.Types.Core.GameConfig;

/** Draws a scene upright, with one world unit to a local one. Add it with `this.add.existing`. */
export declare class TsuzuraObject extends Phaser.GameObjects.Extern implements DrawnRange {
    constructor(phaserScene: Phaser.Scene, scene: Scene, options?: DrawnRange & { x?: number; y?: number; usesSceneCamera?: boolean });
    tsuzura: Scene;
    firstOrder?: number;
    lastOrder?: number;
    firstY?: number;
    lastY?: number;
    /** Fills the viewport through the scene's own camera, which may be a 3D one, whatever the transform. */
    usesSceneCamera: boolean;
}
