#include <simdjson.h>

#include <algorithm>
#include <vector>

#include "json/foreign.hpp"
#include "json/messages.hpp"
#include "json/syntax_faults.hpp"
#include "json/without_copies.hpp"

namespace surefoot::json {
namespace {

namespace ondemand = simdjson::ondemand;

Error placedAt(Error error, std::string_view text, size_t offset) {
    const std::string_view before = text.substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    error.line = 1 + std::count(before.begin(), before.end(), '\n');
    error.column = 1 + std::count_if(line.begin(), line.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
    return error;
}

/// The first member whose key an earlier one has.
const Member* repeatedMember(std::span<const Member> members) {
    if (members.size() <= 8) {
        for (const Member& later : members) {
            for (const Member* earlier = members.data(); earlier != &later; ++earlier) {
                if (earlier->key() == later.key()) return &later;
            }
        }
        return nullptr;
    }
    std::vector<std::pair<std::string_view, const Member*>> sorted;
    sorted.reserve(members.size());
    for (const Member& member : members) sorted.emplace_back(member.key(), &member);
    std::sort(sorted.begin(), sorted.end());
    const Member* first = nullptr;
    for (size_t i = 1; i < sorted.size(); ++i) {
        if (sorted[i].first == sorted[i - 1].first && (!first || sorted[i].second < first)) first = sorted[i].second;
    }
    return first;
}

/// Builds values from simdjson's stream. Each step returns false on a fault, and adds to its path on the way out.
class ValueBuilder {
public:
    ValueBuilder(const ondemand::parser& parser, std::string_view text, size_t maxDepth, std::string_view unreadKey)
        : parser_(parser), text_(text), unreadKey_(unreadKey), maxDepth_(maxDepth) {}

    /// `Source` is a document or a value: simdjson gives them no common type.
    template <class Source>
    bool read(Source& source, Value& out, size_t depth) {
        std::string_view token;
        if (simdjson::simdjson_result<std::string_view>(source.raw_json_token()).get(token)) return false;
        const size_t offset = token.data() - text_.data();
        if (offset >= text_.size()) return false;
        if (depth > maxDepth_) {
            tooDeep_ = true;
            return refuse(offset, "is nested deeper than the limit of " + std::to_string(maxDepth_) + " levels");
        }
        const char first = text_[offset];
        if (!(first == '{'   ? readObject(source, out, depth)
              : first == '[' ? readArray(source, out, depth)
                             : readScalar(source, out, offset))) {
            return false;
        }
        out.setOrigin(static_cast<uint32_t>(offset + 1));
        return true;
    }

    /// A fault of syntax outranks ours, which may only follow from it.
    [[nodiscard]] Error explain() const {
        if (!tooDeep_) {
            if (const auto fault = findSyntaxFault(text_)) return placedAt({"", fault->message}, text_, fault->offset);
        }
        return placedAt({tooDeep_ ? "" : refusal_.field, refusal_.message}, text_, offset_);
    }

private:
    bool refuse(size_t offset, std::string message) {
        offset_ = offset;
        refusal_.message = std::move(message);
        return false;
    }

    bool failedWithin(std::string_view parent) {
        refusal_ = refusal_.within(parent);
        return false;
    }

    template <class Source>
    bool readScalar(Source& source, Value& out, size_t offset) {
        const auto store = [&]<class Content>(simdjson::simdjson_result<Content> result) {
            Content content{};
            if (std::move(result).get(content)) return false;
            out = content;
            return true;
        };
        const char first = text_[offset];
        if (first == '"') return store(source.get_wobbly_string());
        if (first == 't') return store(source.get_bool());
        // For a top value, simdjson checks only the first four letters.
        if (first == 'f') return text_.substr(offset).starts_with("false") && store(source.get_bool());
        if (first == 'n') return store(source.is_null()) && std::exchange(out, {}).boolean();
        if (!store(source.get_double())) return refuse(offset, "is too large for a number");
        if (out.number() == 0) out = 0;
        return true;
    }

    template <class Source>
    bool readArray(Source& source, Value& out, size_t depth) {
        ondemand::array array;
        if (source.get_array().get(array)) return false;
        out = Value::array();
        for (auto next : array) {
            ondemand::value item;
            if (next.get(item)) return false;
            if (!read(item, out.push({}), depth + 1)) return failedWithin("[" + std::to_string(out.size() - 1) + "]");
        }
        return true;
    }

    /// simdjson's own way with keys refuses unpaired surrogates.
    bool unescapeKey(const ondemand::field& field, std::string_view& key) {
        keyRoom_.resize(key.size() + simdjson::SIMDJSON_PADDING);
        uint8_t* room = keyRoom_.data();
        return !parser_.unescape_wobbly(field.key(), room).get(key);
    }

    template <class Source>
    bool readObject(Source& source, Value& out, size_t depth) {
        ondemand::object object;
        if (source.get_object().get(object)) return false;
        out = Value::object();
        for (auto next : object) {
            ondemand::field field;
            if (std::move(next).get(field)) return false;
            std::string_view key = field.escaped_key();
            if (key.find('\\') != key.npos && !unescapeKey(field, key)) return false;
            const bool wasUnread = std::exchange(unread_, unread_ || (!unreadKey_.empty() && key == unreadKey_));
            if (!read(field.value(), out.append(key, {}), depth + 1)) return failedWithin(out.members().back().key());
            unread_ = wasUnread;
        }
        const Member* repeated = unread_ ? nullptr : repeatedMember(out.members());
        if (!repeated) return true;
        refuse(repeated->value.origin() - 1, "this key is repeated");
        return failedWithin(repeated->key());
    }

    const ondemand::parser& parser_;
    std::vector<uint8_t> keyRoom_;
    std::string_view text_, unreadKey_;
    size_t maxDepth_;
    Error refusal_{"", "is not valid JSON"};
    size_t offset_ = 0;
    bool tooDeep_ = false, unread_ = false;
};

Result<Value> parseInPlace(std::string& text, size_t maxDepth, std::string_view unreadKey) {
    if (text.size() >= simdjson::SIMDJSON_MAXSIZE_BYTES) return Error{"", "is larger than 4 GiB, which is too large"};
    text.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    ondemand::parser parser;
    // The depth sizes a table that simdjson keeps only in debug builds.
    if (parser.allocate(text.size(), std::min(maxDepth, text.size()) + 2)) return Error{"", "does not fit in memory"};
    ValueBuilder builder(parser, text, maxDepth, unreadKey);
    ondemand::document document;
    Value value;
    const bool whole = !parser.iterate(text.data(), text.size(), text.capacity()).get(document) &&
                       builder.read(document, value, 1) && document.at_end();
    if (!whole) return builder.explain();
    return value;
}

Result<Value> parseCopy(std::string_view text, size_t maxDepth, std::string_view unreadKey) {
    std::string padded;
    padded.reserve(text.size() + simdjson::SIMDJSON_PADDING);
    padded = text;
    return parseInPlace(padded, maxDepth, unreadKey);
}

}  // namespace

Result<Value> parseWithoutCopy(std::string& text, size_t maxDepth) { return parseInPlace(text, maxDepth, {}); }

Result<Value> parse(std::string_view text, size_t maxDepth) { return parseCopy(text, maxDepth, {}); }

Result<Value> parseWithForeignData(std::string_view text, std::string_view unreadKey) {
    return parseCopy(text, defaultDepthLimit, unreadKey);
}

Error placed(Error error, std::string_view text, const Value& value) {
    if (value.origin() == 0 || value.origin() > text.size()) return error;
    return placedAt(std::move(error), text, value.origin() - 1);
}

}  // namespace surefoot::json
