// Starting the one WebAssembly module that everything shares.
import { whole } from "./arguments.js";
import { download } from "./download.js";
import { MarrowError } from "./error.js";
import { noteEvent } from "./events.js";
import { allocate, c, heap, useModule, viewMemory } from "./wasm/heap.js";
import { instantiate, type WorkerStart } from "./wasm/instantiate.js";

export interface RuntimeOptions {
    /**
     * How many workers help crowds, if the page is cross-origin isolated; otherwise none can. The
     * default is one fewer than the processors, and at most 3.
     */
    workers?: number;
    /** Where `marrow.wasm` or `marrow-shared.wasm` is, if a bundler has not kept it with the code. */
    locateFile?: (name: string) => string | URL;
}

export interface RuntimeStatistics {
    workers: number;
    /** Tasks that they have run, wrapping at 2^32. */
    workerTasks: number;
    /** In use by marrow's objects. */
    allocatedBytes: number;
    /** The size of the WebAssembly memory, which never shrinks. */
    memoryBytes: number;
}

/** In pages of 64 KB, as runtime/build links the module. */
const MEMORY = { initial: 32, maximum: 32768 };
const STACK_BYTES = 256 * 1024;
/** Packing and uploading stay on the page's thread, so more would gain little. */
const DEFAULT_MOST_WORKERS = 3;
const MOST_WORKERS = 64;

let starting: Promise<void> | undefined;
/** Kept, so that no browser collects one in the middle of a task. */
let workers: Worker[] | undefined;

/** `Asset.load` does this for you. To give options, call it before anything else. */
export async function initialize(options?: RuntimeOptions): Promise<void> {
    if (starting && options)
        throw new MarrowError(
            "STATE",
            "marrow has started; call initialize before loading anything",
        );
    starting ??= start(options ?? {}).catch((error: unknown) => {
        starting = undefined;
        throw error;
    });
    return starting;
}

export function readRuntimeStatistics(): RuntimeStatistics {
    if (!workers)
        throw new MarrowError("STATE", "marrow has not started; await initialize() first");
    return {
        workers: workers.length,
        workerTasks: c.web_count_worker_tasks() >>> 0,
        allocatedBytes: c.web_count_allocated_bytes(),
        memoryBytes: heap.bytes.length,
    };
}

function countWorkers(wanted: number | undefined): number {
    if (wanted !== undefined) whole(wanted, "workers");
    if (!globalThis.crossOriginIsolated) return 0;
    const spare = Math.min(navigator.hardwareConcurrency - 1, DEFAULT_MOST_WORKERS);
    return Math.min(wanted ?? spare, MOST_WORKERS);
}

function locate(shared: boolean, { locateFile }: RuntimeOptions): string | URL {
    if (locateFile) return locateFile(shared ? "marrow-shared.wasm" : "marrow.wasm");
    // Spelt out, so that bundlers find the files.
    return shared
        ? new URL("./marrow-shared.wasm", import.meta.url)
        : new URL("./marrow.wasm", import.meta.url);
}

async function compile(source: string | URL): Promise<WebAssembly.Module> {
    const bytes = await download(source);
    try {
        return await WebAssembly.compile(bytes);
    } catch (cause) {
        const reason =
            bytes[0] === 0
                ? `marrow needs WebAssembly with SIMD: ${String(cause)}`
                : "it is not WebAssembly; serve the package's file there, or give locateFile";
        throw new MarrowError("UNSUPPORTED", `cannot run ${String(source)}: ${reason}`, { cause });
    }
}

async function start(options: RuntimeOptions): Promise<void> {
    const count = countWorkers(options.workers);
    const shared = count > 0;
    const module = await compile(locate(shared, options));
    const memory = new WebAssembly.Memory({ ...MEMORY, shared });
    const onGrowth = () => {
        viewMemory(memory);
    };
    useModule(await instantiate(module, memory, { onGrowth, onEvent: noteEvent }), memory);
    workers = Array.from({ length: count }, (_, i) => startWorker(module, memory, i + 1)).filter(
        (worker) => worker !== null,
    );
    c.web_set_thread_count(count + 1);
}

/** Nothing waits for it to start: the page's thread runs whatever no worker has taken. */
function startWorker(
    module: WebAssembly.Module,
    memory: WebAssembly.Memory,
    threadIndex: number,
): Worker | null {
    const warn = () => {
        console.warn("marrow cannot run a worker; serve its files from the page's own origin");
    };
    try {
        const worker = new Worker(new URL("./wasm/worker.js", import.meta.url), { type: "module" });
        const stackTop = allocate(STACK_BYTES) + STACK_BYTES;
        worker.onerror = warn;
        worker.postMessage({ module, memory, stackTop, threadIndex } satisfies WorkerStart);
        return worker;
    } catch {
        warn();
        return null;
    }
}
