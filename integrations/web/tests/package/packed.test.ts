// The package as a user gets it: packed, and installed in an empty folder outside the checkout.
import assert from "node:assert/strict";
import {
    cpSync,
    mkdirSync,
    mkdtempSync,
    readdirSync,
    readFileSync,
    rmSync,
    writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { build, createServer } from "vite";
import { ISOLATION, launchChromium, serveFolder } from "../support/browser.js";
import { bakeRanger, LACKS_CONFORMANCE, run } from "../support/fixtures.js";
import { CHECKOUT, CONFORMANCE, PACKAGE, SAMPLES, screenshotPath } from "../support/paths.js";

const folder = mkdtempSync(join(tmpdir(), "marrow-"));
const browser = await launchChromium();
after(async () => {
    await browser.close();
    rmSync(folder, { recursive: true });
});

const { stdout } = await run("npm", ["pack", "--silent", "--pack-destination", folder], {
    cwd: PACKAGE,
});
const project = join(folder, "project");
mkdirSync(project);
writeFileSync(join(project, "package.json"), '{ "type": "module" }');
await run("npm", ["install", "--offline", join(folder, stdout.trim())], { cwd: project });
// The versions that the lock file names, with no download.
for (const name of ["three", "@types/three"])
    cpSync(join(PACKAGE, "node_modules", name), join(project, "node_modules", name), {
        recursive: true,
    });
cpSync(join(PACKAGE, "sample"), project, { recursive: true });
cpSync(await bakeRanger(), join(project, "public/ranger.marrow"));

/** A new one each time, since Vite writes to it. */
function inProject() {
    return { root: project, configFile: false, logLevel: "error" } as const;
}

/** Runs `use` on a page that must log no error or warning. */
async function visit(url: string, use: (page: Page) => Promise<void>): Promise<void> {
    const page = await browser.newPage({ viewport: { width: 400, height: 240 } });
    const complaints: string[] = [];
    page.setDefaultTimeout(120_000);
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on("console", (message) => {
        if (/error|warning/.test(message.type()) && !message.text().includes("GPU stall"))
            complaints.push(message.text());
    });
    // Frames come only when the test asks, since each is slow in software.
    await page.addInitScript(() => {
        window.requestAnimationFrame = (draw) => Number(Object.assign(window, { draw }));
    });
    try {
        await page.goto(url);
        await use(page);
    } finally {
        await page.close();
        assert.deepEqual(complaints, []);
    }
}

/** Draws a frame, and gives which of its pixels are covered. */
function drawFrame(page: Page): Promise<boolean[]> {
    return page.evaluate(async () => {
        const looped = window as { draw?: FrameRequestCallback };
        for (let wait = 0; wait < 1000 && !looped.draw; wait++)
            await new Promise((resolve) => setTimeout(resolve, 100));
        looped.draw?.(performance.now());
        const context = new OffscreenCanvas(400, 240).getContext("2d");
        context?.drawImage(document.getElementsByTagName("canvas")[0], 0, 0);
        return [...(context?.getImageData(0, 0, 400, 240).data ?? [])]
            .filter((_, i) => i % 4 === 3)
            .map(Boolean);
    });
}

test(
    "its command passes the baked conformance group",
    { skip: LACKS_CONFORMANCE },
    async (context) => {
        const marrow = join(project, "node_modules/.bin/marrow");
        const { stdout: said } = await run("python3", [
            join(CONFORMANCE, "check"),
            marrow,
            "baked",
        ]);
        context.diagnostic(said.trim());
        assert.match(said, /^[1-9]\d* passed, 0 failed/);
    },
);

test("its version is marrow's", async () => {
    const { stdout: said } = await run("npx", ["--offline", "marrow", "--version"], {
        cwd: project,
    });
    assert.equal(stdout.trim(), `marrow-${/\d+\.\d+\.\d+/.exec(said)?.[0] ?? said}.tgz`);
});

test("the manual quotes the sample, which is under 25 lines", () => {
    const sample = readFileSync(join(PACKAGE, "sample/main.js"), "utf8");
    assert.ok(
        readFileSync(join(CHECKOUT, "docs/web.md"), "utf8").includes("```js\n" + sample + "```"),
    );
    assert.ok(sample.trimEnd().split("\n").length < 25);
});

test("Vite builds the sample, and its crowd walks", async () => {
    await build(inProject());
    const site = await serveFolder(join(project, "dist"));
    await visit(site.url, async (page) => {
        const first = await drawFrame(page);
        await page.waitForTimeout(200);
        const second = await drawFrame(page);
        await page.screenshot({ path: screenshotPath("sample") });
        assert.ok(first.filter(Boolean).length > 0.1 * first.length);
        assert.ok(
            first.filter((isCovered, i) => isCovered !== second[i]).length > 0.01 * first.length,
        );
    }).finally(() => site.close());
});

test("the baker and the runtime's workers run from Vite's build and from its server", async () => {
    const script = `
        import { Asset, Crowd, initialize, readRuntimeStatistics } from "marrow";
        import { bake } from "marrow/baker";
        await initialize({ workers: 1 });
        const files = { "ranger.fbx": new Uint8Array(await (await fetch("ranger.fbx")).arrayBuffer()) };
        const { bytes } = await bake({ model: "ranger.fbx", meshes: ["lantern"], clips: { jog: {} } }, { files });
        const crowd = new Crowd(await Asset.load(bytes), { capacity: 1, overlap: true });
        const one = crowd.spawn().play(0);
        while (!readRuntimeStatistics().workerTasks) {
            crowd.update(0.01);
            await new Promise((resolve) => setTimeout(resolve, 10));
        }
        document.title = one.asset.clips[0].name;`;
    const input = join(project, "both.html");
    writeFileSync(join(project, "both.js"), script);
    writeFileSync(
        input,
        '<link rel="icon" href="data:,"><script type="module" src="both.js"></script>',
    );
    cpSync(join(SAMPLES, "ranger.fbx"), join(project, "public/ranger.fbx"));
    const finish = async (page: Page) => {
        await page.waitForFunction(() => document.title === "jog", null, { polling: 100 });
    };

    await build({ ...inProject(), build: { outDir: "both", rolldownOptions: { input } } });
    const site = await serveFolder(join(project, "both"), { isolated: true });
    await visit(`${site.url}both.html`, finish).finally(() => site.close());

    const server = await createServer({
        ...inProject(),
        server: { host: "127.0.0.1", port: 0, headers: ISOLATION },
    });
    await server.listen();
    await visit(`${server.resolvedUrls?.local[0] ?? ""}both.html`, finish).finally(() =>
        server.close(),
    );
});

test("its types check a program, and refuse a wrong one", async () => {
    const program = `
        import { Animator, Asset } from "marrow";
        import { Crowd } from "marrow/three";
        const asset = await Asset.load("a.marrow");
        new Animator(asset).play("walk").advance(1).yaw satisfies number;
        const one = (await Crowd.load(asset)).spawn();
        one.position.x satisfies number;
        // @ts-expect-error
        one.play("walk", { fade: "slowly" });`;
    writeFileSync(join(project, "check.ts"), program);
    const flags = [
        "--strict",
        "--noEmit",
        "--skipLibCheck",
        "--module",
        "nodenext",
        "--target",
        "es2022",
    ];
    const { stdout: said } = await run(
        join(PACKAGE, "node_modules/.bin/tsc"),
        [...flags, "check.ts"],
        { cwd: project },
    );
    assert.equal(said, "");
});

test("the runtime and the crowd for three.js are under 150 KB gzipped", async (context) => {
    const input = join(project, "all.js");
    writeFileSync(
        input,
        'import * as core from "marrow"; import * as three from "marrow/three"; window.all = [core, three];',
    );
    await build({
        ...inProject(),
        publicDir: false,
        build: { outDir: "all", rolldownOptions: { input, external: /^three/ } },
    });
    const assets = join(project, "all/assets");
    const measure = (pattern: RegExp) =>
        readdirSync(assets)
            .filter((name) => pattern.test(name))
            .map((name) => gzipSync(readFileSync(join(assets, name)), { level: 9 }).length);
    const script = measure(/\.js$/).reduce((sum, size) => sum + size);
    // A page loads one of the two.
    const modules = measure(/\.wasm$/);
    context.diagnostic(`${script} bytes of JavaScript, and ${modules.join(" or ")} of WebAssembly`);
    assert.equal(modules.length, 2);
    assert.ok(script + Math.max(...modules) < 150_000);
});
