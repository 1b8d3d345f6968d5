export { constants } from "./api.js";
export * from "./classes.js";
export { TsuzuraError } from "./marshal.js";
export { Renderer } from "./renderer.js";
export { createScene, Item, Scene, SceneObject } from "./scene.js";
