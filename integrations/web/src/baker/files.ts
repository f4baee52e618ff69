// Finding a path among the files that a caller gave.

export type FileContents = Uint8Array | ArrayBuffer | Blob;

/**
 * Files by their paths, or a list of `File`s, such as those of a drop. One without a folder also
 * stands for its name in any folder and in any case, since models keep their artists' paths.
 */
export type Files = Record<string, FileContents> | Map<string, FileContents> | Iterable<File>;

export type FileTable<Contents = FileContents> = Map<string, Contents>;

function normalize(path: string): string {
    const parts: string[] = [];
    for (const part of path.split(/[/\\]/)) {
        if (part === ".." && parts.length && parts.at(-1) !== "..") parts.pop();
        else if (part && part !== ".") parts.push(part);
    }
    return parts.join("/");
}

function entriesOf(files: Files): [string, FileContents][] {
    if (files instanceof Map) return [...(files as FileTable)];
    if (Symbol.iterator in files) return Array.from(files, (file) => [file.name, file]);
    return Object.entries(files);
}

export function tabulate(files: Files): FileTable {
    const table: FileTable = new Map();
    for (const [path, contents] of entriesOf(files)) {
        if (!(
            contents instanceof Blob ||
            contents instanceof ArrayBuffer ||
            ArrayBuffer.isView(contents)
        ))
            throw new TypeError(`the file "${path}" is not a Uint8Array, an ArrayBuffer or a Blob`);
        if (table.has(normalize(path)))
            throw new TypeError(`two files are named "${path}"; give each with its folder`);
        table.set(normalize(path), contents);
    }
    return table;
}

export function findFile<Contents>(table: FileTable<Contents>, path: string): Contents | undefined {
    const whole = normalize(path);
    const name = whole.slice(whole.lastIndexOf("/") + 1);
    const exact = table.get(whole) ?? table.get(name);
    if (exact) return exact;
    const alike = [...table].filter(([other]) => other.toLowerCase() === name.toLowerCase());
    return alike.length === 1 ? alike[0][1] : undefined;
}

export function bytesOf(contents: ArrayBufferView | ArrayBuffer): Uint8Array {
    return ArrayBuffer.isView(contents)
        ? new Uint8Array(contents.buffer, contents.byteOffset, contents.byteLength)
        : new Uint8Array(contents);
}
