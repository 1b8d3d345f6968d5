import type * as generated from "./classes.js";
import type { Beam, Camera, Image, ItemKeys, KindKeys, Kinds, RendererDesc, RendererStats, View } from "./classes.js";

export * from "./classes.js";

/** "#rrggbb", "#rrggbbaa", or three or four numbers from 0 to 1. */
export type Color = string | readonly number[];
/** A typed array, a flat list, or a list with a list for each element. */
export type Numbers = ArrayLike<number> | readonly ArrayLike<number>[];
/** A struct that goes in. Members that are left out have their defaults. */
export type Given<Struct> = {
    [Key in keyof Struct]?: Struct[Key] extends number[] ? Numbers : Struct[Key] extends (infer Element)[] ? readonly Given<Element>[] : Struct[Key];
};

/** What every failed call throws. A failed call changes nothing. */
export declare class TsuzuraError extends Error {
    /** The status without its "TSZ_", such as "NOT_FOUND" or "BAD_FILE". */
    readonly code: string;
}

export interface LoadOptions extends generated.LoadFlags {
    /** Hears of each file that has come. `total` grows as references are found. */
    onProgress?: (progress: { loaded: number; total: number; path: string }) => void;
    signal?: AbortSignal;
    /** Files by their paths, which are then not fetched. Letter case is forgiven. */
    files?: Map<string, FileContent> | Record<string, FileContent>;
    /** Takes the place of the global `fetch`, for credentials for example. */
    fetch?: (url: URL, init: RequestInit) => Promise<Response>;
    /** The folder that holds every file which the load may read. */
    root?: string;
    /** The encoding of text spreadsheets, such as "cp932". */
    encoding?: string;
    /** The bytes that the load may take. */
    memory_limit?: number;
}
export type FileContent = string | Blob | ArrayBuffer | ArrayBufferView;

declare class Keyed<Keys> {
    /** Gives the value of a key of scene files, such as "glow" or "layers[2].opacity", or the length of a list. */
    get(key: string): number | number[] | string | boolean | SceneObject | null;
    /** Changes one key. */
    set(key: string, value: unknown): this;
    /** Lays keys over it. Those that are left out stay as they are. */
    set(keys: Keys): this;
    /** Lays keys over one of its parts, such as "layers[2]". The index that follows the last adds a part. */
    set(keys: object, part: string): this;
    /** As `set`, for keys that name files. */
    setAsync(keys: Keys | object, options?: LoadOptions & { part?: string }): Promise<void>;
}

/** An item or a resource. A scene gives the same JavaScript object for it each time. */
export declare class SceneObject<Keys = object> extends Keyed<Keys> {
    protected constructor();
    readonly kind: keyof Kinds;
    /** Its number in the C API. */
    readonly handle: number;
    name: string;
    /** Destroys it. A resource that something uses is refused. */
    dispose(): void;
}
export interface SceneObject<Keys = object> extends generated.SceneObjectMethods {}

/** An object that is drawn. */
export declare class Item<Keys = object> extends SceneObject<Keys> {}
export interface Item<Keys = object> extends generated.ItemMethods {}

export type AnyItem = Extract<Kinds[keyof Kinds], Item>;

export declare class Scene extends Keyed<Pick<generated.SceneKeys, "background" | "shader" | "y_axis">> {
    private constructor();
    /** The seconds that drive animation. They run by themselves from the scene's creation. */
    time: number;
    /** How fast `time` runs: 1 by default, and 0 to stop it. */
    timeScale: number;
    /** The pairs of x and z around which draws bring terrain in. Null follows the camera. */
    players: Numbers | null;
    /** Whether a draw waits until all terrain in view is there, as suits a screenshot. */
    waitsForTerrain: boolean;
    readonly isDisposed: boolean;

