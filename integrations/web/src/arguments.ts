// WebAssembly turns any value into a number without a word, so these check before it can.
import { MarrowError } from "./error.js";

/** MW_NONE. */
export const NONE = 0xffffffff;

/** A clip, joint, mesh or the like: its name, or its index in the asset's list. */
export type Key = string | number;

/** Gives `value` if it fits a uint32_t. */
export function whole(value: number, name: string): number {
    if (value >>> 0 !== value)
        throw new MarrowError(
            "ARGUMENT",
            `${name} is ${value}; it must be a whole number, 0 or more`,
        );
    return value;
}

/** A view of the same bytes. */
export function viewBytes(source: ArrayBuffer | ArrayBufferView, wanted: string): Uint8Array {
    if (source instanceof ArrayBuffer) return new Uint8Array(source);
    if (ArrayBuffer.isView(source))
        return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
    throw new MarrowError("ARGUMENT", `give ${wanted}`);
}

const MOST_NAMES_LISTED = 12;

export function findIndex(list: readonly { name: string }[], key: Key, kind: string): number {
    if (typeof key === "number" && key >>> 0 === key && key < list.length) return key;
    for (let i = 0; i < list.length; i++) if (list[i].name === key) return i;
    throw describeAbsence(list, key, kind);
}

function describeAbsence(list: readonly { name: string }[], key: Key, kind: string): MarrowError {
    const names = list.slice(0, MOST_NAMES_LISTED).map(({ name }) => JSON.stringify(name));
    const more = list.length > names.length ? ` and ${list.length - names.length} more` : "";
    const has = names.length ? names.join(", ") + more : "none";
    const asked = typeof key === "string" ? JSON.stringify(key) : key;
    return new MarrowError("ARGUMENT", `there is no ${kind} ${asked}; the asset has ${has}`);
}
