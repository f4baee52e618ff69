import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import type { Platform } from "../protocol.js";

export const platform: Platform = {
    async compile() {
        return WebAssembly.compile(await readFile(new URL("../library.wasm", import.meta.url)));
    },

    start(request, receive, fail) {
        // Some of the program's own flags, such as --input-type, would stop a worker.
        const worker = new Worker(new URL("./worker.js", import.meta.url), {
            workerData: request,
            execArgv: [],
        });
        worker.on("message", receive).on("error", fail);
        return () => void worker.terminate();
    },
};
