// The functions that library.c calls, passed on to the `host` that src/baker/job.ts gives.
/* global mergeInto, LibraryManager, Module, UTF8ToString, HEAPU8, HEAPU32 */
mergeInto(LibraryManager.library, {
  host_read_file: function (path, size) {
    var file = Module['host'].readFile(UTF8ToString(path));
    HEAPU32[size >> 2] = file.size;
    return file.address;
  },
  host_progress: function (stage, fraction) {
    Module['host'].progress(stage, fraction);
  },
  host_message: function (level, text) {
    Module['host'].message(level, UTF8ToString(text));
  },
  host_input: function (path) {
    Module['host'].input(UTF8ToString(path));
  },
  host_image: function (path, bytes, size) {
    Module['host'].image(UTF8ToString(path), HEAPU8.slice(bytes, bytes + size));
  },
  host_output: function (bytes, size) {
    Module['host'].output(HEAPU8.slice(bytes, bytes + size));
  },
});
