#include "process.hpp"

#include <cstdio>
#include <new>

#include "platform.hpp"

namespace surefoot::cli {

int runAsProcess(const std::function<Exit()>& program) {
    prepareProcess();
    try {
        return static_cast<int>(program());
    } catch (const std::bad_alloc&) {
        std::fputs("surefoot: there is not enough memory\n", stderr);
    } catch (const std::exception& fault) {
        std::fprintf(stderr, "surefoot: %s\n", fault.what());
    }
    return static_cast<int>(Exit::refused);
}

}  // namespace surefoot::cli
