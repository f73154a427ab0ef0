#include "surefoot/base/warnings.hpp"

#include <cstdio>

namespace surefoot {

void warn(const WarningSink& sink, std::string_view message) {
    if (sink) {
        sink(message);
    } else {
        std::fprintf(stderr, "surefoot: warning: %.*s\n", static_cast<int>(message.size()), message.data());
    }
}

}  // namespace surefoot
