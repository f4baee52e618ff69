// Calls a module's functions in a page of Chromium, with their types.
import { relative } from "node:path";
import { fileURLToPath } from "node:url";
import type { Browser } from "playwright-core";
import { serveFolder } from "./browser.js";
import { PACKAGE } from "./paths.js";

type Functions<Module> = {
    [Name in keyof Module]: Module[Name] extends (...values: infer Values) => infer Result
        ? (...values: Values) => Promise<Awaited<Result>>
        : never;
};

export interface Remote<Module> {
    /** Each fails if the page logged an error or a warning meanwhile, as three and WebGL do. */
    call: Functions<Module>;
    close(): Promise<void>;
}

/** Chromium's remark on reading pixels back. */
const HARMLESS = /GPU stall due to ReadPixels/;

/** Where a page finds a file in the package's folder. */
export function toUrl(path: string): string {
    return "/" + relative(PACKAGE, path);
}

export async function openModule<Module>(
    browser: Browser,
    module: URL,
    { isolated = false } = {},
): Promise<Remote<Module>> {
    const site = await serveFolder(PACKAGE, { isolated });
    const page = await browser.newPage();
    const complaints: string[] = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
        if (["error", "warning"].includes(message.type()) && !HARMLESS.test(message.text()))
            complaints.push(message.text());
    });
    await page.goto(`${site.url}tests/support/blank.html`);
    const url = toUrl(fileURLToPath(module));

    async function call(name: string, values: unknown[]): Promise<unknown> {
        const result = await page.evaluate(
            async (request) => {
                const functions = (await import(request.url)) as Record<
                    string,
                    (...values: unknown[]) => unknown
                >;
                return functions[request.name](...request.values);
            },
            { url, name, values },
        );
        if (complaints.length) throw new Error(`the page said: ${complaints.splice(0).join("\n")}`);
        return result;
    }

    return {
        call: new Proxy(
            {},
            {
                get:
                    (_, name: string) =>
                    (...values: unknown[]) =>
                        call(name, values),
            },
        ) as Functions<Module>,
        async close() {
            await page.close();
            await site.close();
        },
    };
}
