// libFuzzer's entry points: `surefoot-fuzz --target=NAME [--seed-into=FOLDER] [libFuzzer's arguments]`.

#include <cstdio>
#include <cstdlib>

#include "mutator.hpp"
#include "surefoot/base/files.hpp"
#include "targets/targets.hpp"

namespace surefoot::fuzz {
namespace {

const Target* chosenTarget = nullptr;
Mutator mutator;

std::string argumentAfter(std::string_view prefix, std::span<char*> arguments) {
    for (const std::string_view argument : arguments) {
        if (argument.starts_with(prefix)) return std::string(argument.substr(prefix.size()));
    }
    return {};
}

void start(std::span<char*> arguments) {
    const std::string name = argumentAfter("--target=", arguments), folder = argumentAfter("--seed-into=", arguments);
    for (const Target& target : targets()) {
        if (target.name == name) chosenTarget = &target;
    }
    if (chosenTarget == nullptr) {
        for (const Target& target : targets()) std::puts(std::string(target.name).c_str());
        std::exit(name.empty() ? 0 : 2);
    }
    for (const Case& each : casesOf(*chosenTarget)) {
        mutator.learn(each.bytes);
        if (!folder.empty()) writeFile(folder + "/" + each.name, each.bytes).orAbort();
    }
}

std::string_view viewOf(const uint8_t* data, size_t size) { return {reinterpret_cast<const char*>(data), size}; }

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, readability-non-const-parameter): libFuzzer chose these.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    start({*arguments, static_cast<size_t>(*count)});
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    chosenTarget->run(viewOf(data, size));
    return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t maxSize, unsigned seed) {
    Random random(seed);
    return mutator.mutate(viewOf(data, size), random).copy(reinterpret_cast<char*>(data), maxSize);
}
// NOLINTEND(readability-identifier-naming, readability-non-const-parameter)

}  // namespace surefoot::fuzz
