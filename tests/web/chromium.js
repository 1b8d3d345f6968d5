// The package in one Chromium. web.py runs it in a folder of scenes, with the viewer's picture of each.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";

import { launch, MODULES, openPage, PACKAGE, requireTool, ROOT, serveExamples } from "../../demo/web/browser.js";
import { serve } from "../../demo/web/server.js";

const ENGINES = ["three", "pixi", "phaser", "babylon"];
const [errors, requests] = [[], []];
const server = await serveExamples({ "/fixtures/": process.cwd(), "/tests/": `${ROOT}/tests/web` }, (path) => requests.push(path));
const browser = await launch();
const page = await openPage(browser, server, errors);
after(() => browser.close().then(server.close));

function inPage(name, file, check, ...given) {
    test(name, async (context) => {
        errors.length = 0;
        const result = await page.evaluate(async ([url, check, given]) => (await import(url))[check](...given), [`/tests/${file}`, check, given]);
        assert.deepEqual(errors, []);
        if (result !== undefined) {
            context.diagnostic(`share of pixels unlike the viewer's: ${result}`);
        }
    });
}

/** Gives the package's files that `work` makes a fresh page fetch. */
async function fetchedBy(work) {
    const fresh = await openPage(browser, server, errors);
    requests.length = 0;
    await fresh.evaluate(work).finally(() => fresh.close());
    return requests.filter((path) => path.startsWith("/tsuzura/")).map((path) => path.replace("/tsuzura/", ""));
}
const modulesOf = (names) => names.filter((name) => name.endsWith(".wasm")).sort();

test("a page that draws a Tiled map downloads at most 600 KB of ours, gzipped", async (context) => {
    const ours = await fetchedBy(async () => (await import("/tests/page.js")).withExample("pixi", "maps/plain.tmx", "scene"));
    const bytes = ours.reduce((sum, name) => sum + gzipSync(readFileSync(`${PACKAGE}/${name}`)).length, 0);
    context.diagnostic(`${bytes} bytes`);
    assert.deepEqual(modulesOf(ours), ["tsuzura.wasm"]);
    assert.ok(bytes <= 600000, `${bytes} bytes`);
});

test("a beam that is added to a map brings its own code alone, and the map is drawn meanwhile", async () => {
    const ours = await fetchedBy(async () => (await import("/tests/page.js")).drawsAMapWhileABeamIsOnItsWay());
    assert.deepEqual(modulesOf(ours), ["beam.wasm", "tsuzura.wasm"]);
});

test("readers are fetched by what a file holds, whatever its name, and again after a failure", async () => {
    const ours = await fetchedBy(async () => {
        const [{ createScene }, { expect }] = await Promise.all([import("tsuzura"), import("/tests/page.js")]);
        const [scene, realFetch] = [await createScene(), fetch];
        const files = {};
        for (const [name, real] of Object.entries({ a: "art/tiles.jpg", "/fixtures/b": "cave.ldtk", c: "panels.glb" })) {
            files[name] = await (await fetch(`/fixtures/${real}`)).arrayBuffer();
        }
        window.fetch = async () => new Response("", { status: 503 });
        const error = await scene.load("/fixtures/b", { files }).catch((thrown) => thrown);
        expect(/readers\.wasm/.test(error.message) && scene.list().length === 0, "a missing part is not named");
        window.fetch = realFetch;
        expect((await scene.load("/fixtures/b", { files })).kind === "tilemap", "the LDtk project is no map");
        expect((await scene.loadImage("a", { files })).getPixels().width === 32, "the JPEG file is no image");
        expect((await scene.loadMesh("c", { files })).kind === "mesh", "the glTF file is no mesh");
        // A frame of 32 bytes in one raw block, as RFC 8878 lays it out.
        const cells = Uint32Array.of(1, 2, 3, 4, 4, 3, 2, 1);
        const frame = String.fromCharCode(0x28, 0xb5, 0x2f, 0xfd, 0x20, 32, 1, 1, 0, ...new Uint8Array(cells.buffer));
        const data = `<data encoding="base64" compression="zstd">${btoa(frame)}</data>`;
        const path = "/fixtures/maps/plain.tmx";
        files[path] = (await (await fetch(path)).text()).replace(/<data.*<\/data>/s, data);
        expect(String((await scene.load(path, { files })).getCells(0, 0, 0, 4, 2)) === String(cells), "zstd gave other cells");
    });
    assert.deepEqual(modulesOf(ours), ["gltf.wasm", "images.wasm", "readers.wasm", "tsuzura.wasm", "zstd.wasm"]);
});