    /** Adds what a scene file or a map holds, and gives its first item. In Node, `source` may be a path on the disk. */
    load(source: string | URL, options?: LoadOptions): Promise<AnyItem | null>;
    /**
     * Waits until all the items can be drawn. A page fetches the code that draws beams, shapes or terrain when it first
     * has one, and draws leave those out meanwhile. Every call that gives a promise has waited for this itself.
     */
    ready(): Promise<void>;
    /** Makes an item from the keys that it has in a scene file. Use `addAsync` if they name files. */
    add<Kind extends keyof Kinds>(keys: { type: Kind } & KindKeys[Kind] & ItemKeys): Kinds[Kind];
    /** Makes an item or a resource. */
    add<Kind extends keyof Kinds>(kind: Kind, keys?: KindKeys[Kind]): Kinds[Kind];
    addAsync<Kind extends keyof Kinds>(keys: { type: Kind } & KindKeys[Kind] & ItemKeys, options?: LoadOptions): Promise<Kinds[Kind]>;
    addAsync<Kind extends keyof Kinds>(kind: Kind, keys: KindKeys[Kind], options?: LoadOptions): Promise<Kinds[Kind]>;
    /** Lists the objects of a kind, or all items, oldest first. */
    list(): AnyItem[];
    list<Kind extends keyof Kinds>(kind: Kind): Kinds[Kind][];
    /** Finds the oldest item, or object of a kind, that has a name. */
    find(name: string): AnyItem | null;
    find<Kind extends keyof Kinds>(name: string, kind: Kind): Kinds[Kind] | null;
    /** Gives the scene's camera, or one that frames its items in a viewport of this size if it has none. */
    fitCamera(width: number, height: number): Camera;
    /** Gives a view with the matrices of a camera, or of the scene's own. `view` needs its `viewport`. */
    aimView(camera: Given<Camera> | null, view: Given<View>): View;
    /** Replaces the paths of many beams. `xyz` holds the points of one after those of the other. */
    setBeamPaths(beams: readonly Beam[], pointCounts: ArrayLike<number>, xyz: ArrayLike<number>): void;
    /** Frees the scene, its objects and its renderers. Its nodes then draw nothing. */
    dispose(): void;
}
export interface Scene extends generated.SceneMethods {}

declare module "./classes.js" {
    interface Image {
        /** Gives a copy of the pixels, top row first. */
        getPixels(): { width: number; height: number; rgba: Uint8Array };
        /** Replaces all pixels by as many new ones. */
        setPixels(rgba: ArrayLike<number>): void;
    }
}

/** Makes a scene, and loads a file into it if one is given. The first call also fetches the WebAssembly module. */
export declare function createScene(source?: string | URL | null, options?: LoadOptions & { scene_memory_limit?: number }): Promise<Scene>;

/** What a node draws of its scene. Several nodes of one scene let the engine's objects lie between its layers. */
export interface DrawnRange {
    firstOrder?: number;
    lastOrder?: number;
    /** A y of the node's own, which cuts `firstOrder`: of its y-sorted content, only what stands in front is drawn. */
    firstY?: number;
    /** The same for `lastOrder`, of which only what stands at this y or behind it is drawn. */
    lastY?: number;
}

/** Draws a scene in any WebGL 2 context, and leaves the context's state as it found it. */
export declare class Renderer {
    /** Gives the renderer that the nodes of a scene share in a context. */
    static of(scene: Scene, gl: WebGL2RenderingContext): Renderer;
    constructor(scene: Scene, gl: WebGL2RenderingContext, options?: Given<RendererDesc>);
    readonly scene: Scene;
    readonly gl: WebGL2RenderingContext;
    /** Draws into the bound framebuffer. Without a `projection` it looks through `camera`, or else the scene's own. */
    draw(view?: Given<View> & { camera?: Given<Camera> }): void;
    /** Uploads the scene and links its programs, for a loading screen. */
    warmUp(view?: Given<View>): void;
    /** Samples a texture in place of an image's pixels, until null is bound or the context is lost. */
    bindTexture(image: Image, texture: WebGLTexture | null, flags?: number): void;
    getStats(): RendererStats;
    dispose(): void;
}
