// In the page: what the tests of chromium.js do there. Each check throws if it fails.
import { createScene, Renderer } from "tsuzura";
import { readCanvas, startExample, takePicture } from "/web/example.js";

export const [WIDTH, HEIGHT, TIME] = [240, 180, 1.3];
// SwiftShader places edges on a coarser grid than Mesa does, and so covers and filters a little differently.
const [OTHER_DRIVER, OTHER_DRIVER_SHARE] = [8, 0.01];

export function expect(truth, what) {
    if (!truth) {
        throw new Error(what);
    }
}

export async function load(name) {
    const url = ["tactics", "beams", "shapes", "combined"].includes(name) ? `/scenes/${name}.json` : `/fixtures/${name.includes(".") ? name : `${name}.json`}`;
    return Object.assign(await createScene(url, { shaders: true }), { timeScale: 0, time: TIME, waitsForTerrain: true });
}

export const viewerPicture = async (name) => new Uint8Array(await (await fetch(`/fixtures/${name}.rgba`)).arrayBuffer());
export const pixelAt = (picture, x, y) => [...picture.subarray(4 * (y * WIDTH + x), 4 * (y * WIDTH + x + 1))];

/** The share of the pixels, among those that `counts` picks, in which two pictures differ. */
export function differing(first, second, tolerance = 0, counts = () => true) {
    let [different, counted] = [0, 0];
    for (let y = 0; y < HEIGHT; y++) {
        for (let x = 0; x < WIDTH; x++) {
            if (counts(x, y)) {
                const other = pixelAt(second, x, y);
                different += pixelAt(first, x, y).some((value, channel) => Math.abs(value - other[channel]) > tolerance);
                counted++;
            }
        }
    }
    expect(counted > 30, "too few pixels are compared");
    return different / counted;
}

export async function expectLikeViewer(picture, name) {
    // The viewer's PNG has an alpha that is high enough to carry added light.
    const lit = picture.map((value, at) => (at % 4 === 3 ? Math.max(...picture.subarray(at - 3, at + 1)) : value));
    const share = differing(lit, await viewerPicture(name), OTHER_DRIVER);
    expect(share < OTHER_DRIVER_SHARE, `${name}: ${(100 * share).toFixed(2)}% of the pixels differ from the viewer's`);
    return share;
}

/** Runs `work` with an engine's example, and then checks that GL saw no error. */
export async function withExample(engine, name, parts, work = takePicture, options = {}) {
    const scene = await load(name);
    const example = await startExample(engine, scene, WIDTH, HEIGHT, parts, options);
    try {
        const result = await work(example, scene);
        expect(example.gl.getError() === 0, "there was a GL error");
        return result;
    } finally {
        scene.dispose();
        example.stop();
    }
}

export async function loseAndRestore(gl) {
    const extension = gl.getExtension("WEBGL_lose_context");
    const after = (type) =>
        new Promise((resolve) => {
            gl.canvas.addEventListener(type, (event) => (event.preventDefault(), setTimeout(resolve)), { once: true });
        });
    await Promise.all([after("webglcontextlost"), extension.loseContext()]);
    await Promise.all([after("webglcontextrestored"), extension.restoreContext()]);
    await new Promise((resolve) => setTimeout(resolve, 200));
}

// ---- Without an engine ----

function drawAlone(scene, prepare = () => {}, options = { antialias: false }) {
    const gl = new OffscreenCanvas(WIDTH, HEIGHT).getContext("webgl2", options);
    const renderer = new Renderer(scene, gl);
    gl.clearColor(...scene.getSettings().background);
    gl.clear(gl.COLOR_BUFFER_BIT);
    const prepared = prepare(gl);
    renderer.draw({ viewport: [0, 0, WIDTH, HEIGHT] });
    return { gl, renderer, prepared };
}

function readState(gl) {
    const names = `CURRENT_PROGRAM VERTEX_ARRAY_BINDING ARRAY_BUFFER_BINDING PIXEL_UNPACK_BUFFER_BINDING ACTIVE_TEXTURE
        DRAW_FRAMEBUFFER_BINDING BLEND BLEND_SRC_RGB BLEND_EQUATION_ALPHA DEPTH_TEST DEPTH_FUNC CULL_FACE CULL_FACE_MODE
        FRONT_FACE UNPACK_ALIGNMENT UNPACK_ROW_LENGTH UNPACK_FLIP_Y_WEBGL UNPACK_PREMULTIPLY_ALPHA_WEBGL`.split(/\s+/);
    const state = names.map((name) => gl.getParameter(gl[name]));
    for (let unit = 15; unit >= 0; unit--) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        state.push(...[gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_2D_ARRAY, gl.SAMPLER_BINDING].map((name) => gl.getParameter(name)));
    }
    return state;
}

