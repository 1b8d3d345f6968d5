// The package's API, in Node and without GL. web.py runs it in a folder of scenes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { PACKAGE, ROOT } from "../../demo/web/browser.js";
import { serve } from "../../demo/web/server.js";

const { Beam, constants, createScene, TsuzuraError } = await import(`${PACKAGE}/node.js`);
const { kinds, methods } = await import(`${PACKAGE}/api.js`);
const LINE = { type: "beam", points: [[0, 0], [3, 4]] };

test("a seed's land has the bits that the native library's test pins", async () => {
    const scene = await createScene();
    const small = { seed: 7, height: 20, wavelength: 60, octaves: 4, chunk_size: 16, resolution: 8, view_distance: 48 };
    const odd = { seed: 2 ** 32 - 1, octaves: 11, gain: 0.61, lacunarity: 2.17, plains: 0.3, peaks: 1 };
    let hash = 0xcbf29ce484222325n;
    for (const keys of [{}, small, { ...small, ...odd, chunk_size: 33.3, resolution: 75 }]) {
        const terrain = scene.add("terrain", keys);
        for (const [x, z] of [[0, 0], [-1, -1], [5, -9], [15625000, -15625000]]) {
            for (const byte of new Uint8Array(terrain.getChunkHeights(x, z).buffer)) {
                hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
            }
        }
    }
    assert.equal(hash, 0x8d0d289be8313efcn);
});

test("keys are properties, in the forms of scene files", async () => {
    const scene = await createScene();
    const beam = scene.add({ ...LINE, name: "bolt", glow: 0.5 });
    assert.ok(beam instanceof Beam && scene.find("bolt") === beam && scene.find("other") === null);
    Object.assign(beam, { style: "tube", visible: false, tint: "#ff800080", position: [1, 2], rotation: 90 });
    assert.deepEqual(
        [beam.glow, beam.style, beam.visible, beam.tint, beam.position, beam.rotation, beam.getLength()],
        [0.5, "tube", false, "#ff800080", [1, 2, 0], [0, 0, 90], 5],
    );
    beam.material = scene.add("beam_material", { strands: 5 });
    assert.equal(beam.strands, 5);
    scene.set("camera.zoom", 3).set({ y_axis: "down" });
    assert.deepEqual([scene.getCamera().zoom, scene.get("y_axis")], [3, "down"]);
    assert.throws(() => (beam.glwo = 1), TypeError);
});

test("every generated property can be read and set, and no two methods share a name", async () => {
    const scene = await createScene("flat.json");
    await scene.load("land.json");
    for (const [kind, { properties }] of Object.entries(kinds)) {
        for (const object of scene.list(kind).slice(0, 1)) {
            properties.forEach((key) => object.set(key, object[key]));
        }
    }
    assert.equal(new Set(methods.map(([owner, name]) => `${owner}.${name}`)).size, methods.length);
});

test("bulk calls take and give typed arrays, and refuse a wrong length", async () => {
    const scene = await createScene("flat.json");
    const [map, , beam] = scene.list();
    map.setCells(0, 1, 1, 2, 1, Uint32Array.of(2, 3));
    assert.deepEqual(map.getCells(0, 1, 1, 2, 1), Uint32Array.of(2, 3));
    assert.throws(() => map.setCells(0, 0, 0, 2, 2, [1]), /cells: expected a length of 4, got 1/);
    assert.throws(() => map.getCell(0.5, 0, 0), /layer: expected a whole number/);
    const long = Float32Array.from({ length: 3 * 30000 }, (_, index) => (index % 3 === 0 ? index : 0));
    beam.setPath(long);
    assert.deepEqual(beam.getPath(), long);
    scene.setBeamPaths([beam], [2], [0, 0, 0, 0, 6, 8]);
    assert.equal(beam.getLength(), 10);
    const image = scene.createImage(1, 1, [1, 2, 3, 4]);
    image.setPixels(Uint8Array.of(5, 6, 7, 8));
    assert.deepEqual(image.getPixels(), { width: 1, height: 1, rgba: Uint8Array.of(5, 6, 7, 8) });
});

test("structs go both ways with their text and lists", async () => {
    const map = await (await createScene()).load("maps/field.tmx");
    const pit = map.getMapObject(map.findMapObject("pit"));
    assert.equal(pit.points.length, 6);
    assert.deepEqual(map.getMapObject(map.addMapObject({ ...pit, name: "穴" })), { ...pit, name: "穴" });
    assert.equal(map.getMapProperty(constants.MAP_PART_WHOLE, 0, "music").text, "field.ogg");
    assert.throws(() => map.addMapObject({ nmae: "" }), /object.nmae: unknown key/);
});

test("errors carry the plugin's message, and nothing works once it is disposed of", async () => {
    const [scene, other] = [await createScene(), await createScene()];
    assert.throws(() => scene.add({ ...LINE, strand: 2 }), { code: "BAD_FILE", message: /did you mean "strands"/ });
    assert.throws(() => scene.add({ ...LINE, glow: NaN }), /glow: expected a finite number/);
    const beam = scene.add(LINE);
    assert.throws(() => (beam.material = other.add("beam_material")), /an object of this scene/);
    beam.dispose();
    assert.throws(() => beam.getLength(), { code: "BAD_HANDLE" });
    assert.deepEqual(scene.list(), []);
    scene.dispose();
    scene.dispose();
    assert.throws(() => scene.list(), TsuzuraError);
});

