import { Euler, Matrix4, Quaternion, Vector3 } from "three";
import { findIndex, type Key } from "../arguments.js";
import { Motion } from "../playback.js";
import type { Pose, RayHit } from "../pose.js";
import { Member, type Roster } from "../roster.js";
import type { Address } from "../wasm/exports.js";
import { c, heap } from "../wasm/heap.js";

/** The words and flags of a web_slot. */
const SLOT = { motion: 12, flags: 16 };
const VISIBLE = 1;
const ROOT_MOTION = 2;
const HAS_PRESET = 4;
const HIDES_MESHES = 8;
const MOVED = 16;

/** three's types leave this out. */
interface Watched {
    _onChange(callback: () => void): void;
}

const matrix = new Matrix4();
const step = new Vector3();
const turn = new Quaternion();
const motion = new Motion();

/** One character of a crowd. It is placed in the crowd's space, as a child of it would be. */
export class Instance extends Member {
    readonly position = new Vector3();
    readonly rotation = new Euler();
    readonly quaternion = new Quaternion();
    readonly scale = new Vector3(1, 1, 1);
    /** While false it plays on, but is neither drawn nor hit. */
    visible = true;
    /** Whether clips that have root motion move and turn it. */
    rootMotion = true;
    /** For your own use. */
    userData: Record<string, unknown> = {};
    private readonly slot: Address;
    private readonly hiddenMeshes: Address;
    private hidesMeshes = false;

    /** @internal `pose` is the crowd's, for any instance to overwrite. */
    constructor(
        roster: Roster<Instance>,
        view: Address,
        private readonly pose: Pose,
    ) {
        super(roster, pose.asset);
        this.slot = c.web_view_add(view, this.id);
        this.hiddenMeshes = c.web_view_get_hidden_meshes(view, this.index);
        // As Object3D keeps the two in step.
        (this.rotation as Euler & Watched)._onChange(() =>
            this.quaternion.setFromEuler(this.rotation, false),
        );
        (this.quaternion as Quaternion & Watched)._onChange(() =>
            this.rotation.setFromQuaternion(this.quaternion, undefined, false),
        );
    }

    override setMeshVisible(mesh: Key, visible: boolean): this {
        const index = findIndex(this.asset.meshes, mesh, "mesh");
        super.setMeshVisible(index, visible);
        const at = this.hiddenMeshes + (index >> 3);
        const bit = 1 << (index & 7);
        heap.bytes[at] = visible ? heap.bytes[at] & ~bit : heap.bytes[at] | bit;
        this.hidesMeshes ||= !visible;
        return this;
    }

    /** Its transform, in the crowd's space. */
    getMatrix(target: Matrix4): Matrix4 {
        return target.compose(this.position, this.quaternion, this.scale);
    }

    /** A joint's transform in the crowd's space, to hang something on. It poses the character afresh. */
    getJointMatrix(joint: Key, target: Matrix4): Matrix4 {
        this.evaluate(this.pose).getJointMatrix(joint, target.elements);
        return target.premultiply(this.getMatrix(matrix));
    }

    /** @internal The ray is in the character's space. */
    raycast(origin: Vector3, direction: Vector3): RayHit | null {
        const wordCount = (this.asset.meshes.length >> 6) + 1;
        return this.evaluate(this.pose).raycastThrough(
            origin,
            direction,
            this.hiddenMeshes,
            wordCount,
        );
    }

    /** @internal */
    writeSlot(): void {
        const { elements } = this.getMatrix(matrix);
        const { floats } = heap;
        const at = this.slot >> 2;
        for (let column = 0; column < 4; column++) {
            floats[at + column] = elements[4 * column];
            floats[at + 4 + column] = elements[4 * column + 1];
            floats[at + 8 + column] = elements[4 * column + 2];
        }
        heap.words[at + SLOT.flags] =
            (this.visible ? VISIBLE : 0) |
            (this.rootMotion ? ROOT_MOTION : 0) |
            (this.preset.length ? HAS_PRESET : 0) |
            (this.hidesMeshes ? HIDES_MESHES : 0);
    }

    /** @internal */
    applyRootMotion(): void {
        if (!(heap.words[(this.slot >> 2) + SLOT.flags] & MOVED)) return;
        const { x, y, z, yaw } = motion.read(this.slot + 4 * SLOT.motion);
        this.position.add(step.set(x, y, z).multiply(this.scale).applyQuaternion(this.quaternion));
        // In a mirror, a left turn is a right turn.
        const half = this.scale.x * this.scale.z < 0 ? -yaw / 2 : yaw / 2;
        if (half !== 0)
            this.quaternion.multiply(turn.set(0, Math.sin(half), 0, Math.cos(half))).normalize();
        this.writeSlot();
    }
}
