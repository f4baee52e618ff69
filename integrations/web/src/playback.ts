// The steering of an mw_animator, which <marrow/animator.h> describes. Times are in seconds.
import { findIndex, type Key, NONE, viewBytes, whole } from "./arguments.js";
import type { AssetHandle } from "./asset-handle.js";
import type { Asset } from "./asset.js";
import type { Pose } from "./pose.js";
import { Resource } from "./resource.js";
import type { Address, Status } from "./wasm/exports.js";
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
import { write, writeSized } from "./wasm/struct.js";

export interface PlayOptions {
    /** Where in the clip to start. */
    time?: number;
    /** 1 by default. Zero pauses, and a negative speed plays backwards. */
    speed?: number;
    /** True by default. Otherwise it holds its last frame. */
    loop?: boolean;
    /** How long it mixes with what the layer showed. */
    fade?: number;
    /** How long an inertial transition takes, which cuts at once and smooths over the gap. */
    transition?: number;
    /** From 0 to 3. Each goes over those below it, and an additive clip adds. */
    layer?: number;
    /** Starts at the phase of what the layer is playing, and not at `time`. */
    matchPhase?: boolean;
}

export interface LayerOptions {
    /** One that was baked. By default the layer covers the whole character. */
    mask?: Key;
    /** 1 by default. */
    weight?: number;
    /** Mixes rotations in the character's space, and not each in its parent's. */
    modelSpace?: boolean;
}

export interface ClipWeight {
    clip: Key;
    weight: number;
}

/** A layer's latest play. */
export class LayerState {
    /** The heaviest of a blend; null if the layer is stopped. */
    clip: number | null = null;
    time = 0;
    duration = 0;
    speed = 0;
    /** How far it has faded in, from 0 to 1. */
    share = 0;
    /** It does not loop, and has reached its end. */
    finished = false;
}

/** How far a character moved, in the space that it had before. */
export class Motion {
    x = 0;
    y = 0;
    z = 0;
    /** Radians about the up axis. */
    yaw = 0;

    /** @internal */
    read(address: Address): this {
        const at = address >> 2;
        this.x = heap.floats[at];
        this.y = heap.floats[at + 1];
        this.z = heap.floats[at + 2];
        this.yaw = heap.floats[at + 3];
        return this;
    }
}

export const ANIMATOR_BYTES = 1984;
const MW_PLAY_PAUSED = 1;
const MW_PLAY_MATCH_PHASE = 2;
const DEFAULTS = {};
/** The animator as it was before a play with a transition. */
let before: Address = 0;

/** What a character plays. A call that throws changes nothing. */
export abstract class Playback extends Resource {
    /** @internal */
    protected readonly handle: AssetHandle;
    private transitionMemory: Address = 0;
    private transition: Address = 0;
    private readonly state = new LayerState();

    /** @internal */
    constructor(
        readonly asset: Asset,
        handle: AssetHandle,
    ) {
        super();
        this.handle = handle;
    }

    /** @internal The mw_animator. It throws after disposal. */
    protected abstract get animator(): Address;

    /** Plays a clip in place of whatever its layer was playing. */
    play(clip: Key, options: PlayOptions = DEFAULTS): this {
        const animator = this.beginPlay(this.asset.findClip(clip), options);
        return this.endPlay(c.mw_animator_play(animator, scratch.options, scratch.error), options);
    }

    /** Plays clips in step, as one. Only the ratios of the weights matter. */
    playBlend(clips: readonly ClipWeight[], options: PlayOptions = DEFAULTS): this {
        const list = this.writeClips(clips);
        const animator = this.beginPlay(0, options);
        const status = c.mw_animator_play_blend(
            animator,
            scratch.options,
            list,
            clips.length,
            scratch.error,
        );
        return this.endPlay(status, options);
    }

    /** Plays a baked blend space at a position. With one dimension, `y` is 0. */
    playBlendSpace(space: Key, x: number, y = 0, options: PlayOptions = DEFAULTS): this {
        const index = findIndex(this.asset.blendSpaces, space, "blend space");
        const animator = this.beginPlay(0, options);
        write(scratch.input).float(x).float(y);
        const status = c.mw_animator_play_blend_space(
            animator,
            scratch.options,
            index,
            scratch.input,
            scratch.error,
        );
        return this.endPlay(status, options);
    }

    /** Fades a layer out: to the layers below, or for layer 0 to the rest pose. */
    stop({ layer = 0, fade = 0 }: Pick<PlayOptions, "layer" | "fade"> = DEFAULTS): this {
        check(c.mw_animator_stop(this.animator, whole(layer, "layer"), fade, scratch.error));
        return this.onJump();
    }

    /** Changes a play's weights, or its clips too, and keeps its phase. */
    setBlend(clips: readonly ClipWeight[], layer = 0): this {
        const list = this.writeClips(clips);
        check(
            c.mw_animator_set_blend(
                this.animator,
                whole(layer, "layer"),
                list,
                clips.length,
                scratch.error,
            ),
        );
        return this;
    }

    /** The pose follows at once, so move it smoothly. */
    setBlendPosition(x: number, y = 0, layer = 0): this {
        write(scratch.input).float(x).float(y);
        check(
            c.mw_animator_set_blend_position(
                this.animator,
                whole(layer, "layer"),
                scratch.input,
                scratch.error,
            ),
        );
        return this;
    }

    setSpeed(speed: number, layer = 0): this {
        check(c.mw_animator_set_speed(this.animator, whole(layer, "layer"), speed, scratch.error));
        return this;
    }

