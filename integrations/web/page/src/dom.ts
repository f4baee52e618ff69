// Text goes in only as text nodes, so a name from a model can never become markup.

export function find<T extends HTMLElement>(id: string, kind: new () => T): T {
    const found = document.getElementById(id);
    if (!(found instanceof kind)) throw new Error(`the page has no #${id}`);
    return found;
}

export function create<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const element = document.createElement(tag);
    element.append(...children);
    return element;
}

/** Lets a name such as Melee_Attack_Kick wrap between its words. */
function breakName(name: string): (Node | string)[] {
    return name.split(/(?<=[_|])/).flatMap((word, i) => (i ? [create("wbr"), word] : [word]));
}

export interface Choice<Value> {
    value: Value;
    title: string;
    detail: string;
}

/** Fills a group with radio buttons. */
export function offer<Value>(
    group: HTMLElement,
    choices: Choice<Value>[],
    chosen: Value,
    choose: (value: Value) => void,
): void {
    const labels = choices.map(({ value, title, detail }) => {
        const input = create("input");
        input.type = "radio";
        input.name = group.id;
        input.checked = value === chosen;
        input.onchange = () => {
            choose(value);
        };
        return create(
            "label",
            input,
            create("span", ...breakName(title)),
            " ",
            create("small", detail),
        );
    });
    group.replaceChildren(...labels);
    const shown = labels.find((label) => label.querySelector(":checked"));
    if (shown)
        group.scrollTop +=
            shown.getBoundingClientRect().bottom - group.getBoundingClientRect().bottom;
}

export function save(name: string, bytes: Uint8Array<ArrayBuffer>): void {
    const link = create("a");
    link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
    link.download = name;
    link.click();
    // Nothing tells when the browser has finished with it.
    setTimeout(() => {
        URL.revokeObjectURL(link.href);
    }, 60_000);
}
