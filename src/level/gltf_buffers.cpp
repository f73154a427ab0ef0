#include "level/gltf_buffers.hpp"

#include <meshoptimizer.h>

#include "level/names.hpp"
#include "level/uri.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot::level {
namespace {

using MeshoptDecoder = int (*)(void*, size_t, size_t, const unsigned char*, size_t);
using MeshoptFilter = void (*)(void*, size_t, size_t);

// The library asserts the rules below rather than checking them.

MeshoptDecoder decoderOf(const GltfField& meshopt, size_t count, size_t stride) {
    const std::string_view mode = meshopt["mode"].text();
    if (mode == "ATTRIBUTES") {
        if (stride == 0 || stride % 4 != 0 || stride > 256) {
            meshopt["byteStride"].refuse("must be a multiple of 4, from 4 to 256");
        }
        return meshopt_decodeVertexBuffer;
    }
    if (mode != "TRIANGLES" && mode != "INDICES") meshopt["mode"].refuse(excerpt(mode) + " is not a known mode");
    if (stride != 2 && stride != 4) meshopt["byteStride"].refuse("must be 2 or 4");
    if (mode == "INDICES") return meshopt_decodeIndexSequence;
    if (count % 3 != 0) meshopt["count"].refuse("must be a multiple of 3");
    return meshopt_decodeIndexBuffer;
}

MeshoptFilter filterOf(const GltfField& meshopt, size_t stride) {
    const std::string_view filter = meshopt["filter"].text();
    if (filter.empty() || filter == "NONE") return nullptr;
    if (meshopt["mode"].text() == "ATTRIBUTES") {
        if (filter == "EXPONENTIAL") return meshopt_decodeFilterExp;
        if (filter == "OCTAHEDRAL" && stride <= 8) return meshopt_decodeFilterOct;
        if (filter == "COLOR" && stride <= 8) return meshopt_decodeFilterColor;
        if (filter == "QUATERNION" && stride == 8) return meshopt_decodeFilterQuat;
    }
    meshopt["filter"].refuse(excerpt(filter) + " is not a known filter for this mode and stride");
}

}  // namespace

GltfBuffers::GltfBuffers(const GltfField& root, std::optional<std::string_view> glbBinary, LevelBuilder& builder)
    : buffers_(root["buffers"]), views_(root["bufferViews"]), glbBinary_(glbBinary), builder_(builder) {}

std::string_view GltfBuffers::source(const GltfField& buffer, size_t index) {
    if (const auto found = loaded_.find(index); found != loaded_.end()) return found->second;
    const GltfField uri = buffer["uri"];
    if (!uri.present()) {
        if (index != 0 || !glbBinary_) uri.refuse("is missing, and the buffer is not a GLB file's binary chunk");
        return *glbBinary_;
    }
    std::string bytes =
        isDataUri(uri.text())
            ? uri.require(decodeDataUri(uri.text()))
            : uri.require(readFile(uri.require(resolveUri(uri.text(), builder_.file(), builder_.options().assetFolder)),
                                   builder_.bytesLeft()));
    uri.require(builder_.spendBytes(bytes.size()));
    return loaded_[index] = std::move(bytes);
}

std::string_view GltfBuffers::buffer(const GltfField& reference) {
    const size_t index = reference.indexIn(buffers_);
    const GltfField buffer = buffers_.item(index);
    const std::string_view bytes = source(buffer, index);
    const size_t stated = buffer["byteLength"].whole();
    if (stated > bytes.size()) {
        buffer["byteLength"].refuse("is " + std::to_string(stated) + ", but the data has only " +
                                    std::to_string(bytes.size()) + " bytes");
    }
    return bytes.substr(0, stated);
}

std::string_view GltfBuffers::range(const GltfField& view) {
    const std::string_view bytes = buffer(view["buffer"]);
    const size_t offset = view["byteOffset"].whole(0);
    const size_t size = view["byteLength"].whole();
    if (offset + size > bytes.size()) {
        view.refuse("is out of range: it ends at byte " + std::to_string(offset + size) + " of a buffer of " +
                    std::to_string(bytes.size()));
    }
    return bytes.substr(offset, size);
}

std::string GltfBuffers::decompress(const GltfField& meshopt) {
    const size_t count = meshopt["count"].whole();
    const size_t stride = meshopt["byteStride"].whole();
    const MeshoptDecoder decoder = decoderOf(meshopt, count, stride);
    const MeshoptFilter filter = filterOf(meshopt, stride);
    const std::string_view packed = range(meshopt);
    constexpr size_t bestCompression = 1024;
    if (count * stride > packed.size() * bestCompression) meshopt["count"].refuse("is more than the data can hold");
    meshopt.require(builder_.spendBytes(count, stride));

    std::string bytes(count * stride, '\0');
    const auto* input = reinterpret_cast<const unsigned char*>(packed.data());
    if (decoder(bytes.data(), count, stride, input, packed.size()) != 0) meshopt.refuse("the data cannot be decoded");
    if (filter != nullptr) filter(bytes.data(), count, stride);
    return bytes;
}

GltfBuffers::View GltfBuffers::view(const GltfField& reference) {
    const size_t index = reference.indexIn(views_);
    const GltfField view = views_.item(index);
    const size_t stride = view["byteStride"].whole(0);
    if (stride > 256) view["byteStride"].refuse("must be at most 256, but is " + std::to_string(stride));
    for (const char* name : {"EXT_meshopt_compression", "KHR_meshopt_compression"}) {
        const GltfField meshopt = view.extension(name);
        if (!meshopt.present()) continue;
        if (!decompressed_.contains(index)) decompressed_[index] = decompress(meshopt);
        return {decompressed_[index], stride};
    }
    return {range(view), stride};
}

}  // namespace surefoot::level
