// In the page: starts one engine's example of demo/hosts, and takes its picture.

/** `parts` is "scene", "engine" or "both". */
export async function startExample(engine, scene, width, height, parts, options = {}) {
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    document.body.replaceChildren(canvas);
    // Engines differ in how they clear to a translucent colour, so that one goes behind a clear canvas.
    const color = scene.getSettings().background;
    const [background, behind] = color[3] === 1 ? [color, [0, 0, 0, 0]] : [[0, 0, 0, 0], color];
    canvas.style.background = scene.get("background");
    const { start } = await import(`/hosts/${engine}/main.js`);
    const shown = { showsScene: parts !== "engine", showsEngine: parts !== "scene" };
    return { behind, ...(await start(scene, canvas, { ...shown, background, ...options })) };
}

/** Gives the canvas as premultiplied rows from the top. */
export function readCanvas(gl) {
    const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
    const rows = new Uint8Array(4 * width * height);
    const bound = gl.getParameter(gl.FRAMEBUFFER_BINDING);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, rows);
    gl.bindFramebuffer(gl.FRAMEBUFFER, bound);
    const pixels = new Uint8ClampedArray(rows.length);
    for (let row = 0; row < height; row++) {
        pixels.set(rows.subarray(4 * width * row, 4 * width * (row + 1)), 4 * width * (height - 1 - row));
    }
    return pixels;
}

export function takePicture({ gl, render, behind }) {
    render();
    const pixels = readCanvas(gl);
    for (let at = 0; behind[3] > 0 && at < pixels.length; at += 4) {
        const through = (255 - pixels[at + 3]) * behind[3];
        behind.forEach((value, channel) => (pixels[at + channel] += through * (channel < 3 ? value : 1)));
    }
    return pixels;
}

export function toBase64(bytes) {
    let text = "";
    for (let at = 0; at < bytes.length; at += 8192) {
        text += String.fromCharCode(...bytes.subarray(at, at + 8192));
    }
    return btoa(text);
}
