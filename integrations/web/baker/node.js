// What the command needs of the system, where Emscripten's file system for Node falls short.
/* global mergeInto, LibraryManager, SYSCALLS, ERRNO_CODES, FS, HEAPU8, fs, require, process */
mergeInto(LibraryManager.library, {
  // Emscripten's does nothing, and an output must be on the disk before it replaces the old one.
  fd_sync__deps: ['$SYSCALLS', '$ERRNO_CODES', '$FS'],
  fd_sync: function (descriptor) {
    var stream = SYSCALLS.getStreamFromFD(descriptor);
    try {
      // Windows cannot sync a folder.
      if (process.platform !== 'win32' || !FS.isDir(stream.node.mode)) fs.fsyncSync(stream.nfd);
      return 0;
    } catch (error) {
      return ERRNO_CODES[error.code] || ERRNO_CODES.EIO;
    }
  },
  // Emscripten's takes every standard stream for a terminal, which puts progress in logs.
  fd_fdstat_get: function (descriptor, facts) {
    var CHARACTER_DEVICE = 2, REGULAR_FILE = 4;
    HEAPU8[facts] = descriptor < 3 && require('tty').isatty(descriptor) ? CHARACTER_DEVICE : REGULAR_FILE;
    return 0;
  },
});
