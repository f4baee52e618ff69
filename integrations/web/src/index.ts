export { Animator } from "./animator.js";
export type { Key } from "./arguments.js";
export type {
    AssetInfo,
    BlendSpaceInfo,
    Bounds,
    ClipInfo,
    EventInfo,
    JointInfo,
    LodInfo,
    SubmeshInfo,
} from "./asset-info.js";
export { Asset, type AssetSource, type Part } from "./asset.js";
export { Crowd, type CrowdOptions, type Detail, type Instance, type Result } from "./crowd.js";
export { type ErrorCode, MarrowError } from "./error.js";
export type { PlaybackEvent } from "./events.js";
export type { MapInfo, MapKind, MaterialInfo } from "./material-info.js";
export type {
    ClipWeight,
    LayerOptions,
    LayerState,
    Motion,
    Playback,
    PlayOptions,
} from "./playback.js";
export { type Point, Pose, type RayHit } from "./pose.js";
export {
    initialize,
    readRuntimeStatistics,
    type RuntimeOptions,
    type RuntimeStatistics,
} from "./runtime.js";
