#include "surefoot/json/value.hpp"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <memory>
#include <new>

namespace surefoot::json {

static_assert(sizeof(Value) == 16, "a mesh document's memory is mostly values");

/// The head of one allocation, which the letters, items or members follow.
struct alignas(Value) Value::Block {
    uint32_t size = 0;
    uint32_t capacity = 0;

    /// Values hold no pointers to themselves, so `realloc` may move them. It can also grow a large array without
    /// holding two copies, which would set the peak memory of reading a mesh.
    template <class Element>
    static Block* resized(Block* earlier, size_t capacity) {
        if (capacity > std::numeric_limits<uint32_t>::max()) throw std::bad_alloc();
        const uint32_t size = earlier ? earlier->size : 0;
        void* memory = std::realloc(earlier, sizeof(Block) + capacity * sizeof(Element));
        if (!memory) throw std::bad_alloc();
        return new (memory) Block{size, static_cast<uint32_t>(capacity)};
    }

    template <class Element>
    static Block* copyOf(std::span<const Element> source) {
        Block* block = resized<Element>(nullptr, source.size());
        std::uninitialized_copy(source.begin(), source.end(), block->template first<Element>());
        block->size = block->capacity;
        return block;
    }

    template <class Element>
    Element* first() {
        return reinterpret_cast<Element*>(this + 1);
    }
};

template <class Element>
std::span<Element> Value::elements(Kind kind) const {
    if (kind_ != kind || !allocated_) return {};
    return {content_.block->first<Element>(), content_.block->size};
}

template <class Element>
void Value::grow(size_t capacity) {
    if (capacity <= (allocated_ ? content_.block->capacity : 0)) return;
    content_.block = Block::resized<Element>(allocated_ ? content_.block : nullptr, capacity);
    allocated_ = true;
}

template <class Element>
Element& Value::add(Kind kind, Element element) {
    if (kind_ != kind) {
        *this = Value();
        kind_ = kind;
    }
    const size_t count = size();
    // Three, because most objects are vectors.
    if (!allocated_ || count == content_.block->capacity) grow<Element>(std::max<size_t>(3, count * 2));
    return *std::construct_at(content_.block->first<Element>() + content_.block->size++, std::move(element));
}

Value::Value(std::string_view text) : kind_(Kind::string), allocated_(text.size() > sizeof(Content)) {
    if (allocated_) {
        content_.block = Block::copyOf<char>(text);
    } else {
        content_.letters = {};
        std::copy(text.begin(), text.end(), content_.letters.begin());
        letterCount_ = static_cast<uint8_t>(text.size());
    }
}

Value Value::array(std::initializer_list<Value> items) {
    Value made;
    made.kind_ = Kind::array;
    for (const Value& item : items) made.push(item);
    return made;
}

Value Value::object(std::initializer_list<Member> members) {
    Value made;
    made.kind_ = Kind::object;
    for (const Member& member : members) made.set(member.key(), member.value);
    return made;
}

Value::Value(const Value& other)
    : content_(other.content_),
      origin_(other.origin_),
      kind_(other.kind_),
      letterCount_(other.letterCount_),
      allocated_(other.allocated_) {
    if (!allocated_) return;
    if (isString()) content_.block = Block::copyOf<char>(other.string());
    if (isArray()) content_.block = Block::copyOf(other.items());
    if (isObject()) content_.block = Block::copyOf(other.members());
}

void Value::release() noexcept {
    std::destroy_n(items().data(), items().size());
    std::destroy_n(members().data(), members().size());
    std::free(content_.block);
}

std::string_view Value::string() const {
    if (!isString()) return {};
    if (allocated_) return {content_.block->first<char>(), content_.block->size};
    return {content_.letters.data(), letterCount_};
}

std::span<const Value> Value::items() const { return elements<Value>(Kind::array); }
std::span<Value> Value::items() { return elements<Value>(Kind::array); }
std::span<const Member> Value::members() const { return elements<Member>(Kind::object); }
std::span<Member> Value::members() { return elements<Member>(Kind::object); }
size_t Value::size() const { return allocated_ && !isString() ? content_.block->size : 0; }

const Value* Value::find(std::string_view key) const {
    for (const Member& member : members()) {
        if (member.key() == key) return &member.value;
    }
    return nullptr;
}

Value* Value::find(std::string_view key) { return const_cast<Value*>(std::as_const(*this).find(key)); }

const Value& Value::operator[](std::string_view key) const {
    static const Value absent;
    const Value* found = find(key);
    return found ? *found : absent;
}

Value& Value::push(Value item) { return add(Kind::array, std::move(item)); }

Value& Value::set(std::string_view key, Value value) {
    Value* present = find(key);
    if (!present) return append(key, std::move(value));
    return *present = std::move(value);
}

Value& Value::append(std::string_view key, Value value) {
    return add(Kind::object, Member(key, std::move(value))).value;
}

bool Value::erase(std::string_view key) {
    const std::span<Member> all = members();
    const auto found = std::find_if(all.begin(), all.end(), [&](const Member& member) { return member.key() == key; });
    if (found == all.end()) return false;
    std::move(found + 1, all.end(), found);
    std::destroy_at(&all.back());
    --content_.block->size;
    return true;
}

void Value::reserve(size_t count) {
    if (isArray()) grow<Value>(count);
    if (isObject()) grow<Member>(count);
}

bool operator==(const Value& a, const Value& b) {
    return a.kind() == b.kind() && a.boolean() == b.boolean() && a.number() == b.number() && a.string() == b.string() &&
           std::ranges::equal(a.items(), b.items()) && std::ranges::equal(a.members(), b.members());
}

}  // namespace surefoot::json
