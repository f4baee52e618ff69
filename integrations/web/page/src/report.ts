// What the page says of a bake: its files, its messages and its size.
import type { Asset } from "marrow";
import type { BakeMessage } from "marrow/baker";
import type { Baked } from "./baking.js";
import { create, find } from "./dom.js";
import { formatBytes, formatCount } from "./format.js";
import { fileName, projectName } from "./project.js";

export function showMessages(messages: readonly BakeMessage[]): void {
    const items = messages.map(({ level, text }) => {
        const item = create("li", create("b", `${level}:`), " ", text);
        item.className = level;
        return item;
    });
    find("messages", HTMLElement).replaceChildren(...items);
    // Where the list is out of sight, this leads to it.
    const count = messages.filter(({ level }) => level === "warning").length;
    const link = find("warnings", HTMLAnchorElement);
    link.textContent = formatCount(count, "warning");
    link.hidden = !count;
}

export function showResult({ project, bytes, inputs }: Baked, asset: Asset): void {
    find("files", HTMLElement).replaceChildren(
        ...inputs.map((path) => create("li", fileName(path))),
    );
    find("name", HTMLElement).textContent = `${projectName(project)}.marrow`;
    find("summary", HTMLElement).textContent = [
        formatBytes(bytes.length),
        formatCount(asset.joints.length, "joint"),
        formatCount(asset.clips.length, "clip"),
        formatCount(asset.lods.length, "LOD"),
    ].join(" · ");
}
