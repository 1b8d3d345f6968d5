// A contender in Chromium, which speaks to the harness as peer.c does: peer.mjs phaser|pixi ours|rival
//
// A frame's time is the CPU time of all of Chromium's processes, or the wall clock's on a GPU.
import { existsSync, readFileSync, readSync, writeFileSync, writeSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { launch, MODULES, openPage, PACKAGE, requireTool, serveExamples } from "../../../web/browser.js";

// From messages.h, with the places of its members on a 64-bit system.
const CHANNEL = 3;
const [OPENED, TURN, , FAILURE] = [0, 1, 2, 3];
const ORDER = { size: 88, skippedSteps: 0, steps: 4, onGpu: 9, budget: 16, picture: 24 };
const REPLY = { size: 1160, text: 4, startup: 1040, items: 1056, steps: 1104, total: 1112, worst: 1136 };
const MOST_STEPS = 256;

function reply(kind, text, { steps = 0, ...numbers } = {}) {
    const message = Buffer.alloc(REPLY.size);
    message.writeUInt32LE(kind, 0);
    message.write(text, REPLY.text, 1023);
    message.writeUInt32LE(steps, REPLY.steps);
    Object.entries(numbers).forEach(([name, value]) => message.writeDoubleLE(value, REPLY[name]));
    writeSync(CHANNEL, message);
}

/** Godot's atlas is premultiplied, and these engines take straight alpha. */
function writeStraightAtlas(folder) {
    const { PNG } = requireTool("pngjs");
    const image = PNG.sync.read(readFileSync(`${folder}/atlas.png`));
    image.data = image.data.map((value, at) => (at % 4 === 3 ? value : Math.round((255 * value) / (image.data[at | 3] || 255))));
    writeFileSync(`${folder}/straight-atlas.png`, PNG.sync.write(image));
}

async function takeTurns(browser, page, folder, errors) {
    const session = await browser.newBrowserCDPSession();
    const cpuTime = async () => (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce((sum, each) => sum + 1000 * each.cpuTime, 0);
    const opened = performance.now();
    const { driver, items } = await page.evaluate(async (words) => (await import("/bench/page.js")).open(...words), process.argv.slice(2));
    const order = Buffer.alloc(ORDER.size);
    let [step, startup] = [0, 0];
    while (readSync(CHANNEL, order) === ORDER.size) {
        const onGpu = order[ORDER.onGpu] !== 0;
        const picture = order.toString("utf8", ORDER.picture).split("\0")[0];
        const most = Math.min(order.readUInt32LE(ORDER.steps), MOST_STEPS);
        step += order.readUInt32LE(ORDER.skippedSteps);
        // A turn is longer than the harness asks, since the system counts CPU time in steps of 10 ms.
        const turn = { step, most, budget: 5 * order.readDoubleLE(ORDER.budget), onGpu, wantsPicture: picture !== "" };
        const before = await cpuTime();
        const { steps, wallTime, pixels } = await page.evaluate((given) => window.takeTurn(given), turn);
        const total = onGpu ? wallTime : Math.max((await cpuTime()) - before, 1);
        if (errors.length > 0) {
            throw new Error(errors[0]);
        }
        if (picture) {
            writeFileSync(`${folder}/${picture}`, Buffer.from(pixels, "base64"));
        }
        step += steps;
        startup ||= performance.now() - opened;
        reply(TURN, driver, { steps, startup, items, total, worst: total / steps });
    }
}

if (!existsSync(PACKAGE) || !existsSync(MODULES)) {
    console.error("the npm package is not built: run demo/run --bench");
    process.exit(1);
}
const folder = process.env.TSUZURA_BENCH_FOLDER;
const browser = await launch({ onGpu: existsSync("/dev/dri") });
const server = await serveExamples({ "/workload/": folder, "/bench/": fileURLToPath(new URL(".", import.meta.url)) });
reply(OPENED, "");
try {
    const errors = [];
    writeStraightAtlas(folder);
    await takeTurns(browser, await openPage(browser, server, errors), folder, errors);
} catch (error) {
    reply(FAILURE, error.message);
} finally {
    await browser.close();
    server.close();
}
