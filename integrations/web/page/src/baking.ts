// Bakes a project so that the page can show it, and so that the file stands alone where it can.
import { bake, BakeError, type BakeMessage, type BakeOptions, type Recipe } from "marrow/baker";
import { fileName, type Project, withBareNames } from "./project.js";

export interface Baked {
    project: Project;
    bytes: Uint8Array<ArrayBuffer>;
    messages: BakeMessage[];
    inputs: string[];
}

function bakeWith(project: Project, changes: Recipe, options: BakeOptions) {
    const recipe = { ...project.recipe, ...changes };
    const files = withBareNames(project.files);
    if (!project.recipePath) return bake(recipe, { ...options, files });
    // In the file's place, so that its paths still start from its folder.
    files.set(project.recipePath, new Blob([JSON.stringify(recipe)]));
    return bake(project.recipePath, { ...options, files });
}

function lacksTexture(error: unknown): error is BakeError {
    return error instanceof BakeError && error.message.endsWith("bake with --textures keep");
}

function listUnused({ files }: Project, inputs: string[]): BakeMessage[] {
    const used = new Set(inputs.map((path) => fileName(path).toLowerCase()));
    const unused = [...files.keys()].filter((path) => !used.has(fileName(path).toLowerCase()));
    const text = `the bake did not use ${unused.slice(0, 12).join(", ")}${unused.length > 12 ? " and more" : ""}`;
    return unused.length ? [{ level: "warning", text }] : [];
}

/** `show` gets all the messages so far, whenever they change. */
export async function bakeProject(
    project: Project,
    options: Pick<BakeOptions, "signal" | "onProgress">,
    show: (messages: BakeMessage[]) => void,
): Promise<Baked> {
    const { zstd, textures } = project.recipe;
    const own: BakeMessage[] = [];
    if (zstd)
        own.push({
            level: "note",
            text: "zstd is left off, since the web runtime does not open it",
        });
    if (textures === "extract")
        own.push({ level: "note", text: "textures are embedded, since the page gives one file" });

    const attempt = async (changes: Recipe): Promise<Baked> => {
        const messages = [...own];
        show(messages);
        const onMessage = (message: BakeMessage) => {
            messages.push(message);
            show(messages);
        };
        const { bytes, inputs } = await bakeWith(
            project,
            { ...changes, zstd: zstd ? false : zstd },
            { ...options, onMessage },
        );
        return { project, bytes, messages, inputs };
    };
    try {
        const baked = await attempt({ textures: "embed" });
        baked.messages.push(...listUnused(project, baked.inputs));
        return baked;
    } catch (error) {
        if (!lacksTexture(error)) throw error;
        const cause = error.message.slice(0, error.message.lastIndexOf(";"));
        own.push({
            level: "warning",
            text: `${cause}, so the baked file only names its textures`,
        });
        return attempt({ textures: "keep" });
    }
}
