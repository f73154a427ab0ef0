#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/random.hpp"
#include "surefoot/json/value.hpp"

namespace surefoot::fuzz {

/// Changes inputs in ways that keep their syntax, so that most get past the parser. It knows JSON, JSON Lines and GLB,
/// and takes its dictionary of keys and values from the seeds.
class Mutator {
public:
    void learn(std::string_view seed);
    [[nodiscard]] std::string mutate(std::string_view bytes, Random& random) const;

private:
    void learnValue(const json::Value& value);
    [[nodiscard]] std::string mutateText(std::string_view text, Random& random) const;
    void mutateValue(json::Value& top, Random& random) const;
    void mutateObject(json::Value& object, Random& random) const;

    std::map<std::string, std::vector<json::Value>, std::less<>> valuesByKey_;
    std::vector<json::Value> objects_;
};

}  // namespace surefoot::fuzz
