// The module, its memory, and how a failed call becomes an exception.
import { type ErrorCode, MarrowError } from "../error.js";
import type { Address, Exports, Status } from "./exports.js";

/** Views of the whole memory. They are replaced when it grows, so keep none across an allocation. */
export const heap = {
    bytes: new Uint8Array<ArrayBufferLike>(new ArrayBuffer(0)),
    words: new Uint32Array<ArrayBufferLike>(new ArrayBuffer(0)),
    floats: new Float32Array<ArrayBufferLike>(new ArrayBuffer(0)),
    doubles: new Float64Array<ArrayBufferLike>(new ArrayBuffer(0)),
};

export let c: Exports;

/** Room for the arguments and results of one call at a time. */
export const scratch = { error: 0, options: 0, input: 0, output: 0, instance: 0 };
const SCRATCH_BYTES = 256;

export function viewMemory({ buffer }: WebAssembly.Memory): void {
    heap.bytes = new Uint8Array(buffer);
    heap.words = new Uint32Array(buffer);
    heap.floats = new Float32Array(buffer);
    heap.doubles = new Float64Array(buffer);
}

export function useModule(exports: Exports, memory: WebAssembly.Memory): void {
    c = exports;
    viewMemory(memory);
    c._initialize();
    scratch.error = allocate(SCRATCH_BYTES);
    scratch.options = allocate(SCRATCH_BYTES);
    scratch.input = allocate(SCRATCH_BYTES);
    scratch.output = allocate(SCRATCH_BYTES);
    scratch.instance = allocate(SCRATCH_BYTES);
}

/** Throws what a call that was given `scratch.error` failed with. */
export function check(status: Status): void {
    if (status === 0) return;
    const code = readString(c.mw_status_name(status)).replace("MW_ERROR_", "") as ErrorCode;
    throw new MarrowError(code, readString(scratch.error + 4));
}

/** The pointer or count that a call left in `scratch.output`. */
export function readOutput(): number {
    return heap.words[scratch.output >> 2];
}

export function allocate(sizeBytes: number): Address {
    const address = sizeBytes < 2 ** 31 ? c.web_allocate(sizeBytes) : 0;
    if (!address)
        throw new MarrowError(
            "MEMORY",
            `no memory for ${sizeBytes} bytes; WebAssembly has 2 GB in all`,
        );
    return address;
}

export function allocateCopy(bytes: Uint8Array): Address {
    const address = allocate(bytes.length);
    heap.bytes.set(bytes, address);
    return address;
}

export function allocateString(text: string): Address {
    return allocateCopy(new TextEncoder().encode(text + "\0"));
}

/** Lends `use` a block of memory. */
export function withMemory<T>(address: Address, use: (address: Address) => T): T {
    try {
        return use(address);
    } finally {
        c.free(address);
    }
}

export function readBytes(address: Address, sizeBytes: number): Uint8Array<ArrayBuffer> {
    return heap.bytes.slice(address, address + sizeBytes);
}

const decoder = new TextDecoder();

export function readString(address: Address): string {
    // A copy, since TextDecoder refuses shared memory.
    return decoder.decode(readBytes(address, heap.bytes.indexOf(0, address) - address));
}

/** For a list that is passed to one call. It grows to the longest so far. */
export function borrowList(sizeBytes: number): Address {
    if (sizeBytes > list.sizeBytes) {
        const address = allocate(sizeBytes);
        c.free(list.address);
        list.address = address;
        list.sizeBytes = sizeBytes;
    }
    return list.address;
}

const list = { address: 0, sizeBytes: 0 };