    /** Jumps. The stretch in between gives no events and no motion. */
    setTime(time: number, layer = 0): this {
        check(c.mw_animator_set_time(this.animator, whole(layer, "layer"), time, scratch.error));
        return this.onJump();
    }

    /** Sets up a layer above 0. This outlasts its plays. */
    setLayer(layer: number, { mask, weight = 1, modelSpace = false }: LayerOptions): this {
        const { animator } = this;
        const index = mask === undefined ? NONE : findIndex(this.asset.masks, mask, "mask");
        check(
            c.mw_animator_set_layer(animator, whole(layer, "layer"), index, weight, scratch.error),
        );
        check(c.mw_animator_set_layer_space(animator, layer, modelSpace ? 1 : 0, scratch.error));
        return this;
    }

    /** The next call overwrites the object. */
    getState(layer = 0): Readonly<LayerState> {
        const { output, error } = scratch;
        writeSized(output, 40);
        check(c.mw_animator_read_layer(this.animator, whole(layer, "layer"), output, error));
        const { state } = this;
        const at = output >> 2;
        state.clip = heap.words[at + 1] === NONE ? null : heap.words[at + 1];
        state.time = heap.doubles[at / 2 + 1];
        state.duration = heap.doubles[at / 2 + 2];
        state.speed = heap.floats[at + 6];
        state.share = heap.floats[at + 7];
        state.finished = heap.words[at + 8] !== 0;
        return state;
    }

    /** A curve's value, through every blend and layer. A clip that lacks it has it at zero. */
    getCurve(name: string): number {
        const { output, error } = scratch;
        check(c.mw_animator_get_curve(this.animator, this.handle.getString(name), output, error));
        return heap.floats[output >> 2];
    }

    /** Sets `pose`, which is of the same asset, to what is playing now. */
    evaluate(pose: Pose): Pose {
        check(
            c.mw_animator_evaluate(
                this.animator,
                0,
                pose.edit(),
                this.handle.getScratchPoses(),
                scratch.error,
            ),
        );
        return pose;
    }

    /** The whole of playback, as bytes that mean the same on any machine. */
    save(): Uint8Array {
        const { output, error } = scratch;
        check(c.mw_animator_save(this.animator, 0, 0, output, error));
        const sizeBytes = readOutput();
        const list = borrowList(sizeBytes);
        check(c.mw_animator_save(this.animator, list, sizeBytes, output, error));
        return readBytes(list, sizeBytes);
    }

    /** Carries on as the playback that was saved would. */
    restore(saved: Uint8Array | ArrayBuffer): this {
        const bytes = viewBytes(saved, "a Uint8Array or an ArrayBuffer to restore");
        const { animator } = this;
        const transition = this.getTransition();
        writeSized(scratch.options, 16).word(0).word(0).word(transition);
        withMemory(allocateCopy(bytes), (copy) => {
            check(
                c.mw_animator_load(
                    animator,
                    this.handle.address,
                    copy,
                    bytes.length,
                    scratch.options,
                    scratch.error,
                ),
            );
        });
        return this.onJump();
    }

    /** @internal Called when the pose may have changed with no time passing. */
    protected onJump(): this {
        return this;
    }

    protected override release(): void {
        c.free(this.transitionMemory);
    }

    /** Writes mw_play_options to `scratch.options`. */
    private beginPlay(clip: number, options: PlayOptions): Address {
        const { animator } = this;
        const { time = 0, speed = 1, loop = true, fade = 0, layer = 0 } = options;
        if (options.transition !== undefined) {
            this.getTransition();
            this.handle.getScratchPoses();
            c.mw_animator_copy((before ||= allocate(ANIMATOR_BYTES)), animator);
        }
        // To C, a speed of zero asks for the default.
        const isPaused = Math.fround(speed) === 0;
        const flags =
            (isPaused ? MW_PLAY_PAUSED : 0) | (options.matchPhase ? MW_PLAY_MATCH_PHASE : 0);
        writeSized(scratch.options, 40)
            .word(clip)
            .double(time)
            .float(speed)
            .word(loop ? 0 : 1)
            .float(fade)
            .word(whole(layer, "layer"))
            .word(flags);
        return animator;
    }

    private endPlay(played: Status, { transition: seconds }: PlayOptions): this {
        check(played);
        if (seconds !== undefined) {
            const { animator, transition } = this;
            const poses = this.handle.getScratchPoses();
            const status = c.mw_animator_transition_from(
                animator,
                before,
                seconds,
                transition,
                poses,
                scratch.error,
            );
            if (status) c.mw_animator_copy(animator, before);
            check(status);
        }
        return this.onJump();
    }

    private getTransition(): Address {
        if (!this.transition) {
            const { address } = this.handle;
            const sizeBytes = c.mw_transition_size_bytes(address);
            this.transitionMemory = allocate(sizeBytes);
            check(
                c.mw_transition_init(
                    address,
                    this.transitionMemory,
                    sizeBytes,
                    scratch.output,
                    scratch.error,
                ),
            );
            this.transition = readOutput();
        }
        return this.transition;
    }

    private writeClips(clips: readonly ClipWeight[]): Address {
        const list = borrowList(8 * clips.length);
        for (let i = 0; i < clips.length; i++)
            write(list + 8 * i)
                .word(this.asset.findClip(clips[i].clip))
                .float(clips[i].weight);
        return list;
    }
}
