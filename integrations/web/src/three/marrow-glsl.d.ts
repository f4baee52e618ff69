/** The text of runtime/shaders/marrow.glsl, less its comments. runtime/build writes the module. */
declare const text: string;
export default text;
