#include "scene/stored_row.hpp"

namespace surefoot::detail {
namespace {

constexpr std::string_view hasAnotherType = "has another type or size in the snapshot";

}  // namespace

void StoredRow::clear() {
    items_.assign(1, {});
    open_ = 0;
}

void StoredRow::open(FieldTag tag, std::string_view name) {
    items_.push_back({.tag = tag, .parent = open_, .name = name});
    open_ = static_cast<uint32_t>(items_.size() - 1);
}

void StoredRow::close() {
    items_[open_].next = static_cast<uint32_t>(items_.size());
    open_ = items_[open_].parent;
}

uint64_t StoredRow::take(FieldTag tag, size_t size) {
    Item item{.tag = tag, .parent = open_, .next = static_cast<uint32_t>(items_.size() + 1)};
    if (tag == FieldTag::choice) {
        item.number = bytes_.readVarint();
    } else if (tag == FieldTag::shape) {
        item.number = bytes_.read<uint64_t>();
    } else {
        item.value = tag == FieldTag::text ? bytes_.readBlock() : bytes_.readBytes(size);
    }
    items_.push_back(item);
    return item.number;
}

Status StoredRow::giveTo(FunctionRef<void(Fields&)> describeRow) {
    if (!bytes_.ok()) return Error{"", "is malformed"};
    items_[0].next = static_cast<uint32_t>(items_.size());
    scopes_.clear();
    push(0);
    describeRow(*this);
    for (const Item& item : items_) {
        if (item.used || item.tag >= FieldTag::named) continue;
        // Tell of the outermost name that nobody asked for.
        const Item* unknown = &item;
        while (!items_[unknown->parent].used) unknown = &items_[unknown->parent];
        refuse(*unknown, unknown->tag == FieldTag::named ? "is a field of the snapshot that this program does not know"
                                                         : hasAnotherType);
        break;
    }
    return std::exchange(status_, {});
}

void StoredRow::push(uint32_t item) {
    scopes_.push_back({item, item + 1, item + 1});
    if (item != absent) items_[item].used = true;
}

// Fields are nearly always asked for in the order in which they were stored, so the first try succeeds.
uint32_t StoredRow::findNamed(Scope& scope, std::string_view name) const {
    const auto search = [&](uint32_t at, uint32_t end) {
        for (; at < end; at = items_[at].next) {
            if (!items_[at].used && items_[at].name == name) return at;
        }
        return absent;
    };
    uint32_t found = search(scope.nextNamed, items_[scope.item].next);
    if (found == absent) found = search(scope.item + 1, scope.nextNamed);
    if (found != absent) scope.nextNamed = items_[found].next;
    return found;
}

StoredRow::Item* StoredRow::use(FieldTag tag) {
    Scope& scope = scopes_.back();
    if (scope.item == absent) return nullptr;
    while (scope.nextOther < items_[scope.item].next) {
        Item& item = items_[scope.nextOther];
        scope.nextOther = item.next;
        if (item.tag == FieldTag::named) continue;
        if (item.tag != tag) {
            refuse(item, hasAnotherType);
            return nullptr;
        }
        item.used = true;
        return &item;
    }
    return nullptr;
}

void StoredRow::enter(std::string_view name) {
    Scope& scope = scopes_.back();
    if (name.empty()) {
        ++scope.unnamedDepth;
    } else {
        push(scope.item == absent ? absent : findNamed(scope, name));
    }
}

void StoredRow::enterElement(size_t /*index*/) {
    const Item* element = use(FieldTag::element);
    push(element != nullptr ? static_cast<uint32_t>(element - items_.data()) : absent);
}

void StoredRow::leave() {
    if (scopes_.back().unnamedDepth > 0) {
        --scopes_.back().unnamedDepth;
    } else {
        scopes_.pop_back();
    }
}

void StoredRow::plain(Kind kind, void* value, size_t size) {
    const Item* item = use(static_cast<FieldTag>(kind));
    if (item == nullptr) return;
    if (item->value.size() != size) return refuse(*item, hasAnotherType);
    if (kind == Kind::boolean && item->value[0] > std::byte{1}) return refuse(*item, "is malformed");
    std::memcpy(value, item->value.data(), size);
}

void StoredRow::growing(std::string_view /*type*/, void* value, size_t /*size*/, size_t used) {
    const Item* item = use(FieldTag::bytes);
    if (item == nullptr) return;
    if (item->value.size() > used) return refuse(*item, "has members in the snapshot that this release does not know");
    std::ranges::copy(item->value, static_cast<std::byte*>(value));
}

size_t StoredRow::choice(size_t value, size_t limit) {
    const Item* item = use(FieldTag::choice);
    if (item == nullptr) return value;
    // Each element of a vector is an item.
    if (item->number <= (limit == SIZE_MAX ? items_.size() : limit)) return item->number;
    refuse(*item, limit == SIZE_MAX ? "is malformed" : "holds an alternative that this program does not know");
    return value;
}

void StoredRow::text(std::string& value) {
    const Item* item = use(FieldTag::text);
    if (item != nullptr)
        value = std::string_view(reinterpret_cast<const char*>(item->value.data()), item->value.size());
}

void StoredRow::shape(SharedShape& value) {
    const Item* item = use(FieldTag::shape);
    if (item == nullptr) return;
    const auto found = shapes_.find(item->number);
    value = found != shapes_.end() ? found->second : nullptr;
    if (item->number != 0 && !value) refuse(*item, "is a shape that the snapshot does not hold");
}

void StoredRow::refuse(const Item& item, std::string_view message) {
    if (status_) status_ = Error{pathOf(static_cast<uint32_t>(&item - items_.data())), std::string(message)};
}

std::string StoredRow::pathOf(uint32_t index) const {
    std::string path;
    for (; index != 0; index = items_[index].parent) {
        const Item& item = items_[index];
        if (item.tag == FieldTag::named) path.insert(0, "." + std::string(item.name));
        if (item.tag != FieldTag::element) continue;
        size_t place = 0;
        for (uint32_t at = item.parent + 1; at != index; at = items_[at].next) {
            place += items_[at].tag == FieldTag::element ? 1 : 0;
        }
        path.insert(0, "[" + std::to_string(place) + "]");
    }
    return path.starts_with('.') ? path.substr(1) : path;
}

}  // namespace surefoot::detail
