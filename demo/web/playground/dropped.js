// The files that a visitor drops or picks. They stay in the browser.

async function addEntry(files, entry) {
    if (entry.isFile) {
        files.set(entry.fullPath.slice(1), await new Promise((resolve, reject) => entry.file(resolve, reject)));
        return;
    }
    const reader = entry.createReader();
    const readSome = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    for (let some = await readSome(); some.length > 0; some = await readSome()) {
        await Promise.all(some.map((each) => addEntry(files, each)));
    }
}

export const pickedFiles = (list) => new Map([...list].map((file) => [file.webkitRelativePath || file.name, file]));

export async function droppedFiles({ items, files: list }) {
    const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
    const files = entries.length > 0 ? new Map() : pickedFiles(list);
    await Promise.all(entries.map((entry) => addEntry(files, entry)));
    return files;
}

// The likeliest first.
const KINDS = [/\.(world|ldtk)$/i, /\.tm[xj]$/i, /(^|\/)Map\d+\.json$/i, /\.json$/i, /\.(xlsx|csv|tsv|svg)$/i];

/** Lists the files that may be a scene or a map. A JSON file with "items" is a scene, and comes before all. */
export async function listOpenable(files) {
    const ranked = [];
    for (const [path, file] of files) {
        const rank = KINDS.findIndex((kind) => kind.test(path));
        const isScene = /\.json$/i.test(path) && /"tsuzura"\s*:|"items"\s*:/.test(await file.slice(0, 4096).text());
        if (rank >= 0) {
            ranked.push({ path, rank: isScene ? -1 : rank });
        }
    }
    return ranked.sort((a, b) => a.rank - b.rank || a.path.localeCompare(b.path)).map(({ path }) => path);
}
