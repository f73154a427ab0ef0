// Prints bindings/settings.json.
#include <surefoot.h>

#include <cstdio>
#include <string>

int main() {
    uint32_t count = 0;
    sf_describe(nullptr, 0, &count);
    std::string json(count, 0);
    if (sf_describe(json.data(), count, &count) == SF_OK) return std::fputs(json.c_str(), stdout) < 0 ? 1 : 0;
    std::fprintf(stderr, "%s\n", sf_last_error());
    return 1;
}
