// The crowd's picture against three's own. Both are left in out/screenshots, the crowd's on the left.
import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test, type TestContext } from "node:test";
import { Asset } from "marrow";
import { launchChromium } from "../support/browser.js";
import {
    bakeMage,
    bakeRanger,
    FIXTURES,
    LACKS_CONFORMANCE,
    MAGE,
    make,
} from "../support/fixtures.js";
import { SAMPLES, screenshotPath } from "../support/paths.js";
import { openModule, toUrl } from "../support/remote.js";
import { writeCarved, writePainted } from "./painted.js";
import type * as Pictures from "./pictures.js";
import type { Comparison } from "./stage.js";

/** Of the pixels that are covered. Rounding moves a few across the edges of shapes and shadows. */
const MOST_DIFFERENT = 0.01;

const browser = await launchChromium();
const page = await openModule<typeof Pictures>(browser, new URL("pictures.js", import.meta.url));
after(async () => {
    await page.close();
    await browser.close();
});

async function withExport(marrow: string, name: string, ...flags: string[]) {
    const glb = await make(`${name}.glb`, "export", marrow, "--in-place", ...flags);
    return { marrow: toUrl(marrow), glb: toUrl(glb) };
}

function assertAlike(
    context: TestContext,
    name: string,
    { covered, different, png }: Comparison,
): void {
    writeFileSync(screenshotPath(`crowd-${name}`), png, "base64");
    context.diagnostic(`${name}: ${different} of ${covered} pixels differ`);
    assert.ok(covered > 2000, "there is too little in the picture");
    assert.ok(different <= MOST_DIFFERENT * covered, `${different} of ${covered} pixels differ`);
}

function copyToFixtures(path: string, name: string): string {
    copyFileSync(path, join(FIXTURES, name));
    return toUrl(join(FIXTURES, name));
}

const ranger = await withExport(await bakeRanger(), "ranger");
const walkers = { ...ranger, clip: "walk", times: [0.2, 0.5, 0.8] };

test("the crowd looks like SkinnedMeshes of the same poses, lit and shadowed", async (context) => {
    const result = await page.call.compareWithSkinnedMesh(walkers);
    assert.deepEqual([result.onGpu, result.warnings], [0, []]);
    assertAlike(context, "walk", result);
});

test("the comparison notices a pose that is one frame late", async () => {
    const { different, covered } = await page.call.compareWithSkinnedMesh({
        ...walkers,
        lateBy: 1 / 30,
    });
    assert.ok(different > 5 * MOST_DIFFERENT * covered);
});

test("clips on the GPU look the same, and only one instance hides its mesh", async (context) => {
    for (const onGpu of [true, false]) {
        const result = await page.call.compareWithSkinnedMesh({
            ...walkers,
            onGpu,
            hiddenMesh: "lantern",
        });
        assert.equal(result.onGpu, onGpu ? 3 : 0);
        assertAlike(context, onGpu ? "hidden-on-gpu" : "hidden", result);
    }
});

test("instances that mirror look like SkinnedMeshes that do, among others", async (context) => {
    for (const onGpu of [true, false]) {
        const shot = { ...walkers, onGpu, mirrored: true, hiddenMesh: "lantern" };
        const result = await page.call.compareWithSkinnedMesh(shot);
        assertAlike(context, onGpu ? "mirrored-on-gpu" : "mirrored", result);
    }
});

test("a LOD looks like its export, in another material and under a point light", async (context) => {
    const files = await withExport(await bakeRanger(), "ranger-lod-3", "--lod", "3");
    const shot = {
        ...files,
        clip: "wave",
        times: [1.1, 0.3],
        lod: 3,
        toon: true,
        pointLight: true,
    };
    assertAlike(context, "lod", await page.call.compareWithSkinnedMesh(shot));
});

test(
    "Mages look like three's own reading of their source",
    { skip: LACKS_CONFORMANCE },
    async (context) => {
        const files = {
            marrow: toUrl(await bakeMage()),
            glb: copyToFixtures(MAGE, "mage-source.glb"),
        };
        const shot = { ...files, clip: "Spellcast_Long", times: [0.5, 1.2, 2] };
        assertAlike(context, "mage", await page.call.compareWithSkinnedMesh(shot));
    },
);

test("every kind of map looks as in the export, embedded or beside the file", async (context) => {
    const source = writePainted();
    for (const [origin, textures] of [
        ["bottom", "embed"],
        ["top", "keep"],
    ]) {
        const name = `painted-${origin}`;
        const marrow = await make(
            `${name}.marrow`,
            "bake",
            source,
            "--uv-origin",
            origin,
            "--textures",
            textures,
        );
        const result = await page.call.compareWithSkinnedMesh({
            ...(await withExport(marrow, name)),
            times: [0],
        });
        assert.deepEqual(result.warnings, []);
        assertAlike(context, name, result);
    }
});

test("opacity and height maps look as the export converts them", async (context) => {
    const marrow = await make("carved.marrow", "bake", writeCarved(), "--textures", "embed");
    const [{ maps }] = (await Asset.load(marrow)).materials;
    assert.ok(maps.opacity && maps.normal?.isHeight);
    const shot = { ...(await withExport(marrow, "carved")), times: [0] };
    assertAlike(context, "carved", await page.call.compareWithSkinnedMesh(shot));
});

test("dual quaternions and a preset's morphs look as the CPU skins them", async (context) => {
    const flags = [
        "--skinning",
        "dual-quaternion",
        "--clip",
        "jog",
        "--root-motion",
        "jog",
        "--textures",
        "embed",
    ];
    const dual = toUrl(await make("dual.marrow", "bake", join(SAMPLES, "ranger.fbx"), ...flags));
    const shot = { clip: "jog", time: 0.1, plain: ranger.marrow };
    assertAlike(
        context,
        "dual",
        await page.call.compareWithCpu({ ...shot, marrow: dual, joint: "shin_r" }),
    );
    const preset = { smile: 4, blink: 1 };
    assertAlike(
        context,
        "preset",
        await page.call.compareWithCpu({ ...shot, marrow: ranger.marrow, joint: "head", preset }),
    );
});

test("an image that is missing or damaged is a warning", async () => {
    const file = await make("unpainted.marrow", "bake", writePainted());
    const warnings = await page.call.loadWithoutImages(toUrl(file));
    assert.equal(warnings.length, 4);
    assert.match(warnings.join("\n"), /"normal.tga" is left out: .*--textures embed/);
    assert.match(warnings.join("\n"), /"color.tga" is left out: .*TGA/);
});
