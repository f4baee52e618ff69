// What the baker says as it works.

/** In the order of mw_bake_level. */
export const LEVELS = ["note", "warning", "error"] as const;
/** In the order of mw_bake_stage, which is the order in which they come. */
export const STAGES = ["reading", "meshes", "clips", "writing"] as const;

export interface BakeMessage {
    /** A choice was made for you; the result may not be what you want; there is no result. */
    level: (typeof LEVELS)[number];
    /** "FILE: cause; remedy". It quotes names as the model has them, so never show it as HTML. */
    text: string;
}

export interface BakeProgress {
    stage: (typeof STAGES)[number];
    /** Of this stage, from 0 to 1. */
    fraction: number;
}

/** The baker refused its input or ran out of memory. The message is the first error's. */
export class BakeError extends Error {
    override readonly name = "BakeError";

    /** @param messages All that was said, the notes and warnings before the error included. */
    constructor(readonly messages: BakeMessage[]) {
        super(messages.find(({ level }) => level === "error")?.text);
    }
}
