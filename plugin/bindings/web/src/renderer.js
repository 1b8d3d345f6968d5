// Draws a scene in a WebGL 2 context. The nodes for the engines are built on it.
import { constants } from "./api.js";
import { allocate, check, newStruct, putValues, readStruct, TsuzuraError, withScratch } from "./marshal.js";
import { wasm } from "./module.js";

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const TERRAIN_BIT = 1 << constants.KIND_TERRAIN;

/** The `hidden_kinds` of the draws among a 3D engine's opaque objects and among its transparent ones. */
export const OPAQUE_PASS = ~TERRAIN_BIT >>> 0;
export const TRANSPARENT_PASS = TERRAIN_BIT;

/** What a node has of its options' `DrawnRange`. */
export function rangeOf(options) {
    const { firstOrder, lastOrder, firstY, lastY } = options;
    return { firstOrder, lastOrder, firstY, lastY };
}

export function requireWebGL2(gl, advice) {
    if (typeof gl?.texStorage2D !== "function") {
        throw new TsuzuraError("NO_CONTEXT", `tsuzura draws with WebGL 2, and not with WebGL 1, WebGPU or a 2D canvas: ${advice}`);
    }
    return gl;
}

export class Renderer {
    #pointer;
    #tables = wasm.newNameTables();
    #textures = new Map();
    #drawnParts = new Set();
    #frameTime = 0;
    #reported = null;
    #forget = () => {
        wasm._tsz_renderer_abandon(this.#pointer);
        this.#tables = wasm.newNameTables();
        this.#textures.clear();
    };

    /** Gives the renderer that all nodes of a scene share in a context. */
    static of(scene, gl) {
        return [...scene._renderers].find((renderer) => renderer.gl === gl) ?? new Renderer(scene, gl);
    }

