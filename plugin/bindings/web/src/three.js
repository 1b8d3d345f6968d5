// A scene as an object of three.js.
import { BufferGeometry, Float32BufferAttribute, Mesh, Object3D, ShaderMaterial } from "three";

import { constants } from "./api.js";
import { TsuzuraError } from "./marshal.js";
import { OPAQUE_PASS, rangeOf, Renderer, requireWebGL2, spaceView, TRANSPARENT_PASS } from "./renderer.js";

const KNOWN_STATE = new ShaderMaterial({ transparent: true, premultipliedAlpha: true });

// three's resetState() would drop its render target, clear colour, stencil and reversed depth. So we restore its state
// instead. Asking WebGL for that state is slow, so three is first put into one that we know, by its own calls.
function enterKnownState({ state }, gl, isReversed) {
    state.setMaterial(KNOWN_STATE, false);
    state.useProgram(null);
    const known = {
        [gl.BLEND_SRC_RGB]: [gl.ONE],
        [gl.BLEND_SRC_ALPHA]: [gl.ONE],
        [gl.BLEND_DST_RGB]: [gl.ONE_MINUS_SRC_ALPHA],
        [gl.BLEND_DST_ALPHA]: [gl.ONE_MINUS_SRC_ALPHA],
        [gl.BLEND_EQUATION_RGB]: [gl.FUNC_ADD],
        [gl.BLEND_EQUATION_ALPHA]: [gl.FUNC_ADD],
        [gl.COLOR_WRITEMASK]: [1, 1, 1, 1],
        [gl.DEPTH_FUNC]: [isReversed ? gl.GEQUAL : gl.LEQUAL],
        [gl.DEPTH_WRITEMASK]: [1],
        [gl.FRONT_FACE]: [gl.CCW],
        [gl.CULL_FACE_MODE]: [gl.BACK],
        [gl.TRANSFORM_FEEDBACK_ACTIVE]: [0],
        [gl.UNPACK_ALIGNMENT]: [4],
    };
    (state.pixelStorei ? state : gl).pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    for (const name of ["ROW_LENGTH", "IMAGE_HEIGHT", "SKIP_ROWS", "SKIP_PIXELS", "SKIP_IMAGES"]) {
        known[gl[`UNPACK_${name}`]] = [0]; // three sets these back after each use
    }
    return known;
}

/** A mesh without triangles, which takes a place in three's opaque or transparent list for us. */
function makePass(node, transparent) {
    const geometry = new BufferGeometry().setAttribute("position", new Float32BufferAttribute([0, 0, 0], 3));
    const mesh = new Mesh(geometry, new ShaderMaterial({ transparent }));
    geometry.setDrawRange(0, 0);
    mesh.frustumCulled = false;
    mesh.layers = node.layers;
    mesh.raycast = () => {};
    Object.defineProperty(mesh, "renderOrder", { get: () => node.renderOrder, set() {} });
    mesh.onBeforeRender = (renderer, world, camera) => {
        if (!world.overrideMaterial && !node.tsuzura.isDisposed) {
            draw(node, mesh, renderer, camera);
        }
    };
    return mesh;
}

function draw(node, mesh, renderer, camera) {
    const gl = requireWebGL2(renderer.isWebGLRenderer && renderer.getContext(), "use THREE.WebGLRenderer");
    if (renderer.capabilities.logarithmicDepthBuffer) {
        throw new TsuzuraError("UNSUPPORTED", "tsuzura cannot share a logarithmicDepthBuffer: use reversedDepthBuffer");
    }
    const view = spaceView(node.matrixWorld.elements, camera.matrixWorld.elements, camera.projectionMatrix.elements);
    if (!view) {
        return;
    }
    const target = renderer.getRenderTarget();
    const isReversed = renderer.state.buffers.depth.getReversed?.() ?? false;
    view.hidden_kinds = mesh.material.transparent ? TRANSPARENT_PASS : OPAQUE_PASS;
    view.flags =
        (target && !target.isXRRenderTarget ? constants.VIEW_LINEAR : 0) |
        (isReversed ? constants.VIEW_REVERSED_Z | constants.VIEW_DEPTH_ZERO_TO_ONE : 0);
    Renderer.of(node.tsuzura, gl)._drawPart(mesh, node, view, enterKnownState(renderer, gl, isReversed));
}

export class TsuzuraObject extends Object3D {
    #passes;

    constructor(scene, options = {}) {
        super();
        Object.assign(this, rangeOf(options));
        this.tsuzura = scene;
        this.#passes = [makePass(this, false), makePass(this, true)];
        this.add(...this.#passes);
    }

    /** @returns {any} */
    clone(recursive = true) {
        const made = new TsuzuraObject(this.tsuzura, this).copy(this, false);
        for (const child of recursive ? this.children.filter((each) => !this.#passes.includes(each)) : []) {
            made.add(child.clone());
        }
        return made;
    }

    dispose() {
        this.removeFromParent();
        for (const { geometry, material } of this.#passes) {
            geometry.dispose();
            material.dispose();
        }
    }
}
