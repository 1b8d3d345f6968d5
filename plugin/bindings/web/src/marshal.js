// Makes any call of the C API from its description in api.js.
import { calls, constants, structs } from "./api.js";
import { wasm } from "./module.js";

export class TsuzuraError extends Error {
    constructor(code, message) {
        super(message);
        this.name = "TsuzuraError";
        this.code = code;
    }
}

const ARRAYS = {
    uint8_t: Uint8Array,
    int32_t: Int32Array,
    uint32_t: Uint32Array,
    int64_t: BigInt64Array,
    uint64_t: BigUint64Array,
    float: Float32Array,
    double: Float64Array,
    handle: Uint32Array,
    char: Uint32Array, // a pointer to a string
};
const RANGES = {
    uint8_t: [0, 255],
    int32_t: [-(2 ** 31), 2 ** 31 - 1],
    uint32_t: [0, 2 ** 32 - 1],
    int64_t: [-(2 ** 63), 2 ** 63 - 1024],
    uint64_t: [0, 2 ** 64 - 2048],
};
const MEMORY_LIMIT = 2 ** 31;
const ARENA_SIZE = 1 << 16;
const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

// ---- Memory that lasts for one call ----

let arena = 0;
let arenaUsed = 0;
const blocks = [];

/** Gives zeroed bytes, which last until the innermost `withScratch` ends. */
export function allocate(bytes) {
    const size = Math.max(8 * Math.ceil(bytes / 8), 8);
    arena ||= wasm._malloc(ARENA_SIZE);
    let address = arena + arenaUsed;
    if (arenaUsed + size <= ARENA_SIZE) {
        arenaUsed += size;
    } else {
        address = size < MEMORY_LIMIT ? wasm._malloc(size) : 0;
        if (!address) {
            throw new TsuzuraError("OUT_OF_MEMORY", `out of memory for ${bytes} bytes`);
        }
        blocks.push(address);
    }
    wasm.HEAPU8.fill(0, address, address + size);
    return address;
}

export function withScratch(work) {
    const used = arenaUsed;
    const count = blocks.length;
    try {
        return work();
    } finally {
        arenaUsed = used;
        while (blocks.length > count) {
            wasm._free(blocks.pop());
        }
    }
}

// ---- Values ----

// Such a view is good only until the memory grows, which any allocation may make it do.
const viewOf = (type, address, length) => new ARRAYS[type](wasm.HEAPU8.buffer, address, length);
const sizeOf = (type) => structs[type]?.size ?? ARRAYS[type].BYTES_PER_ELEMENT;
const isWide = (type) => type.endsWith("64_t");

/** @returns {value is Float64Array} */
export const isTypedArray = (value) => ArrayBuffer.isView(value) && "length" in value;

/** @returns {never} */
export function refuse(name, expected, value) {
    const shown = typeof value === "object" && value ? (value.constructor?.name ?? "an object") : String(value);
    throw new TsuzuraError("BAD_ARGUMENT", `${name}: expected ${expected}, got ${shown}`);
}

export function readText(address, heap = wasm.HEAPU8) {
    return address ? decoder.decode(heap.subarray(address, heap.indexOf(0, address))) : "";
}

export function putBytes(bytes, extra = 0) {
    const address = allocate(bytes.length + extra);
    wasm.HEAPU8.set(bytes, address);
    return address;
}

export function putText(text, name) {
    if (typeof text !== "string" || text.includes("\0")) {
        refuse(name, "a string without a NUL", text);
    }
    return putBytes(encoder.encode(text), 1);
}

/** Turns a value into the number that C has for it. */
function toScalar(scene, type, value, name) {
    if (type === "char") {
        return value === null ? 0 : putText(value, name);
    }
    if (type === "handle") {
        return scene._handleOf(value, name);
    }
    const number = typeof value === "boolean" || typeof value === "bigint" ? Number(value) : value;
    const range = RANGES[type];
    if (typeof number !== "number") {
        refuse(name, "a number", value);
    }
    if (range && !(Number.isInteger(number) && number >= range[0] && number <= range[1])) {
        refuse(name, `a whole number from ${range[0]} to ${range[1]}`, value);
    }
    return isWide(type) ? BigInt(value) : number;
}

