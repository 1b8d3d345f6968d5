// In the page: the world in Phaser or PixiJS. Both contenders get the baked tiles that ../godot_files.c describes.
import { readCanvas, toBase64 } from "/web/example.js";

const [WIDTH, HEIGHT] = [1280, 720];
const SHAPES = 47;
const ATLAS = "/workload/straight-atlas.png";

async function readWorld() {
    const lines = (await (await fetch("/workload/workload.txt")).text()).split("\n").map((line) => line.trim().split(" ").map(Number));
    const [side, layerCount, kinds, tile, chunk, , zoom, items, isLinear] = lines[0];
    const layers = [];
    for (let layer = 0; layer < layerCount; layer++) {
        const records = new Uint32Array(await (await fetch(`/workload/layer${layer}.var`)).arrayBuffer(), 8);
        const cells = (layers[layer] = new Uint32Array(side * side)); // a tile's place in the atlas, from 1
        for (let at = 0; at < records.length; at += 3) {
            cells[(records[at] >> 16) * side + (records[at] & 0xffff)] = (records[at + 1] - 1) * SHAPES + records[at + 2] + 1;
        }
    }
    const texels = Array.from({ length: kinds * SHAPES }, (_, at) => [at % SHAPES, Math.floor(at / SHAPES)].map((slot) => slot * (tile + 2) + 1));
    const corners = lines[2].flatMap((x, at) => (at % 2 === 0 ? [[x, lines[2][at + 1]]] : []));
    return { side, tile, chunk, zoom, items, isLinear, layers, texels, corners };
}

async function makeScene({ side, tile, layers, texels }) {
    const scene = await (await import("tsuzura")).createScene();
    const image = await scene.loadImage(ATLAS);
    const tileset = scene.createTileset({ tile_size: [tile, tile] });
    texels.forEach((at) => tileset.addTile({ image, at }));
    const map = scene.set({ y_axis: "down" }).createTilemap({ tileset, size: [side, side] });
    layers.forEach((cells) => map.setCells(map.addLayer(), 0, 0, side, side, cells));
    return scene;
}

// A TilemapGPULayer only reads its tiles, so cells share them here, which spares the start two million objects.
function addGpuLayers(Phaser, level, { side, tile, layers, texels }) {
    const map = level.make.tilemap({ tileWidth: tile, tileHeight: tile, width: side, height: side });
    const tileset = map.addTilesetImage("atlas", "atlas", tile, tile, 1, 2, 1);
    const tiles = [null, ...texels.map((_, at) => ({ index: at + 1, rotation: 0 }))];
    layers.forEach((cells, index) => {
        const data = Array.from({ length: side }, (_, row) => Array.from(cells.subarray(row * side, (row + 1) * side), (cell) => tiles[cell]));
        map.layers.push(new Phaser.Tilemaps.LayerData({ name: `${index}`, tileWidth: tile, tileHeight: tile, width: side, height: side, data }));
        map.createLayer(index, tileset, 0, 0, true);
    });
}

async function openPhaser(world, scene) {
    const [{ default: Phaser }, { TsuzuraObject, withWebGL2 }] = await Promise.all([import("phaser"), import("tsuzura/phaser")]);
    const settings = { type: Phaser.WEBGL, width: WIDTH, height: HEIGHT, antialias: Boolean(world.isLinear), antialiasGL: false };
    const level = await new Promise((resolve) => {
        function preload() {
            this.load.image("atlas", ATLAS);
        }
        function create() {
            resolve(this);
        }
        const config = { ...settings, parent: null, banner: false, audio: { noAudio: true }, scene: { preload, create } };
        new Phaser.Game(scene ? withWebGL2(config) : config);
    });
    level.game.loop.sleep();
    if (scene) {
        level.add.existing(new TsuzuraObject(level, scene));
    } else {
        addGpuLayers(Phaser, level, world);
    }
    const camera = level.cameras.main.setZoom(world.zoom);
    function draw([x, y]) {
        camera.centerOn(x + WIDTH / 2 / world.zoom, y + HEIGHT / 2 / world.zoom);
        level.game.step(performance.now(), 1000 / 60);
    }
    return { gl: level.game.renderer.gl, draw };
}

/** Builds each chunk that the camera will see, and gives the function that culls them. */
async function addTilemapChunks(pixi, stage, { side, tile, chunk, zoom, isLinear, layers, texels, corners }) {
    const { Tilemap } = await import("@pixi/tilemap");
    const { source } = pixi.Texture.from(await createImageBitmap(await (await fetch(ATLAS)).blob()));
    source.scaleMode = isLinear ? "linear" : "nearest";
    function seenFrom(corner) {
        const [columns, rows] = [WIDTH, HEIGHT].map((size, axis) => {
            const [first, last] = [0, size / zoom].map((reach) => Math.floor((corner[axis] + reach) / tile / chunk));
            return Array.from({ length: last - first + 1 }, (_, at) => first + at).filter((at) => at >= 0 && at < side / chunk);
        });
        return rows.flatMap((row) => columns.map((column) => (row * side + column) * chunk));
    }
    const chunks = new Map();
    for (const start of new Set(corners.flatMap(seenFrom))) {
        const tilemap = new Tilemap([source]);
        for (const cells of layers) {
            for (let at = 0; at < chunk * chunk; at++) {
                const cell = start + Math.floor(at / chunk) * side + (at % chunk);
                if (cells[cell] !== 0) {
                    const [u, v] = texels[cells[cell] - 1];
                    tilemap.tile(0, (cell % side) * tile, Math.floor(cell / side) * tile, { u, v, tileWidth: tile, tileHeight: tile });
                }
            }
        }
        chunks.set(start, stage.addChild(tilemap));
    }
    return (corner) => {
        const seen = new Set(seenFrom(corner));
        chunks.forEach((tilemap, start) => (tilemap.visible = seen.has(start)));
    };
}

async function openPixi(world, scene) {
    const [pixi, { TsuzuraContainer }] = await Promise.all([import("pixi.js"), import("tsuzura/pixi"), import("@pixi/tilemap")]);
    const app = new pixi.Application();
    await app.init({ width: WIDTH, height: HEIGHT, preference: "webgl", autoStart: false });
    pixi.Ticker.system.stop();
    const view = app.stage.addChild(new pixi.Container({ scale: world.zoom }));
    const cull = scene ? null : await addTilemapChunks(pixi, view, world);
    if (scene) {
        view.addChild(new TsuzuraContainer(scene));
    }
    function draw(corner) {
        view.pivot.set(...corner);
        cull?.(corner);
        app.render();
    }
    return { gl: app.renderer.gl, draw };
}

export async function open(engine, contender) {
    const world = await readWorld();
    const scene = contender === "ours" ? await makeScene(world) : null;
    const { gl, draw } = await (engine === "phaser" ? openPhaser : openPixi)(world, scene);
    const finish = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
    window.takeTurn = ({ step, most, budget, onGpu, wantsPicture }) => {
        const start = performance.now();
        let steps = 0;
        do {
            draw(world.corners[(step + steps++) % world.corners.length]);
            if (!onGpu) {
                finish();
            }
        } while (steps < most && !(budget > 0 && performance.now() - start > budget));
        finish();
        return { steps, wallTime: performance.now() - start, pixels: wantsPicture ? toBase64(readCanvas(gl)) : null };
    };
    const driver = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
    return { driver: `${driver}\n${gl.getParameter(gl.VERSION)}`, items: world.items };
}
