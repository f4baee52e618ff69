import {
    Box3,
    type Camera,
    type Intersection,
    type Material,
    Matrix4,
    Object3D,
    type Raycaster,
    Vector3,
    type WebGLRenderer,
} from "three";
import type { Key } from "../arguments.js";
import { Asset, type AssetSource } from "../asset.js";
import { MarrowError } from "../error.js";
import type { PlaybackEvent } from "../events.js";
import type { MaterialInfo } from "../material-info.js";
import { Pose } from "../pose.js";
import {
    MW_INSTANCE_NO_BOUNDS,
    MW_INSTANCE_PALETTE,
    MW_INSTANCE_SHOW_AT_ONCE,
    MW_INSTANCE_SINGLE_BUFFERED,
    Roster,
} from "../roster.js";
import type { Address } from "../wasm/exports.js";
import { borrowList, c, check, heap, readOutput, scratch } from "../wasm/heap.js";
import { Reader } from "../wasm/struct.js";
import { Detail, writeCamera } from "./camera.js";
import { Draws, Surface } from "./draws.js";
import type { FindTexture } from "./images.js";
import { Instance } from "./instance.js";
import { type DefaultMaterial, MaterialFactory } from "./materials.js";
import { raycastInstance } from "./raycast.js";
import { addSkinning, type Skinning } from "./skinning.js";
import { ROW_BYTES, Texels } from "./texels.js";

export interface CrowdOptions {
    /** The most instances at one time; 1,000 by default. */
    capacity?: number;
    /** The clips that distant instances play with no posing. By default, 8 MB of them. */
    gpuClips?: readonly Key[];
    /** By default an image that is not embedded is looked for beside the file's URL, if it has one. */
    findTexture?: FindTexture;
    /** Gives a new material to use in place of each that the crowd makes. The crowd disposes of it. */
    material?: (made: DefaultMaterial, info: MaterialInfo | undefined) => Material;
}

/** The latest update. */
export class Statistics {
    /** Instances that a camera or a shadow can see. */
    drawn = 0;
    /** Those of them that play their clip on the GPU. */
    onGpu = 0;
    /** Poses that were uploaded. */
    posed = 0;
    /** In one pass. */
    triangles = 0;
    uploadedBytes = 0;
}

/** An update shows that very frame, so the picture is the same with workers as without. */
const FLAGS =
    MW_INSTANCE_PALETTE |
    MW_INSTANCE_SINGLE_BUFFERED |
    MW_INSTANCE_SHOW_AT_ONCE |
    MW_INSTANCE_NO_BOUNDS;
const DEFAULT_CAPACITY = 1000;
/** More keeps more clips off the CPU, for memory and loading time. */
const DEFAULT_GPU_CLIP_BYTES = 8e6;
/** How far a blend or a layer may reach outside the clips' bounds and be hit, as a part of their size. */
const BOUNDS_MARGIN = 0.1;

/** Many characters of one asset, drawn instanced by a WebGLRenderer. */
export class Crowd extends Object3D {
    readonly isCrowd = true;
    override readonly type = "Crowd";
    readonly detail = new Detail();
    readonly statistics: Readonly<Statistics> = new Statistics();
    /** What the crowd could not show as it was baked, such as a missing image. */
    readonly warnings: readonly string[];
    /** Called at the end of `update`. It may do anything but update this crowd. */
    onEvent: ((instance: Instance, event: PlaybackEvent) => void) | null = null;
    /** In the crowd's space, as `computeBoundingBox` last left it. */
    readonly boundingBox = new Box3();

    private readonly roster: Roster<Instance>;
    private readonly view: Address;
    private readonly pose: Pose;
    private readonly texels: Texels;
    private readonly surfaces = new Map<number | null, Surface>();
    private readonly draws: Draws;
    private readonly clipBounds: Box3;

    /** Of an `Asset` it takes a share, so yours is still yours to dispose of. */
    static async load(source: AssetSource | Asset, options: CrowdOptions = {}): Promise<Crowd> {
        const asset = source instanceof Asset ? source.share() : await Asset.load(source);
        const factory = new MaterialFactory(asset);
        const owned: Owned[] = [asset, factory];
        try {
            checkAsset(asset);
            await factory.loadImages(options.findTexture ?? findBeside(source));
            return new Crowd(asset, factory, options, owned);
        } catch (error) {
            disposeAll(owned);
            throw error;
        }
    }

