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

/** What a drop or a setting makes of the project before it. */
type Change = (current: Project | undefined, signal: AbortSignal) => Promise<Project> | Project;

/** Changes that come before the last is shown build on it, and not on the character before it. */
let draft: { project?: Project; changes: Change[] } = { changes: [] };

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
    draft = { project: shown?.project, changes: [] };
    if (ending !== "failed" || !find("messages", HTMLElement).hasChildNodes()) restoreMessages();
    saveMarrow.disabled = saveGlb.disabled = !shown;
    if (shown) lodCount.value = String(shown.project.recipe.lods ?? "");
}

async function bakeDraft(signal: AbortSignal): Promise<Baked> {
    // A change that a later one interrupts stays in the list, and is made again.
    for (let project = draft.project; ;) {
        project = await draft.changes[0](project, signal);
        signal.throwIfAborted();
        draft.project = project;
        draft.changes.shift();
        if (draft.changes.length) continue;
        const onProgress = tasks.showProgress.bind(tasks);
        return bakeProject(project, { signal, onProgress }, showMessages);
    }
}

function apply(title: string, change: Change): void {
    draft.changes.push(change);
    void replace(title, bakeDraft);
}

function receive(files: FileSet | Promise<FileSet>, intent: Intent): void {
    const lods = chosenLodCount();
    apply("Looking through the files", async (current, signal) =>
        sortFiles({ files: await files, intent, current, lods }, signal),
    );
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
    if (!draft.project && !draft.changes.length) return;
    const lods = chosenLodCount();
    apply("Starting the baker", (current) => {
        if (!current) throw new Error("there is no character to bake; open one");
        return { ...current, recipe: { ...current.recipe, lods } };
    });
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
