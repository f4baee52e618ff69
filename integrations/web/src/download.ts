import { MarrowError } from "./error.js";

/** Fetches a URL. Node.js also reads paths and `file:` URLs. */
export async function download(source: string | URL): Promise<Uint8Array<ArrayBuffer>> {
    try {
        const isNode = typeof process !== "undefined" && typeof location === "undefined";
        if (isNode && !/^(https?|data|blob):/.test(String(source))) return await readFile(source);
        const response = await fetch(source);
        if (!response.ok) throw new Error(`the server answered ${response.status}`);
        return new Uint8Array(await response.arrayBuffer());
    } catch (cause) {
        const reason = cause instanceof Error ? cause.message : String(cause);
        throw new MarrowError("SYSTEM", `cannot read ${String(source)}: ${reason}`, { cause });
    }
}

async function readFile(source: string | URL): Promise<Uint8Array<ArrayBuffer>> {
    // In a variable, so that bundlers leave it alone.
    const name = "node:fs/promises";
    const files = (await import(
        /* @vite-ignore */ /* webpackIgnore: true */ name
    )) as typeof import("node:fs/promises");
    return files.readFile(String(source).startsWith("file:") ? new URL(source) : source);
}
