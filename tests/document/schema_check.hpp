#pragma once

#include <algorithm>
#include <cmath>
#include <set>
#include <stdexcept>

#include "json/messages.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot {

/// Validates against the part of JSON Schema that our schema uses, and throws at any other keyword.
class SchemaCheck {
public:
    explicit SchemaCheck(json::Value schema) : schema_(std::move(schema)) {}

    [[nodiscard]] const json::Value& definition(std::string_view name) const { return schema_["definitions"][name]; }
    [[nodiscard]] bool accepts(const json::Value& value) const { return meets(value, schema_); }

private:
    static bool isOfType(const json::Value& value, const json::Value& type) {
        if (type.isArray())
            return std::ranges::any_of(type.items(), [&](const auto& one) { return isOfType(value, one); });
        if (type.string() == "integer") return value.isNumber() && value.number() == std::floor(value.number());
        return describe(value.kind()).ends_with(type.string());
    }

    static bool hasNoRepeats(const json::Value& array) {
        std::set<std::string> seen;
        return std::ranges::all_of(array.items(), [&](const auto& item) { return seen.insert(toText(item)).second; });
    }

    [[nodiscard]] bool meets(const json::Value& value, const json::Value& schema) const {
        return std::ranges::all_of(schema.members(), [&](const json::Member& rule) {
            if (rule.key() == "if") return !meets(value, rule.value) || meets(value, schema["then"]);
            return meetsRule(value, rule.key(), rule.value);
        });
    }

    [[nodiscard]] bool meetsRule(const json::Value& value, std::string_view keyword, const json::Value& rule) const {
        using std::ranges::all_of;
        if (keyword == "$ref") return meets(value, definition(rule.string().substr(rule.string().rfind('/') + 1)));
        if (keyword == "type") return isOfType(value, rule);
        if (keyword == "enum") return std::ranges::count(rule.items(), value) > 0;
        if (keyword == "not") return !meets(value, rule);
        if (keyword == "allOf") return all_of(rule.items(), [&](const auto& part) { return meets(value, part); });
        if (keyword == "items") return all_of(value.items(), [&](const auto& item) { return meets(item, rule); });
        if (keyword == "properties") {
            return all_of(value.members(), [&](const auto& member) { return meets(member.value, rule[member.key()]); });
        }
        if (keyword == "required") {
            return !value.isObject() ||
                   all_of(rule.items(), [&](const auto& key) { return value.find(key.string()) != nullptr; });
        }
        if (keyword == "minimum") return !value.isNumber() || value.number() >= rule.number();
        if (keyword == "maximum") return !value.isNumber() || value.number() <= rule.number();
        if (keyword == "exclusiveMinimum") return !value.isNumber() || value.number() > rule.number();
        if (keyword == "exclusiveMaximum") return !value.isNumber() || value.number() < rule.number();
        if (keyword == "minItems") return !value.isArray() || double(value.size()) >= rule.number();
        if (keyword == "maxItems") return !value.isArray() || double(value.size()) <= rule.number();
        if (keyword == "minLength") return !value.isString() || double(value.string().size()) >= rule.number();
        if (keyword == "uniqueItems") return hasNoRepeats(value);
        for (const char* inert : {"$schema", "title", "description", "default", "examples", "definitions", "then"}) {
            if (keyword == inert) return true;
        }
        throw std::invalid_argument("The schema check does not know " + std::string(keyword));
    }

    json::Value schema_;
};

}  // namespace surefoot
