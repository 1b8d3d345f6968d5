// A scene as a game object of Phaser 4.
import { GameObjects, WEBGL } from "phaser";

import { flatView, rangeOf, Renderer, requireWebGL2 } from "./renderer.js";

/** Phaser opens WebGL 1 unless it is handed a context. This adds one with the attributes that it would ask for. */
export function withWebGL2(config = {}) {
    const setting = (name, initial) => config.render?.[name] ?? config[name] ?? initial;
    const canvas = config.canvas ?? document.createElement("canvas");
    const context = canvas.getContext("webgl2", {
        alpha: setting("transparent", false),
        antialias: setting("antialiasGL", true) && !setting("pixelArt", false),
        depth: true,
        desynchronized: setting("desynchronized", false),
        failIfMajorPerformanceCaveat: setting("failIfMajorPerformanceCaveat", false),
        powerPreference: setting("powerPreference", "default"),
        premultipliedAlpha: setting("premultipliedAlpha", true),
        preserveDrawingBuffer: setting("preserveDrawingBuffer", false),
        stencil: true,
    });
    return { ...config, type: WEBGL, canvas, context: requireWebGL2(context, "this browser or canvas gives no such context") };
}

export class TsuzuraObject extends GameObjects.Extern {
    constructor(phaserScene, scene, options = {}) {
        requireWebGL2(phaserScene.sys.renderer.gl, "start the game with new Phaser.Game(withWebGL2(config))");
        super(phaserScene);
        Object.assign(this, rangeOf(options));
        this.tsuzura = scene;
        this.usesSceneCamera = options.usesSceneCamera ?? false;
        this.setPosition(options.x ?? 0, options.y ?? 0);
    }

    // Phaser sets all its state again after an Extern.
    render(renderer, drawingContext, { a, b, c, d, tx, ty }) {
        const [x, y] = [2 / drawingContext.width, -2 / drawingContext.height];
        const toClip = { a: a * x, b: b * y, c: c * x, d: d * y, tx: tx * x - 1, ty: ty * y + 1 };
        const tint = [16, 8, 0].map((shift) => ((this.tint >> shift) & 0xff) / 255);
        const view = flatView(this, toClip, false, [...tint, this.alpha]);
        if (view) {
            drawingContext.beginDraw();
            Renderer.of(this.tsuzura, renderer.gl)._drawPart(this, this, view, null);
        }
    }
}
