// Serves folders on this machine alone.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const TYPES = {
    ".css": "text/css",
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript",
    ".json": "application/json",
    ".mjs": "text/javascript",
    ".png": "image/png",
    ".wasm": "application/wasm",
};

/** `folders` gives a folder for each start of a path, the longer starts first. `hear` gets each path that is asked for. */
export async function serve(folders, port = 0, hear = () => {}) {
    const server = createServer(async (request, response) => {
        try {
            const path = decodeURIComponent(request.url.split("?")[0]).replace(/\/$/, "/index.html");
            const start = Object.keys(folders).find((each) => path.startsWith(each));
            await hear(path);
            const body = await readFile(join(folders[start], join("/", path.slice(start.length))));
            response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "application/octet-stream" }).end(body);
        } catch {
            response.writeHead(404).end();
        }
    });
    await new Promise((resolve, reject) => server.on("error", reject).listen(port, "127.0.0.1", resolve));
    function close() {
        server.close();
        server.closeAllConnections();
    }
    return { address: `http://127.0.0.1:${server.address().port}/`, close };
}