for (const name of ["cave.ldtk", "hill.svg", "stage.xlsx", "two.world"]) {
    inPage(`${name} is the viewer's picture`, "page.js", "drawsAsTheViewer", name);
}
for (const scene of ["tactics", "beams", "shapes", "combined"]) {
    inPage(`${scene} is the viewer's picture in a hostile context, whose state stays`, "page.js", "drawsInAHostileContext", scene);
}
inPage("it draws without extensions, and uses GL's names again", "page.js", "drawsWithoutExtensionsAndKeepsFewNames");
inPage("a user's shader and a tint colour an item", "page.js", "shadesAndTints");
inPage("a host's texture stands in for an image", "page.js", "samplesAHostsTexture");

for (const engine of ENGINES) {
    inPage(`${engine}: three scenes match the viewer`, "engines.js", "matchesTheViewer", engine);
    inPage(`${engine}: its own drawing stays, sorts with ours, and both survive a lost context`, "engines.js", "leavesTheEngineAloneAndSortsWithIt", engine);
    inPage(`${engine}: ours follows the transform`, "engines.js", "followsItsTransform", engine);
}
for (const engine of ["three", "babylon"]) {
    inPage(`${engine}: terrain hides half of a cube`, "engines.js", "terrainHidesHalfOfACube", engine);
}
for (const engine of ["pixi", "phaser"]) {
    inPage(`${engine}: ours fades and tints as the engine's sprite does`, "engines.js", "fadesAndTintsAsASprite", engine);
    inPage(`${engine}: a range of y sorts the engine's sprite among ours`, "engines.js", "sortsByRangesOfY", engine);
}
inPage("pixi: ours takes filters and masks", "engines.js", "pixiTakesFiltersAndMasks");
inPage("phaser: ours takes filters and masks", "engines.js", "phaserTakesFiltersAndMasks");
inPage("three: ours draws through a composer, and with reversed depth", "engines.js", "threeDrawsThroughAComposerAndWithReversedDepth");
inPage("WebGL 1 and WebGPU are refused with advice", "engines.js", "webGL1IsRefusedWithAdvice");

// ---- Whole pages ----

const exampleOf = (name) => readFileSync(`${ROOT}/docs/hosts/${name}.md`, "utf8").split("```js\n")[1].split("```")[0];

/** Opens a page whose frames come only from `drawFrame`, since SwiftShader would take every core for them. */
async function openStill(address, viewport = { width: 640, height: 360 }) {
    const opened = await openPage(browser, server, errors, { viewport });
    opened.setDefaultTimeout(120000);
    errors.length = 0;
    await opened.addInitScript(() => {
        const waiting = [];
        window.requestAnimationFrame = (callback) => waiting.push(callback);
        window.drawFrame = async () => {
            waiting.splice(0).forEach((callback) => callback(performance.now()));
            const canvas = document.querySelector("canvas");
            const copy = new OffscreenCanvas(128, 128).getContext("2d");
            copy.imageSmoothingEnabled = false;
            canvas && copy.drawImage(canvas, 0, 0, 128, 128);
            return new Set(new Uint32Array(copy.getImageData(0, 0, 128, 128).data.buffer)).size;
        };
    });
    await opened.goto(address);
    return opened;
}

async function until(what, check) {
    for (const deadline = Date.now() + 120000; !(await check()); await new Promise((resolve) => setTimeout(resolve, 200))) {
        assert.deepEqual(errors, []);
        assert.ok(Date.now() < deadline, `no sign of ${what}`);
    }
}

// The engines' own objects in the examples have a few flat colours, and a scene has many.
const untilDrawn = (opened) => until("a picture", async () => (await opened.evaluate(() => window.drawFrame())) > 30);

for (const name of ["web", ...ENGINES]) {
    test(`the example of docs/hosts/${name}.md draws`, async () => {
        const html = `${readFileSync(`${ROOT}/demo/web/page.html`)}<base href="/scenes/"><script type="module">${exampleOf(name)}</script>`;
        writeFileSync("example.html", html);
        const opened = await openStill(`${server.address}fixtures/example.html`);
        await untilDrawn(opened);
        await opened.close();
        assert.deepEqual(errors, []);
    });
}

