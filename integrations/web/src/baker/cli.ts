#!/usr/bin/env node
// The package's `marrow`: the native command's own code, as WebAssembly.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

type Command = (options: {
    arguments: string[];
    wasmBinary: Uint8Array;
    quit(status: number, reason: unknown): void;
}) => Promise<unknown>;

const NEEDS: Partial<Record<string, string>> = {
    batch: "starts processes; run `marrow bake` for each character, or use the native marrow",
    view: "opens a window; use `marrow preview`, or the native marrow",
};

const words = process.argv.slice(2);
const need = NEEDS[words[0]];
if (typeof need === "string") {
    console.error(`marrow: error: this marrow is WebAssembly, and \`${words[0]}\` ${need}`);
    process.exit(2);
}

const command = createRequire(import.meta.url)("./command.cjs") as Command;
await command({
    // The C inside takes only a slash as the end of a folder.
    arguments:
        process.platform === "win32" ? words.map((word) => word.replaceAll("\\", "/")) : words,
    wasmBinary: readFileSync(new URL("./command.wasm", import.meta.url)),
    quit(status, reason) {
        const isExit = typeof reason === "object" && reason !== null && "status" in reason;
        if (!isExit) console.error(`marrow: error: it stopped: ${String(reason)}`);
        process.exit(status);
    },
});
