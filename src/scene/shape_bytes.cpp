#include "scene/shape_bytes.hpp"

#include "surefoot/base/hash.hpp"

namespace surefoot::detail {
namespace {

/// Calls `plain` for each part of fixed size, and `list` for each vector.
void forEachShapePart(auto& shape, const auto& plain, const auto& list) {
    std::visit(
        [&](auto& kind) {
            if constexpr (requires { kind.points; }) list(kind.points);
            if constexpr (requires { kind.vertices; }) list(kind.vertices);
            if constexpr (requires { kind.indices; }) list(kind.indices);
            if constexpr (requires { kind.heights; }) {
                plain(kind.rows);
                plain(kind.columns);
                list(kind.heights);
                plain(kind.scale);
            }
            if constexpr (std::is_trivially_copyable_v<std::remove_cvref_t<decltype(kind)>>) plain(kind);
        },
        shape);
}

template <size_t... Index>
Shape shapeOfKind(size_t kind, std::index_sequence<Index...> /*kinds*/) {
    Shape shape;
    ((kind == Index ? static_cast<void>(shape.emplace<Index>()) : void()), ...);
    return shape;
}

uint64_t hashShape(const Shape& shape) {
    Hasher hasher;
    hasher.add(static_cast<uint8_t>(shape.index()));
    forEachShapePart(
        shape, [&](const auto& part) { hasher.add(part); },
        [&](const auto& parts) { hasher.addBytes(std::as_bytes(std::span(parts))); });
    return hasher.value() | 1;
}

}  // namespace

void writeShape(ByteWriter& bytes, const Shape& shape) {
    bytes.writeVarint(shape.index());
    forEachShapePart(
        shape, [&](const auto& part) { bytes.write(part); }, [&](const auto& all) { bytes.writeList(all); });
}

Shape readShape(ByteReader& bytes) {
    const uint64_t kind = bytes.readVarint();
    Shape shape = shapeOfKind(kind, std::make_index_sequence<std::variant_size_v<Shape>>());
    forEachShapePart(
        shape, [&]<class Part>(Part& part) { part = bytes.read<Part>(); }, [&](auto& all) { bytes.readList(all); });
    if (shape.index() != kind || !validate(shape)) bytes.fail();
    return shape;
}

uint64_t ShapeHashes::hashOf(const SharedShape& shape) {
    if (!shape) return 0;
    const std::scoped_lock lock(mutex_);
    if (byAddress_.size() >= nextSweep_) forgetTheDead();
    Entry& entry = byAddress_[shape.get()];
    if (entry.shape.expired()) entry = {shape, hashShape(*shape)};
    return entry.hash;
}

void ShapeHashes::forgetTheDead() {
    std::erase_if(byAddress_, [](const auto& entry) { return entry.second.shape.expired(); });
    nextSweep_ = 2 * byAddress_.size() + 64;
}

}  // namespace surefoot::detail
