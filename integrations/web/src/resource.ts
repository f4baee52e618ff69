/// <reference lib="esnext.disposable" preserve="true" />
import { MarrowError } from "./error.js";

// Where the language lacks it, compilers of `using` look for this symbol.
(Symbol as { dispose?: symbol }).dispose ??= Symbol.for("Symbol.dispose");

/** Holds WebAssembly memory, which the garbage collector cannot free. Dispose of it when done. */
export abstract class Resource {
    private isDisposed = false;

    get disposed(): boolean {
        return this.isDisposed;
    }

    /** Any other use afterwards throws. A second call does nothing. */
    dispose(): void {
        if (this.isDisposed) return;
        this.isDisposed = true;
        this.release();
    }

    [Symbol.dispose](): void {
        this.dispose();
    }

    /** @internal */
    requireLive(kind: string): void {
        if (this.isDisposed) throw new MarrowError("STATE", `this ${kind} has been disposed of`);
    }

    protected abstract release(): void;
}