export function newStruct(type) {
    const address = allocate(structs[type].size);
    initialize(type, address);
    return address;
}

function initialize(type, address) {
    const { size, grows } = structs[type];
    wasm[`_${type}_init`]?.(address, size);
    if (grows) {
        wasm.HEAPU32[address >> 2] = size;
    }
}

/** Takes a flat list, or one with a list of `width` numbers for each element. */
function flatten(values, width, name) {
    if (!Array.isArray(values) && !isTypedArray(values)) {
        refuse(name, "an array", values);
    }
    if (width === 1 || typeof values[0] !== "object") {
        return values.length % width === 0 ? values : refuse(name, `a multiple of ${width} numbers`, values.length);
    }
    return [...values].flatMap((each) => (each?.length === width ? [...each] : refuse(name, `lists of ${width}`, each)));
}

function writeValues(scene, type, address, values, name) {
    const size = sizeOf(type);
    if (structs[type]) {
        values.forEach((value, index) => {
            initialize(type, address + index * size);
            writeMembers(scene, type, address + index * size, value, name);
        });
    } else if (isTypedArray(values) && type !== "handle" && isLossless(type, values)) {
        viewOf(type, address, values.length).set(values);
    } else {
        const scalars = Array.from(values, (value) => toScalar(scene, type, value, name));
        viewOf(type, address, values.length).set(scalars);
    }
}

function isLossless(type, values) {
    const isReal = !RANGES[type] && (values instanceof Float32Array || values instanceof Float64Array);
    return isReal || values instanceof ARRAYS[type] || (type === "uint8_t" && values instanceof Uint8ClampedArray);
}

export function putValues(scene, type, values, name) {
    const address = allocate(values.length * sizeOf(type));
    writeValues(scene, type, address, values, name);
    return address;
}

export function writeMembers(scene, type, address, object, name) {
    const { members } = structs[type];
    if (typeof object !== "object" || object === null) {
        refuse(name, "an object", object);
    }
    for (const [key, value] of Object.entries(object)) {
        if (!Object.hasOwn(members, key)) {
            const known = Object.keys(members).join(", ");
            throw new TsuzuraError("BAD_ARGUMENT", `${name}.${key}: unknown key; the keys are ${known}`);
        }
        const [memberType, offset, width, counter] = members[key];
        if (value === undefined) {
            continue;
        }
        const values = counter || width > 1 ? flatten(value, counter ? width : 1, key) : [value];
        if (counter) {
            const list = putValues(scene, memberType, values, key);
            wasm.HEAPU32[(address + offset) >> 2] = list;
            wasm.HEAPU32[(address + counter) >> 2] = values.length / width;
        } else if (values.length > width) {
            refuse(key, `${width} numbers at most`, values.length);
        } else {
            writeValues(scene, memberType, address + offset, values, key);
        }
    }
}

/** Gives numbers as a typed array, and all else as an array. Ids need all their 64 bits, and so stay BigInts. */
function readValues(scene, type, address, length, name) {
    if (structs[type]) {
        return Array.from({ length }, (_, index) => readStruct(scene, type, address + index * structs[type].size));
    }
    const values = viewOf(type, address, length).slice();
    if (type === "char" || type === "handle") {
        return Array.from(values, (value) => (type === "char" ? readText(value) : scene._objectOf(value)));
    }
    return isWide(type) && name !== "id" && name !== "ids" ? Float64Array.from(values, Number) : values;
}

