import { bytesOf, findFile } from "../files.js";
import { runJob } from "../job.js";
import type { Request } from "../protocol.js";

// Only workers have it. With it, a file that the bake does not ask for is never read.
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

onmessage = ({ data: request }: MessageEvent<Request>) => {
    const read = (path: string) => {
        const file = request.files && findFile(request.files, path);
        return (
            file &&
            bytesOf(file instanceof Blob ? new FileReaderSync().readAsArrayBuffer(file) : file)
        );
    };
    void runJob(request, read, (reply) => {
        postMessage(reply);
    });
};
