// Drives the page through each of its jobs. samples/models/README.md has the sample's figures.
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { Asset } from "marrow";
import { bake } from "marrow/baker";
import type { BrowserContextOptions } from "playwright-core";
import { makeSpinner, readGlb, validateGlb } from "../baker/gltf.js";
import { launchChromium, serveFolder } from "../support/browser.js";
import { LACKS_CONFORMANCE } from "../support/fixtures.js";
import { CONFORMANCE, SAMPLES } from "../support/paths.js";
import { buildAndServe, BUILT, Visit } from "./visit.js";

const RANGER = join(SAMPLES, "ranger.fbx");
const WAVE = join(SAMPLES, "ranger@wave.fbx");
const IMAGE = join(SAMPLES, "ranger.png");
const SAMPLE_CLIPS = ["idle", "walk", "jog", "wave", "wave_additive", "Rest pose"];
const SPINNER = { name: "spinner.gltf", buffer: makeSpinner() };

const [site, browser] = await Promise.all([buildAndServe(), launchChromium()]);
after(() => Promise.all([browser.close(), site.close()]));

/** Whatever a test does, the page may only get its own files. */
function visitTest(
    name: string,
    work: (visit: Visit) => Promise<void>,
    { skip = false, ...options }: BrowserContextOptions & { skip?: string | false } = {},
): void {
    void test(name, { skip }, async () => {
        const visit = await Visit.start(browser, site.url, options);
        try {
            await work(visit);
        } finally {
            await visit.end();
        }
        const isOwn = (request: string) =>
            request.startsWith(`GET ${site.url}`) && !request.includes("?");
        assert.deepEqual(
            visit.requests.filter((request) => !isOwn(request)),
            [],
        );
    });
}

visitTest("it opens on the sample, whose clips play and scrub", async (visit) => {
    const { page } = visit;
    assert.deepEqual(await visit.texts("#clips span"), SAMPLE_CLIPS);
    assert.ok((await visit.measureGreen()) > 0.01, "the textured sample is drawn");
    const pictures = new Set<string>();
    for (const [clip, frame, time] of [
        ["idle", 60, "2.00 / 4.00 s"],
        ["jog", 22, "0.73 / 0.73 s"],
        ["wave", 30, "1.00 / 2.00 s"],
        ["walk", 6, "0.20 / 1.07 s"],
        ["walk", 24, "0.80 / 1.07 s"],
    ] as const) {
        await visit.choose(new RegExp(`^${clip} `));
        await visit.scrub(frame);
        assert.equal(await visit.text("#time"), time);
        pictures.add((await visit.picture()).toString("base64"));
    }
    assert.equal(pictures.size, 5);

    await visit.press("Play");
    await page.waitForFunction(
        () => !document.getElementById("time")?.textContent.startsWith("0.80"),
    );
    await visit.scrub(24);
    assert.ok(await page.getByRole("button", { name: "Play" }).isVisible(), "scrubbing pauses");
    assert.ok(
        pictures.has((await visit.picture()).toString("base64")),
        "a frame is the same however it is reached",
    );
});

visitTest("each LOD can be seen and downloaded, and there is a crowd of 1,000", async (visit) => {
    await visit.choose(/^LOD 0/);
    assert.equal(await visit.text("#statistics"), "7,950 triangles");
    const full = await visit.picture();
    await visit.choose(/^LOD 3/);
    assert.notDeepEqual(await visit.picture(), full);
    const glb = await visit.download(() => visit.press("Download .glb"));
    const triangles = await validateGlb(glb.bytes);
    assert.equal(glb.name, "ranger_lod3.glb");
    assert.ok(triangles <= 7950 / 8);
    assert.equal(await visit.text("#statistics"), `${triangles} triangles`);
    assert.equal(readGlb(glb.bytes).images?.length, 1);
    assert.match(await visit.text("#messages"), /glTF has no masks/);

    const alone = await visit.measureGreen();
    await visit.choose(/^Crowd/);
    assert.match(await visit.text("#statistics"), /^\d{3} of 1,000 drawn/);
    assert.ok((await visit.measureGreen()) > 2 * alone);
    await visit.screenshot("crowd");
});

