// The loader that Emscripten writes for baker/library.c.

/** baker/host.js calls these. */
export interface Host {
    /** The address is 0 if there is no such file. */
    readFile(path: string): { address: number; size: number };
    progress(stage: number, fraction: number): void;
    message(level: number, text: string): void;
    input(path: string): void;
    image(path: string, bytes: Uint8Array<ArrayBuffer>): void;
    output(bytes: Uint8Array<ArrayBuffer>): void;
}

export interface Library {
    /** It is replaced whenever the memory grows. */
    HEAPU8: Uint8Array;
    _malloc(size: number): number;
    _web_bake(recipeJson: number, recipePath: number): void;
    _web_export_glb(
        bytes: number,
        size: number,
        library: number,
        librarySize: number,
        lod: number,
        isInPlace: number,
    ): void;
    _web_count_triangles(path: number): number;
}

export default function createLibrary(options: {
    host: Host;
    instantiateWasm(
        imports: WebAssembly.Imports,
        receive: (instance: WebAssembly.Instance) => void,
    ): object;
}): Promise<Library>;
