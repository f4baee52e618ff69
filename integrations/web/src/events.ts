// Events are noted while the C code steps, and delivered once it has returned. So a handler may call
// anything, and may throw.
import type { AssetInfo, EventInfo } from "./asset-info.js";
import type { Address } from "./wasm/exports.js";
import { heap } from "./wasm/heap.js";

/** An event that playback has just passed. The object is used again, so copy what you keep. */
export interface PlaybackEvent extends EventInfo {
    readonly clip: number;
    readonly layer: number;
    /** The clip's share of its layer at that moment, times the layer's weight. */
    readonly weight: number;
    /** No clip of its layer weighs more. */
    readonly heaviest: boolean;
    /** The same, among clips with an event of this name. In a blend, this is the footstep to play. */
    readonly heaviestOfName: boolean;
    /** Its play has been replaced or stopped. */
    readonly fadingOut: boolean;
}

class Note {
    instance = 0;
    index = 0;
    readonly event = {
        name: "",
        time: NaN,
        duration: NaN,
        payload: "",
        value: NaN,
        clip: 0,
        layer: 0,
        weight: NaN,
        heaviest: false,
        heaviestOfName: false,
        fadingOut: false,
    };

    describe(asset: AssetInfo): PlaybackEvent {
        const { event } = this;
        const info = asset.clips[event.clip].events[this.index];
        event.name = info.name;
        event.time = info.time;
        event.duration = info.duration;
        event.payload = info.payload;
        event.value = info.value;
        return event;
    }
}

/** A stack, since a handler may step something else. A step's notes start at the `count` before it. */
export const notes = { all: [] as Note[], count: 0 };

/** Copies an mw_event. */
export function noteEvent(instance: number, address: Address): void {
    const note = (notes.all[notes.count++] ??= new Note());
    const { event } = note;
    const at = address >> 2;
    const flags = heap.words[at + 11];
    note.instance = instance;
    event.clip = heap.words[at + 1];
    note.index = heap.words[at + 2];
    event.weight = heap.floats[at + 3];
    event.layer = heap.words[at + 4];
    event.heaviest = (flags & 1) !== 0;
    event.heaviestOfName = (flags & 2) !== 0;
    event.fadingOut = (flags & 4) !== 0;
}
