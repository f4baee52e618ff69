import type { Address, Exports } from "./exports.js";

/** What the module calls. It calls neither on a worker. */
export interface Callbacks {
    onGrowth: () => void;
    onEvent: (instance: number, event: Address) => void;
}

/** What a worker is sent to start it. */
export interface WorkerStart {
    module: WebAssembly.Module;
    memory: WebAssembly.Memory;
    stackTop: Address;
    threadIndex: number;
}

export async function instantiate(
    module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    callbacks: Callbacks,
): Promise<Exports> {
    const instance = await WebAssembly.instantiate(module, {
        env: { memory, emscripten_notify_memory_growth: callbacks.onGrowth },
        marrow: { note_event: callbacks.onEvent },
    });
    return instance.exports as unknown as Exports;
}
