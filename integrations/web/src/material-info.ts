// mw_material_info, which follows glTF's metal-roughness model. <marrow/asset.h> says more.
import { NONE } from "./arguments.js";
import type { Reader, Triple } from "./wasm/struct.js";

const MAPS = [
    "baseColor",
    "normal",
    "specular",
    "roughness",
    "metalness",
    "occlusion",
    "emissive",
    "opacity",
] as const;
const WRAPS = ["repeat", "clamp", "mirror"] as const;
const ALPHA_MODES = ["opaque", "mask", "blend"] as const;

export type MapKind = (typeof MAPS)[number];

export interface MapInfo {
    readonly texture: number;
    readonly uvSet: number;
    readonly wrapU: (typeof WRAPS)[number];
    readonly wrapV: (typeof WRAPS)[number];
    /** The roughness map holds the opposite. */
    readonly isGlossiness: boolean;
    /** The normal map holds grey heights. */
    readonly isHeight: boolean;
    /** The map's number is in the image's alpha. */
    readonly isInAlpha: boolean;
    readonly nearest: boolean;
    /** The two rows that take (u, v, 1) to the image. */
    readonly transform: readonly [Triple, Triple];
}

/** Colours are linear. Each factor multiplies its map, and stands alone without one. */
export interface MaterialInfo {
    readonly name: string;
    readonly baseColor: Triple;
    readonly alpha: number;
    readonly doubleSided: boolean;
    readonly alphaMode: (typeof ALPHA_MODES)[number];
    readonly alphaCutoff: number;
    readonly unlit: boolean;
    readonly vertexColor: boolean;
    readonly vertexAlpha: boolean;
    readonly metalness: number;
    readonly roughness: number;
    readonly emissive: Triple;
    readonly normalScale: number;
    readonly occlusionStrength: number;
    readonly maps: Readonly<Partial<Record<MapKind, MapInfo>>>;
}

function readMap(from: Reader, texture: number): MapInfo {
    const head = {
        texture,
        uvSet: from.word(),
        wrapU: WRAPS[from.word()],
        wrapV: WRAPS[from.word()],
    };
    const flags = from.word();
    return {
        ...head,
        isGlossiness: (flags & 1) !== 0,
        isHeight: (flags & 2) !== 0,
        isInAlpha: (flags & 4) !== 0,
        nearest: (flags & 8) !== 0,
        transform: [from.triple(), from.triple()],
    };
}

export function readMaterial(from: Reader): MaterialInfo {
    const color = { name: from.string(), baseColor: from.triple(), alpha: from.float() };
    const textures = MAPS.map(() => from.word());
    const cover = {
        doubleSided: (from.word() & 1) !== 0,
        alphaMode: ALPHA_MODES[from.word()],
        alphaCutoff: from.float(),
    };
    const shading = from.word();
    return {
        ...color,
        ...cover,
        unlit: (shading & 1) !== 0,
        vertexColor: (shading & 2) !== 0,
        vertexAlpha: (shading & 4) !== 0,
        metalness: from.float(),
        roughness: from.float(),
        emissive: from.triple(),
        normalScale: from.float(),
        occlusionStrength: from.float(),
        maps: Object.fromEntries(
            MAPS.map((kind, i) => [kind, readMap(from, textures[i])] as const).filter(
                ([, map]) => map.texture !== NONE,
            ),
        ),
    };
}