    constructor(scene, gl, options = {}) {
        this.scene = scene;
        this.gl = requireWebGL2(gl, 'pass the result of canvas.getContext("webgl2")');
        this.#pointer = withScratch(() => {
            const desc = putValues(scene, "tsz_renderer_desc", [options], "options");
            const made = allocate(4);
            wasm._web_set_gl_loader(desc);
            scene._check(wasm._tsz_renderer_create(scene._pointer, desc, made));
            return wasm.HEAPU32[made >> 2];
        });
        scene._renderers.add(this);
        gl.canvas.addEventListener("webglcontextlost", this.#forget);
    }

    dispose() {
        if (this.scene._renderers.delete(this)) {
            this.gl.canvas.removeEventListener("webglcontextlost", this.#forget);
            wasm.withContext(this.gl, this.#tables, null, () => wasm._tsz_renderer_destroy(this.#pointer));
            this.#pointer = 0;
        }
    }

    #check(status) {
        if (!this.#pointer) {
            throw new TsuzuraError("BAD_HANDLE", "the renderer has been disposed of");
        }
        check(status, wasm._tsz_renderer_get_error, this.#pointer);
    }

    #run(call, view, known) {
        const gl = this.gl;
        if (gl.isContextLost()) {
            return;
        }
        withScratch(() => {
            const address = putValues(this.scene, "tsz_view", [view], "view");
            const status = wasm.withContext(gl, this.#tables, known, () => call(this.#pointer, address));
            this.#check(gl.isContextLost() ? constants.OK : status);
        });
        if (view.flags & constants.VIEW_NO_RESTORE) {
            gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4); // engines count on the default, and never set it again
        }
    }

    /** Fills in the viewport, the time and, if there are no matrices, the scene's own camera. */
    #complete(given) {
        const { camera, ...view } = given;
        view.viewport ??= this.gl.getParameter(this.gl.VIEWPORT) ?? [0, 0, 1, 1];
        view.time ??= this.scene.time;
        return view.projection ? view : this.scene.aimView(camera, view);
    }

    #stream({ origin = [0, 0, 0] }) {
        const scene = this.scene;
        const terrains = scene.list("terrain");
        if (terrains.length > 0) {
            scene.updateTerrains(scene.players ?? [origin[0], origin[2]]);
        }
        for (const terrain of scene.waitsForTerrain ? terrains : []) {
            terrain.wait(-1);
        }
    }

    draw(view = {}, known = null) {
        const whole = this.#complete(view);
        if (whole.viewport[2] > 0 && whole.viewport[3] > 0) {
            if (!(whole.flags & constants.VIEW_SAME_FRAME)) {
                this.#stream(whole);
            }
            this.#run(wasm._tsz_renderer_draw, whole, known);
        }
    }

    warmUp(view = {}) {
        this.#run(wasm._tsz_renderer_warm_up, this.#complete(view), null);
    }

    bindTexture(image, texture, flags = 0) {
        const names = this.#tables.textures;
        const name = texture ? Math.max(names.length, 1) : 0;
        this.#check(wasm._tsz_renderer_bind_texture(this.#pointer, this.scene._handleOf(image, "image"), name, flags));
        names[this.#textures.get(image) ?? 0] = null;
        names[name] = texture;
        this.#textures.set(image, name);
    }

    getStats() {
        return withScratch(() => {
            const stats = newStruct("tsz_renderer_stats");
            this.#check(wasm._tsz_renderer_get_stats(this.#pointer, stats));
            return readStruct(this.scene, "tsz_renderer_stats", stats);
        });
    }

    // ---- For the engines' nodes ----

    /** Draws what one node shows. A frame lasts until the scene is edited, or a `part` is drawn a second time. */
    _drawPart(part, node, view, known) {
        const continues = !this.scene._isEdited && !this.#drawnParts.has(part) && this.scene._renderers.size === 1;
        if (!continues || this.#drawnParts.size === 0) {
            this.#drawnParts.clear();
            this.#frameTime = this.scene.time;
        } else {
            view.flags |= constants.VIEW_SAME_FRAME;
        }
        this.#drawnParts.add(part);
        try {
            const range = { first_order: node.firstOrder, last_order: node.lastOrder, first_y: node.firstY, last_y: node.lastY };
            this.draw({ ...range, ...view, time: this.#frameTime }, known);
        } catch (error) {
            // Thrown from here, it would leave the engine in the middle of its frame.
            if (error.message !== this.#reported) {
                this.#reported = error.message;
                reportError(error);
            }
        }
        this.scene._isEdited = false;
    }
}

/** The direction of the scene's y in a 2D engine, where y points down. A picture is upright under either y axis. */
export const ySign = (scene) => (scene.getSettings().y_axis === constants.Y_DOWN ? 1 : -1);

/**
 * Gives the view for a 2D transform from a node to clip space, or null if it leaves nothing to see. `isFlipped` says
 * that the target's first row is its top.
 */
export function flatView(node, { a, b, c, d, tx, ty }, isFlipped, tint) {
    const scene = node.tsuzura;
    if (scene.isDisposed) {
        return null;
    }
    const sign = ySign(scene);
    const shared = { tint, first_y: sign * (node.firstY ?? -Infinity), last_y: sign * (node.lastY ?? Infinity) };
    if (node.usesSceneCamera) {
        return { ...shared, flags: constants.VIEW_NO_RESTORE | (isFlipped ? constants.VIEW_FLIP_Y : 0) };
    }
    const determinant = sign * (a * d - b * c);
    if (!(Math.abs(determinant) > 1e-30)) {
        return null;
    }
    return {
        ...shared,
        flags: constants.VIEW_NO_RESTORE,
        origin: [(sign * (c * ty - d * tx)) / determinant, (b * tx - a * ty) / determinant, 0],
        view: IDENTITY,
        projection: [a, b, 0, 0, sign * c, sign * d, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1],
    };
}

/**
 * Gives the view for a node in 3D, from the matrices that take it and the camera to the world, or null if the node is
 * flattened. Both are in doubles here, so the eye's position is taken off before any float sees it.
 */
export function spaceView(nodeToWorld, cameraToWorld, projection) {
    const column = (matrix, index) => [matrix[4 * index], matrix[4 * index + 1], matrix[4 * index + 2]];
    const dot = (u, v) => u[0] * v[0] + u[1] * v[1] + u[2] * v[2];
    const cross = (u, v) => [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
    // Cramer's rule gives a vector in the axes of a matrix.
    const solve = (matrix, vector) => {
        const [x, y, z] = [0, 1, 2].map((index) => column(matrix, index));
        return [cross(y, z), cross(z, x), cross(x, y)].map((row) => dot(row, vector) / dot(x, cross(y, z)));
    };
    const toEye = column(cameraToWorld, 3).map((value, axis) => value - nodeToWorld[12 + axis]);
    const origin = solve(nodeToWorld, toEye);
    const view = [0, 1, 2].flatMap((index) => [...solve(cameraToWorld, column(nodeToWorld, index)), 0]);
    return origin.every(Number.isFinite) ? { origin, view: [...view, 0, 0, 0, 1], projection } : null;
}

/** Gives the box around the scene's visible items in a 2D node's coordinates, or null if there is none. */
export function flatBounds(scene) {
    const sign = ySign(scene);
    const box = [Infinity, Infinity, -Infinity, -Infinity];
    for (const item of scene.list().filter((each) => each.kind !== "terrain" && each.visible)) {
        try {
            for (const [x, y] of Object.values(item.getBounds())) {
                box.splice(0, 4, Math.min(box[0], x), Math.min(box[1], sign * y), Math.max(box[2], x), Math.max(box[3], sign * y));
            }
        } catch (error) {
            if (error.code !== "NOT_FOUND") {
                throw error;
            }
        }
    }
    return box[0] <= box[2] ? box : null;
}
