// Gives a job to a worker of its own. Ending the worker cancels the job at once, and frees its memory.
import { platform as browser } from "./browser/platform.js";
import { type Files, tabulate } from "./files.js";
import { BakeError, type BakeMessage, type BakeProgress } from "./messages.js";
import type { Job, Outcome, Platform, Reply } from "./protocol.js";

export interface BakeOptions {
    /** Every file that is read comes from these. Without them, Node reads the disk. */
    files?: Files;
    onProgress?: (progress: BakeProgress) => void;
    /** Called for each as it comes, errors included. */
    onMessage?: (message: BakeMessage) => void;
    /** Aborting rejects the promise with the signal's reason. */
    signal?: AbortSignal;
}

async function choosePlatform(): Promise<Platform> {
    if (typeof process !== "object" || !import.meta.url.startsWith("file:")) return browser;
    // In a variable, so that bundlers leave Node's modules out.
    const path = "./node/platform.js";
    const node = (await import(/* @vite-ignore */ /* webpackIgnore: true */ path)) as {
        platform: Platform;
    };
    return node.platform;
}

let compiled: WebAssembly.Module | undefined;

/** Rejects with a BakeError if any message is an error. */
export async function run(
    job: Job,
    options: BakeOptions,
): Promise<Outcome & { messages: BakeMessage[] }> {
    const { signal } = options;
    const files = options.files && tabulate(options.files);
    const platform = await choosePlatform();
    const module = (compiled ??= await platform.compile());
    signal?.throwIfAborted();

    const messages: BakeMessage[] = [];
    const ended = new AbortController();
    let stop: (() => void) | undefined;
    try {
        const outcome = await new Promise<Outcome>((resolve, reject) => {
            const fail = (reason: unknown) => {
                ended.abort();
                // eslint-disable-next-line @typescript-eslint/prefer-promise-reject-errors -- it is the caller's own
                reject(reason);
            };
            const receive = (reply: Reply) => {
                if (ended.signal.aborted) return;
                try {
                    if ("outcome" in reply) resolve(reply.outcome);
                    else if ("progress" in reply) options.onProgress?.(reply.progress);
                    else {
                        messages.push(reply.message);
                        options.onMessage?.(reply.message);
                    }
                } catch (error) {
                    fail(error);
                }
            };
            signal?.addEventListener(
                "abort",
                () => {
                    fail(signal.reason);
                },
                { signal: ended.signal },
            );
            stop = platform.start({ module, job, files }, receive, fail);
        });
        if (messages.some(({ level }) => level === "error")) throw new BakeError(messages);
        return { ...outcome, messages };
    } finally {
        ended.abort();
        stop?.();
    }
}
