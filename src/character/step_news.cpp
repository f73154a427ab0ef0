#include "character/step_news.hpp"

#include "surefoot/base/bytes.hpp"
#include "surefoot/base/hash.hpp"

namespace surefoot::detail {
namespace {

// Append to these lists. The bytes say how many members they hold, and any later ones keep their defaults.

auto membersOf(CharacterEvent& event) {
    return std::tie(event.character, event.kind, event.amount, event.body, event.impulse);
}
auto membersOf(CharacterContact& touch) {
    return std::tie(touch.character, touch.contact.surface, touch.contact.point, touch.contact.normal,
                    touch.wantedVelocity, touch.contact.triangle, touch.contact.material);
}

template <class Item>
constexpr size_t memberCount = std::tuple_size_v<decltype(membersOf(std::declval<Item&>()))>;

template <class Item>
void writeItems(ByteWriter& bytes, const std::vector<Item>& items) {
    bytes.writeVarint(memberCount<Item>);
    bytes.writeVarint(items.size());
    for (Item item : items) std::apply([&](const auto&... members) { (bytes.write(members), ...); }, membersOf(item));
}

template <class Item>
void readItems(ByteReader& bytes, std::vector<Item>& items) {
    const uint64_t stored = bytes.readVarint();
    if (stored == 0 || stored > memberCount<Item>) bytes.fail();
    for (size_t count = bytes.readCount(); count > 0 && bytes.ok(); --count) {
        size_t index = 0;
        const auto readOne = [&]<class Member>(Member& member) {
            if (index++ < stored) member = bytes.read<Member>();
        };
        std::apply([&](auto&... members) { (readOne(members), ...); }, membersOf(items.emplace_back()));
    }
}

}  // namespace

void StepNews::save(ByteWriter& bytes) const {
    if (events.empty() && contacts.empty()) return;
    writeItems(bytes, events);
    writeItems(bytes, contacts);
}

bool StepNews::read(std::span<const std::byte> bytes) {
    events.clear();
    contacts.clear();
    if (bytes.empty()) return true;
    ByteReader reader(bytes);
    readItems(reader, events);
    readItems(reader, contacts);
    return reader.finished();
}

Status StepNews::validate(std::span<const std::byte> bytes) const {
    thread_local StepNews trial;
    return trial.read(bytes) ? Status() : Error{"", "is damaged, or from a later release"};
}

void StepNews::restore(std::span<const std::byte> bytes) { read(bytes); }

void StepNews::hash(Hasher& hasher) const {
    hashed_.clear();
    ByteWriter bytes(hashed_);
    save(bytes);
    hasher.addBytes(hashed_);
}

}  // namespace surefoot::detail
