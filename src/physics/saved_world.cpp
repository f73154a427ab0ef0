#include "physics/saved_world.hpp"

#include <algorithm>
#include <array>

namespace surefoot::detail {
namespace {

constexpr uint32_t savedWorldVersion = 2;

struct NamedSection {
    std::string_view name;
    SavedWorld::Section SavedWorld::* member;
};

constexpr std::array namedSections{
    NamedSection{"settings", &SavedWorld::settings},
    NamedSection{"pending", &SavedWorld::pending},
    NamedSection{"touches", &SavedWorld::touches},
    NamedSection{"solver", &SavedWorld::solver},
};

/// Version 1 has no names or lengths. The numbers are the sizes that release 1.0.0 wrote.
SavedWorld splitVersion1(ByteReader& bytes) {
    const auto section = [&](size_t fixedSize, std::initializer_list<size_t> listedSizes) {
        ByteReader ahead = bytes;
        ahead.readBytes(fixedSize);
        for (const size_t size : listedSizes) ahead.readBytes(ahead.readCount(size) * size);
        return bytes.readBytes(ahead.ok() ? bytes.remaining() - ahead.remaining() : SIZE_MAX);
    };
    return {.settings = section(42, {}),
            .pending = section(8, {8, 4, 48, 112}),
            .touches = section(0, {32, 32}),
            .solverRevision = 1,
            .solver = bytes.readBlock()};
}

}  // namespace

Result<SavedWorld> SavedWorld::from(std::span<const std::byte> bytes) {
    ByteReader reader(bytes);
    SavedWorld saved;
    const auto version = reader.read<uint32_t>();
    if (version == 1) {
        saved = splitVersion1(reader);
    } else if (version == savedWorldVersion) {
        saved.solverRevision = reader.read<uint32_t>();
        for (size_t count = reader.readCount(); count > 0; --count) {
            const std::string_view name = reader.readText();
            const Section section = reader.readBlock();
            if (!reader.ok()) break;
            const auto* known = std::ranges::find(namedSections, name, &NamedSection::name);
            if (known == namedSections.end())
                return Error{std::string(name), "is a part of the snapshot that this release does not know"};
            saved.*known->member = section;
        }
    } else if (reader.ok()) {
        return Error{"physics", "has a version that this release cannot restore"};
    }
    if (!reader.finished()) return Error{"physics", "is damaged"};
    return saved;
}

void SavedWorld::write(ByteWriter& bytes) const {
    bytes.write(savedWorldVersion);
    bytes.write(solverRevision);
    bytes.writeVarint(namedSections.size());
    for (const auto& [name, member] : namedSections) {
        bytes.writeText(name);
        bytes.writeBlock(this->*member);
    }
}

}  // namespace surefoot::detail
