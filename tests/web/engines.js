// In the page: the checks of the four engines' nodes.
import { takePicture } from "/web/example.js";
import { differing, expect, expectLikeViewer, HEIGHT, load, loseAndRestore, pixelAt, viewerPicture, WIDTH, withExample } from "./page.js";

const isFlat = (engine) => engine === "pixi" || engine === "phaser";
const same = (first, second) => first.every((value, index) => Math.abs(value - second[index]) <= 2);

export async function matchesTheViewer(engine) {
    const shares = [];
    for (const name of ["flat", "clear", "land"]) {
        shares.push(await expectLikeViewer(await withExample(engine, name, "scene"), name));
    }
    return shares;
}

// The second frame shows what the first has left behind.
const secondFrame = (example) => (takePicture(example), takePicture(example));

export async function leavesTheEngineAloneAndSortsWithIt(engine) {
    const name = isFlat(engine) ? "flat" : "strands";
    const [alone, viewer] = [await withExample(engine, name, "engine"), await viewerPicture(name)];
    await withExample(engine, name, "both", async (example, scene) => {
        scene.time = isFlat(engine) ? 0 : scene.time; // the sprite then stands in the middle
        const both = secondFrame(example);
        const isBackground = (picture, x, y) => same(pixelAt(picture, x, y), pixelAt(picture, WIDTH - 1, 0));
        if (isFlat(engine)) {
            const lives = (x, y) => y < 38 && x < 110 && !isBackground(alone, x, y);
            expect(differing(both, alone, 0, lives) === 0, "the sprites after ours differ");
            const within = (left, top, right, bottom) => (x, y) => x >= left && x < right && y >= top && y < bottom;
            const [head, body, behind] = [within(112, 66, 128, 86), within(112, 92, 120, 104), within(50, 50, 80, 90)];
            expect(differing(both, viewer, 8, head) > 0.9, "the sprite is not over the ground");
            expect(differing(both, viewer, 8, body) === 0, "the roof is not over the sprite");
            expect(differing(both, viewer, 8, behind) < 0.02, "the ground is not over the first sprite");
        } else {
            const clearOfOurs = (x, y) => [-2, 0, 2].every((step) => isBackground(viewer, x, y + step) && isBackground(viewer, x + step, y));
            const cube = (x, y) => y > 2 && y < HEIGHT - 2 && !isBackground(alone, x, y) && clearOfOurs(x, y);
            expect(differing(both, alone, 0, cube) === 0, "the cube differs");
            expect(pixelAt(both, 138, 77)[0] > pixelAt(alone, 138, 77)[0] + 10, "the red strand is not before the cube");
            expect(same(pixelAt(both, 120, 102), pixelAt(alone, 120, 102)), "the blue strand is not behind the cube");
            expect(pixelAt(both, 58, 102)[2] > 150, "the blue strand is missing");
        }
        await loseAndRestore(example.gl);
        await example.world?.whenReadyAsync?.();
        example.gl.getError(); // it says that the context was lost
        example.renderer?.setClearColor(scene.get("background"));
        expect(differing(secondFrame(example), both, 2) < 0.002, "the picture differs after a lost context");
    });
}

export async function terrainHidesHalfOfACube(engine) {
    const [alone, both] = [await withExample(engine, "buried", "engine"), await withExample(engine, "buried", "both")];
    expect(same(pixelAt(both, 120, 95), pixelAt(alone, 120, 95)), "the upper half is hidden");
    const ground = pixelAt(await viewerPicture("buried"), 120, 114);
    expect(pixelAt(both, 120, 114).every((value, at) => Math.abs(value - ground[at]) <= 8), "the lower half shows");
    expect(!same(pixelAt(alone, 120, 114), ground), "the cube looks like the ground");
}

/** Half a turn about the middle of the picture. */
export function followsItsTransform(engine) {
    return withExample(engine, "flat", "scene", (example) => {
        const before = takePicture(example);
        if (engine === "phaser") {
            example.level.cameras.main.setRotation(Math.PI);
        } else if (engine === "pixi") {
            example.ground.rotation = example.roofs.rotation = Math.PI;
        } else {
            example.node.rotation.z = Math.PI;
        }
        const turned = new Uint8Array(new Uint32Array(takePicture(example).buffer).reverse().buffer);
        expect(differing(before, turned, 8) < 0.01, "the picture did not turn with it");
    });
}

/** The example's own sprite, with the same settings over the same background, is the oracle. */
export function fadesAndTintsAsASprite(engine) {
    return withExample(engine, "flat", "both", (example, scene) => {
        scene.time = 0;
        const { hero, ground, roofs } = example;
        const colorsOf = (node, x, y) => {
            [hero, ground, roofs].forEach((each) => (each.visible = each === node));
            const plain = pixelAt(secondFrame(example), x, y);
            node.visible = false;
            const behind = pixelAt(secondFrame(example), x, y);
            Object.assign(node, { visible: true, alpha: 0.5, tint: 0xff8040 });
            const expected = [1, 128 / 255, 64 / 255, 1].map((factor, at) => (factor * plain[at] + behind[at]) / 2);
            const faded = pixelAt(secondFrame(example), x, y);
            expect(!same(plain, faded) && same(faded, expected), `${node === hero ? "theirs" : "ours"} is ${faded}, not ${expected}`);
        };
        colorsOf(hero, 120, 78);
        colorsOf(ground, 185, 50);
    });
}

