// The character that the page opens on. vite.config.ts bakes it.
import type { BakeMessage } from "marrow/baker";
import type { Baked } from "./baking.js";
import { readRecipe } from "./project.js";

async function load(name: string): Promise<Blob> {
    const response = await fetch(`sample/${name}`);
    if (!response.ok)
        throw new Error(`cannot load the sample: ${response.url} gave ${response.status}`);
    return response.blob();
}

export async function loadSample(): Promise<Baked> {
    const { messages, inputs } = JSON.parse(await (await load("index.json")).text()) as {
        messages: BakeMessage[];
        inputs: string[];
    };
    const [baked, ...sources] = await Promise.all(["baked.marrow", ...inputs].map(load));
    // The recipe is the first file that a bake reads.
    const recipePath = inputs[0];
    const recipe = await readRecipe(recipePath, sources[0]);
    const files = new Map(inputs.map((name, i) => [name, sources[i]]));
    return {
        project: { files, recipe, recipePath },
        bytes: new Uint8Array(await baked.arrayBuffer()),
        messages,
        inputs,
    };
}
