// An mw_crowd and its members: what the plain crowd and the one for three.js share.
import { findIndex, type Key, whole } from "./arguments.js";
import type { AssetHandle } from "./asset-handle.js";
import type { Asset } from "./asset.js";
import { MarrowError } from "./error.js";
import { notes, type PlaybackEvent } from "./events.js";
import { Playback } from "./playback.js";
import type { Pose } from "./pose.js";
import { Resource } from "./resource.js";
import type { Address } from "./wasm/exports.js";
import { borrowList, c, check, heap, readOutput, scratch } from "./wasm/heap.js";
import { write, writeSized } from "./wasm/struct.js";

export const MW_INSTANCE_PALETTE = 1;
export const MW_INSTANCE_SINGLE_BUFFERED = 2;
export const MW_INSTANCE_SHOW_AT_ONCE = 4;
export const MW_INSTANCE_NO_BOUNDS = 8;
export const MW_INSTANCE_JOINTS = 16;

export class Roster<T extends Member> extends Resource {
    /** The live members. Removing one puts the last in its place. */
    readonly members: T[] = [];
    private readonly byIndex: (T | undefined)[] = [];
    private readonly handles: Map<Asset, AssetHandle>;
    private readonly crowd: Address;
    /** For each of a step's events, whose it is. An index alone may be reused by a handler. */
    private readonly owners: (T | undefined)[] = [];
    private isDelivering = false;

    /** Every member has the same `flags`. */
    constructor(
        assets: readonly Asset[],
        capacity: number,
        readonly flags: number,
    ) {
        super();
        this.handles = new Map(assets.map((asset) => [asset, asset.handle]));
        if (!assets.length) throw new MarrowError("ARGUMENT", "a crowd needs at least one asset");
        const list = borrowList(4 * assets.length);
        assets.forEach((asset, i) => write(list + 4 * i).word(asset.handle.address));
        const { output, error } = scratch;
        check(
            c.web_crowd_create(
                list,
                assets.length,
                whole(capacity, "capacity"),
                flags,
                output,
                error,
            ),
        );
        this.crowd = readOutput();
        for (const handle of this.handles.values()) handle.hold();
    }

    get address(): Address {
        this.requireLive("crowd");
        return this.crowd;
    }

    getHandle(asset: Asset): AssetHandle {
        const handle = this.handles.get(asset);
        if (!handle)
            throw new MarrowError(
                "MISMATCH",
                "the crowd was not made with this asset; list it among its assets",
            );
        return handle;
    }

    enrol(member: T): T {
        member.place = this.members.push(member) - 1;
        return (this.byIndex[member.index] = member);
    }

    strike(member: Member): void {
        const { index, place } = member;
        const last = this.members.pop();
        if (last && place < this.members.length) (this.members[place] = last).place = place;
        this.byIndex[index] = undefined;
    }

    /** Call it before a step, and give what it returns to `deliver`, whatever the step does. */
    beginStep(): number {
        this.requireLive("crowd");
        if (this.isDelivering)
            throw new MarrowError("STATE", "a crowd's onEvent may not update that crowd");
        return notes.count;
    }

    deliver(first: number, onEvent: ((member: T, event: PlaybackEvent) => void) | null): void {
        const count = onEvent ? notes.count - first : 0;
        for (let i = 0; i < count; i++)
            this.owners[i] = this.byIndex[notes.all[first + i].instance];
        this.isDelivering = true;
        try {
            for (let i = 0; i < count; i++) {
                const member = this.owners[i];
                if (member?.disposed === false)
                    onEvent?.(member, notes.all[first + i].describe(member.asset));
            }
        } finally {
            this.isDelivering = false;
            notes.count = first;
        }
    }

    override dispose(): void {
        while (this.members.length) this.members[this.members.length - 1].dispose();
        super.dispose();
    }

    protected override release(): void {
        c.mw_crowd_destroy(this.crowd);
        for (const handle of this.handles.values()) handle.letGo();
    }
}

/** One character of a crowd, which advances it. Disposing of it removes it. */
export abstract class Member extends Playback {
    /** Below the crowd's capacity, and unique among its live instances. */
    readonly index: number;
    /** @internal In the roster's `members`. */
    place = 0;
    /** @internal */
    protected readonly crowd: Address;
    /** @internal */
    protected preset: readonly (readonly [number, number])[] = [];
    private readonly generation: number;
    private readonly roster: { strike(member: Member): void };

    /** @internal */
    constructor(
        roster: Pick<Roster<Member>, "address" | "flags" | "getHandle" | "strike">,
        asset: Asset,
    ) {
        super(asset, roster.getHandle(asset));
        this.roster = roster;
        this.crowd = roster.address;
        const { options, output, error } = scratch;
        writeSized(options, 40).word(roster.flags).word(this.handle.address);
        check(c.mw_crowd_add(this.crowd, options, output, error));
        this.index = heap.words[output >> 2];
        this.generation = heap.words[(output >> 2) + 1];
    }

    /** @internal */
    protected get id(): Address {
        this.requireLive("instance");
        return this.writeId();
    }

    /** @internal */
    protected override get animator(): Address {
        return c.mw_crowd_get_animator(this.crowd, this.id);
    }

    /** Hides or shows a mesh, such as a sheathed weapon or a part that it does not wear. */
    setMeshVisible(mesh: Key, visible: boolean): this {
        const index = findIndex(this.asset.meshes, mesh, "mesh");
        check(
            c.mw_crowd_set_mesh_visible(this.crowd, this.id, index, visible ? 1 : 0, scratch.error),
        );
        return this.onJump();
    }

    /** Gives it morph weights of its own, by name, over those of its clips. `{}` removes them. */
    setPreset(weights: Readonly<Record<string, number>>): this {
        const preset = Object.entries(weights).map(
            ([name, weight]) => [findIndex(this.asset.morphs, name, "morph"), weight] as const,
        );
        const list = borrowList(8 * preset.length);
        preset.forEach(([morph, weight], i) =>
            write(list + 8 * i)
                .word(morph)
                .float(weight),
        );
        check(c.mw_crowd_set_preset(this.crowd, this.id, list, preset.length, scratch.error));
        this.preset = preset;
        return this.onJump();
    }

    override evaluate(pose: Pose): Pose {
        super.evaluate(pose);
        const { preset } = this;
        for (let i = 0; i < preset.length; i++) pose.setMorphWeight(preset[i][0], preset[i][1]);
        return pose;
    }

    /** @internal So that the change shows in the next update, whatever the interval. */
    protected override onJump(): this {
        check(c.mw_crowd_refresh(this.crowd, this.id, scratch.error));
        return this;
    }

    protected override release(): void {
        this.roster.strike(this);
        check(c.mw_crowd_remove(this.crowd, this.writeId(), scratch.error));
        super.release();
    }

    private writeId(): Address {
        write(scratch.instance).word(this.index).word(this.generation);
        return scratch.instance;
    }
}
