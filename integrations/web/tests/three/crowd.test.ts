import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launchChromium } from "../support/browser.js";
import { bakeRanger, FIXTURES, make, RELEASED } from "../support/fixtures.js";
import { assertNear } from "../support/near.js";
import { openModule, toUrl } from "../support/remote.js";
import { bakeTurner } from "../support/turner.js";
import type * as Scenes from "./scenes.js";

const ranger = toUrl(await bakeRanger());
const browser = await launchChromium();
const page = await openModule<typeof Scenes>(browser, new URL("scenes.js", import.meta.url));
after(async () => {
    await page.close();
    await browser.close();
});

test("what neither the camera nor a shadow shows is culled", async () => {
    const { shadowPixels, ...drawn } = await page.call.cull(ranger);
    assert.deepEqual(drawn, {
        ahead: 1,
        atTheEdge: 1,
        behind: 0,
        aside: 0,
        carriedIn: 1,
        hidden: 0,
        unculled: 1,
        withoutShadow: 0,
        outsideTheShadows: 0,
    });
    assert.ok(shadowPixels > 100);
});

test("what casts a shadow into a SunLight's cascades is drawn", async () => {
    const { drawn, shadowPixels } = await page.call.cullUnderSun(ranger);
    assert.equal(drawn, 1);
    assert.ok(shadowPixels > 100);
});

test("a camera sees the same with a far plane that is all but infinite", async () => {
    for (const far of [100, 1e27]) assert.equal(await page.call.cullWithFarPlane(ranger, far), 2);
});

test("distance brings coarser LODs, longer intervals, and then clips on the GPU", async () => {
    // The ranger is then about 237, 79 and 7 pixels tall.
    const distances = [3, 9, 100];
    const [near, middle, far] = await page.call.recede(ranger, distances);
    assert.deepEqual([near.posed, middle.posed, far.posed], [360, 180, 0]);
    assert.deepEqual([near.onGpu, middle.onGpu, far.onGpu], [0, 0, 30]);
    assert.ok(near.lod === 0 && middle.lod > 0 && far.lod === 3);
    assert.ok(far.uploadedBytes < near.uploadedBytes);
    assert.deepEqual(await page.call.recede(ranger, distances, { orthographic: true }), [
        near,
        middle,
        far,
    ]);
    const detail = { maxErrorPixels: 0, fullRatePixels: 0, gpuClipPixels: 0 };
    assert.deepEqual(await page.call.recede(ranger, [100], { detail }), [near]);
});

test("poses that earlier frames uploaded are drawn again", async () => {
    const frames = await page.call.reuseUploads(ranger);
    assert.ok(frames.every(({ different }) => different === 0));
    assert.ok(frames.filter(({ posed }) => posed < 3).length > 4);
});

test("root motion and events are the same near, slowed, on the GPU and out of view", async () => {
    const result = await page.call.travel(ranger);
    assert.deepEqual([result.drawn, result.onGpu], [3, 1]);
    // 3 s at 1.2 m/s, and twice that for one of twice the size. A slowed one may be two frames short.
    assertNear(result.ends, [0, 0, -3.6, 0, 0, -9.6, 0, 0, -87.2, 0, 0, 46.4], 0.05);
    assert.deepEqual(result.footsteps, [6, 6, 6, 6]);
    assert.ok(result.moveCounts[1] <= 91, "a slowed character moves only with its pose");
    assert.deepEqual([result.onGpuWhileFading, result.onGpuAfterwards], [0, 1]);
});

test("rays and joints are where a SkinnedMesh has them", async () => {
    const glb = await make("ranger.glb", "export", await bakeRanger(), "--in-place");
    const { rays, hands, ...rest } = await page.call.castRays(ranger, toUrl(glb));
    for (const { got, wanted } of rays) assertNear(got.flat(), wanted.flat(), 1e-3);
    assert.ok(rays.filter(({ wanted }) => wanted.length).length >= 4);
    assert.ok(rays.some(({ wanted }) => !wanted.length));
    assertNear(hands[0], hands[1], 1e-3);
    assert.deepEqual(rest, {
        named: [true, 1, true, "head"],
        beyondFar: 0,
        throughHidden: 0,
        isBoxed: true,
    });
});

test("root motion turns an instance, loop after loop, and the other way in a mirror", async () => {
    // Three quarters of the circle.
    const turner = toUrl(await bakeTurner());
    assertNear(await page.call.turn(turner, 3, [1, 1, 1]), [2, 0, -2, -1, 0, 0], 2e-3);
    assertNear(await page.call.turn(turner, 3, [-1, 1, 1]), [-2, 0, -2, 1, 0, 0], 2e-3);
    assertNear(await page.call.turn(turner, 3, [1, 1, -1]), [2, 0, 2, -1, 0, 0], 2e-3);
});

test("a crowd is drawn where it was moved to, in a scene that updates no matrices", async () => {
    const [fromBefore, fromWanted] = await page.call.moveByHand(ranger);
    assert.ok(fromBefore > 1000);
    assert.equal(fromWanted, 0);
});

test("a mistake throws its cause", async () => {
    const otherAxes = join(FIXTURES, "other-axes.marrow");
    copyFileSync(join(RELEASED, "dual.marrow"), otherAxes);
    const messages = await page.call.makeMistakes(ranger, toUrl(otherAxes));
    const wanted = {
        notMarrow: /not a (baked|marrow)/,
        otherAxes: /default axes/,
        additiveOnGpu: /additive/,
        sharedMaterial: /already skins with this material/,
        noRenderer: /a camera and a WebGLRenderer/,
        cloned: /use Crowd.load/,
        notFinite: /of instance 0 is not finite/,
        absentLod: /no LOD 9; the asset has 4/,
        disposed: /crowd has been disposed of/,
    };
    for (const [name, pattern] of Object.entries(wanted)) {
        assert.match(messages[name], /^MarrowError/);
        assert.match(messages[name], pattern);
    }
});

test("the picture comes back after a lost context", async () => {
    assert.equal(await page.call.loseContext(ranger), 0);
});