    private constructor(
        readonly asset: Asset,
        factory: MaterialFactory,
        options: CrowdOptions,
        private readonly owned: Owned[],
    ) {
        super();
        // Object3D.clone calls this with nothing.
        if (!(asset instanceof Asset))
            throw new MarrowError(
                "ARGUMENT",
                "a crowd cannot be constructed or cloned; use Crowd.load",
            );
        const { capacity = DEFAULT_CAPACITY } = options;
        const clips = chooseGpuClips(asset, options);
        this.roster = this.own(new Roster<Instance>([asset], capacity, FLAGS));
        this.pose = this.own(new Pose(asset));
        this.view = createView(this.roster.address, asset, capacity, factory.uvSet, clips);
        this.own({
            dispose: () => {
                c.web_view_destroy(this.view);
            },
        });

        const gpu = new Reader(c.web_view_get_asset(this.view) + 4);
        this.texels = this.own(new Texels(gpu.word(), gpu.word(), c.web_view_get_batch(this.view)));
        const uniforms = {
            mw_asset_texels: { value: this.texels.asset },
            mw_frame_texels: { value: this.texels.frame },
        };
        const skinning = { asset, uniforms, mostInfluences: gpu.word() };
        const cutCount = gpu.word();
        const getSurface = (index: number | null) =>
            this.getSurface(index, factory, skinning, options);
        this.draws = this.own(new Draws(asset, this.view, getSurface, this.boundingBox));
        this.add(...this.draws.meshes);
        this.clipBounds = encloseClips(asset);
        this.warnings = [
            ...factory.warnings,
            ...(cutCount ? [`${cutCount} vertices keep only their heaviest 8 joints`] : []),
        ];
    }

    /** Removing one puts the last in its place. */
    get instances(): readonly Instance[] {
        return this.roster.members;
    }

    /** Those that it draws with. Change their properties as you like. */
    get materials(): Material[] {
        return [...this.surfaces.values()].map(({ material }) => material);
    }

    /** Adds an instance at the crowd's origin, at rest. Dispose of it to remove it. */
    spawn(): Instance {
        return this.roster.enrol(new Instance(this.roster, this.view, this.pose));
    }

    /** Advances every instance, and readies those that `camera` sees. Call it before each render. */
    update(seconds: number, camera: Camera, renderer: WebGLRenderer): void {
        checkViewer(camera, renderer);
        if (this.detail.lod !== null) this.asset.checkLod(this.detail.lod);
        const { members } = this.roster;
        const first = this.roster.beginStep();
        try {
            this.texels.prepare(renderer);
            for (let i = 0; i < members.length; i++) members[i].writeSlot();
            const seen = writeCamera(this, this.detail, camera, renderer);
            check(c.web_view_step(this.view, seen, seconds, scratch.error));
            for (let i = 0; i < members.length; i++) members[i].applyRootMotion();
            this.upload(renderer);
        } finally {
            this.roster.deliver(first, this.onEvent);
        }
    }

    /** Gives a `CrowdIntersection` for each visible instance that the ray meets. */
    override raycast(raycaster: Raycaster, intersections: Intersection[]): void {
        for (const instance of this.instances) {
            const hit =
                instance.visible && raycastInstance(this, instance, this.clipBounds, raycaster);
            if (hit) intersections.push(hit);
        }
    }

    /** Sets `boundingBox` to hold every instance where it stands, in any of its clips. */
    computeBoundingBox(): void {
        const [box, matrix] = [new Box3(), new Matrix4()];
        this.boundingBox.makeEmpty();
        for (const instance of this.instances)
            this.boundingBox.union(
                box.copy(this.clipBounds).applyMatrix4(instance.getMatrix(matrix)),
            );
    }

    /** Leaves the scene, and frees its instances, asset, materials and textures. */
    override dispose(): void {
        if (!this.owned.length) return;
        this.removeFromParent();
        this.remove(...this.draws.meshes);
        disposeAll(this.owned);
        super.dispose();
    }

    [Symbol.dispose](): void {
        this.dispose();
    }

    private own<T extends Owned>(thing: T): T {
        this.owned.push(thing);
        return thing;
    }