export async function sortsByRangesOfY(engine) {
    await withExample(engine, "flat", "both", (example, scene) => {
        scene.time = 0;
        const [behind, inFront] = [example.ground, example.roofs].map((node) => node.children?.[0] ?? node);
        const hero = pixelAt(secondFrame(example), 120, 78);
        // The scene's y points up, so this post stands at the nodes' y of -2.
        scene.add({ type: "sprite", image: scene.createImage(1, 1, [255, 0, 255, 255]), scale: [40, 8], position: [0, 2], y_sort: true });
        inFront.firstOrder = 0;
        for (const [feet, expected] of [[-3, [255, 0, 255, 255]], [-1, hero]]) {
            behind.lastY = inFront.firstY = feet;
            const picture = secondFrame(example);
            expect(same(pixelAt(picture, 120, 78), expected), `the sprites are in the wrong order with feet at ${feet}`);
            expect(same(pixelAt(picture, 85, 78), [255, 0, 255, 255]), "the post is missing");
        }
    });
}

const expectGrey = (picture, counts) => {
    const grey = picture.map((value, at) => (at % 4 === 3 ? value : picture[at - (at % 4)]));
    expect(differing(picture, grey, 2, counts) === 0, "the filter left colour");
};
const onTheMap = (x, y) => x >= 42 && x < 198 && y >= 44 && y < 136;
const red = (picture) => picture.map((value, at) => (at % 4 === 0 ? value : 0));

export async function pixiTakesFiltersAndMasks() {
    const { AlphaFilter, ColorMatrixFilter, Graphics } = await import("pixi.js");
    await withExample("pixi", "flat", "scene", (example) => {
        const { ground, roofs, app } = example;
        const plain = takePicture(example);
        ground.filters = roofs.filters = [new AlphaFilter()];
        expect(differing(secondFrame(example), plain, 8, onTheMap) < 0.01, "a filter that does nothing moved it");
        const grey = new ColorMatrixFilter();
        grey.desaturate();
        ground.filters = roofs.filters = [grey];
        expectGrey(secondFrame(example), onTheMap);
        ground.filters = roofs.filters = [];
        app.stage.mask = new Graphics().poly([0, 0, 120, 0, 120, 180, 0, 180]).fill("white");
        const masked = secondFrame(example);
        expect(differing(masked, plain, 2, (x) => x < 120) < 0.002, "the mask hides too much");
        expect(differing(masked, masked.map((_, at) => masked[4 * 239 + (at % 4)]), 0, (x) => x >= 120) === 0, "the mask hides too little");
    });
}

export function phaserTakesFiltersAndMasks() {
    return withExample("phaser", "flat", "scene", (example) => {
        const { ground, roofs, level } = example;
        const plain = takePicture(example);
        const matrices = [ground, roofs].map((node) => node.enableFilters().filters.external.addColorMatrix());
        expect(differing(secondFrame(example), plain, 8, onTheMap) < 0.01, "a filter that does nothing moved it");
        matrices.forEach((filter) => filter.colorMatrix.blackWhite());
        expectGrey(secondFrame(example), onTheMap);
        matrices.forEach((filter) => filter.colorMatrix.reset());
        const half = level.make.graphics({}, false).fillStyle(0xffffff).fillRect(0, 0, 120, 180);
        [ground, roofs].forEach((node) => node.filters.external.addMask(half));
        const masked = secondFrame(example);
        expect(differing(red(masked), red(plain), 8, (x, y) => onTheMap(x, y) && x < 118) < 0.01, "the mask hides too much");
        expect(differing(masked, masked.map((_, at) => masked[4 * 239 + (at % 4)]), 0, (x) => x >= 122) === 0, "the mask hides too little");
    });
}

export async function threeDrawsThroughAComposerAndWithReversedDepth() {
    const names = ["EffectComposer", "RenderPass", "OutputPass"];
    const [{ EffectComposer }, { RenderPass }, { OutputPass }] = await Promise.all(names.map((name) => import(`three/addons/postprocessing/${name}.js`)));
    const plain = await withExample("three", "buried", "both");
    const reversed = await withExample("three", "buried", "both", secondFrame, { rendererOptions: { reversedDepthBuffer: true } });
    expect(differing(reversed, plain, 8) < 0.01, "reversed depth changes the picture");
    await withExample("three", "buried", "both", (example) => {
        const composer = new EffectComposer(example.renderer);
        composer.addPass(new RenderPass(example.world, example.camera));
        composer.addPass(new OutputPass());
        // Blending in linear light changes the beam and the fog a little.
        expect(differing(secondFrame({ ...example, render: () => composer.render() }), plain, 24) < 0.03, "the composer changes the picture");
    });
}

export async function webGL1IsRefusedWithAdvice() {
    const scene = await load("strands");
    const [{ TsuzuraObject }, { TsuzuraMesh }, { TsuzuraContainer }] = await Promise.all(["phaser", "babylon", "pixi"].map((name) => import(`tsuzura/${name}`)));
    const gl = document.createElement("canvas").getContext("webgl");
    const tries = {
        withWebGL2: () => new TsuzuraObject({ sys: { renderer: { gl } } }, scene),
        disableWebGL2Support: () => new TsuzuraMesh("", { getEngine: () => ({ _gl: gl }) }, scene),
        preferWebGLVersion: () => new TsuzuraContainer(scene).render({}),
    };
    for (const [advice, attempt] of Object.entries(tries)) {
        const error = await Promise.resolve().then(attempt).catch((thrown) => thrown);
        expect(error?.code === "NO_CONTEXT" && error.message.includes(advice), `no advice about ${advice}`);
    }
}