visitTest(
    "a drop is baked in a worker with progress, to the bytes that Node gives",
    async (visit) => {
        const { page } = visit;
        const said = await page.evaluateHandle(() => {
            const texts: string[] = [];
            const observer = new MutationObserver((records) => {
                texts.push(...records.map(({ addedNodes }) => addedNodes[0].textContent ?? ""));
            });
            for (const status of document.querySelectorAll("[role=status]"))
                observer.observe(status, { childList: true });
            return texts;
        });
        await visit.drop(WAVE, IMAGE, RANGER);
        await page.waitForEvent("worker");
        const wanted = await bake({
            model: RANGER,
            clip_files: [WAVE],
            lods: 4,
            textures: "embed",
        });
        await visit.settle();
        assert.deepEqual((await said.jsonValue()).slice(1), [
            "Reading the sources",
            "Packing meshes and making LODs",
            "Compressing clips",
            "Writing the file",
            "Done",
        ]);
        assert.deepEqual(await visit.texts("#clips span"), [
            "idle",
            "walk",
            "jog",
            "wave",
            "Rest pose",
        ]);
        const baked = await visit.download(() => visit.press("Download .marrow"));
        assert.equal(baked.name, "ranger.marrow");
        assert.ok(baked.bytes.equals(wanted.bytes));
    },
);

visitTest(
    "a bad file shows its cause, and cancelling ends the worker; both keep the character",
    async (visit) => {
        const { page } = visit;
        const before = await visit.picture();
        for (const [upload, cause] of [
            [
                { name: "cut.fbx", buffer: readFileSync(RANGER).subarray(0, 5000) },
                /^cut\.fbx: .*truncated/,
            ],
            [{ name: "scene.max", buffer: Buffer.from("x") }, /open it there and export as FBX/],
            [{ name: "recipe.json", buffer: Buffer.from("{") }, /^recipe\.json: is not JSON/],
        ] as const) {
            await visit.drop(upload);
            await visit.settle();
            assert.match(await page.getByRole("alert").innerText(), cause);
            await visit.press("Dismiss");
        }

        // The click comes as the stage is announced, so the bake cannot end first.
        await page.evaluate(() => {
            const text = document.getElementById("task-text") ?? document;
            new MutationObserver(() => {
                if (text.textContent?.startsWith("Packing"))
                    document.getElementById("cancel")?.click();
            }).observe(text, { childList: true });
        });
        const ended = new Promise((done) =>
            page.once("worker", (worker) => worker.once("close", done)),
        );
        await page.getByLabel("Levels to bake").selectOption("8");
        await ended;
        await visit.settle();
        assert.equal(await visit.text("#status"), "Cancelled");
        assert.equal(await page.getByLabel("Levels to bake").inputValue(), "4");
        assert.deepEqual(await visit.texts("#clips span"), SAMPLE_CLIPS);
        assert.deepEqual(await visit.picture(), before);
        const { bytes } = await visit.download(() => visit.press("Download .marrow"));
        assert.ok(bytes.equals(readFileSync(join(BUILT, "sample/baked.marrow"))));
    },
);