    private getSurface(
        index: number | null,
        factory: MaterialFactory,
        skinning: Skinning,
        options: CrowdOptions,
    ): Surface {
        let surface = this.surfaces.get(index);
        if (!surface) {
            const info = index === null ? undefined : this.asset.materials[index];
            const made = factory.create(info);
            const material = addSkinning(options.material?.(made, info) ?? made, skinning, info);
            this.surfaces.set(index, (surface = this.own(new Surface(material, skinning))));
        }
        return surface;
    }

    private upload(renderer: WebGLRenderer): void {
        check(c.web_view_pack(this.view, scratch.output, scratch.error));
        const { words } = heap;
        // A web_frame, and its mw_gpu_frame.
        const counts = scratch.output >> 2;
        const frame = words[counts] >> 2;
        const rowCount = words[frame + 2];
        this.texels.upload(renderer, words[frame], words[frame + 1], rowCount);
        this.draws.show(words[frame + 3], words[frame + 4], this);
        const statistics: Statistics = this.statistics;
        statistics.drawn = words[counts + 1];
        statistics.onGpu = words[counts + 2];
        statistics.posed = words[frame + 5];
        statistics.triangles = this.draws.triangleCount;
        statistics.uploadedBytes = rowCount * ROW_BYTES;
    }
}

interface Owned {
    dispose(): void;
}

function disposeAll(owned: Owned[]): void {
    while (owned.length) owned.pop()?.dispose();
}

function checkAsset(asset: Asset): void {
    if (!asset.lods.length)
        throw new MarrowError(
            "ARGUMENT",
            "this is a clip library, which has no meshes; link it to a character",
        );
    if (asset.zUp || asset.leftHanded)
        throw new MarrowError(
            "UNSUPPORTED",
            "three.js is right-handed with Y up, and this asset is not; bake it with the default axes",
        );
}

function checkViewer(
    camera: Partial<Camera> | undefined,
    renderer: { isWebGLRenderer?: boolean; info?: unknown } | undefined,
): void {
    if (!camera?.isCamera || !renderer?.isWebGLRenderer)
        throw new MarrowError(
            "ARGUMENT",
            "a crowd's update takes seconds, a camera and a WebGLRenderer",
        );
}

function findBeside(source: AssetSource | Asset): FindTexture | undefined {
    if (typeof source !== "string" && !(source instanceof URL)) return undefined;
    // The baker writes no absolute path. With the dot, no other file can name another site either.
    return (path) =>
        new URL(
            "./" + path.split("/").map(encodeURIComponent).join("/"),
            new URL(source, typeof document === "undefined" ? location.href : document.baseURI),
        );
}

function chooseGpuClips(asset: Asset, { gpuClips }: CrowdOptions): number[] {
    if (gpuClips) return [...new Set(gpuClips.map((clip) => asset.findClip(clip)))];
    const matrixBytes = asset.hasDualQuaternions ? 128 : 48;
    const frameBytes = asset.lods[0].paletteCount * matrixBytes + 4 * asset.morphs.length;
    const loopsFirst = [...asset.clips.entries()].sort(
        ([, a], [, b]) => Number(b.loops) - Number(a.loops),
    );
    const chosen = [];
    let spareBytes = DEFAULT_GPU_CLIP_BYTES;
    for (const [index, { additive, frameCount }] of loopsFirst) {
        if (additive || frameCount * frameBytes > spareBytes) continue;
        spareBytes -= frameCount * frameBytes;
        chosen.push(index);
    }
    return chosen;
}

function createView(
    crowd: Address,
    asset: Asset,
    capacity: number,
    uvSet: number,
    clips: number[],
): Address {
    const list = borrowList(4 * clips.length);
    heap.words.set(clips, list >> 2);
    check(
        c.web_view_create(
            crowd,
            asset.handle.address,
            capacity,
            uvSet,
            list,
            clips.length,
            scratch.output,
            scratch.error,
        ),
    );
    return readOutput();
}

function encloseClips(asset: Asset): Box3 {
    const box = new Box3();
    for (const { bounds } of [asset, ...asset.clips])
        box.expandByPoint(new Vector3(...bounds.min)).expandByPoint(new Vector3(...bounds.max));
    return box.expandByScalar(BOUNDS_MARGIN * box.getSize(new Vector3()).length());
}
