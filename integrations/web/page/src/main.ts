// Joins the parts: files come in, are baked, are shown, and go out as downloads.
import { exportGlb } from "marrow/baker";
import { type Baked, bakeProject } from "./baking.js";
import { find, save } from "./dom.js";
import { acceptDrops, type FileSet, nameFiles } from "./drop.js";
import { formatError } from "./format.js";
import { type Intent, type Project, projectName, sortFiles, withBareNames } from "./project.js";
import { showMessages, showResult } from "./report.js";
import { loadSample } from "./sample.js";
import { Tasks } from "./tasks.js";
import { Viewer } from "./viewer.js";

const lodCount = find("lod-count", HTMLSelectElement);
const saveMarrow = find("save-marrow", HTMLButtonElement);
const saveGlb = find("save-glb", HTMLButtonElement);
const tasks = new Tasks(restoreMessages);
const viewer = createViewer();
let shown: Baked | undefined;
/** Files that come during a bake are added to this, and not to the character before it. */
let baking: Project | undefined;

function createViewer(): Viewer {
    try {
        return new Viewer((error) => {
            tasks.fail(error);
        });
    } catch (error) {
        tasks.fail(`This page needs WebGL 2, which this browser refused: ${formatError(error)}`);
        throw error;
    }
}

function restoreMessages(): void {
    showMessages(shown?.messages ?? []);
}

function chosenLodCount(): number | undefined {
    return Number(lodCount.value) || undefined;
}

/** Puts what `make` gives in place of the character. If it fails or is cancelled, nothing changes. */
async function replace(
    title: string,
    make: (signal: AbortSignal) => Promise<Baked>,
): Promise<void> {
    saveMarrow.disabled = saveGlb.disabled = true;
    showMessages([]);
    const ending = await tasks.run(title, async (signal) => {
        const baked = await make(signal);
        const isSame = baked.project.recipe.model === shown?.project.recipe.model;
        const { crowd, warnings } = await viewer.show(baked, isSame, signal);
        baked.messages.push(...warnings.map((text) => ({ level: "warning" as const, text })));
        shown = baked;
        showResult(baked, crowd.asset);
    });
    if (ending === "replaced") return;
    baking = undefined;
    if (ending !== "failed" || !find("messages", HTMLElement).hasChildNodes()) restoreMessages();
    saveMarrow.disabled = saveGlb.disabled = !shown;
    if (shown) lodCount.value = String(shown.project.recipe.lods ?? "");
}

function bake(project: Project, signal: AbortSignal): Promise<Baked> {
    baking = project;
    return bakeProject(
        project,
        {
            signal,
            onProgress: (progress) => {
                tasks.showProgress(progress);
            },
        },
        showMessages,
    );
}

function receive(files: FileSet | Promise<FileSet>, intent: Intent): void {
    void replace("Looking through the files", async (signal) => {
        const arrival = {
            files: await files,
            intent,
            current: baking ?? shown?.project,
            lods: chosenLodCount(),
        };
        return bake(await sortFiles(arrival, signal), signal);
    });
}

acceptDrops(find("drop-cover", HTMLElement), (files) => {
    receive(files, "either");
});
for (const intent of ["open", "add"] as const) {
    const picker = find(`${intent}-files`, HTMLInputElement);
    find(intent, HTMLButtonElement).onclick = () => {
        picker.click();
    };
    picker.onchange = () => {
        if (picker.files?.length) receive(nameFiles(picker.files), intent);
        // So that picking the same file again is a change.
        picker.value = "";
    };
}

lodCount.onchange = () => {
    const current = baking ?? shown?.project;
    if (!current) return;
    const project = { ...current, recipe: { ...current.recipe, lods: chosenLodCount() } };
    void replace("Starting the baker", (signal) => bake(project, signal));
};

saveMarrow.onclick = () => {
    if (shown) save(`${projectName(shown.project)}.marrow`, shown.bytes);
};

saveGlb.onclick = () => {
    if (!shown) return;
    const { project, bytes, messages } = shown;
    const lod = viewer.lod ?? 0;
    void tasks.run("Writing glTF", async (signal) => {
        const glb = await exportGlb(bytes, { lod, files: withBareNames(project.files), signal });
        showMessages([...messages, ...glb.messages]);
        save(`${projectName(project)}${lod ? `_lod${lod}` : ""}.glb`, glb.bytes);
    });
};

void replace("Opening the sample", loadSample);
// Browsers offer it only to https and localhost, and may refuse. The page then needs its server.
if ("serviceWorker" in navigator)
    navigator.serviceWorker.register("offline.js").catch(console.warn);
