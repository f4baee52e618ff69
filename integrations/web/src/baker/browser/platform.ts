// Bundlers find the worker and the WebAssembly by the form of these two `new URL`.
import type { Platform, Reply } from "../protocol.js";

export const platform: Platform = {
    async compile() {
        const response = await fetch(new URL("../library.wasm", import.meta.url));
        if (!response.ok)
            throw new Error(`cannot load the baker: ${response.url} gave ${response.status}`);
        return WebAssembly.compile(await response.arrayBuffer());
    },

    start(request, receive, fail) {
        const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
        worker.onmessage = (event: MessageEvent<Reply>) => {
            receive(event.data);
        };
        worker.onerror = (event) => {
            fail(
                new Error(
                    `the baker's worker failed: ${event.message || "its script did not load"}`,
                ),
            );
        };
        worker.postMessage(request);
        return () => {
            worker.terminate();
        };
    },
};
