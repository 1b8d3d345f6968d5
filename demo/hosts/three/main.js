// A scene and a cube of three.js, which share the depth buffer.
import * as THREE from "three";
import { constants } from "tsuzura";
import { TsuzuraObject } from "tsuzura/three";

function makeCamera(scene, width, height) {
    const { type, center, zoom, eye, target, fov } = scene.fitCamera(width, height);
    const up = scene.get("y_axis") === "up" ? 1 : -1;
    if (type === constants.CAMERA_2D) {
        const [x, y] = [width / zoom / 2, (up * height) / zoom / 2];
        const camera = new THREE.OrthographicCamera(-x, x, y, -y, -1e6, 1e6);
        camera.position.set(...center, 0);
        return { camera, target: [...center, 0] };
    }
    const { projection } = scene.aimView(null, { viewport: [0, 0, width, height] });
    const near = projection[14] / (projection[10] - 1);
    const camera = new THREE.PerspectiveCamera(fov, width / height, near, scene.get("camera.far_distance") || near * 1e6);
    camera.up.set(0, up, 0);
    camera.position.set(...eye);
    camera.lookAt(...target);
    return { camera, target };
}

export async function start(scene, canvas, { showsScene, showsEngine, background, rendererOptions }) {
    const renderer = new THREE.WebGLRenderer({ canvas, alpha: true, ...rendererOptions });
    renderer.setClearColor(new THREE.Color().setRGB(...background.slice(0, 3), THREE.SRGBColorSpace), background[3]);
    const world = new THREE.Scene();
    const { camera, target } = makeCamera(scene, canvas.width, canvas.height);

    const node = new TsuzuraObject(scene);
    node.visible = showsScene;
    world.add(node);

    const map = await new THREE.TextureLoader().loadAsync("/hosts/walker.png");
    map.magFilter = THREE.NearestFilter;
    const cube = new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), new THREE.MeshLambertMaterial({ color: 0x606060, emissive: 0x404040, emissiveMap: map }));
    cube.position.set(...target);
    cube.visible = showsEngine;
    const sun = new THREE.DirectionalLight(0xffffff, 2);
    sun.position.set(1, 3, 2);
    world.add(cube, sun);

    const render = () => renderer.render(world, camera);
    return { gl: renderer.getContext(), render, stop: () => renderer.dispose(), renderer, world, camera, node };
}
