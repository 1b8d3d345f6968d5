// Finds the place in a scene file's text that an error names.

const TOKEN = /"(?:\\.|[^"\\])*"|\/\/.*|\/\*[\s\S]*?\*\/|[^\s"{}[\],:/]+|\S/g;

/** Gives the offset of the deepest part of a path, such as "items[2].strand", that the text has. */
function findPath(text, path) {
    const open = []; // for each list its index, and for each object its key, or null before the key
    let found = null;
    let longest = 0;
    for (const { 0: token, index } of text.matchAll(TOKEN)) {
        const last = open.length - 1;
        if (token === "}" || token === "]") {
            open.pop();
        } else if (token === ",") {
            open[last] = typeof open[last] === "number" ? open[last] + 1 : null;
        } else if (token !== ":" && token[0] !== "/") {
            open[last] ??= token.slice(1, -1);
            const here = open.map((step) => (typeof step === "number" ? `[${step}]` : `.${step}`)).join("").slice(1);
            if (here.length > longest && path.startsWith(here) && /^($|[.[:])/.test(path.slice(here.length))) {
                [found, longest] = [index, here.length];
            }
            if (token === "{" || token === "[") {
                open.push(token === "[" ? 0 : null);
            }
        }
    }
    return found;
}

/** Gives the line, from 0, that a message about the file `name` points at, or null. */
export function findLine(text, name, message) {
    if (!message.startsWith(`${name}:`)) {
        return null;
    }
    const place = message.slice(name.length + 1).trimStart();
    if (/^\d+:/.test(place)) {
        return parseInt(place, 10) - 1;
    }
    const offset = findPath(text, place);
    return offset === null ? null : text.slice(0, offset).split("\n").length - 1;
}
