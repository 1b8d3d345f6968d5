// The decoders that few games use: zstd, and images other than PNG. They are a second module, fetched when a load needs one.
import { constants } from "./api.js";
import { once, platform } from "./module.js";
import { readText } from "./marshal.js";

let decoders = null;

export const hasDecoders = () => decoders !== null;

export const loadDecoders = once(async () => {
    const url = new URL("./decoders.wasm", import.meta.url);
    const [{ default: instantiate }, wasmBinary] = await Promise.all([import("./decoders.js"), platform.readOwnFile(url)]);
    decoders = await instantiate({ wasmBinary, locateFile: () => url.href });
});

const RESULT_WORDS = 5; // of decoded_image, in decoders.c

/** Gives a status, and the message or the pixels. */
export function decodeImage(path, bytes) {
    const name = new TextEncoder().encode(`${path}\0`);
    const result = decoders._malloc(4 * RESULT_WORDS + name.length + bytes.length);
    if (!result) {
        return { status: constants.OUT_OF_MEMORY, message: `${path}: out of memory` };
    }
    const nameAt = result + 4 * RESULT_WORDS;
    decoders.HEAPU8.set(name, nameAt);
    decoders.HEAPU8.set(bytes, nameAt + name.length);
    const status = decoders._web_decode(result, nameAt, nameAt + name.length, bytes.length);
    const [scene, text, width, height, start] = decoders.HEAPU32.subarray(result >> 2);
    const message = readText(text, decoders.HEAPU8);
    const rgba = decoders.HEAPU8.slice(start, start + 4 * width * height);
    decoders._tsz_scene_destroy(scene);
    decoders._free(result);
    return { status, message, width, height, rgba };
}

// zstd's errors are small negative sizes.
export const ZSTD_FAILED = -1;
const ZSTD_OUT_OF_MEMORY = -64;

/** Gives what ZSTD_decompress does. */
export function decompress(target, bytes) {
    const start = decoders._malloc(bytes.length + target.length);
    if (!start) {
        return ZSTD_OUT_OF_MEMORY;
    }
    const end = start + bytes.length;
    decoders.HEAPU8.set(bytes, start);
    const size = decoders._ZSTD_decompress(end, target.length, start, bytes.length);
    target.set(decoders.HEAPU8.subarray(end, end + Math.max(size, 0)));
    decoders._free(start);
    return size;
}
