// Files to test with, baked by the package's own command and kept in out/fixtures.
import { execFile } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { CHECKOUT, CONFORMANCE, PACKAGE, SAMPLES } from "./paths.js";

export const run = promisify(execFile);
export const FIXTURES = join(PACKAGE, "out/fixtures");
/** Files of release 1.0.0, with what few characters have, such as dual quaternions. */
export const RELEASED = join(CHECKOUT, "tests/stability/releases/1.0.0");
export const MAGE = join(CONFORMANCE, "models/kaykit/Mage.glb");
/** As a test's `skip`. */
export const LACKS_CONFORMANCE = !existsSync(CONFORMANCE) && "there is no ../shared/conformance";

/** Runs `marrow ARGUMENTS -o NAME`, unless that file has been made, and gives its path. */
export async function make(name: string, ...words: string[]): Promise<string> {
    const path = join(FIXTURES, name);
    mkdirSync(FIXTURES, { recursive: true });
    if (!existsSync(path))
        await run(process.execPath, [join(PACKAGE, "dist/baker/cli.js"), ...words, "-o", path]);
    return path;
}

/** samples/models/README.md describes it, and its recipe has LODs, events and a blend space. */
export function bakeRanger(): Promise<string> {
    return make("ranger.marrow", "bake", join(SAMPLES, "ranger.json"));
}

export function bakeMage(): Promise<string> {
    return make("mage.marrow", "bake", MAGE, "--clip", "Walking_A", "--clip", "Spellcast_Long");
}
