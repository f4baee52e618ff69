// Chromium, and a folder served on the loopback address for it to open.
import { execFileSync } from "node:child_process";
import { type Browser, chromium } from "playwright-core";
import { preview } from "vite";

/** The one in $CHROMIUM, or else on the path. Without a GPU it draws in software. */
export function launchChromium(...flags: string[]): Promise<Browser> {
    const executablePath =
        process.env.CHROMIUM ??
        execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    return chromium.launch({
        executablePath,
        args: ["--enable-unsafe-swiftshader", "--disable-quic", ...flags],
    });
}

export interface Site {
    /** Ends with a slash. */
    url: string;
    close(): Promise<void>;
}

export const ISOLATION = {
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Embedder-Policy": "require-corp",
};

/** Serves files as they are. An isolated site has the headers that shared memory needs. */
export async function serveFolder(folder: string, { isolated = false } = {}): Promise<Site> {
    const server = await preview({
        configFile: false,
        logLevel: "silent",
        appType: "mpa",
        root: folder,
        build: { outDir: "." },
        preview: { host: "127.0.0.1", port: 0, headers: isolated ? ISOLATION : {} },
    });
    const url = server.resolvedUrls?.local[0];
    if (!url) throw new Error(`cannot serve ${folder}`);
    return { url, close: () => server.close() };
}
