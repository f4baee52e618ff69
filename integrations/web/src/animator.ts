import type { Asset } from "./asset.js";
import { MarrowError } from "./error.js";
import { notes, type PlaybackEvent } from "./events.js";
import { ANIMATOR_BYTES, Motion, Playback } from "./playback.js";
import type { Address } from "./wasm/exports.js";
import { allocate, c, check, scratch } from "./wasm/heap.js";

/** Playback for one character outside any crowd. It starts at rest. */
export class Animator extends Playback {
    /** Called inside `advance`, once the whole step is made, so it may do anything but advance. */
    onEvent: ((event: PlaybackEvent) => void) | null = null;
    private readonly memory: Address;
    private readonly motion = new Motion();
    private isAdvancing = false;

    constructor(asset: Asset) {
        super(asset, asset.handle);
        this.memory = allocate(ANIMATOR_BYTES);
        check(c.mw_animator_init(this.memory, this.handle.hold().address, scratch.error));
    }

    /** @internal */
    protected override get animator(): Address {
        this.requireLive("animator");
        return this.memory;
    }

    /** Moves playback on, and gives the root motion. The next call overwrites the object. */
    advance(seconds: number): Readonly<Motion> {
        // The inner step's motion would take the place of the outer one's.
        if (this.isAdvancing)
            throw new MarrowError("STATE", "an animator's onEvent may not advance that animator");
        const first = notes.count;
        this.isAdvancing = true;
        try {
            check(c.web_animator_advance(this.animator, seconds, scratch.output, scratch.error));
            this.motion.read(scratch.output);
            for (let i = first; i < notes.count && !this.disposed; i++)
                this.onEvent?.(notes.all[i].describe(this.asset));
        } finally {
            this.isAdvancing = false;
            notes.count = first;
        }
        return this.motion;
    }

    protected override release(): void {
        super.release();
        c.free(this.memory);
        this.handle.letGo();
    }
}
