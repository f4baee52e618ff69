// Steps through a C struct's fields in the order of its header. marrow's public structs keep their
// layouts for good, and one that grows goes by its `struct_size`.
import type { Address } from "./exports.js";
import { heap, readString } from "./heap.js";

export type Triple = readonly [number, number, number];

export class Reader {
    constructor(private at: Address) {}

    skip(sizeBytes: number): this {
        this.at += sizeBytes;
        return this;
    }

    /** A uint32_t, a pointer or a size_t. */
    word(): number {
        return heap.words[(this.at += 4) / 4 - 1];
    }

    float(): number {
        return heap.floats[(this.at += 4) / 4 - 1];
    }

    double(): number {
        this.at = (this.at + 15) & ~7;
        return heap.doubles[this.at / 8 - 1];
    }

    string(): string {
        return readString(this.word());
    }

    triple(): Triple {
        return [this.float(), this.float(), this.float()];
    }
}

class Writer {
    at: Address = 0;

    word(value: number): this {
        heap.words[this.at >> 2] = value;
        this.at += 4;
        return this;
    }

    float(value: number): this {
        heap.floats[this.at >> 2] = value;
        this.at += 4;
        return this;
    }

    double(value: number): this {
        this.at = (this.at + 15) & ~7;
        heap.doubles[(this.at >> 3) - 1] = value;
        return this;
    }

    floats(values: ArrayLike<number>): this {
        heap.floats.set(values, this.at >> 2);
        this.at += 4 * values.length;
        return this;
    }
}

const writer = new Writer();

/** There is one writer, so finish a struct before starting the next. */
export function write(address: Address): Writer {
    writer.at = address;
    return writer;
}

/** Zeroes a struct that begins with `struct_size`, sets that, and goes on from its second field. */
export function writeSized(address: Address, sizeBytes: number): Writer {
    heap.bytes.fill(0, address, address + sizeBytes);
    return write(address).word(sizeBytes);
}
