// Does one job in a worker. Nothing is freed, since the whole instance goes with the worker.
import createLibrary, { type Host, type Library } from "./library.js";
import { LEVELS, STAGES } from "./messages.js";
import type { Job, Outcome, Reply, Request } from "./protocol.js";

/** Gives undefined if there is no such file. */
export type FileReader = (path: string) => Uint8Array | undefined;

function instantiate(module: WebAssembly.Module, host: Host): Promise<Library> {
    return new Promise((resolve, reject) => {
        createLibrary({
            host,
            instantiateWasm(imports, receive) {
                WebAssembly.instantiate(module, imports).then(receive).catch(reject);
                return {};
            },
        }).then(resolve, reject);
    });
}

function copyIn(library: Library, bytes: Uint8Array | undefined): number {
    if (!bytes) return 0;
    const address = bytes.length < 2 ** 31 ? library._malloc(bytes.length || 1) : 0;
    if (!address)
        throw new Error(`out of memory for a file of ${bytes.length} bytes; export it in parts`);
    library.HEAPU8.set(bytes, address);
    return address;
}

function call(library: Library, job: Job, outcome: Outcome): void {
    const text = (value?: string) =>
        value === undefined ? 0 : copyIn(library, new TextEncoder().encode(`${value}\0`));
    if (job.kind === "bake") {
        library._web_bake(text(job.recipeJson), text(job.recipePath));
    } else if (job.kind === "count") {
        outcome.triangleCounts = job.paths.map((path) => library._web_count_triangles(text(path)));
    } else {
        const character = [copyIn(library, job.bytes), job.bytes.length] as const;
        const clips = [copyIn(library, job.library), job.library?.length ?? 0] as const;
        library._web_export_glb(...character, ...clips, job.lod, Number(job.inPlace));
    }
}

/** Ends by sending the outcome, whatever happens. */
export async function runJob(
    { module, job }: Request,
    read: FileReader,
    send: (reply: Reply) => void,
): Promise<void> {
    const outcome: Outcome = { images: new Map(), inputs: [], triangleCounts: [] };
    try {
        const library: Library = await instantiate(module, {
            readFile(path) {
                const bytes = read(path);
                return { address: copyIn(library, bytes), size: bytes?.length ?? 0 };
            },
            progress(stage, fraction) {
                send({ progress: { stage: STAGES[stage], fraction } });
            },
            message(level, text) {
                send({ message: { level: LEVELS[level], text } });
            },
            input: (path) => outcome.inputs.push(path),
            image: (path, bytes) => outcome.images.set(path, bytes),
            output: (bytes) => (outcome.bytes = bytes),
        });
        call(library, job, outcome);
    } catch (error) {
        const cause = error instanceof Error ? error.message : String(error);
        send({ message: { level: "error", text: `the baker stopped: ${cause}` } });
    }
    send({ outcome });
}
