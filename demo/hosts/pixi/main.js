// A scene between sprites of PixiJS.
import { Application, Container, Sprite, Texture } from "pixi.js";
import { constants } from "tsuzura";
import { TsuzuraContainer } from "tsuzura/pixi";

export async function start(scene, canvas, { showsScene, showsEngine, background }) {
    const { width, height } = canvas;
    const app = new Application();
    const clearing = { background: background.slice(0, 3), backgroundAlpha: background[3] };
    await app.init({ canvas, width, height, ...clearing, preference: "webgl", depth: true, autoStart: false });

    const texture = Texture.from(await createImageBitmap(await (await fetch("/hosts/walker.png")).blob()));
    texture.source.scaleMode = "nearest";
    const walker = (x, y, scale, alpha) => new Sprite({ texture, x, y, scale, alpha, anchor: 0.5, visible: showsEngine });

    const { type, center, zoom } = scene.fitCamera(width, height);
    const down = scene.get("y_axis") === "down" ? 1 : -1;
    function layers(orders) {
        const view = new Container({ x: width / 2, y: height / 2, scale: zoom, pivot: { x: center[0], y: down * center[1] } });
        const usesSceneCamera = type === constants.CAMERA_3D;
        view.addChild(new TsuzuraContainer(scene, { ...orders, usesSceneCamera, visible: showsScene }));
        return view;
    }

    const [ground, hero, roofs] = [layers({ lastOrder: 0 }), walker(width / 2, height / 2, 4, 1), layers({ firstOrder: 1 })];
    const lives = [20, 52, 84].map((x) => walker(x, 20, 2, 1));
    app.stage.addChild(walker(width / 4, height / 2, 12, 0.25), ground, hero, roofs, ...lives);

    function render() {
        hero.x = width / 2 + (Math.sin(scene.time / 2) * width) / 3;
        app.render();
    }
    return { gl: app.renderer.gl, render, stop: () => app.destroy(), app, ground, hero, roofs };
}