test("the packed package installs in an empty Vite project, has true types, and draws", async () => {
    const run = (...words) => String(execFileSync(words[0], words.slice(1), { cwd: "vite", stdio: ["ignore", "pipe", "inherit"] }));
    mkdirSync("vite/public", { recursive: true });
    writeFileSync("vite/package.json", '{"private": true, "type": "module"}');
    run("npm", "install", "--offline", run(`${ROOT}/plugin/packaging/make-archives`, "--only", "web", "--output", ".").trim());
    for (const name of ["three", "pixi.js", "phaser", "@babylonjs", "@types"]) {
        symlinkSync(`${MODULES}/${name}`, `vite/node_modules/${name}`);
    }
    cpSync(`${ROOT}/tests/web/types.ts`, "vite/types.ts");
    const examples = ["web", ...ENGINES].map((name) => (writeFileSync(`vite/${name}.ts`, exampleOf(name)), `${name}.ts`));
    const check = (...words) => assert.doesNotThrow(() => execFileSync(`${MODULES}/.bin/tsc`, ["--noEmit", "--target", "es2022", "--module", "preserve", ...words], { cwd: "vite", stdio: "inherit" }));
    check("--strict", "--types", "", "types.ts");
    check("--strict", "false", "--skipLibCheck", ...examples);

    // Without the declarations beside them, the sources themselves are checked, against the engines' types too.
    cpSync(PACKAGE, "vite/source", { recursive: true, filter: (path) => !/\.d\.ts$|tsuzura\.js$/.test(path) });
    writeFileSync("vite/source/tsuzura.d.ts", "export default function (settings: object): Promise<any>;");
    check("--strict", "false", "--skipLibCheck", "--checkJs", "--lib", "esnext,dom", ...["index", ...ENGINES].map((name) => `source/${name}.js`));

    writeFileSync("vite/index.html", '<body><script type="module" src="/three.ts"></script>');
    cpSync(`${ROOT}/demo/scenes`, "vite/public", { recursive: true });
    cpSync(`${ROOT}/demo/assets`, "vite/public/assets", { recursive: true });
    const vite = await import(requireTool.resolve("vite"));
    const development = await (await vite.createServer({ root: "vite", logLevel: "error", server: { host: "127.0.0.1", port: 0 } })).listen();
    await vite.build({ root: "vite", logLevel: "error" });
    const built = await serve({ "/": "vite/dist" });
    try {
        for (const address of [development.resolvedUrls.local[0], built.address]) {
            const opened = await openStill(address);
            await untilDrawn(opened);
            await opened.close();
        }
    } finally {
        built.close();
        await development.close();
    }
});

test("the playground fits a phone, marks an error's line, and opens a map with its folder", { timeout: 600000 }, async () => {
    const site = spawn(`${ROOT}/demo/web/run`, ["--port", "0"], { stdio: ["ignore", "pipe", "inherit"] });
    try {
        const [address] = await Promise.race([once(site.stdout, "data"), once(site, "exit")]);
        assert.match(String(address), /^http/, "the playground's server ended before it gave its address");
        const opened = await openStill(String(address).trim(), { width: 360, height: 640 });
        const says = (pattern) => until(pattern, async () => pattern.test(await opened.textContent("#message")));
        const type = (text) => opened.evaluate((value) => Object.assign(document.querySelector("#text"), { value }).dispatchEvent(new Event("input")), text);
        await untilDrawn(opened);
        assert.equal(await opened.evaluate(() => document.documentElement.scrollWidth), 360);
        await type('{"items": [\n// "strand": [\n{"type": "beam", "points": [[0, 0], [9, 0]]},\n{"type": "beam", "points": [],\n"strand": 2}]}');
        await says(/^Line 5: items\[1\]\.strand: unknown key/);
        await type('{"items": [\n\n}');
        await says(/^Line 3: /);
        await untilDrawn(opened);

        const paths = ["art", "maps"].flatMap((folder) => readdirSync(folder).map((name) => `${folder}/${name}`));
        await opened.evaluate((picked) => {
            const input = document.querySelector("#folder");
            const transfer = new DataTransfer();
            for (const [path, bytes] of picked) {
                const file = new File([new Uint8Array(bytes)], path.split("/")[1]);
                transfer.items.add(Object.defineProperty(file, "webkitRelativePath", { value: `game/${path}` }));
            }
            input.files = transfer.files;
            input.dispatchEvent(new Event("change"));
        }, paths.map((path) => [path, [...readFileSync(path)]]));
        await says(/^Edit the text/);
        assert.match(await opened.inputValue("#text"), /<map /);
        assert.ok((await opened.evaluate(() => window.drawFrame())) >= 5);
        await opened.evaluate(() => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([document.querySelector("#text").value], "alone.tmx"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        });
        await says(/TILES\.png: no such file/);
        await opened.close();
    } finally {
        site.kill();
    }
});
