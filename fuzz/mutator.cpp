#include "mutator.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "level/glb.hpp"
#include "surefoot/json/text.hpp"

extern "C" size_t LLVMFuzzerMutate(uint8_t* data, size_t size,
                                   size_t maxSize);  // NOLINT(readability-identifier-naming)

namespace surefoot::fuzz {
namespace {

auto& anyOf(auto& choices, Random& random) { return choices[random.below(choices.size())]; }

double awkwardNumber(double present, Random& random) {
    static constexpr std::array edges{0.0,        1.0,    2.0,     3.0,    0.5,   255.0, 65536.0, 0x1p31,
                                      0x1p32 - 1, 0x1p32, 0x1p53,  0x1p64, 1e6,   1e9,   1e15,    1e30,
                                      1e39,       1e155,  1.7e308, 1e-7,   1e-30, 1e-46, 1e-170,  5e-324};
    const double sign = random.chance(0.25) ? -1 : 1;
    if (random.chance(0.5)) return sign * anyOf(edges, random);
    if (random.chance(0.5)) return sign * std::ldexp(random.between(1, 2), static_cast<int>(random.below(100)) - 40);
    return random.chance(0.5) ? present + sign : present * random.between(-2, 2);
}

std::string mutateBytes(std::string_view given, Random& random) {
    std::string bytes(given);
    if (bytes.size() >= sizeof(double) && bytes.find('\0') != std::string::npos && random.chance(0.3)) {
        const double number = awkwardNumber(0, random);
        std::memcpy(&bytes[random.below(bytes.size() - sizeof number + 1)], &number, sizeof number);
        return bytes;
    }
    bytes.resize(given.size() + 64);
    bytes.resize(LLVMFuzzerMutate(reinterpret_cast<uint8_t*>(bytes.data()), given.size(), bytes.size()));
    return bytes;
}

std::string joinGlb(const std::string& text, std::string_view binary) {
    const auto word = [](size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
    return "glTF" + word(2) + word(28 + text.size() + binary.size()) + word(text.size()) + "JSON" + text +
           word(binary.size()) + std::string("BIN\0", 4).append(binary);
}

/// The whole text if it is one JSON value, or else its lines.
std::vector<std::string_view> piecesOf(std::string_view text) {
    if (json::parse(text)) return {text};
    std::vector<std::string_view> lines;
    for (size_t at = 0; at < text.size(); at += lines.back().size() + 1) {
        lines.push_back(text.substr(at, text.find('\n', at) - at));
    }
    return lines;
}

struct Place {
    std::string_view key;
    json::Value* value;
};

std::vector<Place> placesIn(json::Value& top) {
    std::vector<Place> places{{{}, &top}};
    for (size_t done = 0; done < places.size(); ++done) {
        json::Value& value = *places[done].value;
        for (json::Value& item : value.items()) places.push_back({{}, &item});
        for (json::Member& member : value.members()) places.push_back({member.key(), &member.value});
    }
    return places;
}

}  // namespace

void Mutator::learn(std::string_view seed) {
    if (const auto chunks = level::splitGlb(seed)) seed = chunks->json;
    for (const std::string_view piece : piecesOf(seed)) {
        if (const Result<json::Value> value = json::parse(piece)) learnValue(*value);
    }
}

void Mutator::learnValue(const json::Value& value) {
    if (value.isObject() && value.size() > 0 && std::ranges::count(objects_, value) == 0) objects_.push_back(value);
    for (const json::Value& item : value.items()) learnValue(item);
    for (const json::Member& member : value.members()) {
        std::vector<json::Value>& known = valuesByKey_[std::string(member.key())];
        if (std::ranges::count(known, member.value) == 0) known.push_back(member.value);
        learnValue(member.value);
    }
}

std::string Mutator::mutate(std::string_view bytes, Random& random) const {
    if (random.chance(0.15)) return mutateBytes(bytes, random);
    const auto chunks = level::splitGlb(bytes);
    if (!chunks) return mutateText(bytes, random);
    const std::string_view binary = chunks->binary.value_or("");
    if (random.chance(0.6)) return joinGlb(mutateText(chunks->json, random), binary);
    std::string changed = mutateBytes(binary, random);
    changed.resize(std::max(changed.size(), binary.size()));
    return joinGlb(std::string(chunks->json), changed);
}

std::string Mutator::mutateText(std::string_view text, Random& random) const {
    if (text.empty() || objects_.empty()) return mutateBytes(text, random);
    // Longer lines are chosen more often.
    const char* chosen = &anyOf(text, random);
    const std::vector<std::string_view> pieces = piecesOf(text);
    const std::string_view piece = *(std::ranges::upper_bound(pieces, chosen, {}, &std::string_view::data) - 1);
    Result<json::Value> value = json::parse(piece);
    if (!value) return mutateBytes(text, random);
    mutateValue(*value, random);
    return std::string(text).replace(piece.data() - text.data(), piece.size(), json::toText(*value));
}

void Mutator::mutateValue(json::Value& top, Random& random) const {
    const std::vector<Place> places = placesIn(top);
    const auto [key, value] = anyOf(places, random);
    const auto known = valuesByKey_.find(key);
    if (random.chance(0.05)) {
        *value = random.chance(0.3) ? json::Value() : *anyOf(places, random).value;
    } else if (value->isNumber()) {
        *value = awkwardNumber(value->number(), random);
    } else if (value->isBoolean()) {
        *value = !value->boolean();
    } else if (known != valuesByKey_.end() && (value->isString() || random.chance(0.3))) {
        *value = anyOf(known->second, random);
    } else if (value->isArray()) {
        const json::Value& donor = known != valuesByKey_.end() ? anyOf(known->second, random) : *value;
        const auto items = donor.items();
        if (!items.empty()) value->push(anyOf(items, random));
    } else if (value->size() > 0) {
        mutateObject(*value, random);
    }
}

/// Drops a member, scales all numbers alike, or takes a member from an object of the seeds that has a key in common.
void Mutator::mutateObject(json::Value& object, Random& random) const {
    const auto members = object.members();
    const std::string key(anyOf(members, random).key());
    if (random.chance(0.2)) {
        object.erase(key);
    } else if (random.chance(0.3)) {
        const double factor = awkwardNumber(1, random);
        for (const Place& place : placesIn(object)) {
            if (place.value->isNumber()) *place.value = place.value->number() * factor;
        }
    } else {
        const json::Value* donor = &anyOf(objects_, random);
        for (int tries = 0; tries < 100 && !donor->find(key); ++tries) donor = &anyOf(objects_, random);
        const auto offered = donor->members();
        const json::Member& taken = anyOf(offered, random);
        object.set(taken.key(), taken.value);
    }
}

}  // namespace surefoot::fuzz