export function readStruct(scene, type, address) {
    const object = {};
    for (const [key, [memberType, offset, width, counter]] of Object.entries(structs[type].members)) {
        const start = counter ? wasm.HEAPU32[(address + offset) >> 2] : address + offset;
        const length = counter ? wasm.HEAPU32[(address + counter) >> 2] * width : width;
        const values = readValues(scene, memberType, start, length, key);
        object[key] = counter || width > 1 ? Array.from(values) : values[0];
    }
    return object;
}

// ---- Calls ----

export function check(status, getError, pointer) {
    if (status !== constants.OK) {
        const code = readText(wasm._tsz_status_get_name(status)).replace("TSZ_", "");
        throw new TsuzuraError(code, readText(getError(pointer)));
    }
}

const lengthOf = (factors, numbers) => factors.reduce((product, index) => product * numbers[index], 1);

/** Fills `numbers` with the arguments that come from the caller's. */
function takeArguments(scene, parameters, given, numbers) {
    const arrays = [];
    let next = 0;
    parameters.forEach(([role, type, name, width, factors], index) => {
        if (role === "scene") {
            numbers[index] = scene._pointer;
        } else if (role === "value") {
            numbers[index] = toScalar(scene, type, given[next++], name);
        } else if (role === "text") {
            numbers[index] = toScalar(scene, "char", given[next++] ?? null, name);
        } else if (role === "input" && type === "tsz_load_options") {
            numbers[index] = given[next++]; // files.js has made them
        } else if (role === "input" && structs[type] && factors.length === 0) {
            numbers[index] = putValues(scene, type, [given[next++] ?? {}], name);
        } else if (role === "input") {
            const values = flatten(given[next++], width, name);
            numbers[index] = putValues(scene, type, values, name);
            arrays.push([index, values.length]);
        }
    });
    for (const [index, length] of arrays) {
        const [, , name, width, factors] = parameters[index];
        if (factors.length === 1) {
            numbers[factors[0]] ??= length / width;
        }
        if (length !== width * lengthOf(factors, numbers)) {
            refuse(name, `a length of ${width * lengthOf(factors, numbers)}`, length);
        }
    }
}

function makeOutputs(parameters, numbers) {
    parameters.forEach(([role, type, , width, factors], index) => {
        if (role === "output") {
            const length = width * lengthOf(factors, numbers);
            numbers[index] = allocate(length * sizeOf(type));
            for (let each = 0; structs[type]?.grows && each < length; each++) {
                wasm.HEAPU32[(numbers[index] + each * sizeOf(type)) >> 2] = sizeOf(type);
            }
        }
    });
}

function giveOutputs(scene, parameters, numbers) {
    const outputs = [];
    parameters.forEach(([role, type, name, width, factors], index) => {
        if (role === "output") {
            const values = readValues(scene, type, numbers[index], width * lengthOf(factors, numbers), name);
            outputs.push([name, factors.length > 0 ? values : width > 1 ? Array.from(values) : values[0]]);
        }
    });
    return outputs.length > 1 ? Object.fromEntries(outputs) : outputs[0]?.[1];
}

const QUERY = /_(get|list|find|test|cast)(_|$)/;

/** Calls tsz_NAME on a scene. Gives its one result, or an object of its several. */
export function invoke(scene, name, ...given) {
    const parameters = calls[name];
    const numbers = [];
    const run = () => {
        makeOutputs(parameters, numbers);
        scene._check(wasm[`_tsz_${name}`](...numbers));
    };
    scene._isEdited ||= !QUERY.test(name);
    return withScratch(() => {
        takeArguments(scene, parameters, given, numbers);
        const capacity = parameters.findIndex(([role]) => role === "capacity");
        if (capacity >= 0) {
            numbers[capacity] = 0;
            numbers[capacity + 1] = allocate(4);
            run();
            numbers[capacity] = wasm.HEAPU32[numbers[capacity + 1] >> 2];
        }
        run();
        return giveOutputs(scene, parameters, numbers);
    });
}