visitTest(
    "names stay text, a texture's address is not fetched, and files can be added",
    async (visit) => {
        const markup = "<img src=x onerror=alert(1)>";
        await visit.drop({
            name: `${markup}.gltf`,
            buffer: makeSpinner({ clip: markup, texture: `${site.url}x?/<b>.png` }),
        });
        await visit.settle();
        assert.deepEqual(await visit.texts("#clips span"), [markup, "Rest pose"]);
        assert.equal(await visit.text("#name"), `${markup}.marrow`);
        assert.match(
            await visit.text("#messages .warning"),
            /<img src=x.*<b>\.png" cannot be read/,
        );
        assert.equal(
            await visit.page.locator("main img, #messages b b, #messages b ~ b").count(),
            0,
        );
        assert.equal(await visit.measureGreen(), 0);

        const add = () => visit.press("Add clips or textures");
        await visit.pick(
            add,
            { name: "<b>.png", buffer: readFileSync(IMAGE) },
            { ...SPINNER, name: "a@turn.gltf" },
            { name: "notes.txt", buffer: Buffer.from("") },
        );
        await visit.settle();
        assert.deepEqual(await visit.texts("#clips span"), [markup, "turn", "Rest pose"]);
        assert.equal(await visit.text("#clips :checked + span"), "turn");
        assert.deepEqual(await visit.texts("#messages .warning"), [
            "warning: the bake did not use notes.txt",
        ]);
        const asset = await Asset.load(
            (await visit.download(() => visit.press("Download .marrow"))).bytes,
        );
        assert.ok(asset.textures[0].embedded);
        asset.dispose();
    },
);

visitTest("a folder is dropped whole, and its recipe is followed", async (visit) => {
    const folder = mkdtempSync(join(tmpdir(), "marrow-"));
    try {
        for (const [name, clip] of [
            ["wanted", "spin"],
            ["other", "wrong"],
        ]) {
            mkdirSync(join(folder, name));
            writeFileSync(join(folder, name, "a.gltf"), makeSpinner({ clip }));
        }
        writeFileSync(
            join(folder, "a.json"),
            '{"model": "wanted/a.gltf", "zstd": true, "clips": {"turn": {"take": "spin"}}}',
        );
        await visit.dropPaths(folder);
        await visit.settle();
        assert.deepEqual(await visit.texts("#clips span"), ["turn", "Rest pose"]);
        assert.match(await visit.text("#messages"), /zstd is left off/);
    } finally {
        rmSync(folder, { recursive: true });
    }
});

visitTest(
    "clips that are dropped on the heels of a character go to it, with their skin or without",
    async (visit) => {
        const { page } = visit;
        // Two are held back: the first, which looks through the character, and the fourth, which bakes.
        let workerCount = 0;
        let onHeld: () => void;
        const waitForHeld = () => new Promise<void>((done) => (onHeld = done));
        await page.route("**/worker-*.js", async (route) => {
            if ([1, 4].includes(++workerCount)) onHeld();
            else await route.continue();
        });
        const bare = { name: "turn.gltf", buffer: makeSpinner({ clip: "turn", hasMesh: false }) };
        for (const upload of [SPINNER, bare])
            await Promise.all([waitForHeld(), visit.drop(upload)]);
        await visit.drop({ name: "spinner@whirl.gltf", buffer: makeSpinner() });
        await visit.settle();
        assert.equal(await visit.text("#name"), "spinner.marrow");
        assert.deepEqual(await visit.texts("#clips span"), ["spin", "turn", "whirl", "Rest pose"]);
    },
);

