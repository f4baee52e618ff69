/** An mw_status, without its `MW_ERROR_`. */
export type ErrorCode =
    | "ARGUMENT"
    | "MEMORY"
    | "SYSTEM"
    | "NOT_MARROW"
    | "TRUNCATED"
    | "CORRUPT"
    | "UNSUPPORTED"
    | "LIMIT"
    | "MISMATCH"
    | "STATE";

/** Programs test the `code`; people read the `message`, which gives the cause and any remedy. */
export class MarrowError extends Error {
    override readonly name = "MarrowError";

    constructor(
        readonly code: ErrorCode,
        message: string,
        options?: ErrorOptions,
    ) {
        super(message, options);
    }
}