test("a scatter point is removed by its id, which keeps all its bits", async () => {
    const land = (await createScene()).add({ type: "terrain" });
    const [{ id }] = land.scatter(0, 0, { spacing: 16 });
    land.removePoint(id);
    assert.deepEqual([land.scatter(0, 0, { spacing: 16 }).length, ...land.getRemoved()], [15, id]);
});

test("a scene's text loads again as it was edited", async () => {
    const scene = await createScene("flat.json");
    scene.list("beam")[0].glow = 0.25;
    const again = await createScene("edited.json", { files: { "edited.json": scene.getText("edited.json") } });
    assert.equal(again.list("beam")[0].glow, 0.25);
    assert.deepEqual(again.list()[0].getCells(1, 0, 0, 4, 4), scene.list()[0].getCells(1, 0, 0, 4, 4));
});

test("a JPEG file and a Shift-JIS sheet load", async () => {
    const scene = await createScene("sheet.json");
    assert.deepEqual([...scene.list()[0].getCells(0, 0, 0, 3, 1)], [1, 0, 1]);
    const [ours, pillows] = [await scene.loadImage("art/tiles.jpg"), await scene.loadImage("art/tiles-decoded.png")];
    assert.deepEqual(ours.getPixels(), pillows.getPixels());
    const files = { "cut.jpg": readFileSync("art/tiles.jpg").subarray(0, 200) };
    await assert.rejects(scene.loadImage("cut.jpg", { files }), { code: "BAD_FILE", message: /^cut.jpg: / });
});

test("a file's name may have another letter case, and accents that are stored apart", async () => {
    const files = { "Straße/É.png": readFileSync("art/tiles.png") };
    const scene = await createScene();
    assert.equal((await scene.loadImage("STRASSE/e\u0301.PNG", { files })).getPixels().width, 32);
    await assert.rejects(scene.loadImage("Straße/E.png", { files }), { code: "NOT_FOUND" });
});

test("a file's shader needs the option that the error names", async () => {
    const files = { "s.json": '{"shader": {"file": "a.glsl"}}', "a.glsl": "vec4 tsz_shade(tsz_surface s) { return s.color; }" };
    await assert.rejects(createScene("s.json", { files }), /option shaders: true/);
    assert.equal((await createScene("s.json", { files, shaders: true })).get("shader").getText(), files["a.glsl"]);
});

test("a load fetches each file once, in as many rounds as its references nest", async () => {
    const server = await serve({ "/": `${ROOT}/demo` });
    const [rounds, progress] = [[], []];
    let underWay = 0;
    function countingFetch(url, init) {
        if (underWay++ === 0) {
            rounds.push([]);
        }
        rounds.at(-1).push(url.pathname);
        return fetch(url, init).finally(() => underWay--);
    }
    const options = { fetch: countingFetch, onProgress: (each) => progress.push(each) };
    const scene = await createScene(`${server.address}scenes/shapes.json?v=2`, options).finally(server.close);
    assert.ok(scene.list("shape").length > 0);
    assert.deepEqual(rounds.map((paths) => paths[0].split(".").pop()), ["json", "json", "png"]);
    assert.equal(new Set(rounds.flat()).size, progress.length);
    assert.ok(progress.length > 10 && progress.at(-1).loaded === progress.at(-1).total);
});

test("a failed load names all that is missing, or the server's answer, and changes nothing", async () => {
    const scene = await createScene();
    const text = JSON.stringify({ items: [LINE, { ...LINE, image: "a.png" }, { ...LINE, image: "b c.png" }] });
    const answering = (status) => async (url) => (url.pathname === "/s.json" ? new Response(text) : new Response("", { status }));
    const load = (options) => scene.load("http://127.0.0.1/s.json", options);
    await assert.rejects(load({ fetch: answering(404) }), { code: "NOT_FOUND", message: /a\.png: no such file.*\/b c\.png/ });
    await assert.rejects(load({ fetch: answering(503) }), { code: "IO_ERROR", message: /a\.png.*503/ });
    await assert.rejects(load({ fetch: answering(404), signal: AbortSignal.abort() }), { name: "AbortError" });
    assert.deepEqual(scene.list(), []);
});

test("a height is the viewer's to the last bit", async () => {
    const inspected = execFileSync(process.env.TSZ_VIEWER, ["land.json", "--inspect", "--at", "1000003.25,-77.5"]);
    const { height } = (await createScene("land.json")).list("terrain")[0].getHeight(1000003.25, -77.5);
    assert.ok(String(inspected).match(/-?\d+\.\d+/g).map(Number).includes(height), `${height} in ${inspected}`);
});

test("the example for servers runs", () => {
    const page = readFileSync(`${ROOT}/docs/hosts/web.md`, "utf8");
    const example = page.split("## On a server")[1].split("```js\n")[1].split("```")[0];
    const input = example.replace('"tsuzura"', JSON.stringify(`${PACKAGE}/node.js`));
    assert.match(String(execFileSync("node", ["--input-type=module"], { input, cwd: `${ROOT}/demo/scenes` })), /^-?\d+\.\d+/);
});
