/** The text of runtime/shaders/marrow.glsl. runtime/build writes the module. */
declare const text: string;
export default text;
