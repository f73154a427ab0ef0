#include "surefoot/document/serializers.hpp"

#include <algorithm>

namespace surefoot {

const detail::Serializer* Serializers::find(std::string_view type) const {
    const auto found = std::ranges::find(entries_, type, &detail::Serializer::type);
    return found == entries_.end() ? nullptr : &*found;
}

Status Serializers::add(detail::Serializer entry) {
    if (entry.type.empty()) return Error{"typeName", "must not be empty"};
    if (find(entry.type)) return Error{entry.type, "has a serializer already"};
    const auto place = std::ranges::upper_bound(entries_, entry.order, {}, &detail::Serializer::order);
    entries_.insert(place, std::move(entry));
    return {};
}

}  // namespace surefoot
