#include "level/gltf_accessors.hpp"

#include <algorithm>
#include <bit>

#include "level/glb.hpp"

namespace surefoot::level {
namespace {

constexpr std::string_view dracoExtension = "KHR_draco_mesh_compression";

struct ComponentType {
    size_t code = 0;
    size_t size = 0;
    enum { signedInteger, unsignedInteger, real } family = real;

    [[nodiscard]] double read(const char* bytes) const {
        const uint32_t bits = littleEndian({bytes, size});
        if (family == real) return std::bit_cast<float>(bits);
        if (family == unsignedInteger) return bits;
        return size == 1 ? static_cast<int8_t>(bits) : static_cast<int16_t>(bits);
    }
};

ComponentType componentTypeOf(const GltfField& typed) {
    constexpr ComponentType types[] = {
        {5120, 1, ComponentType::signedInteger},   {5121, 1, ComponentType::unsignedInteger},
        {5122, 2, ComponentType::signedInteger},   {5123, 2, ComponentType::unsignedInteger},
        {5125, 4, ComponentType::unsignedInteger}, {5126, 4, ComponentType::real}};
    const size_t code = typed["componentType"].whole();
    const ComponentType* found = std::ranges::find(types, code, &ComponentType::code);
    if (found == std::end(types)) typed["componentType"].refuse(std::to_string(code) + " is not a component type");
    return *found;
}

void requireUnsigned(const GltfField& typed) {
    if (componentTypeOf(typed).family != ComponentType::unsignedInteger || typed["normalized"].flag(false)) {
        typed["componentType"].refuse("must be an unsigned integer that is not normalised, as this holds indices");
    }
}

void normalise(const GltfField& accessor, Numbers& numbers) {
    const ComponentType type = componentTypeOf(accessor);
    if (!accessor["normalized"].flag(false) || type.family == ComponentType::real) return;
    const size_t bits = 8 * type.size - (type.family == ComponentType::signedInteger ? 1 : 0);
    const auto greatest = static_cast<double>((uint64_t{1} << bits) - 1);
    for (double& number : numbers) number = std::max(number / greatest, -1.0);
}

void requireWidth(const GltfField& accessor, size_t width, const GltfField& user) {
    const std::string type = width == 1 ? "SCALAR" : width == 16 ? "MAT4" : "VEC" + std::to_string(width);
    if (accessor["type"].text() != type) accessor["type"].refuse("must be " + type + " for " + user.path());
}

}  // namespace

GltfAccessors::GltfAccessors(const GltfField& root, std::optional<std::string_view> glbBinary, LevelBuilder& builder)
    : accessors_(root["accessors"]), buffers_(root, glbBinary, builder), builder_(builder) {}

/// `location` has the view and the offset, and `typed` the component type.
Numbers GltfAccessors::readElements(const GltfField& location, const GltfField& typed, size_t count, size_t width) {
    const ComponentType type = componentTypeOf(typed);
    const GltfBuffers::View view = buffers_.view(location["bufferView"]);
    const size_t elementSize = type.size * width;
    const size_t stride = view.stride == 0 ? elementSize : view.stride;
    if (stride < elementSize) location["bufferView"].refuse("has a byteStride that is smaller than an element");
    const size_t offset = location["byteOffset"].whole(0);
    const size_t end = count == 0 ? 0 : offset + (count - 1) * stride + elementSize;
    if (end > view.bytes.size()) {
        location.refuse("is out of range: it ends at byte " + std::to_string(end) + " of a view of " +
                        std::to_string(view.bytes.size()));
    }
    location.require(builder_.spendBytes(count, width * sizeof(double)));
    Numbers numbers;
    numbers.reserve(count * width);
    for (size_t element = 0; element < count; ++element) {
        const char* bytes = view.bytes.data() + offset + element * stride;
        for (size_t i = 0; i < width; ++i) numbers.push_back(type.read(bytes + i * type.size));
    }
    return numbers;
}

void GltfAccessors::applySparse(const GltfField& accessor, size_t width, Numbers& numbers) {
    const GltfField sparse = accessor["sparse"];
    const size_t count = sparse["count"].whole();
    requireUnsigned(sparse["indices"]);
    const Numbers indices = readElements(sparse["indices"], sparse["indices"], count, 1);
    const Numbers values = readElements(sparse["values"], accessor, count, width);
    for (size_t i = 0; i < count; ++i) {
        const auto index = static_cast<size_t>(indices[i]);
        if (index >= numbers.size() / width) {
            sparse["indices"].refuse("index " + std::to_string(index) + " is out of range: the accessor has " +
                                     std::to_string(numbers.size() / width) + " elements");
        }
        std::copy_n(&values[i * width], width, &numbers[index * width]);
    }
}

const Numbers& GltfAccessors::read(const GltfField& reference, size_t width) {
    const size_t index = reference.indexIn(accessors_);
    const GltfField accessor = accessors_.item(index);
    requireWidth(accessor, width, reference);
    if (const auto found = decoded_.find(index); found != decoded_.end()) return found->second;

    const size_t count = accessor["count"].whole();
    Numbers numbers;
    if (accessor["bufferView"].present()) {
        numbers = readElements(accessor, accessor, count, width);
    } else {
        // These zeros cost the file nothing, so they count for more, and a tiny file cannot fill memory with them.
        constexpr size_t weightOfZeros = 16;
        accessor["count"].require(builder_.spendBytes(count, weightOfZeros * width * sizeof(double)));
        numbers.resize(count * width);
    }
    if (accessor["sparse"].present()) applySparse(accessor, width, numbers);
    normalise(accessor, numbers);
    return decoded_[index] = std::move(numbers);
}

const Numbers& GltfAccessors::readIndices(const GltfField& reference) {
    requireUnsigned(accessors_.item(reference.indexIn(accessors_)));
    return read(reference, 1);
}

const DracoMesh* GltfAccessors::dracoOf(const GltfField& primitive) {
    const GltfField draco = primitive.extension(dracoExtension);
    if (!draco.present()) return nullptr;
    const size_t view = draco["bufferView"].whole();
    if (!dracoByView_.contains(view)) {
        dracoByView_[view] = draco.require(DracoMesh::decode(buffers_.view(draco["bufferView"]).bytes, builder_));
    }
    return &dracoByView_[view];
}

const Numbers& GltfAccessors::attribute(const GltfField& primitive, std::string_view name, size_t width) {
    const GltfField reference = primitive["attributes"][name];
    const GltfField id = primitive.extension(dracoExtension)["attributes"][name];
    if (!id.present()) return read(reference, width);
    if (const auto found = dracoAttributes_.find(id.path()); found != dracoAttributes_.end()) return found->second;
    const GltfField accessor = accessors_.item(reference.indexIn(accessors_));
    requireWidth(accessor, width, reference);
    Numbers numbers = id.require(dracoOf(primitive)->attribute(id.whole(), width, builder_));
    normalise(accessor, numbers);
    return dracoAttributes_[id.path()] = std::move(numbers);
}

}  // namespace surefoot::level
