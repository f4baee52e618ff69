import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchChromium } from "../support/browser.js";
import { bakeRanger, make } from "../support/fixtures.js";
import { SAMPLES } from "../support/paths.js";
import { openModule, toUrl } from "../support/remote.js";
import type * as Resources from "./resources.js";

const MODULE = new URL("resources.js", import.meta.url);
const ranger = toUrl(await bakeRanger());
// With room for much garbage, the collector does not hide any.
const browser = await launchChromium(
    "--js-flags=--expose-gc --min-semi-space-size=64",
    "--enable-precise-memory-info",
);
const page = await openModule<typeof Resources>(browser, MODULE);
const isolatedPage = await openModule<typeof Resources>(browser, MODULE, { isolated: true });
after(async () => {
    await Promise.all([page.close(), isolatedPage.close()]);
    await browser.close();
});

test("workers help only an isolated page, and its results are the same", async () => {
    for (const each of [page, isolatedPage]) await each.call.start(2);
    const alone = await page.call.runCrowds(ranger);
    assert.deepEqual([alone.workers, alone.hasHelp], [0, false]);
    assert.notEqual(alone.hash, 0);
    assert.deepEqual(await isolatedPage.call.runCrowds(ranger), {
        hash: alone.hash,
        workers: 2,
        hasHelp: true,
    });
});

test("a frame makes no garbage", async (context) => {
    const smallestObjectBytes = 12;
    const { bytesPerFrame, footsteps } = await page.call.measureGarbage(
        ranger,
        50,
        smallestObjectBytes,
    );
    context.diagnostic(`${bytesPerFrame.toFixed(2)} bytes a frame`);
    assert.ok(footsteps > 40);
    assert.ok(bytesPerFrame < smallestObjectBytes);
});

test("loading and disposing of a crowd 100 times leaves memory level", async (context) => {
    const file = await make("walker.marrow", "bake", join(SAMPLES, "ranger.fbx"), "--clip", "walk");
    const [early, late] = await page.call.reload(toUrl(file), [10, 110]);
    context.diagnostic(JSON.stringify([early, late]));
    assert.deepEqual(late.held, early.held);
    // The browser goes on compiling code. Keeping no more than each one's indices would add 4.8 MB.
    assert.ok(late.heapBytes - early.heapBytes < 1.5e6);
});
