// What an asset holds, copied once from the `_info` structs of <marrow/asset.h>, which say more.
// Times are in seconds, and lengths in the asset's unit unless their name says meters.
import { NONE } from "./arguments.js";
import { type MaterialInfo, readMaterial } from "./material-info.js";
import type { Address } from "./wasm/exports.js";
import { c, check, readString, scratch } from "./wasm/heap.js";
import { Reader, type Triple, writeSized } from "./wasm/struct.js";

export interface Bounds {
    readonly min: Triple;
    readonly max: Triple;
}

export interface JointInfo {
    readonly name: string;
    readonly parent: number | null;
    readonly isSocket: boolean;
}

export interface SubmeshInfo {
    readonly firstIndex: number;
    readonly indexCount: number;
    readonly material: number | null;
    readonly mesh: number;
}

export interface LodInfo {
    readonly triangleCount: number;
    /** Padding included. */
    readonly vertexCount: number;
    readonly jointCount: number;
    readonly paletteCount: number;
    readonly errorMeters: number;
    readonly submeshes: readonly SubmeshInfo[];
}

export interface EventInfo {
    readonly name: string;
    readonly time: number;
    readonly duration: number;
    readonly payload: string;
    readonly value: number;
}

export interface ClipInfo {
    readonly name: string;
    readonly duration: number;
    readonly framesPerSecond: number;
    readonly frameCount: number;
    readonly loops: boolean;
    readonly hasRootMotion: boolean;
    readonly additive: boolean;
    readonly maxErrorMeters: number;
    readonly bounds: Bounds;
    /** Along the ground. To walk at another pace without sliding, play at that pace over this. */
    readonly travelPerSecond: number;
    readonly events: readonly EventInfo[];
    readonly curves: readonly string[];
}

export interface BlendSpaceInfo {
    readonly name: string;
    /** A position in it is a velocity. */
    readonly byVelocity: boolean;
    readonly dimensions: number;
    readonly points: readonly { readonly clip: number; readonly x: number; readonly y: number }[];
}

export interface AssetInfo {
    readonly metersPerUnit: number;
    /** At rest. */
    readonly bounds: Bounds;
    readonly forward: Triple;
    readonly hasTangents: boolean;
    readonly hasDualQuaternions: boolean;
    readonly zUp: boolean;
    readonly leftHanded: boolean;
    readonly uvFromTop: boolean;
    readonly uvSetCount: number;
    readonly joints: readonly JointInfo[];
    readonly morphs: readonly { readonly name: string; readonly restWeight: number }[];
    readonly meshes: readonly { readonly name: string }[];
    /** None in a clip library. */
    readonly lods: readonly LodInfo[];
    readonly materials: readonly MaterialInfo[];
    readonly textures: readonly { readonly path: string; readonly embedded: boolean }[];
    readonly clips: readonly ClipInfo[];
    readonly masks: readonly { readonly name: string }[];
    readonly blendSpaces: readonly BlendSpaceInfo[];
}

/** Reads each struct that `get` has, up to the first NULL. */
function list<T>(get: (index: number) => Address, read: (from: Reader, index: number) => T): T[] {
    const all: T[] = [];
    for (let address; (address = get(all.length));) all.push(read(new Reader(address), all.length));
    return all;
}

function orNull(index: number): number | null {
    return index === NONE ? null : index;
}

function readLod(asset: Address, from: Reader, lod: number): LodInfo {
    return {
        triangleCount: from.skip(4).word() / 3,
        vertexCount: from.skip(4).word(),
        jointCount: from.skip(4).word(),
        paletteCount: from.word(),
        errorMeters: from.float(),
        submeshes: list(
            (i) => c.mw_asset_get_submesh(asset, lod, i),
            (submesh) => ({
                firstIndex: submesh.word(),
                indexCount: submesh.word(),
                material: orNull(submesh.word()),
                mesh: submesh.word(),
            }),
        ),
    };
}

function readEvent(from: Reader): EventInfo {
    return {
        name: from.string(),
        time: from.double(),
        duration: from.double(),
        payload: from.string(),
        value: from.double(),
    };
}

function readClip(asset: Address, from: Reader, clip: number): ClipInfo {
    const head = {
        name: from.string(),
        duration: from.double(),
        framesPerSecond: from.double(),
        frameCount: from.word(),
    };
    const flags = from.word();
    const getCurve = (i: number) => c.mw_clip_get_curve_name(asset, clip, i);
    return {
        ...head,
        loops: (flags & 1) !== 0,
        hasRootMotion: (flags & 2) !== 0,
        additive: (flags & 4) !== 0,
        maxErrorMeters: from.skip(4).float(),
        bounds: { min: from.triple(), max: from.triple() },
        travelPerSecond: from.skip(16).float(),
        events: list((i) => c.mw_asset_get_event(asset, clip, i), readEvent),
        curves: list(getCurve, (_, i) => readString(getCurve(i))),
    };
}

function readBlendSpace(asset: Address, index: number): BlendSpaceInfo {
    const { output, error } = scratch;
    writeSized(output, 28);
    check(c.mw_asset_read_blend_space(asset, index, output, error));
    const from = new Reader(output + 4);
    return {
        byVelocity: (from.word() & 1) !== 0,
        name: from.string(),
        dimensions: from.word(),
        points: Array.from({ length: from.word() }, (_, i) => {
            writeSized(output, 40);
            check(c.mw_asset_read_blend_point(asset, index, i, output, error));
            const point = new Reader(output + 4);
            return { clip: point.word(), x: point.float(), y: point.float() };
        }),
    };
}

function readLists(asset: Address) {
    const readName = (from: Reader) => ({ name: from.string() });
    return {
        joints: list(
            (i) => c.mw_asset_get_joint(asset, i),
            (from) => ({
                name: from.string(),
                parent: orNull(from.word()),
                isSocket: (from.word() & 0xff) !== 0,
            }),
        ),
        morphs: list(
            (i) => c.mw_asset_get_morph(asset, i),
            (from) => ({ name: from.string(), restWeight: from.float() }),
        ),
        meshes: list((i) => c.mw_asset_get_mesh(asset, 0, i), readName),
        lods: list(
            (i) => c.mw_asset_get_lod(asset, i),
            (from, i) => readLod(asset, from, i),
        ),
        materials: list((i) => c.mw_asset_get_material(asset, i), readMaterial),
        textures: list(
            (i) => c.mw_asset_get_texture(asset, i),
            (from) => ({ path: from.string(), embedded: from.word() !== 0 }),
        ),
        clips: list(
            (i) => c.mw_asset_get_clip(asset, i),
            (from, i) => readClip(asset, from, i),
        ),
        masks: list((i) => c.mw_asset_get_mask(asset, i), readName),
        blendSpaces: Array.from({ length: c.mw_asset_count_blend_spaces(asset) }, (_, i) =>
            readBlendSpace(asset, i),
        ),
    };
}

export function readAssetInfo(asset: Address): AssetInfo {
    const from = new Reader(c.mw_asset_get_info(asset));
    const flags = from.skip(16).word();
    return {
        hasTangents: (flags & 1) !== 0,
        hasDualQuaternions: (flags & 2) !== 0,
        zUp: (flags & 8) !== 0,
        leftHanded: (flags & 16) !== 0,
        uvFromTop: (flags & 64) !== 0,
        uvSetCount: from.skip(40).word(),
        metersPerUnit: from.skip(4).float(),
        bounds: { min: from.skip(4).triple(), max: from.triple() },
        forward: from.triple(),
        ...readLists(asset),
    };
}