// Signed integer textures suit none of our samplers.
function setHostileState(gl) {
    for (let unit = 0; unit < 16; unit++) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        for (const [target, layers] of [[gl.TEXTURE_2D, []], [gl.TEXTURE_2D_ARRAY, [1]]]) {
            gl.bindTexture(target, gl.createTexture());
            gl[layers.length ? "texStorage3D" : "texStorage2D"](target, 1, gl.R8I, 1, 1, ...layers);
        }
        const sampler = gl.createSampler();
        [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER].forEach((name) => gl.samplerParameteri(sampler, name, gl.NEAREST));
        gl.bindSampler(unit, sampler);
    }
    gl.activeTexture(gl.TEXTURE0);
    gl.bindVertexArray(gl.createVertexArray());
    [gl.ARRAY_BUFFER, gl.PIXEL_UNPACK_BUFFER].forEach((target) => gl.bindBuffer(target, gl.createBuffer()));
    [gl.UNPACK_FLIP_Y_WEBGL, gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL].forEach((name) => gl.pixelStorei(name, true));
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 3);
    gl.enable(gl.CULL_FACE);
    gl.cullFace(gl.FRONT);
    gl.depthFunc(gl.NEVER);
    return readState(gl);
}

export async function drawsInAHostileContext(name) {
    const scene = await load(name);
    const { gl, prepared } = drawAlone(scene, setHostileState);
    expect(gl.getError() === 0, "there was a GL error");
    readState(gl).forEach((value, index) => expect(value === prepared[index], `state number ${index} changed`));
    const share = await expectLikeViewer(readCanvas(gl), name);
    scene.dispose();
    return share;
}

export async function drawsWithoutExtensionsAndKeepsFewNames() {
    const { wasm } = await import("/tsuzura/module.js");
    const [scene, newNameTables] = [await load("flat"), wasm.newNameTables];
    const tables = newNameTables();
    wasm.newNameTables = () => tables;
    const { gl, renderer } = drawAlone(scene, (context) => (context.getSupportedExtensions = () => []));
    wasm.newNameTables = newNameTables;
    await expectLikeViewer(readCanvas(gl), "flat");
    for (let frame = 0; frame < 40; frame++) {
        renderer.draw({ viewport: [0, 0, 8, 8] });
    }
    expect(tables.vaos.length <= 3 && tables.framebuffers.length <= 5, "names are not used again");
    scene.dispose();
    expect(Object.values(tables).flat().every((object) => !object), "a GL object outlived its renderer");
}

export async function drawsAsTheViewer(name) {
    const scene = await load(name);
    const picture = readCanvas(drawAlone(scene).gl);
    expect(new Set(new Uint32Array(picture.buffer)).size > 1, "nothing was drawn");
    scene.dispose();
    return expectLikeViewer(picture, name);
}

/** It needs a page that has drawn no beam yet. */
export async function drawsAMapWhileABeamIsOnItsWay() {
    const scene = await load("maps/plain.tmx");
    scene.setCamera(scene.fitCamera(WIDTH, HEIGHT));
    const { gl, renderer } = drawAlone(scene);
    const draw = () => (gl.clear(gl.COLOR_BUFFER_BIT), renderer.draw({ viewport: [0, 0, WIDTH, HEIGHT] }), readCanvas(gl));
    const alone = draw();
    const beam = scene.add({ type: "beam", points: [[0, -8], [32, -8]], radius: 2, width: 2, reference_length: 16, order: 9 });
    expect(beam.getLength() === 32, "the beam cannot be measured at once");
    expect(differing(draw(), alone) === 0, "the map does not stay while the beam's code is fetched");
    await scene.ready();
    const both = draw();
    expect(differing(both, alone) > 0.05, "the beam is missing after ready()");
    expect(differing(both, readCanvas(drawAlone(scene).gl), 2) === 0, "a new renderer draws another picture");
    scene.dispose();
}

export async function shadesAndTints() {
    const scene = await load("flat");
    const [map] = scene.list();
    map.shader = { text: "uniform float green; vec4 tsz_shade(tsz_surface s) { return vec4(0.0, green, 1.0, 1.0); }" };
    map.shader.setUniform("green", [0.2]);
    expect(String(pixelAt(readCanvas(drawAlone(scene).gl), 100, 60)) === "0,51,255,255", "the shader did not colour the map");
    Object.assign(map, { shader: null, tint: "#ff0000" });
    expect(String(pixelAt(readCanvas(drawAlone(scene).gl), 100, 60)) === "40,0,0,255", "the tint did not colour the map");
    scene.dispose();
}

export async function samplesAHostsTexture() {
    const scene = await load("strands");
    const image = scene.createImage(1, 1, [0, 0, 0, 0]);
    scene.list().forEach((beam) => (beam.image = image));
    const { gl, renderer } = drawAlone(scene);
    const [texture, blank] = [gl.createTexture(), readCanvas(gl)];
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4).fill(255));
    renderer.bindTexture(image, texture);
    renderer.draw();
    expect(differing(blank, readCanvas(gl), 50) > 0.02, "the strands do not show the white texture");
    scene.dispose();
}
