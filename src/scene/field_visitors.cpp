#include "scene/field_visitors.hpp"

#include <algorithm>
#include <charconv>
#include <functional>

#include "base/checks.hpp"
#include "surefoot/base/hash.hpp"

namespace surefoot::detail {
namespace {

/// Finds which bytes of a row its fields cover.
class MaskMaker final : public Fields {
public:
    MaskMaker(std::vector<std::byte>& mask, const void* row) : mask_(mask), row_(reinterpret_cast<uintptr_t>(row)) {}

    /// False if rows may differ in layout, or a field is worked out and not stored.
    bool regular = true;

private:
    void plain(Kind /*kind*/, void* value, size_t size) override {
        const uintptr_t offset = reinterpret_cast<uintptr_t>(value) - row_;
        regular = regular && offset < mask_.size() && size <= mask_.size() - offset;
        if (regular) std::memset(mask_.data() + offset, 0xff, size);
    }
    size_t choice(size_t value, size_t /*limit*/) override {
        regular = false;
        return value;
    }
    void text(std::string& /*value*/) override { regular = false; }
    void shape(SharedShape& /*value*/) override { regular = false; }

    std::vector<std::byte>& mask_;
    uintptr_t row_;
};

uint64_t bitsAt(const void* value, size_t size) {
    uint64_t bits = 0;
    std::memcpy(&bits, value, std::min(size, sizeof bits));
    return bits;
}

std::string realText(uint64_t bits, size_t size) {
    const double value =
        size == sizeof(float) ? std::bit_cast<float>(static_cast<uint32_t>(bits)) : std::bit_cast<double>(bits);
    return std::isnan(value) ? "NaN 0x" + checksumText(bits) : numberText(value);
}

}  // namespace

void FieldWriter::plain(Kind /*kind*/, void* value, size_t size) {
    bytes_.writeBytes({static_cast<const std::byte*>(value), size});
}

size_t FieldWriter::choice(size_t value, size_t /*limit*/) {
    bytes_.writeVarint(value);
    return value;
}

void FieldWriter::shape(SharedShape& value) {
    const uint64_t hash = hashes_.hashOf(value);
    bytes_.write(hash);
    if (met_ != nullptr && value) met_->emplace(hash, value);
}

void FieldLister::enter(std::string_view name) {
    outerLengths_.push_back(path_.size());
    if (!path_.empty() && !name.empty()) path_ += '.';
    path_ += name;
}

void FieldLister::enterElement(size_t index) {
    outerLengths_.push_back(path_.size());
    path_ += "[" + std::to_string(index) + "]";
}

void FieldLister::leave() {
    path_.resize(outerLengths_.back());
    outerLengths_.pop_back();
}

void FieldLister::plain(Kind kind, void* value, size_t size) {
    const uint64_t bits = bitsAt(value, size);
    if (kind == Kind::bytes || size > sizeof bits) {
        for (size_t offset = 0; offset < size; offset += sizeof bits) {
            listed_.emplace_back(path_ + " at byte " + std::to_string(offset),
                                 "0x" + checksumText(bitsAt(static_cast<std::byte*>(value) + offset, size - offset)));
        }
    } else if (kind == Kind::boolean) {
        listed_.emplace_back(path_, bits != 0 ? "true" : "false");
    } else if (kind == Kind::real) {
        listed_.emplace_back(path_, realText(bits, size));
    } else if (kind == Kind::signedInteger) {
        const size_t spare = 64 - 8 * size;
        listed_.emplace_back(path_, std::to_string(static_cast<int64_t>(bits << spare) >> spare));
    } else {
        listed_.emplace_back(path_, std::to_string(bits));
    }
}

size_t FieldLister::choice(size_t value, size_t limit) {
    listed_.emplace_back(path_, (limit == SIZE_MAX ? "length " : "alternative ") + std::to_string(value));
    return value;
}

void FieldLister::shape(SharedShape& value) {
    listed_.emplace_back(path_,
                         value ? std::string(typeName(*value)) + " " + checksumText(hashes_.hashOf(value)) : "none");
}

std::optional<Difference> FieldLister::differenceFrom(const FieldLister& second) const {
    const auto [mine, theirs] = std::ranges::mismatch(listed_, second.listed_);
    const bool iHaveMore = mine != listed_.end(), theyHaveMore = theirs != second.listed_.end();
    if (!iHaveMore && !theyHaveMore) return std::nullopt;
    return Difference{{},
                      iHaveMore ? mine->first : theirs->first,
                      iHaveMore ? mine->second : "absent",
                      theyHaveMore ? theirs->second : "absent"};
}

void appendPlainRows(std::vector<std::byte>& bytes, Column& rows, size_t count, ShapeHashes& hashes, size_t first) {
    const size_t size = rows.rowSize();
    if (count == 0 || size == 0) return;
    const auto* source = static_cast<const std::byte*>(rows.data()) + first * size;
    std::vector<std::byte> mask(size);
    MaskMaker maker(mask, source);
    rows.describeRow(maker, first);
    if (!maker.regular) {
        FieldWriter writer(ByteWriter(bytes), hashes);
        for (size_t row = 0; row < count; ++row) rows.describeRow(writer, first + row);
        return;
    }
    const size_t start = bytes.size();
    bytes.resize(start + count * size);
    for (size_t offset = 0; offset < count * size; offset += size) {
        std::transform(mask.begin(), mask.end(), source + offset, bytes.data() + start + offset, std::bit_and<>());
    }
}

}  // namespace surefoot::detail
