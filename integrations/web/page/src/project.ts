// Sorts a handful of files into a character, its clip files and what those refer to.
import { countTriangles, type Recipe } from "marrow/baker";
import type { FileSet } from "./drop.js";
import { formatError } from "./format.js";

export interface Project {
    files: FileSet;
    recipe: Recipe;
    /** Where the recipe came from, if it was a file. */
    recipePath?: string;
}

/** What the user asked for. A drop may be either. */
export type Intent = "open" | "add" | "either";

const SOURCE = /\.(fbx|glb|gltf|vrm)$/i;
const COMPANION = /\.(bin|png|jpe?g|webp|tga|bmp|gif|psd|tiff?|dds|ktx2?|avif|exr)$/i;

export function fileName(path: string): string {
    return path.replace(/.*[/\\]/s, "");
}

export function projectName({ recipe }: Project): string {
    return fileName(recipe.model ?? "character").replace(/\.[^.]*$/, "");
}

/** Adds each file under its name alone, where no other has that: models keep their artists' paths. */
export function withBareNames(files: FileSet): FileSet {
    const byName = new Map<string, Blob[]>();
    for (const [path, file] of files)
        byName.set(fileName(path), [...(byName.get(fileName(path)) ?? []), file]);
    const all = new Map(files);
    for (const [name, found] of byName) if (found.length === 1) all.set(name, found[0]);
    return all;
}

export async function readRecipe(path: string, file: Blob): Promise<Recipe> {
    try {
        return { ...(JSON.parse(await file.text()) as Recipe) };
    } catch (error) {
        throw new Error(
            `${path}: is not JSON (${formatError(error)}); correct it or leave it out`,
            { cause: error },
        );
    }
}

/** Other JSON, such as a rig map, names no model. */
async function findRecipe(files: FileSet): Promise<Project | undefined> {
    const found: Project[] = [];
    for (const [path, file] of files) {
        const recipe = /\.json$/i.test(path) ? await readRecipe(path, file) : {};
        if (recipe.characters)
            throw new Error(
                `${path}: is a clip library's recipe, and this page shows characters; bake it with \`marrow bake\``,
            );
        if (recipe.model) found.push({ files, recipe, recipePath: path });
    }
    if (found.length > 1)
        throw new Error(`there are ${found.length} recipes among these files; give one at a time`);
    return found.at(0);
}

/** The source with most triangles. Of equals, which are clips exported with their skin, the smallest. */
async function findModel(
    sources: string[],
    files: FileSet,
    signal: AbortSignal,
): Promise<string | undefined> {
    const counts = await countTriangles(sources, { files: withBareNames(files), signal });
    const ranked = sources
        .map((path, i) => ({
            path,
            triangles: counts[i],
            isClip: fileName(path).includes("@"),
            size: files.get(path)?.size ?? 0,
        }))
        .filter(({ triangles }) => triangles > 0)
        .sort(
            (a, b) =>
                Number(a.isClip) - Number(b.isClip) || b.triangles - a.triangles || a.size - b.size,
        );
    return ranked.at(0)?.path;
}

/** As hero@walk.fbx is of hero.fbx, though it was exported with its skin. */
function isClipOf(project: Project | undefined, path: string): boolean {
    return project !== undefined && fileName(path).startsWith(`${projectName(project)}@`);
}

/** A file replaces any of its name, so that exporting again and dropping again does as expected. */
function extend(current: Project, files: FileSet, sources: string[]): Project {
    const names = new Set([...files.keys()].map(fileName));
    const kept = [...current.files].filter(([path]) => !names.has(fileName(path)));
    const recipe = { ...current.recipe };
    const known = [recipe.model ?? "", ...(recipe.clip_files ?? [])].map(fileName);
    const added = sources.filter((path) => !known.includes(fileName(path)));
    if (added.length) {
        recipe.clip_files = [...(recipe.clip_files ?? []), ...added];
        if (recipe.clips) recipe.keep_other_takes = true;
    }
    return { ...current, files: new Map([...kept, ...files]), recipe };
}

export interface Arrival {
    files: FileSet;
    intent: Intent;
    current: Project | undefined;
    /** For a new character without a recipe. */
    lods: number | undefined;
}

export async function sortFiles(
    { files, intent, current, lods }: Arrival,
    signal: AbortSignal,
): Promise<Project> {
    const paths = [...files.keys()];
    if (!paths.length) throw new Error("there are no files in that; give FBX or glTF");
    const fromRecipe = intent === "add" ? undefined : await findRecipe(files);
    if (fromRecipe) return fromRecipe;

    let sources = paths.filter((path) => SOURCE.test(path));
    // The baker goes by contents, and otherwise says what such a file is.
    if (!sources.length && (intent === "open" || !paths.some((path) => COMPANION.test(path))))
        sources = paths;
    const model = intent === "add" ? undefined : await findModel(sources, files, signal);
    if (model && !(intent === "either" && isClipOf(current, model)))
        return {
            files,
            recipe: { model, clip_files: sources.filter((path) => path !== model), lods },
        };
    if (current && intent !== "open") return extend(current, files, sources);
    throw new Error(
        `${paths.join(", ")}: there is no mesh to show; open a character, and add these to it`,
    );
}
