// One long task at a time: its progress, cancelling it, and why it failed.
import type { BakeProgress } from "marrow/baker";
import { find } from "./dom.js";
import { formatError } from "./format.js";

/** Each stage's words, and its rough part of a whole bake. */
const STAGES: Record<BakeProgress["stage"], { text: string; from: number; to: number }> = {
    reading: { text: "Reading the sources", from: 0.05, to: 0.2 },
    meshes: { text: "Packing meshes and making LODs", from: 0.2, to: 0.45 },
    clips: { text: "Compressing clips", from: 0.45, to: 0.97 },
    writing: { text: "Writing the file", from: 0.97, to: 1 },
};

export type Ending = "done" | "failed" | "cancelled" | "replaced";

export class Tasks {
    private readonly card = find("task", HTMLElement);
    private readonly text = find("task-text", HTMLElement);
    private readonly bar = find("task-progress", HTMLProgressElement);
    private readonly failure = find("failure", HTMLElement);
    private readonly failureText = find("failure-text", HTMLElement);
    private readonly status = find("status", HTMLElement);
    private running: AbortController | undefined;

    constructor(onDismiss: () => void) {
        const dismiss = () => {
            this.hide(this.failure);
            onDismiss();
        };
        find("cancel", HTMLButtonElement).onclick = () => this.running?.abort();
        find("dismiss", HTMLButtonElement).onclick = dismiss;
        addEventListener("keydown", ({ key }) => {
            if (key !== "Escape") return;
            if (this.running) this.running.abort();
            else if (!this.failure.hidden) dismiss();
        });
    }

    /** Ends any task before it. */
    async run(title: string, work: (signal: AbortSignal) => Promise<void>): Promise<Ending> {
        this.running?.abort();
        const own = (this.running = new AbortController());
        this.hide(this.failure);
        this.card.hidden = false;
        this.bar.removeAttribute("value");
        this.say(title);
        let ending: Ending = "done";
        try {
            await work(own.signal);
        } catch (error) {
            ending = own.signal.aborted ? "cancelled" : "failed";
            if (ending === "failed") this.fail(error);
        }
        if (this.running !== own) return "replaced";
        this.running = undefined;
        this.hide(this.card);
        this.status.textContent =
            ending === "failed" ? "" : ending === "done" ? "Done" : "Cancelled";
        return ending;
    }

    showProgress({ stage, fraction }: BakeProgress): void {
        const { text, from, to } = STAGES[stage];
        this.bar.value = from + fraction * (to - from);
        this.say(text);
    }

    fail(error: unknown): void {
        this.failure.hidden = false;
        this.failureText.textContent = formatError(error);
        // On a phone, the control that began the task may be a screen away.
        this.failure.scrollIntoView({ block: "nearest" });
    }

    private say(text: string): void {
        if (this.status.textContent !== text) this.status.textContent = text;
        this.text.textContent = `${text}…`;
    }

    /** Focus would otherwise be lost with the card's button. */
    private hide(card: HTMLElement): void {
        if (card.contains(document.activeElement)) find("canvas", HTMLElement).focus();
        card.hidden = true;
    }
}
