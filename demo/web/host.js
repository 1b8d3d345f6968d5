// Shows a file in one engine's example: host.js ENGINE FILE WIDTH HEIGHT TIME scene|engine|both [OUT.png]
import { readFile, stat, writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";

import { launch, openPage, requireTool, serveExamples } from "./browser.js";

const [engine, file, ...rest] = process.argv.slice(2);
const [width, height, time] = rest.map(Number);
const [parts, screenshot] = rest.slice(3);

// This runs in the page. The scene's files come from us and not from the server, which so opens no disk to others.
async function show({ engine, path, width, height, time, parts, isStill }) {
    const { createScene } = await import("tsuzura");
    const { startExample, takePicture, toBase64 } = await import("/web/example.js");
    async function fetchFromDisk(url) {
        const content = await window.readFromDisk(decodeURIComponent(url.pathname));
        return content === null ? new Response("", { status: 404 }) : fetch(`data:;base64,${content}`);
    }
    try {
        const scene = await createScene(path, { fetch: fetchFromDisk, shaders: true });
        const warnings = scene.getWarnings();
        Object.assign(scene, { timeScale: isStill ? 0 : 1, time, waitsForTerrain: isStill });
        const example = await startExample(engine, scene, width, height, parts);
        function animate() {
            example.render();
            requestAnimationFrame(animate);
        }
        return { warnings, pixels: isStill ? toBase64(takePicture(example)) : animate() };
    } catch (error) {
        return { failure: error.message };
    }
}

async function readFromDisk(path) {
    const found = await stat(path).catch(() => null);
    return found?.isFile() ? readFile(path, "base64") : null;
}

// A PNG's alpha is straight, and must be high enough to carry added light.
function encodePng(pixels) {
    for (let at = 0; at < pixels.length; at += 4) {
        const alpha = (pixels[at + 3] = Math.max(...pixels.subarray(at, at + 4)));
        for (let channel = 0; channel < 3 && alpha > 0; channel++) {
            pixels[at + channel] = Math.round((255 * pixels[at + channel]) / alpha);
        }
    }
    return requireTool("pngjs").PNG.sync.write({ width, height, data: pixels });
}

let server, browser;
try {
    const errors = screenshot ? [] : { push: console.error };
    server = await serveExamples();
    browser = await launch({ hasWindow: !screenshot });
    const page = await openPage(browser, server, errors, { viewport: { width, height } });
    await page.exposeFunction("readFromDisk", readFromDisk);
    const path = pathToFileURL(file).pathname;
    const shown = await page.evaluate(show, { engine, path, width, height, time, parts, isStill: Boolean(screenshot) });
    if (shown.failure ?? errors[0]) {
        throw new Error(shown.failure ?? errors.join("\n"));
    }
    process.stderr.write(shown.warnings);
    await (screenshot ? writeFile(screenshot, encodePng(Buffer.from(shown.pixels, "base64"))) : page.waitForEvent("close"));
} catch (error) {
    console.error(error.message);
    process.exitCode = 1;
} finally {
    await browser?.close();
    server?.close();
}
