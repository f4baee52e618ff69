// Files that are dropped or picked, by their paths.

export type FileSet = Map<string, Blob>;

export function nameFiles(files: Iterable<File>): FileSet {
    return new Map(Array.from(files, (file) => [file.name, file]));
}

async function addEntry(entry: FileSystemEntry, files: FileSet): Promise<void> {
    if (entry.name.startsWith(".")) return;
    if (entry.isFile) {
        const file = await new Promise<File>((resolve, reject) => {
            (entry as FileSystemFileEntry).file(resolve, reject);
        });
        files.set(entry.fullPath.slice(1), file);
        return;
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    // A folder is listed in batches, and an empty one is the last.
    for (;;) {
        const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => {
            reader.readEntries(resolve, reject);
        });
        if (!batch.length) return;
        for (const child of batch) await addEntry(child, files);
    }
}

async function readDrop(transfer: DataTransfer): Promise<FileSet> {
    const entries = Array.from(transfer.items, (item) => item.webkitGetAsEntry()).filter(
        (entry) => entry !== null,
    );
    if (!entries.some((entry) => entry.isDirectory)) return nameFiles(transfer.files);
    const files: FileSet = new Map();
    for (const entry of entries) await addEntry(entry, files);
    return files;
}

/** Makes the whole window a target, and shows `cover` while files are over it. */
export function acceptDrops(cover: HTMLElement, receive: (files: Promise<FileSet>) => void): void {
    const filesOf = (event: DragEvent) =>
        event.dataTransfer?.types.includes("Files") ? event.dataTransfer : null;
    // Entering one element comes before leaving the last.
    let depth = 0;
    addEventListener("dragenter", (event) => {
        if (filesOf(event)) cover.hidden = ++depth <= 0;
    });
    addEventListener("dragleave", (event) => {
        if (filesOf(event)) cover.hidden = --depth <= 0;
    });
    addEventListener("dragover", (event) => {
        if (filesOf(event)) event.preventDefault();
    });
    addEventListener("drop", (event) => {
        const transfer = filesOf(event);
        if (!transfer) return;
        event.preventDefault();
        depth = 0;
        cover.hidden = true;
        receive(readDrop(transfer));
    });
}
