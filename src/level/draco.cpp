#include "level/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>

#include <exception>

#include "base/checks.hpp"

namespace surefoot::level {
namespace {

/// The number of faces plus the number of points that a stream says it holds. Draco allocates by these on trust.
std::optional<size_t> claimedElements(draco::DecoderBuffer stream) {
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&stream, &header).ok()) return {};
    const auto version = static_cast<uint16_t>(header.version_major << 8 | header.version_minor);
    stream.set_bitstream_version(version);
    draco::GeometryMetadata metadata;
    const bool hasMetadata = version >= 0x103 && (header.flags & METADATA_FLAG_MASK) != 0;
    if (hasMetadata && !draco::MetadataDecoder().DecodeGeometryMetadata(&stream, &metadata)) return {};

    const bool edgebreaker = header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING;
    uint8_t traversal = 0;
    if (edgebreaker && !stream.Decode(&traversal)) return {};
    const bool varints = version >= (edgebreaker ? 0x200 : 0x202);
    size_t total = 0;
    for (int counts = edgebreaker && version < 0x202 ? 3 : 2; counts > 0; --counts) {
        uint32_t count = 0;
        if (!(varints ? draco::DecodeVarint(&count, &stream) : stream.Decode(&count))) return {};
        total += count;
    }
    return total;
}

}  // namespace

Result<DracoMesh> DracoMesh::decode(std::string_view stream, LevelBuilder& builder) {
    const std::string damaged = "the Draco data cannot be decoded";
    draco::DecoderBuffer buffer;
    buffer.Init(stream.data(), stream.size());
    try {
        const std::optional<size_t> elements = claimedElements(buffer);
        if (!elements) return Error{"", damaged};
        constexpr size_t decoderBytesPerElement = 64;
        SUREFOOT_TRY(builder.spendBytes(*elements, decoderBytesPerElement));
        auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
        if (!decoded.ok()) return Error{"", damaged + ": " + decoded.status().error_msg_string()};
        DracoMesh result;
        result.mesh_ = std::move(decoded).value();
        return result;
    } catch (const std::exception&) {
        return Error{"", damaged};
    }
}

std::vector<uint32_t> DracoMesh::indices() const {
    std::vector<uint32_t> indices;
    indices.reserve(size_t{3} * mesh_->num_faces());
    for (uint32_t face = 0; face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex point : mesh_->face(draco::FaceIndex(face))) indices.push_back(point.value());
    }
    return indices;
}

Result<std::vector<double>> DracoMesh::attribute(size_t id, size_t width, LevelBuilder& builder) const {
    const draco::PointAttribute* attribute =
        id <= UINT32_MAX ? mesh_->GetAttributeByUniqueId(static_cast<uint32_t>(id)) : nullptr;
    if (attribute == nullptr || attribute->num_components() != width) {
        return Error{"", "the Draco data has no attribute " + std::to_string(id) + " of " + std::to_string(width) +
                             " components"};
    }
    SUREFOOT_TRY(builder.spendBytes(mesh_->num_points(), width * sizeof(double)));
    const bool scaledByDraco = attribute->normalized() && draco::IsDataTypeIntegral(attribute->data_type());
    std::vector<double> values(width * mesh_->num_points());
    for (uint32_t point = 0; point < mesh_->num_points(); ++point) {
        const draco::AttributeValueIndex index = attribute->mapped_index(draco::PointIndex(point));
        int64_t whole[4] = {};
        const auto count = static_cast<int8_t>(width);
        if (index.value() >= attribute->size() ||
            !(scaledByDraco ? attribute->ConvertValue(index, count, whole)
                            : attribute->ConvertValue(index, count, &values[width * point]))) {
            return Error{"", "the Draco data has no value for point " + std::to_string(point)};
        }
        for (size_t i = 0; scaledByDraco && i < width; ++i) values[width * point + i] = static_cast<double>(whole[i]);
    }
    return values;
}

}  // namespace surefoot::level
