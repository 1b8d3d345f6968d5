// Gets the files of a load. The plugin cannot wait for one, so a load is tried, all that it asked for in vain is fetched
// at once, and it is tried again: one round for each level of references. A failed try leaves the scene as it was.
import { constants, loadFlags } from "./api.js";
import { newStruct, putText, TsuzuraError, withScratch, writeMembers } from "./marshal.js";
import { loadParts, missedParts, partsForFiles, platform, wasm } from "./module.js";

// Browsers fail requests when thousands are open.
const FETCHES_AT_ONCE = 64;

function decodePath(path) {
    try {
        return decodeURIComponent(path);
    } catch {
        return path; // a "%" that is no escape
    }
}

export function namesMatch(...names) {
    return withScratch(() => wasm._tsz_file_names_match(...names.map((name) => putText(name, "a file's name")))) !== 0;
}

function toBytes(content) {
    if (typeof content === "string") {
        return new TextEncoder().encode(content);
    }
    return ArrayBuffer.isView(content)
        ? new Uint8Array(content.buffer, content.byteOffset, content.byteLength)
        : new Uint8Array(content);
}

/** Each flag of a load is an option: TSZ_LOAD_KEEP_SETTINGS is `keep_settings`. */
function gatherFlags(options) {
    const gathered = { flags: options.flags ?? 0 };
    for (const [key, value] of Object.entries(options)) {
        if (loadFlags.includes(key)) {
            gathered.flags |= value ? constants[`LOAD_${key.toUpperCase()}`] : 0;
        } else if (key !== "flags") {
            gathered[key] = value;
        }
    }
    return gathered;
}

export class Load {
    /** By path: bytes, null for a missing file, or the Error that reading gave. */
    #files = new Map();
    #wanted = new Set();
    #wantedParts = [];
    #failure = null;
    #given;
    #base = globalThis.document?.baseURI ?? globalThis.location?.href;
    #firstUrl = null;

    /**
     * @param {string | URL} [source] The first file, if there is one.
     * @param {Record<string, any>} [options]
     */
    constructor(source, { files, onProgress, signal, fetch: fetchFile, ...options } = {}) {
        this.#given = files instanceof Map ? files : new Map(Object.entries(files ?? {}));
        this.onProgress = onProgress;
        this.signal = signal;
        this.fetchFile = fetchFile ?? ((url, init) => fetch(url, init));
        this.options = gatherFlags(options);
        this.isOnDisk = platform.readLocalFile !== null;
        this.path = source === undefined ? undefined : this.#locate(String(source));
    }

    /** Gives the path by which the plugin knows the first file. */
    #locate(source) {
        if (this.#given.has(source)) {
            return source;
        }
        if (!/^([a-z][a-z0-9+.-]+:|\/\/)/i.test(source)) {
            this.#firstUrl = this.isOnDisk ? null : new URL(source, this.#base);
            return this.isOnDisk ? source : decodePath(source.split(/[?#]/)[0]);
        }
        const url = new URL(source, this.#base);
        this.isOnDisk &&= url.protocol === "file:";
        if (this.isOnDisk) {
            return decodePath(url.pathname).replace(/^\/([a-z]:)/i, "$1");
        }
        this.#firstUrl = url;
        if (!url.pathname.startsWith("/")) {
            return `${url.protocol.slice(0, -1)}-url`; // blob: or data:, whose references start from the page
        }
        this.#base = url.href;
        return decodePath(url.pathname);
    }

    #findGiven(path) {
        const matches = (name) => namesMatch(name, path);
        return this.#given.get(this.#given.has(path) ? path : [...this.#given.keys()].find(matches));
    }

    /** Gives what `#files` holds for a path, or undefined if it takes time to get. */
    #getAtOnce(path) {
        try {
            const given = this.#findGiven(path);
            if (given !== undefined) {
                return given instanceof Blob ? undefined : toBytes(given);
            }
            return this.isOnDisk ? platform.readLocalFile(path) : undefined;
        } catch (error) {
            return error;
        }
    }

    async #fetch(path) {
        const given = this.#findGiven(path);
        if (given) {
            return new Uint8Array(await given.arrayBuffer());
        }
        const isFirst = this.#firstUrl && this.#files.size === 0;
        const url = isFirst ? this.#firstUrl : new URL(path.split("/").map(encodeURIComponent).join("/"), this.#base);
        const response = await this.fetchFile(url, { signal: this.signal });
        // Development servers answer with the page for a file that they lack.
        if (response.status === 404 || (response.ok && response.headers.get("content-type")?.startsWith("text/html"))) {
            return null;
        }
        if (!response.ok) {
            throw new Error(`the server answered ${response.status} ${response.statusText}`.trim());
        }
        return new Uint8Array(await response.arrayBuffer());
    }

