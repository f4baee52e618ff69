// The baker, for Node and browsers. Each call works in a worker of its own, and writes no file.
import { bytesOf } from "./files.js";
import type { BakeMessage } from "./messages.js";
import type { Recipe } from "./recipe.js";
import { type BakeOptions, run } from "./run.js";

export type { FileContents, Files } from "./files.js";
export { BakeError, type BakeMessage, type BakeProgress } from "./messages.js";
export type { Length, Recipe, RecipeClip, RecipeEvent } from "./recipe.js";
export type { BakeOptions } from "./run.js";

export interface BakeResult {
    /** The .marrow file. */
    bytes: Uint8Array<ArrayBuffer>;
    /** Notes and warnings. */
    messages: BakeMessage[];
    /** With `textures: "extract"`, the images that belong beside the file, by their paths. */
    images: Map<string, Uint8Array<ArrayBuffer>>;
    /** The paths that were read, in order. */
    inputs: string[];
}

export interface ExportOptions extends Omit<BakeOptions, "onProgress"> {
    /** The level of detail. Default: 0. */
    lod?: number;
    /** Leaves root motion out. */
    inPlace?: boolean;
    /** A clip library whose clips to add. */
    library?: Uint8Array | ArrayBuffer;
}

export interface ExportResult {
    /** The .glb file. */
    bytes: Uint8Array<ArrayBuffer>;
    /** What glTF could not hold. */
    messages: BakeMessage[];
}

function required<Value>(bytes: Value | undefined): Value {
    if (!bytes) throw new Error("the baker gave neither a file nor an error");
    return bytes;
}

/**
 * Bakes a character and its clips, or a clip library. Rejects with a `BakeError` that says why not.
 * @param recipe The recipe itself, or the path of one, whose own paths start from its folder.
 */
export async function bake(
    recipe: Recipe | string,
    options: BakeOptions = {},
): Promise<BakeResult> {
    // As within a recipe, either slash ends a folder.
    const source =
        typeof recipe === "string"
            ? { recipePath: recipe.replaceAll("\\", "/") }
            : { recipeJson: JSON.stringify(recipe) };
    const { bytes, messages, images, inputs } = await run({ kind: "bake", ...source }, options);
    return { bytes: required(bytes), messages, images, inputs };
}

/** Turns a baked file into binary glTF. Images that it only names are looked for in `files`. */
export async function exportGlb(
    baked: Uint8Array | ArrayBuffer,
    options: ExportOptions = {},
): Promise<ExportResult> {
    const { lod = 0, inPlace = false } = options;
    if (lod !== lod >>> 0) throw new RangeError(`lod is ${lod}; give a whole number from 0`);
    const library = options.library && bytesOf(options.library);
    const job = { kind: "export", bytes: bytesOf(baked), library, lod, inPlace } as const;
    const { bytes, messages } = await run(job, options);
    return { bytes: required(bytes), messages };
}

/** The triangles in each source, without baking it. This tells a character from its clip files. */
export async function countTriangles(
    paths: readonly string[],
    options: Pick<BakeOptions, "files" | "signal"> = {},
): Promise<number[]> {
    return (await run({ kind: "count", paths }, options)).triangleCounts;
}
