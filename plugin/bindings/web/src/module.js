// The one WebAssembly module that all scenes share, and what differs between a browser and Node.
import instantiate from "./tsuzura.js";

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
export function once(start) {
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

export const loadModule = once(async () => {
    const url = new URL("./tsuzura.wasm", import.meta.url);
    wasm = await instantiate({ wasmBinary: await platform.readOwnFile(url), locateFile: () => url.href });
});
