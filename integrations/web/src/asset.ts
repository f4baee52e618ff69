import { findIndex, type Key, viewBytes, whole } from "./arguments.js";
import { AssetHandle } from "./asset-handle.js";
import type { AssetInfo } from "./asset-info.js";
import { download } from "./download.js";
import { MarrowError } from "./error.js";
import { Resource } from "./resource.js";
import { initialize } from "./runtime.js";
import {
    allocate,
    allocateCopy,
    borrowList,
    c,
    check,
    heap,
    readBytes,
    readOutput,
    scratch,
    withMemory,
} from "./wasm/heap.js";
import { Reader, type Triple, write, writeSized } from "./wasm/struct.js";

/** A URL, a path in Node.js, or the bytes of a file. */
export type AssetSource = string | URL | Uint8Array | ArrayBuffer;

export interface Part {
    asset: Asset;
    /** The joint that holds it. Without one it follows the body's joints of the same names. */
    joint?: string;
    /** From that joint to the part's origin. The rotation is a quaternion: x, y, z, w. */
    translation?: Triple;
    rotation?: readonly [number, number, number, number];
    scale?: Triple;
}

const MW_OPEN_VERIFY_CHECKSUM = 1;
const MW_ATTRIBUTE_UV = 3;
const PART_BYTES = 12;
const TRANSFORM_BYTES = 40;

/**
 * A baked character or clip library. It never changes. What is made from it keeps what it needs, so
 * it may be disposed of at any time.
 */
export class Asset extends Resource implements AssetInfo {
    declare readonly metersPerUnit: AssetInfo["metersPerUnit"];
    declare readonly bounds: AssetInfo["bounds"];
    declare readonly forward: AssetInfo["forward"];
    declare readonly hasTangents: boolean;
    declare readonly hasDualQuaternions: boolean;
    declare readonly zUp: boolean;
    declare readonly leftHanded: boolean;
    declare readonly uvFromTop: boolean;
    declare readonly uvSetCount: number;
    declare readonly joints: AssetInfo["joints"];
    declare readonly morphs: AssetInfo["morphs"];
    declare readonly meshes: AssetInfo["meshes"];
    declare readonly lods: AssetInfo["lods"];
    declare readonly materials: AssetInfo["materials"];
    declare readonly textures: AssetInfo["textures"];
    declare readonly clips: AssetInfo["clips"];
    declare readonly masks: AssetInfo["masks"];
    declare readonly blendSpaces: AssetInfo["blendSpaces"];

    private constructor(private readonly own: AssetHandle) {
        super();
        Object.assign(this, own.info);
    }

    /** Copies a file, and checks every byte of it. */
    static async load(source: AssetSource): Promise<Asset> {
        const [bytes] = await Promise.all([getBytes(source), initialize()]);
        const memory = allocateCopy(bytes);
        const { options, output, error } = scratch;
        writeSized(options, 32).word(MW_OPEN_VERIFY_CHECKSUM);
        const status = c.mw_asset_open_memory(memory, bytes.length, options, output, error);
        if (status) c.free(memory);
        check(status);
        return new Asset(new AssetHandle(readOutput(), [memory], []));
    }

    /** @internal */
    get handle(): AssetHandle {
        this.requireLive("asset");
        return this.own;
    }

    /** Another owner of the same data, to dispose of apart. Nothing large is copied. */
    share(): Asset {
        return new Asset(this.handle.hold());
    }

    /**
     * A new asset: this character, with its clips and then the library's. With a `scale`, the hips
     * and root motion go that many times as far; "auto" is the ratio of the two hips' heights.
     */
    link(library: Asset, { scale }: { scale?: number | "auto" } = {}): Asset {
        // To C, zero asks for "auto".
        if (scale !== undefined && scale !== "auto" && !(Math.fround(scale) > 0))
            throw new MarrowError("ARGUMENT", `scale is ${scale}; it must be above 0, or "auto"`);
        const sources = [this.handle, library.handle];
        const [first, second] = sources.map(({ address }) => address);
        const { output, error } = scratch;
        check(
            scale === undefined
                ? c.mw_asset_link(first, second, output, error)
                : c.mw_asset_link_scaled(
                      first,
                      second,
                      scale === "auto" ? 0 : scale,
                      output,
                      error,
                  ),
        );
        return new Asset(new AssetHandle(readOutput(), [], sources));
    }

