// All that the module asks of JavaScript, in place of Emscripten's own runtime. See src/module.ts.

#include <surefoot.h>
#include <wasi/api.h>

#include <cstddef>

#define SUREFOOT_IMPORT(name) [[clang::import_module("surefoot"), clang::import_name(name)]]
#define SUREFOOT_EXPORT(name) [[clang::export_name(name)]]

extern "C" {

SUREFOOT_IMPORT("grow") int hostGrow(size_t bytes);
SUREFOOT_IMPORT("stop") void hostStop();
SUREFOOT_IMPORT("print") void hostPrint(const uint8_t* text, size_t size);

// Each takes the place of any callback of its type. The function to call is found by `user`.
SUREFOOT_IMPORT("mode") int32_t hostMode(void* user, sf_motor* motor, sf_input* input, void* state);
SUREFOOT_IMPORT("drive") void hostDrive(void* user, sf_motor* motor, uint32_t index);
SUREFOOT_IMPORT("accept") int32_t hostAccept(void* user, const sf_surface* surface);
SUREFOOT_IMPORT("place") void hostPlace(void* user, uint64_t tick);
SUREFOOT_IMPORT("rules") void hostRules(void* user, void* state, const void* command, uint64_t tick, int32_t replayed);

SUREFOOT_EXPORT("modeCallback") sf_mode_fn modeCallback() { return hostMode; }
SUREFOOT_EXPORT("driveCallback") sf_drive_fn driveCallback() { return hostDrive; }
SUREFOOT_EXPORT("acceptCallback") sf_accept_fn acceptCallback() { return hostAccept; }
SUREFOOT_EXPORT("placeCallback") sf_place_fn placeCallback() { return hostPlace; }
SUREFOOT_EXPORT("rulesCallback") sf_rules_fn rulesCallback() { return hostRules; }

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): Emscripten's C library names these.

int emscripten_resize_heap(size_t bytes) { return hostGrow(bytes); }

void _abort_js() { hostStop(); }

// Nothing can be caught, and the library throws only for want of memory.
void __cxa_throw(void* /*exception*/, void* /*type*/, void* (* /*destroy*/)(void*)) { hostStop(); }

// The only file is standard error.
__wasi_errno_t __wasi_fd_write(__wasi_fd_t /*file*/, const __wasi_ciovec_t* iovs, size_t iovs_len,
                               __wasi_size_t* nwritten) {
    *nwritten = 0;
    for (size_t i = 0; i < iovs_len; ++i) {
        hostPrint(iovs[i].buf, iovs[i].buf_len);
        *nwritten += iovs[i].buf_len;
    }
    return __WASI_ERRNO_SUCCESS;
}

__wasi_errno_t __wasi_fd_seek(__wasi_fd_t /*file*/, __wasi_filedelta_t /*offset*/, __wasi_whence_t /*whence*/,
                              __wasi_filesize_t* /*position*/) {
    return __WASI_ERRNO_SPIPE;
}

__wasi_errno_t __wasi_fd_close(__wasi_fd_t /*file*/) { return __WASI_ERRNO_SUCCESS; }

// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
}
