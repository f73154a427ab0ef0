#include <utility>

#include "surefoot/document/payload.hpp"
#include "surefoot/geometry/shared_shape.hpp"

namespace surefoot {
namespace {

enum class ShapeIndex : size_t {};

template <size_t... Index>
auto blankShapes(std::index_sequence<Index...>) {
    return std::array{Shape(std::in_place_index<Index>)...};
}

template <class Kind>
void sizesPayload(Payload& payload, Kind& shape) {
    if constexpr (requires { shape.radius; }) payload.required("radius", shape.radius);
    if constexpr (requires { shape.halfHeight; }) payload.required("halfHeight", shape.halfHeight);
    if constexpr (requires { shape.halfExtents; }) payload.required("halfExtents", shape.halfExtents);
    if constexpr (requires { shape.points; }) payload.required("points", shape.points);
    if constexpr (requires { shape.vertices; }) payload.required("vertices", shape.vertices);
    if constexpr (requires { shape.indices; }) payload.required("indices", shape.indices);
}

void sizesPayload(Payload& payload, HeightField& field) {
    payload.required("rows", field.rows);
    payload.required("columns", field.columns);
    payload.required("heights", field.heights);
    payload.required("scale", field.scale);
}

}  // namespace

void Payload::natural(Shape& value) {
    static const auto blanks = blankShapes(std::make_index_sequence<std::variant_size_v<Shape>>());
    std::array<std::string_view, std::variant_size_v<Shape>> names;
    for (const Shape& blank : blanks) names[blank.index()] = typeName(blank);

    if (!beginObject()) return;
    auto type = static_cast<ShapeIndex>(value.index());
    required("type", type, names);
    if (reading()) value = blanks[static_cast<size_t>(type)];
    std::visit([this](auto& shape) { sizesPayload(*this, shape); }, value);
    if (reading() && ok()) check(validate(value));
    endObject();
}

void Payload::natural(std::shared_ptr<const Shape>& value) {
    if (reading()) {
        Shape shape;
        natural(shape);
        value = shareShape(std::move(shape));
    } else if (value) {
        // Writing changes nothing, and a copy of a level's mesh would be costly.
        natural(const_cast<Shape&>(*value));
    }
}

}  // namespace surefoot
