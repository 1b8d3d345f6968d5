// Scenes and their objects. Most of their methods and properties are added from api.js, at the end of this file.
import { calls, constants, kinds, methods } from "./api.js";
import { Load } from "./files.js";
import { getKey, layKeys, setKey, toJson } from "./keys.js";
import * as marshal from "./marshal.js";
import { allocate, invoke, putValues, refuse, TsuzuraError, withScratch } from "./marshal.js";
import { loadModule, loadParts, partsForScene, requestPart, wasm } from "./module.js";

const kindNumber = (kind) =>
    kind === undefined ? constants.KIND_ANY_ITEM : (kinds[kind]?.number ?? refuse("kind", Object.keys(kinds), kind));
const seconds = () => performance.now() / 1000;

// What a scene and an object share. `_target` is null for the scene.
class Keyed {
    /** @type {Scene} */
    _scene;
    /** @type {SceneObject | null} */
    _target = null;

    get(key) {
        return getKey(this._scene, this._target, key);
    }

    set(keys, value) {
        if (typeof keys === "string") {
            setKey(this._scene, this._target, keys, value);
        } else {
            new Load().runNow(this._scene, layKeys(this._scene, this._target, keys, value), "setAsync");
        }
        return this;
    }

    async setAsync(keys, { part = "", ...options } = {}) {
        await new Load(undefined, options).run(this._scene, layKeys(this._scene, this._target, keys, part));
    }

    [Symbol.dispose ?? Symbol.for("Symbol.dispose")]() {
        (this._target ?? this._scene).dispose();
    }
}

export class SceneObject extends Keyed {
    handle = 0;

    constructor(scene, handle) {
        super();
        for (const [key, value] of Object.entries({ _scene: scene, _target: this, handle })) {
            Object.defineProperty(this, key, { value, enumerable: false, writable: false });
        }
        // A misspelt key is then an error, and not a new property.
        Object.preventExtensions(this);
    }

    get name() {
        return invoke(this._scene, "object_get_name", this);
    }

    set name(name) {
        invoke(this._scene, "object_set_name", this, name);
    }

    dispose() {
        if (this._scene._objects.has(this.handle)) {
            invoke(this._scene, "object_destroy", this);
            this._scene._objects.delete(this.handle);
        }
    }
}

export class Item extends SceneObject {}

export class Scene extends Keyed {
    #pointer;
    #time = 0;
    #timeSetAt = seconds();
    #timeScale = 1;
    _objects = new Map();
    _renderers = new Set();
    _isEdited = true;
    players = null;
    waitsForTerrain = false;

