/** The accessors, views and buffers of a glTF whose accessor i holds list i, as floats. */
export function writeAccessors(lists: number[][][]) {
    const buffers = lists.map((list) => Buffer.from(Float32Array.from(list.flat()).buffer));
    return {
        asset: { version: "2.0" },
        accessors: lists.map((list, i) => ({
            bufferView: i,
            componentType: 5126,
            count: list.length,
            type: list[0].length === 1 ? "SCALAR" : `VEC${list[0].length}`,
        })),
        bufferViews: buffers.map(({ length }, i) => ({ buffer: i, byteLength: length })),
        buffers: buffers.map((bytes) => ({
            byteLength: bytes.length,
            uri: `data:application/octet-stream;base64,${bytes.toString("base64")}`,
        })),
    };
}
