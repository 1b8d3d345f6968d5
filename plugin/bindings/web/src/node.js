// The entry point in Node, where paths name files on the disk.
import { webcrypto } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";

import { namesMatch } from "./files.js";
import { platform } from "./module.js";

/** Where nothing is at a path, gives that of a file whose name differs only in letter case, as the native library does. */
function matchCase(path) {
    if (existsSync(path) || dirname(path) === path) {
        return path;
    }
    const folder = matchCase(dirname(path));
    const names = existsSync(folder) ? readdirSync(folder).sort() : [];
    return join(folder, names.find((name) => namesMatch(name, basename(path))) ?? basename(path));
}

globalThis.crypto ??= webcrypto;
platform.readOwnFile = readFile;
platform.readLocalFile = (given) => {
    const path = matchCase(given);
    const found = statSync(path, { throwIfNoEntry: false });
    if (found && !found.isFile()) {
        throw new Error("this is no regular file");
    }
    return found ? readFileSync(path) : null;
};

export * from "./index.js";
