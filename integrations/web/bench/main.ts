// Usage: npm run bench -- MODEL.glb CLIP [WORKERS]
// Times 1,000 of a character in Chromium: three's AnimationMixer against a crowd. See posing.ts.
import { copyFileSync, mkdirSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { launchChromium } from "../tests/support/browser.js";
import { FIXTURES, make } from "../tests/support/fixtures.js";
import { openModule, toUrl } from "../tests/support/remote.js";
import type * as Posing from "./posing.js";

const COUNT = 1000;

function summarize(values: number[], digits: number): string {
    const sorted = values.sort((a, b) => a - b).map((value) => value.toFixed(digits));
    return `${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted[sorted.length - 1]})`;
}

const [model, clip, workerCount = "0"] = process.argv.slice(2);
if (!clip) {
    console.error("Usage: npm run bench -- MODEL.glb CLIP [WORKERS]");
    process.exit(2);
}
const glb = join(FIXTURES, "bench.glb");
mkdirSync(FIXTURES, { recursive: true });
// npm runs this in the package's folder.
copyFileSync(resolve(process.env.INIT_CWD ?? ".", model), glb);
rmSync(join(FIXTURES, "bench.marrow"), { force: true });
const marrow = await make("bench.marrow", "bake", glb);

const browser = await launchChromium();
// Only an isolated page has a fine clock, or workers.
const page = await openModule<typeof Posing>(browser, new URL("posing.js", import.meta.url), {
    isolated: true,
});
try {
    const settings = {
        glb: toUrl(glb),
        marrow: toUrl(marrow),
        clip,
        count: COUNT,
        workers: Number(workerCount),
    };
    const { rounds, workers } = await page.call.measure(settings);
    console.log(`${COUNT} characters, ${workers} workers, Chromium ${browser.version()}`);
    console.log(`The median of ${rounds.length} rounds, and their range:`);
    console.log(
        `AnimationMixer  ${summarize(
            rounds.map((round) => round.three),
            1,
        )} ms a frame`,
    );
    console.log(
        `marrow          ${summarize(
            rounds.map((round) => round.marrow),
            2,
        )} ms a frame`,
    );
    console.log(
        `ratio           ${summarize(
            rounds.map((round) => round.three / round.marrow),
            0,
        )}`,
    );
} finally {
    await page.close();
    await browser.close();
}
