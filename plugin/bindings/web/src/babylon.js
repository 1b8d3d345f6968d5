// A scene as a mesh of Babylon.js.
import { Material } from "@babylonjs/core/Materials/material.js";
import { MultiMaterial } from "@babylonjs/core/Materials/multiMaterial.js";
import { Mesh } from "@babylonjs/core/Meshes/mesh.js";
import { SubMesh } from "@babylonjs/core/Meshes/subMesh.js";

import { constants } from "./api.js";
import { OPAQUE_PASS, rangeOf, Renderer, requireWebGL2, spaceView, TRANSPARENT_PASS } from "./renderer.js";

const contextOf = (engine) => engine._gl;

/** Has Babylon.js forget what it knows of GL's state, but not the settings that it will want again. */
function resetState(engine) {
    const { depthTest, depthMask, depthFunc } = engine.depthCullingState;
    const [viewport, alphaMode, colorWrite] = [engine.currentViewport, engine.getAlphaMode(), engine.getColorWrite()];
    const { x, y, z, w } = engine._viewportCached;
    engine.cacheStencilState();
    engine.wipeCaches(true);
    engine.restoreStencilState();
    engine.setAlphaMode(alphaMode, true);
    engine.setColorWrite(colorWrite);
    Object.assign(engine.depthCullingState, { depthTest, depthMask, depthFunc });
    if (viewport) {
        engine._viewport(x, y, z, w);
    }
}

// It has two submeshes without area, which take places among the opaque and the transparent ones for us.
export class TsuzuraMesh extends Mesh {
    constructor(name, babylonScene, scene, options = {}) {
        requireWebGL2(contextOf(babylonScene.getEngine()), "use new Engine(canvas), without disableWebGL2Support");
        super(name, babylonScene);
        Object.assign(this, rangeOf(options));
        this.tsuzura = scene;
        this.alwaysSelectAsActiveMesh = true;
        this.isPickable = false;
        this.setVerticesData("position", new Float32Array(9));
        this.setIndices([0, 1, 2]);
        const material = (this.material = new MultiMaterial(name, babylonScene));
        this.subMeshes = [];
        for (const mode of [Material.MATERIAL_OPAQUE, Material.MATERIAL_ALPHABLEND]) {
            const pass = new Material(name, babylonScene);
            pass.transparencyMode = mode;
            new SubMesh(material.subMaterials.push(pass) - 1, 0, 3, 0, 3, this);
        }
        this.onDisposeObservable.add(() => material.dispose(false, false, true));
    }

    render(subMesh) {
        const world = this.getScene();
        const engine = world.getEngine();
        const cameraToWorld = world.getViewMatrix().clone().invert();
        const view = spaceView(this.getWorldMatrix().m, cameraToWorld.m, world.getProjectionMatrix().m);
        if (!view || this.tsuzura.isDisposed || !engine.getColorWrite()) {
            return this;
        }
        view.hidden_kinds = subMesh.materialIndex === 0 ? OPAQUE_PASS : TRANSPARENT_PASS;
        view.flags =
            constants.VIEW_NO_RESTORE |
            (world.imageProcessingConfiguration.applyByPostProcess ? constants.VIEW_LINEAR : 0) |
            (engine.useReverseDepthBuffer ? constants.VIEW_REVERSED_Z : 0);
        engine.applyStates(); // the stencil, which we inherit
        Renderer.of(this.tsuzura, contextOf(engine))._drawPart(subMesh, this, view, null);
        resetState(engine);
        world.resetCachedMaterial();
        return this;
    }
}
