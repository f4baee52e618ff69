// A worker: the page's module on the page's memory, with a stack of its own.
import { instantiate, type WorkerStart } from "./instantiate.js";

function refuse(): never {
    throw new Error("a worker of marrow called what only the page may");
}

async function work({ module, memory, stackTop, threadIndex }: WorkerStart): Promise<void> {
    const c = await instantiate(module, memory, { onGrowth: refuse, onEvent: refuse });
    c.stackRestore(stackTop);
    c.web_work(threadIndex);
}

self.onmessage = ({ data }: MessageEvent<WorkerStart>) => {
    work(data).catch(reportError);
};
