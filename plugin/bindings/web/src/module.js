// The one WebAssembly module that all scenes share, and what differs between a browser and Node.
//
// Its core comes first. The code that draws beams, shapes or terrain, and the rarer readers, are parts, which join the
// core's memory and table of functions when they are first needed. Until then the table holds placeholders.
import { constants, kinds } from "./api.js";
import { parts } from "./part_table.js";
import instantiate from "./tsuzura.js";

const RETRY_MILLISECONDS = 5000;

export const platform = {
    /** Gives the bytes of a file of this package. */
    async readOwnFile(url) {
        const response = await fetch(url);
        if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
            throw new Error(`${url}: the server does not have this part of tsuzura`);
        }
        return response.arrayBuffer();
    },
    /** Gives the bytes of a local file, or null if it is missing. It is set only where there is a disk. */
    readLocalFile: null,
};

/** Gives a function that starts a module once, and again only after a failure. */
function once(start) {
    let started = null;
    return () => {
        started ??= start().catch((error) => {
            started = null;
            throw error;
        });
        return started;
    };
}

export let wasm = null;

/** The parts whose placeholders were called since this was last cleared. */
export const missedParts = new Set();

/** The part that each placeholder stands for, by its index in the table. */
const absent = new Map();
const loaders = {};
const requested = new Set();

for (const [name, { url }] of Object.entries(parts)) {
    loaders[name] = once(async () => {
        const [bytes] = await Promise.all([platform.readOwnFile(url), loadCore()]);
        await WebAssembly.instantiate(bytes, { core: wasm.asm });
        absent.forEach((part, index) => part === name && absent.delete(index));
    });
}

function placeholdersOf(name) {
    const placeholder = () => {
        missedParts.add(name);
        return parts[name].refusal ?? constants.IO_ERROR;
    };
    return new Proxy({}, { get: (_, index) => absent.set(Number(index), name) && placeholder });
}

const loadCore = once(async () => {
    const url = new URL("./tsuzura.wasm", import.meta.url);
    const bytes = await platform.readOwnFile(url);
    wasm = await new Promise((resolve, reject) => {
        function instantiateWasm(imports, receive) {
            Object.keys(parts).forEach((name) => (imports[name] = placeholdersOf(name)));
            WebAssembly.instantiate(bytes, imports).then(({ instance }) => receive(instance)).catch(reject);
            return {};
        }
        instantiate({ instantiateWasm, locateFile: () => url.href }).then(resolve, reject);
    });
    wasm.hasFunction = (index) => !absent.has(index) || (requestPart(absent.get(index)), false);
});

export const loadParts = (names) => Promise.all([...names].map((name) => loaders[name]()));

/** From a disk all parts come at once, so that no call has to wait for one. */
export const loadModule = () => (platform.readLocalFile ? loadParts(Object.keys(parts)) : loadCore());

/** Starts to fetch a part, if there is one of that name, for a caller that cannot wait. */
export function requestPart(name) {
    if (name in parts && !requested.has(name)) {
        requested.add(name);
        loaders[name]().catch((error) => {
            reportError(error);
            setTimeout(() => requested.delete(name), RETRY_MILLISECONDS);
        });
    }
}

export function partsForFiles(paths) {
    const extensions = new Set(paths.map((path) => path.split(".").pop().toLowerCase()));
    return Object.keys(parts).filter((name) => parts[name].extensions.some((each) => extensions.has(each)));
}

/** The parts that draw a scene's items. */
export const partsForScene = (scene) => Object.keys(parts).filter((name) => name in kinds && scene.list(name).length > 0);
