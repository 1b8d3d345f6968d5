// A scene as a container of PixiJS.
import { Matrix, RenderContainer } from "pixi.js";

import { flatBounds, flatView, rangeOf, Renderer, requireWebGL2 } from "./renderer.js";

const toClip = new Matrix();

export class TsuzuraContainer extends RenderContainer {
    constructor(scene, options = {}) {
        super({ label: "Tsuzura", ...options });
        Object.assign(this, rangeOf(options));
        this.tsuzura = scene;
        this.usesSceneCamera = options.usesSceneCamera ?? false;
        this.addBounds = (bounds) => {
            const box = this.tsuzura.isDisposed ? null : flatBounds(this.tsuzura);
            if (box) {
                bounds.addFrame(...box);
            }
        };
        this.containsPoint = ({ x, y }) => this.bounds.containsPoint(x, y);
    }

    // PixiJS does not hear of the scene's edits, so it may not keep the bounds.
    get bounds() {
        this.updateBounds();
        return this._bounds;
    }

    render(renderer) {
        const gl = requireWebGL2(renderer.gl, 'pass preference: "webgl" and preferWebGLVersion: 2 to app.init');
        const { projectionMatrix, worldTransformMatrix, worldColor, offset } = renderer.globalUniforms.globalUniformData;
        toClip.appendFrom(this.groupTransform, worldTransformMatrix);
        toClip.translate(-offset.x, -offset.y).prepend(projectionMatrix);
        const channel = (packed, shift) => ((packed >>> shift) & 0xff) / 255;
        const tint = [0, 8, 16, 24].map((shift) => channel(this.groupColorAlpha, shift) * channel(worldColor, shift));
        const view = flatView(this, toClip, projectionMatrix.d > 0, tint);
        if (!view) {
            return;
        }
        Renderer.of(this.tsuzura, gl)._drawPart(this, this, view, null);
        // Not the renderer's own resetState, which would also forget the target and the masks.
        for (const system of [renderer.state, renderer.shader, renderer.geometry, renderer.texture, renderer.buffer]) {
            system.resetState();
        }
        renderer.state.onRenderTargetChange?.(renderer.renderTarget.renderTarget);
    }
}
