// The canvas: it draws the scene in each frame, and moves the camera with the mouse or with fingers.
import { constants, Renderer } from "./tsuzura/index.js";

const WALKING_SPEED = 14;
const WALKING_HEIGHT = 6;
const MOST_PITCH = 1.5;
const TERRAIN_SECONDS = 0.02; // of each frame, while land is missing

export class Stage {
    scene = null;
    #camera = null; // null until it is moved
    #pointers = new Map();
    #lastFrame = 0;

    constructor(canvas, report) {
        this.canvas = canvas;
        this.report = report;
        this.gl = canvas.getContext("webgl2", { antialias: false });
        canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
        canvas.addEventListener("pointerdown", (event) => {
            canvas.setPointerCapture(event.pointerId);
            this.#pointers.set(event.pointerId, event);
        });
        canvas.addEventListener("lostpointercapture", (event) => this.#pointers.delete(event.pointerId));
        canvas.addEventListener("pointermove", (event) => this.#move(event));
        canvas.addEventListener("wheel", (event) => {
            event.preventDefault();
            this.#zoom(Math.exp(-event.deltaY / (event.deltaMode ? 20 : 500)));
        });
        requestAnimationFrame(this.#frame);
    }

    /** Takes a scene over. After an edit of the same file, the clock goes on, and the camera stays unless it was edited. */
    show(scene, { isEdit, walks }) {
        const renderer = new Renderer(scene, this.gl);
        const stays = isEdit && JSON.stringify(scene.getCamera()) === JSON.stringify(this.scene?.getCamera());
        scene.time = isEdit ? (this.scene?.time ?? 0) : 0;
        this.scene?.dispose();
        this.#camera = stays ? this.#camera : null;
        Object.assign(this, { scene, renderer, walks: walks && !matchMedia("(prefers-reduced-motion)").matches });
    }

    // A file's zoom is meant for a window of about this size.
    #currentCamera() {
        const { width, height } = this.canvas;
        const camera = this.#camera ?? this.scene.fitCamera(width, height);
        if (!this.#camera && this.scene.getCamera().type === constants.CAMERA_2D) {
            camera.zoom *= Math.min(width / 1280, height / 720);
        } else if (!this.#camera && this.scene.getCamera().type === constants.CAMERA_3D) {
            const widening = Math.max(1, Math.min(1.5, (1.5 * height) / width));
            camera.fov = (Math.atan(widening * Math.tan((camera.fov * Math.PI) / 360)) * 360) / Math.PI;
        }
        return camera;
    }

    #zoom(factor) {
        if (this.scene) {
            const camera = (this.#camera = this.#currentCamera());
            const distance = Math.hypot(...camera.eye.map((value, axis) => value - camera.target[axis])) / factor;
            camera.zoom = Math.min(Math.max(camera.zoom * factor, 1e-4), 1e4);
            if (distance > 1e-3 && distance < 1e7) {
                camera.eye = camera.eye.map((value, axis) => camera.target[axis] + (value - camera.target[axis]) / factor);
            }
        }
    }

    #move(event) {
        const before = this.#pointers.get(event.pointerId);
        if (!before || !this.scene) {
            return;
        }
        this.#pointers.set(event.pointerId, event);
        const other = [...this.#pointers.values()].find((each) => each !== event);
        if (other) {
            const apart = ({ clientX, clientY }) => Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1;
            this.#zoom(apart(event) / apart(before));
            return;
        }
        const camera = (this.#camera = this.#currentCamera());
        const up = this.scene.get("y_axis") === "up" ? 1 : -1;
        const [x, y] = [event.clientX - before.clientX, up * (event.clientY - before.clientY)];
        if (camera.type === constants.CAMERA_2D) {
            const scale = devicePixelRatio / camera.zoom;
            camera.center = [camera.center[0] - x * scale, camera.center[1] + y * scale];
            return;
        }
        // A walker turns its head, and any other camera orbits.
        const [fixed, moved] = this.walks ? ["eye", "target"] : ["target", "eye"];
        const away = camera[moved].map((value, axis) => value - camera[fixed][axis]);
        const distance = Math.hypot(...away);
        const yaw = Math.atan2(away[0], away[2]) + (this.walks ? x : -up * x) / 200;
        const pitch = Math.min(Math.max(Math.asin(away[1] / distance) + y / 200, -MOST_PITCH), MOST_PITCH);
        const turned = [Math.sin(yaw) * Math.cos(pitch), Math.sin(pitch), Math.cos(yaw) * Math.cos(pitch)];
        camera[moved] = turned.map((value, axis) => camera[fixed][axis] + distance * value);
    }

    #walk(seconds) {
        const [terrain] = this.scene.list("terrain");
        const camera = (this.#camera = this.#currentCamera());
        const [x, y, z] = camera.eye;
        const yaw = Math.atan2(camera.target[0] - x, camera.target[2] - z);
        const ground = (ahead) => terrain.getHeight(x + ahead * Math.sin(yaw), z + ahead * Math.cos(yaw)).height;
        const height = terrain ? Math.max(ground(0), ground(20), ground(40)) + WALKING_HEIGHT : y;
        const step = [WALKING_SPEED * Math.sin(yaw), (height - y) * (height > y ? 2 : 0.2), WALKING_SPEED * Math.cos(yaw)];
        for (const point of [camera.eye, camera.target]) {
            step.forEach((speed, axis) => (point[axis] += speed * seconds));
        }
    }

    #frame = (now) => {
        const { canvas, gl, scene } = this;
        const seconds = Math.min((now - this.#lastFrame) / 1000, 0.1);
        this.#lastFrame = now;
        requestAnimationFrame(this.#frame);
        const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
        if (!scene || width * height === 0) {
            return;
        }
        if (canvas.width !== width || canvas.height !== height) {
            Object.assign(canvas, { width, height });
        }
        try {
            if (this.walks) {
                this.#walk(seconds);
            }
            scene.list("terrain").forEach((terrain) => terrain.wait(TERRAIN_SECONDS));
            const [red, green, blue, alpha] = scene.getSettings().background;
            gl.clearColor(red * alpha, green * alpha, blue * alpha, alpha);
            gl.depthMask(true);
            gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
            this.renderer.draw({ camera: this.#currentCamera(), viewport: [0, 0, width, height], flags: constants.VIEW_NO_RESTORE });
        } catch (error) {
            this.report(error);
        }
    };
}
