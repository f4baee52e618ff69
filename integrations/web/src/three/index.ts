export type { Detail } from "./camera.js";
export { Crowd, type CrowdOptions, type Statistics } from "./crowd.js";
export type { FindTexture } from "./images.js";
export type { Instance } from "./instance.js";
export type { DefaultMaterial } from "./materials.js";
export type { CrowdIntersection } from "./raycast.js";
