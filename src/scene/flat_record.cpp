#include "base/checks.hpp"
#include "scene/image.hpp"
#include "surefoot/json/text.hpp"

namespace surefoot::detail {
namespace {

constexpr std::array opaqueMembers{&NodeExtras::metadata, &NodeExtras::data, &NodeExtras::unknown};

}  // namespace

std::string opaqueText(const std::shared_ptr<const json::Value>& value) { return value ? json::toText(*value) : ""; }

Result<std::shared_ptr<const json::Value>> opaqueFrom(std::string_view text) {
    if (text.empty()) return std::shared_ptr<const json::Value>();
    Result<json::Value> value = json::parse(text);
    if (!value) return value.error();
    return std::make_shared<const json::Value>(*std::move(value));
}

FlatRecord::FlatRecord(const NodeRecord& source) : record(source), extras(source.extras()) {
    for (size_t index = 0; index < opaque.size(); ++index) opaque[index] = opaqueText(extras.*opaqueMembers[index]);
}

Result<NodeRecord> FlatRecord::toRecord() && {
    for (size_t index = 0; index < opaque.size(); ++index) {
        const auto value = opaqueFrom(opaque[index]);
        if (!value) return value.error();
        extras.*opaqueMembers[index] = *value;
    }
    if (extras != NodeExtras{}) record.ownExtras = std::make_shared<NodeExtras>(std::move(extras));
    return std::move(record);
}

void FlatRecord::describeContent(Fields& fields) {
    fields("id", record.id);
    fields("name", record.name);
    fields("type", record.type);
    fields("scale", extras.scale);
    fields("pivot", extras.pivot);
    fields("localMatrix", extras.ownMatrix);
    fields("visible", extras.visible);
    fields("opacity", extras.opacity);
    fields("tags", extras.tags);
    fields("metadata", opaque[0]);
    fields("data", opaque[1]);
    fields("unknown", opaque[2]);
}

void FlatRecord::describeLinks(Fields& fields) {
    for (uint32_t* link : {&record.parent, &record.firstChild, &record.lastChild, &record.previous, &record.next}) {
        fields("link", *link);
    }
}

}  // namespace surefoot::detail
