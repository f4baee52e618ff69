import assert from "node:assert/strict";

export function assertNear(
    got: number | ArrayLike<number>,
    wanted: number | ArrayLike<number>,
    within: number,
): void {
    const [first, second] = [got, wanted].map((value) =>
        typeof value === "number" ? [value] : Array.from(value),
    );
    assert.equal(first.length, second.length);
    first.forEach((value, i) => {
        assert.ok(
            Math.abs(value - second[i]) <= within,
            `number ${i} is ${value}, and not within ${within} of ${second[i]}`,
        );
    });
}