    /** A new asset: this body, with its meshes and then each part's, on one skeleton. */
    attach(parts: readonly Part[]): Asset {
        const body = this.handle;
        const sources = parts.map(({ asset }) => asset.handle);
        const list = borrowList(parts.length * (PART_BYTES + TRANSFORM_BYTES));
        parts.forEach(({ joint, translation, rotation, scale }, i) => {
            const name = joint === undefined ? 0 : body.getString(joint);
            const offset = list + parts.length * PART_BYTES + i * TRANSFORM_BYTES;
            const values = [
                ...(translation ?? [0, 0, 0]),
                ...(rotation ?? [0, 0, 0, 1]),
                ...(scale ?? [1, 1, 1]),
            ];
            if (values.length !== TRANSFORM_BYTES / 4)
                throw new MarrowError(
                    "ARGUMENT",
                    "a translation or a scale is 3 numbers, and a rotation is 4",
                );
            write(offset).floats(values);
            const hasOffset = translation ?? rotation ?? scale;
            write(list + i * PART_BYTES)
                .word(sources[i].address)
                .word(name)
                .word(hasOffset ? offset : 0);
        });
        check(c.mw_asset_attach(body.address, list, parts.length, scratch.output, scratch.error));
        return new Asset(new AssetHandle(readOutput(), [], [body, ...sources]));
    }

    /** The index of a clip. Playing by index saves the search. */
    findClip(clip: Key): number {
        return findIndex(this.clips, clip, "clip");
    }

    findJoint(joint: Key): number {
        return findIndex(this.joints, joint, "joint");
    }

    /** A copy of a LOD's triangles. */
    readIndices(lod = 0): Uint16Array | Uint32Array {
        const from = new Reader(c.mw_asset_get_lod(this.handle.address, this.checkLod(lod)));
        const [address, count, sizeBytes] = [from.word(), from.word(), from.word()];
        const { buffer } = readBytes(address, count * sizeBytes);
        return sizeBytes === 2 ? new Uint16Array(buffer) : new Uint32Array(buffer);
    }

    /** A copy of a LOD's UVs, two floats a vertex. */
    readUvs(lod = 0, set = 0): Float32Array {
        const { address } = this.handle;
        const sizeBytes = this.lods[this.checkLod(lod)].vertexCount * 8;
        return withMemory(allocate(sizeBytes), (memory) => {
            write(scratch.input).word(memory).word(sizeBytes).word(0).word(0);
            check(
                c.mw_asset_unpack(
                    address,
                    lod,
                    MW_ATTRIBUTE_UV,
                    whole(set, "set"),
                    scratch.input,
                    scratch.error,
                ),
            );
            return heap.floats.slice(memory >> 2, (memory + sizeBytes) >> 2);
        });
    }

    /** A copy of a texture's image file, or null if it is not embedded. */
    readImage(texture: number): Uint8Array<ArrayBuffer> | null {
        const info = c.mw_asset_get_texture(this.handle.address, whole(texture, "texture"));
        if (!info)
            throw new MarrowError(
                "ARGUMENT",
                `there is no texture ${texture}; the asset has ${this.textures.length}`,
            );
        const from = new Reader(info + 4);
        const address = from.word();
        return address ? readBytes(address, from.word()) : null;
    }

    /** @internal */
    checkLod(lod: number): number {
        if (whole(lod, "lod") >= this.lods.length)
            throw new MarrowError(
                "ARGUMENT",
                `there is no LOD ${lod}; the asset has ${this.lods.length}`,
            );
        return lod;
    }

    protected override release(): void {
        this.own.letGo();
    }
}

async function getBytes(source: AssetSource): Promise<Uint8Array> {
    if (typeof source !== "string" && !(source instanceof URL))
        return viewBytes(source, "a URL, a Uint8Array or an ArrayBuffer to load");
    const bytes = await download(source);
    // Vite's server, like many, gives its front page in place of a file that it lacks.
    if (/^\s*<(!doctype html|html|script)/i.test(String.fromCharCode(...bytes.subarray(0, 32))))
        throw new MarrowError(
            "NOT_MARROW",
            `${String(source)} is a web page, not a baked file; check that the server has the file there`,
        );
    return bytes;
}
