// Numbers and errors as the page words them.

export function formatNumber(value: number): string {
    return value.toLocaleString("en");
}

export function formatCount(count: number, noun: string): string {
    return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatBytes(size: number): string {
    return size < 1e6 ? `${Math.ceil(size / 1e3)} KB` : `${(size / 1e6).toFixed(1)} MB`;
}

export function formatError(error: unknown): string {
    return error instanceof Error ? error.message : String(error);
}
