// What passes between the caller's thread and a worker, which does one job and ends.
import type { FileTable } from "./files.js";
import type { BakeMessage, BakeProgress } from "./messages.js";

export type Job =
    | { kind: "bake"; recipeJson?: string; recipePath?: string }
    | { kind: "export"; bytes: Uint8Array; library?: Uint8Array; lod: number; inPlace: boolean }
    | { kind: "count"; paths: readonly string[] };

export interface Request {
    module: WebAssembly.Module;
    job: Job;
    /** Without these, Node reads the disk. */
    files?: FileTable;
}

export interface Outcome {
    bytes?: Uint8Array<ArrayBuffer>;
    images: Map<string, Uint8Array<ArrayBuffer>>;
    inputs: string[];
    triangleCounts: number[];
}

export type Reply = { progress: BakeProgress } | { message: BakeMessage } | { outcome: Outcome };

/** What differs between Node and a browser. */
export interface Platform {
    compile(): Promise<WebAssembly.Module>;
    /** Starts a worker, and gives the function that ends it. */
    start(
        request: Request,
        receive: (reply: Reply) => void,
        fail: (error: Error) => void,
    ): () => void;
}
