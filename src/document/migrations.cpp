#include "surefoot/document/migrations.hpp"

#include <cmath>

#include "base/checks.hpp"
#include "json/messages.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {
namespace {

constexpr const char* versionKey = "formatVersion";

Result<uint32_t> versionOf(const json::Value& document, uint32_t target) {
    if (!document.isObject()) return json::wrongKind(document, "an object");
    const json::Value* version = document.find(versionKey);
    if (!version) return Error{versionKey, "is required; is this a scene document?"};
    if (!version->isNumber()) return json::wrongKind(*version, "a number").within(versionKey);
    const double number = version->number();
    if (number < 0 || number != std::floor(number)) return outOfRange(versionKey, "a whole number, 0 or more", number);
    if (number > target) {
        return Error{versionKey, "is " + json::toText(number) + ", which is newer than " + std::to_string(target) +
                                     ", the latest that this release reads"};
    }
    return static_cast<uint32_t>(number);
}

}  // namespace

Status Migrations::add(uint32_t fromVersion, Migration migration) {
    if (!migration) return Error{"migration", "must not be empty"};
    if (byVersion_.insert({fromVersion, std::move(migration)}).second) return {};
    return Error{"fromVersion", "there is a migration from version " + std::to_string(fromVersion) + " already"};
}

Result<json::Value> Migrations::run(json::Value document, const WarningSink& warnings, uint32_t target) const {
    const Result<uint32_t> first = versionOf(document, target);
    SUREFOOT_TRY(first);
    for (uint32_t version = *first; version < target; ++version) {
        const std::string step =
            "migration from version " + std::to_string(version) + " to " + std::to_string(version + 1);
        const auto migration = byVersion_.find(version);
        if (migration == byVersion_.end()) return Error{versionKey, "there is no " + step};
        SUREFOOT_TRY(migration->second(
            document, [&](std::string_view message) { warn(warnings, step + ": " + std::string(message)); }));
        if (!document.isObject()) return Error{"", "is no longer an object after the " + step};
        const json::Value* claimed = document.find(versionKey);
        if (claimed && *claimed != version && *claimed != version + 1) {
            return Error{versionKey, "is " + json::toText(*claimed) + " after the " + step};
        }
        document.set(versionKey, version + 1);
    }
    return document;
}

}  // namespace surefoot