    constructor({ memory_limit = 0 } = {}) {
        super();
        this._scene = this;
        if (!wasm) {
            throw new TsuzuraError("UNSUPPORTED", "the module is not loaded yet; use await createScene()");
        }
        this.#pointer = withScratch(() => {
            const made = allocate(4);
            const status = wasm._tsz_scene_create(putValues(this, "tsz_scene_desc", [{ memory_limit }], "options"), made);
            if (status !== constants.OK) {
                throw new TsuzuraError("OUT_OF_MEMORY", "out of memory for a scene");
            }
            return wasm.HEAPU32[made >> 2];
        });
    }

    get _pointer() {
        if (!this.#pointer) {
            throw new TsuzuraError("BAD_HANDLE", "the scene has been disposed of");
        }
        return this.#pointer;
    }

    _check(status) {
        marshal.check(status, wasm._tsz_scene_get_error, this.#pointer);
    }

    _handleOf(object, name) {
        if (object !== null && object?._scene !== this) {
            refuse(name, "an object of this scene, or null", object);
        }
        return object?.handle ?? 0;
    }

    _objectOf(handle) {
        if (handle !== 0 && !this._objects.has(handle)) {
            const number = withScratch(() => {
                const kind = allocate(4);
                this._check(wasm._tsz_object_get_kind(this._pointer, handle, kind));
                return wasm.HEAPU32[kind >> 2];
            });
            this._objects.set(handle, new classesByNumber[number](this, handle));
            requestPart(this._objects.get(handle).kind);
        }
        return this._objects.get(handle) ?? null;
    }

    get isDisposed() {
        return !this.#pointer;
    }

    dispose() {
        this._renderers.forEach((renderer) => renderer.dispose());
        this._objects.clear();
        wasm._tsz_scene_destroy(this.#pointer);
        this.#pointer = 0;
    }

    get time() {
        return this.#time + (seconds() - this.#timeSetAt) * this.#timeScale;
    }

    set time(time) {
        this.#time = Number.isFinite(time) ? time : refuse("time", "a finite number", time);
        this.#timeSetAt = seconds();
        this._isEdited = true;
    }

    get timeScale() {
        return this.#timeScale;
    }

    set timeScale(scale) {
        const now = this.time;
        this.#timeScale = Number.isFinite(scale) ? scale : refuse("timeScale", "a finite number", scale);
        this.time = now;
    }

    async load(source, options) {
        const load = new Load(source ?? refuse("source", "a URL or a path", source), options);
        return load.run(this, (address) => invoke(this, "scene_load", load.path, address));
    }

    async ready() {
        await loadParts(partsForScene(this));
    }

    #adding(kind, keys) {
        const [number, json] = typeof kind === "string" ? [kindNumber(kind), keys ?? {}] : [kindNumber(), kind];
        const text = toJson(this, json);
        return (options) => invoke(this, "scene_add_json", number, text, options);
    }

    add(kind, keys) {
        return new Load().runNow(this, this.#adding(kind, keys), "addAsync");
    }

    async addAsync(kind, keys, options) {
        return new Load(undefined, typeof kind === "string" ? options : keys).run(this, this.#adding(kind, keys));
    }

    list(kind) {
        return invoke(this, "scene_list", kindNumber(kind));
    }

    find(name, kind) {
        try {
            return invoke(this, "scene_find", kindNumber(kind), name);
        } catch (error) {
            if (error.code === "NOT_FOUND") {
                return null;
            }
            throw error;
        }
    }

    // The rest are the calls that the generator's rules do not describe.

    fitCamera(width, height) {
        return withScratch(() => {
            const camera = putValues(this, "tsz_camera", [invoke(this, "scene_get_camera")], "camera");
            this._check(wasm._tsz_scene_fit_camera(this._pointer, width, height, camera));
            return marshal.readStruct(this, "tsz_camera", camera);
        });
    }

    aimView(camera, view) {
        return withScratch(() => {
            const chosen = camera ? putValues(this, "tsz_camera", [camera], "camera") : 0;
            const aimed = putValues(this, "tsz_view", [view], "view");
            this._check(wasm._tsz_scene_aim_view(this._pointer, chosen, aimed));
            return marshal.readStruct(this, "tsz_view", aimed);
        });
    }

    setBeamPaths(beams, pointCounts, xyz) {
        const total = Array.prototype.reduce.call(pointCounts, (sum, count) => sum + count, 0);
        if (pointCounts.length !== beams.length) {
            refuse("pointCounts", `a length of ${beams.length}`, pointCounts.length);
        }
        if (xyz.length !== 3 * total) {
            refuse("xyz", `a length of ${3 * total}`, xyz.length);
        }
        this._isEdited = true;
        withScratch(() => {
            const handles = putValues(this, "handle", beams, "beams");
            const counts = putValues(this, "uint32_t", pointCounts, "pointCounts");
            const points = putValues(this, "float", xyz, "xyz");
            this._check(wasm._tsz_beam_set_paths(this._pointer, handles, counts, points, beams.length));
        });
    }
}

export async function createScene(source, { scene_memory_limit = 0, ...options } = {}) {
    await loadModule();
    const scene = new Scene({ memory_limit: scene_memory_limit });
    try {
        if (source !== undefined && source !== null) {
            await scene.load(source, options);
        }
    } catch (error) {
        scene.dispose();
        throw error;
    }
    return scene;
}

// ---- What api.js describes ----

export const classes = { Scene, SceneObject, Item };
const classesByNumber = [];

for (const [kind, { number, className, isItem, properties }] of Object.entries(kinds)) {
    const made = { [className]: class extends (isItem ? Item : SceneObject) {} }[className];
    classes[className] = classesByNumber[number] = made;
    Object.defineProperty(made.prototype, "kind", { value: kind });
    for (const key of properties) {
        Object.defineProperty(made.prototype, key, {
            get() {
                return this.get(key);
            },
            set(value) {
                this.set(key, value);
            },
        });
    }
}

/** A call that reads files gives a promise, and takes a URL for its `path`. */
function loadingMethod(call) {
    const names = calls[call].filter(([role]) => /value|text|input/.test(role)).map(([, , name]) => name);
    const [pathAt, optionsAt] = [names.indexOf("path"), names.indexOf("options")];
    return async function (...given) {
        const all = this._target ? [this, ...given] : given;
        const load = new Load(all[pathAt], all[optionsAt]);
        const fill = (options) => names.map((_, at) => (at === pathAt ? load.path : at === optionsAt ? options : all[at]));
        return load.run(this._scene, (options) => invoke(this._scene, call, ...fill(options)));
    };
}

function plainMethod(call) {
    return function (...given) {
        return this._target ? invoke(this._scene, call, this, ...given) : invoke(this, call, ...given);
    };
}

for (const [owner, name, call, readsFiles] of methods) {
    const value = readsFiles ? loadingMethod(call) : plainMethod(call);
    Object.defineProperty(classes[owner].prototype, String(name), { value, writable: true, configurable: true });
}

Object.assign(classes.Image.prototype, {
    /** @this {SceneObject} */
    getPixels() {
        return withScratch(() => {
            const at = allocate(12);
            this._scene._check(wasm._tsz_image_get_pixels(this._scene._pointer, this.handle, at, at + 4, at + 8));
            const [width, height, start] = wasm.HEAPU32.subarray(at >> 2);
            return { width, height, rgba: wasm.HEAPU8.slice(start, start + 4 * width * height) };
        });
    },

    /** @this {SceneObject} */
    setPixels(rgba) {
        const scene = this._scene;
        withScratch(() => {
            const at = allocate(8);
            scene._check(wasm._tsz_image_get_pixels(scene._pointer, this.handle, at, at + 4, 0));
            const [width, height] = wasm.HEAPU32.subarray(at >> 2);
            if (rgba.length !== 4 * width * height) {
                refuse("rgba", `a length of ${4 * width * height}`, rgba.length);
            }
            scene._isEdited = true;
            scene._check(wasm._tsz_image_set_pixels(scene._pointer, this.handle, putValues(scene, "uint8_t", rgba, "rgba")));
        });
    },
});
