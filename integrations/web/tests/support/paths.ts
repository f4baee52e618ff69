// Where things are. Tests run from their compiled copies in out/.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const PACKAGE = fileURLToPath(new URL("../../..", import.meta.url));
export const CHECKOUT = join(PACKAGE, "../..");
export const SAMPLES = join(CHECKOUT, "samples/models");
/** It may be absent. Tests that need it are then skipped. */
export const CONFORMANCE = join(CHECKOUT, "../shared/conformance");

export function screenshotPath(name: string): string {
    const folder = join(PACKAGE, "out/screenshots");
    mkdirSync(folder, { recursive: true });
    return join(folder, `${name}.png`);
}
