#include "simulation/snapshot_version_1.hpp"

#include <algorithm>

namespace surefoot::detail {

Status Version1Reader::read(RowOf kind, std::string_view name, FunctionRef<void(Fields&)> describeRow) {
    if (const Version1Layout layout = version1Layout(kind, name)) {
        row_.clear();
        layout(row_, bytes_);
        status_ = row_.giveTo(describeRow);
    } else {
        if (ownTypes_.empty() || ownTypes_.back() != name) ownTypes_.emplace_back(name);
        describeRow(*this);
        if (status_ && !bytes_.ok()) status_ = Error{"", "is malformed"};
    }
    return status_ ? status_ : status_.error().within(name);
}

Error Version1Reader::explained(Error error) const {
    if (ownTypes_.empty()) return error;
    error.message += " (version 1 has no field names, so a describe() must list the fields that it was saved with for";
    for (const std::string& name : ownTypes_) error.message += " \"" + name + "\"";
    error.message += ")";
    return error;
}

void Version1Reader::builtIn(std::string_view type, FunctionRef<void(Fields&)> describeMembers) {
    const Version1Layout layout = version1Layout(type);
    if (layout == nullptr) return bytes_.fail();
    row_.clear();
    layout(row_, bytes_);
    if (status_) status_ = row_.giveTo(describeMembers);
}

void Version1Reader::plain(Kind kind, void* value, size_t size) {
    if (kind == Kind::boolean) {
        *static_cast<bool*>(value) = bytes_.read<bool>();
    } else {
        std::ranges::copy(bytes_.readBytes(size), static_cast<std::byte*>(value));
    }
}

void Version1Reader::growing(std::string_view type, void* value, size_t /*size*/, size_t used) {
    const Version1Size stored = version1Size(type);
    if (stored.members == 0 || stored.members > used) return bytes_.fail();
    plain(Kind::bytes, value, stored.members);
    bytes_.readBytes(stored.withPadding - stored.members);
}

size_t Version1Reader::choice(size_t /*value*/, size_t limit) {
    const uint64_t chosen = limit == SIZE_MAX ? bytes_.readCount() : bytes_.readVarint();
    if (chosen <= limit) return chosen;
    bytes_.fail();
    return 0;
}

void Version1Reader::shape(SharedShape& value) {
    const auto hash = bytes_.read<uint64_t>();
    const auto found = shapes_.find(hash);
    value = found != shapes_.end() ? found->second : nullptr;
    if (hash != 0 && !value) bytes_.fail();
}

}  // namespace surefoot::detail
