// A scene and a cube of Babylon.js, which share the depth buffer.
import { Camera } from "@babylonjs/core/Cameras/camera.js";
import { TargetCamera } from "@babylonjs/core/Cameras/targetCamera.js";
import { Engine } from "@babylonjs/core/Engines/engine.js";
import { HemisphericLight } from "@babylonjs/core/Lights/hemisphericLight.js";
import { StandardMaterial } from "@babylonjs/core/Materials/standardMaterial.js";
import { Texture } from "@babylonjs/core/Materials/Textures/texture.js";
import { Color3, Color4 } from "@babylonjs/core/Maths/math.color.js";
import { Vector3 } from "@babylonjs/core/Maths/math.vector.js";
import { CreateBox } from "@babylonjs/core/Meshes/Builders/boxBuilder.js";
import { Scene } from "@babylonjs/core/scene.js";
import { constants } from "tsuzura";
import { TsuzuraMesh } from "tsuzura/babylon";

function makeCamera(world, scene, width, height) {
    const { type, center, zoom, eye, target, fov } = scene.fitCamera(width, height);
    const up = scene.get("y_axis") === "up" ? 1 : -1;
    const isFlat = type === constants.CAMERA_2D;
    const camera = new TargetCamera("camera", isFlat ? new Vector3(...center, 1) : new Vector3(...eye), world);
    const middle = isFlat ? new Vector3(...center, 0) : new Vector3(...target);
    if (isFlat) {
        const [x, y] = [width / zoom / 2, (up * height) / zoom / 2];
        const sides = { orthoLeft: -x, orthoRight: x, orthoTop: y, orthoBottom: -y, minZ: -1e6, maxZ: 1e6 };
        Object.assign(camera, { mode: Camera.ORTHOGRAPHIC_CAMERA, ...sides });
    } else {
        const { projection } = scene.aimView(null, { viewport: [0, 0, width, height] });
        camera.minZ = projection[14] / (projection[10] - 1);
        camera.maxZ = scene.get("camera.far_distance") || camera.minZ * 1e6;
        camera.fov = (fov * Math.PI) / 180;
        camera.upVector.set(0, up, 0);
    }
    camera.setTarget(middle);
    return { camera, middle };
}

export async function start(scene, canvas, { showsScene, showsEngine, background }) {
    const engine = new Engine(canvas, false, { useHighPrecisionMatrix: true, audioEngine: false });
    const world = new Scene(engine);
    world.useRightHandedSystem = true;
    world.clearColor = new Color4(...background);
    const { camera, middle } = makeCamera(world, scene, canvas.width, canvas.height);

    const node = new TsuzuraMesh("tsuzura", world, scene);
    node.isVisible = showsScene;

    const cube = CreateBox("cube", { size: 2 }, world);
    cube.position = middle;
    cube.isVisible = showsEngine;
    cube.material = new StandardMaterial("cube", world);
    cube.material.diffuseColor = new Color3(0.35, 0.35, 0.35);
    cube.material.specularColor = Color3.Black();
    cube.material.emissiveTexture = new Texture("/hosts/walker.png", world, true, true, Texture.NEAREST_SAMPLINGMODE);
    cube.material.emissiveTexture.level = 0.25;
    new HemisphericLight("sky", new Vector3(1, 3, 2), world);
    await world.whenReadyAsync();

    function render() {
        engine.beginFrame();
        world.render();
        engine.endFrame();
    }
    return { gl: canvas.getContext("webgl2"), render, stop: () => engine.dispose(), engine, world, camera, node };
}
