// The playground: a file's text beside its picture, which follows each edit.
import { droppedFiles, listOpenable, pickedFiles } from "./dropped.js";
import { findLine } from "./place.js";
import { Stage } from "./stage.js";
import { createScene } from "./tsuzura/index.js";

const TOUR = {
    tactics: "Autotiles, and a beam that shows a route. Type into the rows of a layer to paint the map.",
    beams: "Helix beams on polylines. Try another number of strands, or another colour.",
    shapes: "One level in three designs. Change a node, and the edges and details follow.",
    terrain: "Endless land from a seed. Drag to look around, and try another seed.",
    combined: "Terrain, a tile map, a shape, sprites and beams in one place. Drag to orbit.",
};
const HINT = "Edit the text, or drop a map with its folder on the page. Your files stay in your browser.";
const TYPING_PAUSE = 250;
const LINE_HEIGHT = 20;
const MOST_EDITABLE_BYTES = 1 << 20;

const [tour, text, mark, message, caption, choice] = ["tour", "text", "mark", "message", "caption", "choice"].map((id) =>
    document.getElementById(id),
);
const stage = new Stage(document.getElementById("picture"), showError);
const fetched = new Map(); // so that an edit fetches nothing again
let current = { path: "", files: new Map() };
let errorLine = null;
let loading = null;
let typing = 0;

function placeMark() {
    mark.hidden = errorLine === null;
    mark.style.translate = `0 ${errorLine * LINE_HEIGHT - text.scrollTop}px`;
}

function say(words, isError = false) {
    errorLine = isError && !text.readOnly ? findLine(text.value, current.path, words) : null;
    message.textContent = errorLine === null ? words : `Line ${errorLine + 1}: ${words.slice(current.path.length).replace(/^(:\d+)*: /, "")}`;
    message.classList.toggle("error", isError);
    placeMark();
}

function showError(error) {
    say(error.message, true);
}

async function fetchOnce(url) {
    if (current.files.size > 0) {
        return new Response(null, { status: 404 });
    }
    if (!fetched.has(url.href)) {
        fetched.set(url.href, await fetch(url));
    }
    return fetched.get(url.href).clone();
}

/** A file that does not load leaves the last good picture. */
async function load(isEdit) {
    loading?.abort();
    const { signal } = (loading = new AbortController());
    const files = new Map(current.files);
    if (isEdit || files.size === 0) {
        files.set(current.path, text.value);
    }
    const onProgress = ({ loaded, total }) => isEdit || signal.aborted || say(`Loading ${loaded} of ${total} files…`);
    try {
        const scene = await createScene(current.path, { files, signal, onProgress, fetch: fetchOnce, shaders: true });
        if (signal.aborted) {
            scene.dispose();
            return;
        }
        stage.show(scene, { isEdit, walks: current.path === "scenes/terrain.json" });
        say(scene.getWarnings().trim() || HINT);
    } catch (error) {
        if (!signal.aborted) {
            showError(error);
        }
    }
}

function open(path, files, content, words) {
    clearTimeout(typing);
    current = { path, files };
    text.readOnly = content === null;
    text.value = content ?? "This file is not shown as text.";
    text.scrollTo(0, 0);
    caption.textContent = words;
    choice.hidden = files.size === 0 || choice.length < 2;
    for (const link of tour.children) {
        link.ariaCurrent = path === `scenes/${link.hash.slice(1)}.json` ? "page" : null;
    }
    return load(false);
}

async function openStop() {
    const name = Object.hasOwn(TOUR, location.hash.slice(1)) ? location.hash.slice(1) : Object.keys(TOUR)[0];
    const path = `scenes/${name}.json`;
    await open(path, new Map(), await (await fetch(path)).text(), TOUR[name]);
}

async function openOwn(path, files) {
    const file = files.get(path);
    const content = file.size <= MOST_EDITABLE_BYTES ? await file.text() : null;
    await open(path, files, /[\0\ufffd]/.test(content) ? null : content, "Drag to move, and scroll or pinch to zoom.");
}

async function takeFiles(files) {
    const paths = await listOpenable(files);
    if (paths.length === 0) {
        throw new Error("None of these files is a scene or a map.");
    }
    history.replaceState(null, "", location.pathname);
    choice.replaceChildren(...paths.map((path) => new Option(path, path)));
    await openOwn(paths[0], files);
}

for (const name of Object.keys(TOUR)) {
    tour.append(Object.assign(document.createElement("a"), { href: `#${name}`, textContent: name[0].toUpperCase() + name.slice(1) }));
}
text.addEventListener("input", () => {
    clearTimeout(typing);
    typing = setTimeout(load, TYPING_PAUSE, true);
});
text.addEventListener("scroll", placeMark);
message.addEventListener("click", () => {
    if (errorLine !== null) {
        const start = text.value.split("\n", errorLine).reduce((sum, line) => sum + line.length + 1, 0);
        text.focus();
        text.setSelectionRange(start, start);
        text.scrollTop = errorLine * LINE_HEIGHT - text.clientHeight / 2;
    }
});
choice.addEventListener("change", () => openOwn(choice.value, current.files).catch(showError));
for (const input of document.querySelectorAll("input")) {
    input.addEventListener("change", () => {
        takeFiles(pickedFiles(input.files)).catch(showError);
        input.value = "";
    });
}
for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
        if (event.dataTransfer.types.includes("Files")) {
            event.preventDefault();
            document.body.classList.toggle("dropping", type === "dragover");
            if (type === "drop") {
                droppedFiles(event.dataTransfer).then(takeFiles).catch(showError);
            }
        }
    });
}
addEventListener("hashchange", () => openStop().catch(showError));
openStop().catch(showError);
