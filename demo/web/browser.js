// Chromium, and a server with the package, the engines and the examples: for the hosts, the tests and the benchmark.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

import { serve } from "./server.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const BUILD = process.env.TSZ_WEB_BUILD ?? join(ROOT, "build-web");
export const PACKAGE = join(BUILD, "wasm/plugin/bindings/web/package");
export const MODULES = join(BUILD, "npm/node_modules");
export const requireTool = createRequire(join(MODULES, "."));

export function serveExamples(more = {}, hear = undefined) {
    const demo = join(ROOT, "demo");
    return serve({ ...more, "/tsuzura/": PACKAGE, "/modules/": MODULES, "/": demo }, 0, hear);
}

function findChromium() {
    const folders = process.env.PATH.split(delimiter);
    const candidates = ["chromium", "chromium-browser"].flatMap((name) => folders.map((folder) => join(folder, name)));
    const found = process.env.CHROMIUM ?? candidates.find(existsSync);
    if (!found) {
        throw new Error("install the package chromium, or name the program in the variable CHROMIUM");
    }
    return found;
}

/** Without a window it draws with SwiftShader, unless `onGpu` is set. */
export function launch({ hasWindow = false, onGpu = hasWindow } = {}) {
    return requireTool("playwright-core").chromium.launch({
        executablePath: findChromium(),
        headless: !hasWindow,
        chromiumSandbox: process.getuid?.() !== 0, // it cannot start as root
        args: ["--enable-unsafe-swiftshader", "--disable-quic", ...(onGpu ? ["--enable-gpu"] : ["--use-angle=swiftshader"])],
        timeout: 0,
    });
}

/** Opens page.html. `errors` collects what it throws, and what WebGL complains of. */
export async function openPage(browser, server, errors, options = {}) {
    const page = await browser.newPage(options);
    page.setDefaultTimeout(0);
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("console", (message) => /INVALID_|GL_OUT_OF/.test(message.text()) && errors.push(message.text()));
    await page.goto(`${server.address}web/page.html`);
    return page;
}
