import { readFileSync, statSync } from "node:fs";
import { parentPort, workerData } from "node:worker_threads";
import { bytesOf, type FileTable, findFile } from "../files.js";
import { type FileReader, runJob } from "../job.js";
import type { Request } from "../protocol.js";

/** A model may name anything as a texture, and reading a pipe or a device might never end. */
function readDisk(path: string): Uint8Array | undefined {
    try {
        if (!statSync(path).isFile()) return undefined;
    } catch {
        return undefined;
    }
    return readFileSync(path);
}

async function readerOf(files: FileTable): Promise<FileReader> {
    const table: FileTable<Uint8Array> = new Map();
    for (const [path, file] of files)
        table.set(path, bytesOf(file instanceof Blob ? await file.arrayBuffer() : file));
    return (path) => findFile(table, path);
}

const request = workerData as Request;
await runJob(request, request.files ? await readerOf(request.files) : readDisk, (reply) => {
    parentPort?.postMessage(reply);
});
