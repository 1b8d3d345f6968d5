// A scene between sprites of Phaser.
import Phaser from "phaser";
import { constants } from "tsuzura";
import { TsuzuraObject, withWebGL2 } from "tsuzura/phaser";

export async function start(scene, canvas, { showsScene, showsEngine, background }) {
    const { width, height } = canvas;
    const [r, g, b] = background.map((value) => Math.round(255 * value));
    const settings = { canvas, width, height, pixelArt: true, transparent: background[3] === 0, backgroundColor: { r, g, b, a: 255 } };
    const level = await new Promise((resolve) => {
        function preload() {
            this.load.image("walker", "/hosts/walker.png");
        }
        function create() {
            resolve(this);
        }
        new Phaser.Game(withWebGL2({ ...settings, banner: false, audio: { noAudio: true }, scene: { preload, create } }));
    });
    const walker = (x, y, scale, alpha) => level.add.image(x, y, "walker").setScale(scale).setAlpha(alpha).setVisible(showsEngine);

    const { type, center, zoom } = scene.fitCamera(width, height);
    const down = scene.get("y_axis") === "down" ? 1 : -1;
    function layers(orders) {
        const place = { x: width / 2 - zoom * center[0], y: height / 2 - down * zoom * center[1] };
        const node = new TsuzuraObject(level, scene, { ...orders, ...place, usesSceneCamera: type === constants.CAMERA_3D });
        return level.add.existing(node).setScale(zoom).setVisible(showsScene);
    }

    walker(width / 4, height / 2, 12, 0.25);
    const [ground, hero, roofs] = [layers({ lastOrder: 0 }), walker(width / 2, height / 2, 4, 1), layers({ firstOrder: 1 })];
    [20, 52, 84].forEach((x) => walker(x, 20, 2, 1));

    // The page has its own loop, which all four examples share.
    const game = level.game;
    await Promise.resolve();
    game.loop.sleep();
    function render() {
        hero.x = width / 2 + (Math.sin(scene.time / 2) * width) / 3;
        game.step(performance.now(), 1000 / 60);
    }
    function stop() {
        game.destroy(false);
        game.step(performance.now(), 0);
    }
    return { gl: game.renderer.gl, render, stop, game, level, ground, hero, roofs };
}
