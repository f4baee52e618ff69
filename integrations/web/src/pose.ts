import { findIndex, type Key, NONE } from "./arguments.js";
import type { AssetHandle } from "./asset-handle.js";
import type { Asset } from "./asset.js";
import { Resource } from "./resource.js";
import type { Address } from "./wasm/exports.js";
import { allocate, c, check, heap, readOutput, scratch } from "./wasm/heap.js";
import { Reader, type Triple, writeSized } from "./wasm/struct.js";

export interface Point {
    x: number;
    y: number;
    z: number;
}

export interface RayHit {
    distance: number;
    point: Triple;
    /** On the side that the ray came from. */
    normal: Triple;
    /** The one with the most weight at the point. */
    joint: number;
    mesh: number;
    triangle: number;
}

/** A position and a normal. */
export const VERTEX_FLOATS = 6;
const VERTEX_BYTES = 4 * VERTEX_FLOATS;

/** Copies an mw_matrix into 16 numbers, by columns, as WebGL and three.js keep them. */
export function readMatrix<T extends Record<number, number>>(address: Address, target: T): T {
    const at = address >> 2;
    const numbers: Record<number, number> = target;
    for (let column = 0; column < 4; column++) {
        for (let row = 0; row < 3; row++)
            numbers[4 * column + row] = heap.floats[at + 4 * row + column];
        numbers[4 * column + 3] = column === 3 ? 1 : 0;
    }
    return target;
}

/** One pose of a character, at first the rest pose. One can serve many characters in turn. */
export class Pose extends Resource {
    /** @internal */
    readonly handle: AssetHandle;
    private readonly memory: Address;
    private readonly pose: Address;
    private computedLod = NONE;
    private vertexMemory: Address = 0;
    private readonly vertices: (Float32Array | undefined)[] = [];

    constructor(readonly asset: Asset) {
        super();
        this.handle = asset.handle;
        this.memory = this.handle.makePose(scratch.output);
        this.pose = readOutput();
        this.handle.hold();
    }

    /** @internal For a call that changes the pose. */
    edit(): Address {
        this.requireLive("pose");
        this.computedLod = NONE;
        return this.pose;
    }

    /** Sets the pose of a clip at a time, which is clamped to the clip. */
    sample(clip: Key, time: number): this {
        check(c.mw_pose_sample(this.edit(), this.asset.findClip(clip), time, scratch.error));
        return this;
    }

    setMorphWeight(morph: Key, weight: number): this {
        const index = findIndex(this.asset.morphs, morph, "morph");
        check(c.mw_pose_set_morph_weight(this.edit(), index, weight, scratch.error));
        return this;
    }

    /** Writes a joint's matrix in the character's space: 16 numbers, by columns. */
    getJointMatrix<T extends Record<number, number>>(joint: Key, target: T): T {
        const index = this.asset.findJoint(joint);
        return readMatrix(c.mw_pose_get_model(this.compute(0)) + 48 * index, target);
    }

    /**
     * Gives a position and a normal, six floats, for each vertex of a LOD. The array is a view of
     * marrow's memory: use it before your next call of marrow.
     */
    skin(lod = 0): Float32Array {
        const length = this.asset.lods[this.asset.checkLod(lod)].vertexCount * VERTEX_FLOATS;
        const pose = this.compute(lod);
        const memory = this.getVertexMemory();
        writeSized(scratch.options, 96)
            .word(0)
            .word(0)
            .word(0)
            .word(memory)
            .word(4 * length)
            .word(VERTEX_BYTES)
            .word(0)
            .word(memory + 12)
            .word(4 * length - 12)
            .word(VERTEX_BYTES);
        check(c.mw_skin(pose, scratch.options, scratch.error));
        const { buffer } = heap.floats;
        const view = this.vertices[lod];
        return view?.buffer === buffer
            ? view
            : (this.vertices[lod] = new Float32Array(buffer, memory, length));
    }

    /** Where a ray in the character's space first meets a triangle of LOD 0, from either side. */
    raycast(origin: Point, direction: Point): RayHit | null {
        return this.raycastThrough(origin, direction, 0, 0);
    }

    /** @internal The ray passes through the meshes whose bits are set. */
    raycastThrough(
        origin: Point,
        direction: Point,
        hiddenMeshes: Address,
        wordCount: number,
    ): RayHit | null {
        const sizeBytes = this.asset.lods[this.asset.checkLod(0)].vertexCount * VERTEX_BYTES;
        const pose = this.compute(0);
        const memory = this.getVertexMemory();
        const { input, output, error } = scratch;
        writeSized(input, 44)
            .float(0)
            .float(origin.x)
            .float(origin.y)
            .float(origin.z)
            .float(direction.x)
            .float(direction.y)
            .float(direction.z)
            .word(0)
            .word(hiddenMeshes)
            .word(wordCount);
        writeSized(output, 60);
        check(c.mw_pose_raycast_triangles(pose, memory, sizeBytes, input, output, error));
        const from = new Reader(output + 4);
        const joint = from.word();
        const hit = {
            joint,
            distance: from.float(),
            point: from.triple(),
            normal: from.triple(),
            mesh: from.word(),
            triangle: from.skip(4).word(),
        };
        return hit.triangle === NONE ? null : hit;
    }

    private compute(lod: number): Address {
        this.requireLive("pose");
        if (this.computedLod !== lod) check(c.mw_pose_compute(this.pose, lod, 0, scratch.error));
        this.computedLod = lod;
        return this.pose;
    }

    private getVertexMemory(): Address {
        return (this.vertexMemory ||= allocate(countMostVertices(this.asset) * VERTEX_BYTES));
    }

    protected override release(): void {
        c.free(this.memory);
        c.free(this.vertexMemory);
        this.handle.letGo();
    }
}

function countMostVertices({ lods }: Asset): number {
    return Math.max(...lods.map(({ vertexCount }) => vertexCount));
}