visitTest("every job can be done by keyboard", async (visit) => {
    const { page } = visit;
    const { keyboard } = page;
    const tabTo = async (selector: string) => {
        for (
            let presses = 0;
            !(await page.locator(`${selector}:focus, ${selector} :focus`).count());
            presses++
        ) {
            assert.ok(presses < 20, `Tab does not reach ${selector}`);
            await keyboard.press("Tab");
        }
    };
    const enter = () => keyboard.press("Enter");

    // With its script held back, the worker is still at work when Escape comes.
    await page.route("**/worker-*.js", () => undefined, { times: 1 });
    await tabTo("#open");
    await Promise.all([page.waitForRequest("**/worker-*.js"), visit.pick(enter, SPINNER)]);
    await keyboard.press("Escape");
    await visit.settle();
    assert.equal(await visit.text("#status"), "Cancelled");
    await visit.pick(enter, SPINNER);
    await visit.settle();
    assert.equal(await visit.text("#name"), "spinner.marrow");

    await tabTo("#canvas");
    const front = await visit.picture();
    await keyboard.press("ArrowLeft");
    const turned = await visit.picture();
    assert.notDeepEqual(turned, front);
    await keyboard.press("+");
    assert.notDeepEqual(await visit.picture(), turned);
    await keyboard.press("Space");
    assert.equal(await page.locator("#play").getAttribute("aria-label"), "Pause");
    await tabTo("#play");
    await enter();
    await tabTo("#frame");
    await keyboard.press("End");
    assert.equal(await visit.text("#time"), "1.00 / 1.00 s");
    for (const [group, chosen] of [
        ["#clips", "Rest pose"],
        ["#lods", "LOD 0"],
    ]) {
        await tabTo(group);
        await keyboard.press("ArrowDown");
        assert.equal(await visit.text(`${group} :checked + span`), chosen);
    }
    await tabTo("#save-marrow");
    assert.equal((await visit.download(enter)).name, "spinner.marrow");
    await tabTo("#population");
    await keyboard.press("ArrowRight");
    await visit.settle();
    assert.match(await visit.text("#statistics"), /of 1,000 drawn/);
});

visitTest(
    "at a phone's width every control is in reach, with a long name too",
    async (visit) => {
        const { page } = visit;
        await visit.screenshot("phone");
        const name = "long".repeat(30);
        await visit.pick(() => page.locator("#open").tap(), {
            name: `${name}.gltf`,
            buffer: makeSpinner({ clip: name, texture: `${name}.png` }),
        });
        await visit.settle();
        assert.equal(await visit.text("#name"), `${name}.marrow`);
        assert.equal(await page.getByRole("link").innerText(), "2 warnings");
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
        const controls = await page.locator("button:visible, input:visible, select:visible").all();
        assert.ok(controls.length >= 14);
        // This fails if one is covered, or out of the screen.
        for (const control of controls) await control.tap({ trial: true });
    },
    { viewport: { width: 320, height: 640 }, isMobile: true, hasTouch: true },
);

test("it is published with the licences of what is in it", () => {
    const text = readFileSync(join(BUILT, "licenses.txt"), "utf8");
    for (const holder of [/three\.js authors/, /Arseny Kapoulkine/, /Yann Collet/, /Rich Felker/])
        assert.match(text, holder);
});

test("after one visit, it opens and bakes with its server gone", async () => {
    const own = await serveFolder(BUILT);
    const visit = await Visit.start(browser, own.url, { serviceWorkers: "allow" });
    await visit.page.waitForFunction(() => navigator.serviceWorker.controller);
    await own.close();
    await assert.rejects(fetch(own.url));
    await visit.page.reload();
    await visit.settle();
    assert.deepEqual(await visit.texts("#clips span"), SAMPLE_CLIPS);
    await visit.drop(SPINNER);
    await visit.settle();
    assert.equal(await visit.text("#name"), "spinner.marrow");
    await visit.end();
});

visitTest(
    "clips of another rig that are dropped on the sample are retargeted",
    async (visit) => {
        await visit.dropPaths(join(CONFORMANCE, "models/pab/locomotions.fbx"));
        await visit.settle();
        assert.match(await visit.text("#messages"), /locomotions\.fbx: .*retargeted/);
        assert.equal(await visit.text("#name"), "ranger.marrow");
        assert.ok((await visit.texts("#clips span")).length > SAMPLE_CLIPS.length);
        await visit.page.getByRole("slider").press("End");
        assert.ok((await visit.measureGreen()) > 0.01, "the camera follows a clip that travels");
        await visit.screenshot("retargeted");
    },
    { skip: LACKS_CONFORMANCE, viewport: { width: 1120, height: 640 } },
);