    async #fetchWanted() {
        const paths = [...this.#wanted];
        const total = this.#files.size + paths.length;
        const fetchSome = async () => {
            for (let path = paths.shift(); path !== undefined && !this.signal?.aborted; path = paths.shift()) {
                this.#files.set(path, await this.#fetch(path).catch((error) => error));
                this.onProgress?.({ loaded: this.#files.size, total, path });
            }
        };
        const parts = loadParts([...this.#wantedParts, ...partsForFiles(paths)]);
        await Promise.all([parts, ...Array.from({ length: FETCHES_AT_ONCE }, fetchSome)]);
    }

    // A file that has yet to come is "unreadable" and not "missing", which some readers would forgive.
    #read(path, dataAt, sizeAt, held) {
        const content = this.#files.has(path) ? this.#files.get(path) : this.#getAtOnce(path);
        if (content === undefined) {
            this.#wanted.add(path);
            return constants.IO_ERROR;
        }
        this.#files.set(path, content);
        if (!(content instanceof Uint8Array)) {
            this.#failure ??= content;
            return content ? constants.IO_ERROR : constants.NOT_FOUND;
        }
        wasm._free(held.address);
        held.address = wasm._malloc(content.length + 1);
        if (!held.address) {
            return constants.IO_ERROR;
        }
        wasm.HEAPU8.set(content, held.address);
        wasm.HEAPU32[dataAt >> 2] = held.address;
        wasm.HEAPU32.set([content.length, 0], sizeAt >> 2);
        return constants.OK;
    }

    get #lacksSomething() {
        return this.#wanted.size > 0 || this.#wantedParts.length > 0;
    }

    /** Calls `work` with the address of the tsz_load_options. */
    #try(scene, work) {
        const held = { address: 0 };
        this.#wanted.clear();
        missedParts.clear();
        this.#failure = null;
        wasm.readFile = (path, dataAt, sizeAt) => this.#read(path, dataAt, sizeAt, held);
        try {
            return withScratch(() => {
                const options = newStruct("tsz_load_options");
                writeMembers(scene, "tsz_load_options", options, this.options, "options");
                wasm._web_set_file_reader(options);
                return work(options);
            });
        } catch (error) {
            error.message = error.message.replace(/flag TSZ_LOAD_(\w+)/, (_, flag) => `option ${flag.toLowerCase()}: true`);
            if (error.code === "IO_ERROR" && this.#failure) {
                error.message += `: ${this.#failure.message}`;
                error.cause = this.#failure;
            }
            throw error;
        } finally {
            wasm._free(held.address);
            wasm.readFile = null;
            this.#wantedParts = [...missedParts];
        }
    }

    /** Runs a load without waiting. `other` is the method to name if it would have to. */
    runNow(scene, work, other) {
        try {
            return this.#try(scene, work);
        } catch (error) {
            const what = [...this.#wanted].join(", ") || "the reader of this format";
            throw this.#lacksSomething
                ? new TsuzuraError("IO_ERROR", `${what}: this has to be fetched first; use ${other}`)
                : error;
        }
    }

    async run(scene, work) {
        for (;;) {
            this.signal?.throwIfAborted();
            try {
                const result = this.#try(scene, work);
                // The load has been made, and stays even if this fails. A draw then asks again, and reports why.
                return scene.ready().then(() => result, () => result);
            } catch (error) {
                if (!this.#lacksSomething) {
                    throw error;
                }
            }
            await this.#fetchWanted();
        }
    }
}
