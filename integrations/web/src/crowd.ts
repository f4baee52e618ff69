// The crowd of <marrow/crowd.h>, for a renderer of your own.
import { findIndex, type Key, whole } from "./arguments.js";
import type { Asset } from "./asset.js";
import { MarrowError } from "./error.js";
import type { PlaybackEvent } from "./events.js";
import { Motion } from "./playback.js";
import { readMatrix } from "./pose.js";
import { Resource } from "./resource.js";
import {
    Member,
    MW_INSTANCE_JOINTS,
    MW_INSTANCE_NO_BOUNDS,
    MW_INSTANCE_PALETTE,
    MW_INSTANCE_SHOW_AT_ONCE,
    MW_INSTANCE_SINGLE_BUFFERED,
    Roster,
} from "./roster.js";
import { c, check, heap, scratch } from "./wasm/heap.js";
import { write } from "./wasm/struct.js";

export interface CrowdOptions {
    /** The most instances at one time. */
    capacity: number;
    /**
     * What a result holds. By default "vertices": a position and a normal, six floats, for each. A
     * "palette" is three rows of four floats for each of the LOD's skinning matrices.
     */
    output?: "vertices" | "palette";
    /** Results hold every joint's matrix too. */
    joints?: boolean;
    /** Workers make each result while you draw the one before, so steering shows a frame later. */
    overlap?: boolean;
}

export interface Detail {
    lod?: number;
    /** Frames between results, from 1 to 32. */
    interval?: number;
    /** Rounds its time to 1/30 s, and shares one result with instances that show the same. */
    shared?: boolean;
}

/** One pose to draw. It is good until the crowd's next update. */
export class Result {
    /** Differs for every result of the crowd: upload only when it changes. */
    changeCounter = 0;
    /** Draw with this LOD's indices, which may not be the one last set. */
    lod = 0;
    /** Where in `floats` the vertices or the palette are. */
    offset = 0;
    length = 0;

    /** All of marrow's memory, which may grow, so keep no copy. WebGL 2 uploads a range of it. */
    get floats(): Float32Array {
        return heap.floats;
    }
}

/** Where mw_result's fields are, in words. */
const RESULT = { lod: 3, vertices: 5, sizeBytes: 6, palette: 20, joints: 32 };

export class Instance extends Member {
    private readonly motion = new Motion();
    private readonly result = new Result();

    /** A hidden instance plays on, but is not posed and has no result. */
    setVisible(visible: boolean): this {
        check(c.mw_crowd_set_visible(this.crowd, this.id, visible ? 1 : 0, scratch.error));
        return this;
    }

    /** What is left out is at full detail. */
    setDetail({ lod = 0, interval = 1, shared = false }: Detail): this {
        write(scratch.input)
            .word(whole(lod, "lod"))
            .word(whole(interval, "interval"))
            .word(0)
            .word(shared ? 1 : 0);
        check(c.mw_crowd_set_detail(this.crowd, this.id, scratch.input, scratch.error));
        return this;
    }

    /** Its root motion over the latest update. The next call overwrites the object. */
    getMotion(): Readonly<Motion> {
        check(c.mw_crowd_get_motion(this.crowd, this.id, scratch.output, scratch.error));
        return this.motion.read(scratch.output);
    }

    /** What the latest update published, or null for nothing to draw. The object is used again. */
    getResult(): Readonly<Result> | null {
        const at = c.mw_crowd_get_result(this.crowd, this.id) >> 2;
        if (!at) return null;
        const { result } = this;
        const { words } = heap;
        result.changeCounter = words[at] + words[at + 1] * 2 ** 32;
        result.lod = words[at + RESULT.lod];
        result.offset = (words[at + RESULT.vertices] || words[at + RESULT.palette]) >> 2;
        result.length = words[at + RESULT.sizeBytes] >> 2;
        return result;
    }

    /** Writes a joint's matrix in the latest result: 16 numbers, by columns. Null without one. */
    getJointMatrix<T extends Record<number, number>>(joint: Key, target: T): T | null {
        const index = findIndex(this.asset.joints, joint, "joint");
        const at = c.mw_crowd_get_result(this.crowd, this.id) >> 2;
        if (!at) return null;
        const joints = heap.words[at + RESULT.joints];
        if (!joints)
            throw new MarrowError(
                "STATE",
                "results hold no joints; make the crowd with joints: true",
            );
        return readMatrix(joints + 48 * index, target);
    }
}

/** Many characters, posed and skinned together. Disposing of it disposes of its instances. */
export class Crowd extends Resource {
    /** Called at the end of `update`. It may do anything but update this crowd. */
    onEvent: ((instance: Instance, event: PlaybackEvent) => void) | null = null;
    private readonly roster: Roster<Instance>;
    private readonly firstAsset: Asset;

    /** `assets` are all that its instances will use. */
    constructor(assets: Asset | readonly Asset[], options: CrowdOptions) {
        super();
        const list = [assets].flat();
        this.firstAsset = list[0];
        this.roster = new Roster(list, options.capacity, chooseFlags(options));
    }

    /** Removing one puts the last in its place. */
    get instances(): readonly Instance[] {
        return this.roster.members;
    }

    /** Adds a visible instance at rest, by default of the first asset. */
    spawn(asset: Asset = this.firstAsset): Instance {
        return this.roster.enrol(new Instance(this.roster, asset));
    }

    /** One frame: advances every instance, and publishes the results that are due. */
    update(seconds: number): void {
        const first = this.roster.beginStep();
        try {
            check(c.mw_crowd_update(this.roster.address, seconds, scratch.error));
        } finally {
            this.roster.deliver(first, this.onEvent);
        }
    }

    protected override release(): void {
        this.roster.dispose();
    }
}

function chooseFlags({ output = "vertices", joints, overlap }: CrowdOptions): number {
    if (!["vertices", "palette"].includes(output))
        throw new MarrowError(
            "ARGUMENT",
            `output is "${output}"; it must be "vertices" or "palette"`,
        );
    return (
        MW_INSTANCE_SHOW_AT_ONCE |
        MW_INSTANCE_NO_BOUNDS |
        (output === "palette" ? MW_INSTANCE_PALETTE : 0) |
        (joints ? MW_INSTANCE_JOINTS : 0) |
        (overlap ? 0 : MW_INSTANCE_SINGLE_BUFFERED)
    );
}
