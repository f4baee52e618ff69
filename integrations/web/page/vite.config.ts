import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { fileURLToPath } from "node:url";
import { bake } from "marrow/baker";
import { defineConfig, type Plugin } from "vite";

const near = (path: string) => fileURLToPath(new URL(path, import.meta.url));

/** The sample is baked here, so that the page opens at once. Its sources let clips be added. */
function sample(): Plugin {
    return {
        name: "sample",
        async generateBundle() {
            const { bytes, messages, inputs } = await bake(
                near("../../../samples/models/ranger.json"),
            );
            const emit = (name: string, source: string | Uint8Array) =>
                this.emitFile({ type: "asset", fileName: `sample/${name}`, source });
            for (const path of inputs) emit(basename(path), readFileSync(path));
            emit("baked.marrow", bytes);
            emit(
                "index.json",
                JSON.stringify({ messages, inputs: inputs.map((path) => basename(path)) }),
            );
        },
    };
}

/** Whoever publishes the page hands on the libraries in it. */
function licences(): Plugin {
    return {
        name: "licences",
        generateBundle() {
            const folder = "../dist/baker/licenses";
            const paths = {
                marrow: "../LICENSE",
                "three.js": "../node_modules/three/LICENSE",
                "marrow's runtime": "../dist/NOTICES.txt",
                ...Object.fromEntries(
                    readdirSync(near(folder)).map((name) => [
                        basename(name, ".txt"),
                        `${folder}/${name}`,
                    ]),
                ),
            };
            const source = Object.entries(paths)
                .map(([name, path]) => `==== ${name} ====\n\n${readFileSync(near(path), "utf8")}`)
                .join("\n");
            this.emitFile({ type: "asset", fileName: "licenses.txt", source });
        },
    };
}

function offline(): Plugin {
    return {
        name: "offline",
        enforce: "post",
        generateBundle(_, bundle) {
            const files = ["./", ...Object.keys(bundle)];
            // A browser keeps the files again only if this script has changed.
            const hash = createHash("sha256");
            for (const file of Object.values(bundle))
                hash.update(file.type === "asset" ? file.source : file.code);
            const head = `// ${hash.digest("hex")}\nconst FILES = ${JSON.stringify(files)};\n`;
            const source = head + readFileSync(near("offline.js"), "utf8");
            this.emitFile({ type: "asset", fileName: "offline.js", source });
        },
    };
}

export default defineConfig({
    base: "./",
    plugins: [sample(), licences(), offline()],
    // The page's content security policy allows no data: URL.
    build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1000 },
    worker: { format: "es" },
    // Not Vite's usual port, where the service worker would outlast this page and meet others.
    preview: { port: 8626 },
});
