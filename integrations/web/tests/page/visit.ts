// Opens the built page in Chromium, and does to it what a visitor would.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { build } from "vite";
import { serveFolder, type Site } from "../support/browser.js";
import { PACKAGE, screenshotPath } from "../support/paths.js";

/** Only so that a hang ends. Drawing in software on a busy machine is slow. */
const PATIENCE_MILLISECONDS = 300_000;
export const BUILT = join(PACKAGE, "out/site");

export type Upload = string | { name: string; buffer: Buffer };

export async function buildAndServe(): Promise<Site> {
    await build({
        root: join(PACKAGE, "page"),
        logLevel: "error",
        build: { outDir: BUILT, emptyOutDir: true },
    });
    return serveFolder(BUILT);
}

function readUpload(upload: Upload) {
    return typeof upload === "string"
        ? { name: basename(upload), buffer: readFileSync(upload) }
        : upload;
}

export class Visit {
    /** Each as "METHOD URL". */
    readonly requests: string[] = [];
    private readonly faults: string[] = [];

    /** It asks for reduced motion, so the page starts paused and draws only what changes. */
    static async start(
        browser: Browser,
        url: string,
        options: BrowserContextOptions = {},
    ): Promise<Visit> {
        const context = await browser.newContext({
            viewport: { width: 720, height: 420 },
            reducedMotion: "reduce",
            serviceWorkers: "block",
            ...options,
        });
        context.setDefaultTimeout(PATIENCE_MILLISECONDS);
        const visit = new Visit(await context.newPage());
        await visit.page.goto(url);
        await visit.settle();
        return visit;
    }

    private constructor(readonly page: Page) {
        page.context().on("request", (request) =>
            this.requests.push(`${request.method()} ${request.url()}`),
        );
        // Listening from the start, or a key could open the dialogue before it is intercepted.
        page.on("filechooser", () => undefined);
        page.on("pageerror", (error) => this.faults.push(error.message));
        page.on("console", (message) => {
            if (message.type() === "error") this.faults.push(message.text());
        });
    }

    /** Fails if the page threw, or if the browser refused it something. */
    async end(): Promise<void> {
        await this.page.context().close();
        assert.deepEqual(this.faults, []);
    }

    /** Waits for any task to end, and for its picture. */
    async settle(): Promise<void> {
        await this.page.locator("#task").waitFor({ state: "hidden" });
        await this.page.evaluate(
            () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
        );
    }

    async drop(...uploads: Upload[]): Promise<void> {
        const files = uploads
            .map(readUpload)
            .map(({ name, buffer }) => [name, buffer.toString("base64")]);
        await this.page.evaluate((files) => {
            const dataTransfer = new DataTransfer();
            for (const [name, text] of files)
                dataTransfer.items.add(
                    new File([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))], name),
                );
            for (const type of ["dragenter", "dragover", "drop"])
                document.body.dispatchEvent(
                    new DragEvent(type, { dataTransfer, bubbles: true, cancelable: true }),
                );
        }, files);
    }

    /** A drop from the disk, as the browser itself makes it, which may hold folders. */
    async dropPaths(...files: string[]): Promise<void> {
        const session = await this.page.context().newCDPSession(this.page);
        const data = { items: [], files, dragOperationsMask: 1 };
        const begun = this.page.evaluate(
            () =>
                new Promise<void>((done) => {
                    addEventListener("drop", () => {
                        done();
                    });
                }),
        );
        await this.page.evaluate(() => undefined);
        for (const type of ["dragEnter", "dragOver", "drop"] as const)
            await session.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
        await begun;
    }

    /** Answers the dialogue that `open` brings up. */
    async pick(open: () => Promise<void>, ...uploads: Upload[]): Promise<void> {
        const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), open()]);
        await chooser.setFiles(
            uploads.map((upload) => ({
                ...readUpload(upload),
                mimeType: "application/octet-stream",
            })),
        );
    }

    async download(start: () => Promise<void>): Promise<{ name: string; bytes: Buffer }> {
        const [download] = await Promise.all([this.page.waitForEvent("download"), start()]);
        return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
    }

    press(name: string): Promise<void> {
        return this.page.getByRole("button", { name }).click();
    }

    async choose(name: RegExp): Promise<void> {
        await this.page.getByRole("radio", { name }).check();
        await this.settle();
    }

    async scrub(frame: number): Promise<void> {
        await this.page.getByRole("slider").fill(String(frame));
        await this.settle();
    }

    async text(selector: string): Promise<string> {
        return (await this.texts(selector)).join("\n");
    }

    texts(selector: string): Promise<string[]> {
        return this.page.locator(selector).allTextContents();
    }

    /** The canvas, less the controls over it. */
    async picture(): Promise<Buffer> {
        await this.settle();
        const box = await this.page.locator("canvas").boundingBox();
        assert.ok(box);
        return this.page.screenshot({ clip: { ...box, y: box.y + 90, height: box.height - 190 } });
    }

    /** How much of the picture is the green of the sample's tunic, from 0 to 1. */
    async measureGreen(): Promise<number> {
        return this.page.evaluate(
            async (text) => {
                const image = await createImageBitmap(
                    new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]),
                );
                const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
                context?.drawImage(image, 0, 0);
                const data = context?.getImageData(0, 0, image.width, image.height).data ?? [];
                let count = 0;
                for (let i = 0; i < data.length; i += 4)
                    count += Number(data[i + 1] > 1.3 * Math.max(data[i], data[i + 2]));
                return count / (image.width * image.height);
            },
            (await this.picture()).toString("base64"),
        );
    }

    async screenshot(name: string): Promise<void> {
        await this.page.screenshot({ path: screenshotPath(`page-${name}`), fullPage: true });
    }
}
