#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "level/gltf_file.hpp"

namespace surefoot {
namespace {

class CompressedGltf : public Gltf {
protected:
    void expectRoof(const Result<Level>& level, double tolerance) const {
        ASSERT_TRUE(succeeds(level));
        EXPECT_EQ(level->triangleCount(), 4U);
        EXPECT_TRUE(isNear(level->bounds().high, {4, 3, 8}, tolerance));
        EXPECT_NEAR(areasOf(*level).total, 40, 20 * tolerance);
        EXPECT_TRUE(isNear(areasOf(*level).directed, {0, 32, 0}, 20 * tolerance));
    }

    [[nodiscard]] std::string dracoRoof(int method) const {
        draco::TriangleSoupMeshBuilder builder;
        builder.Start(4);
        const int id = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
        const auto corner = [&](size_t i) { return &points[size_t{3} * indices[i]]; };
        for (size_t i = 0; i < indices.size(); i += 3) {
            builder.SetAttributeValuesForFace(id, draco::FaceIndex(static_cast<uint32_t>(i / 3)), corner(i),
                                              corner(i + 1), corner(i + 2));
        }
        draco::Encoder encoder;
        encoder.SetEncodingMethod(method);
        encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 16);
        draco::EncoderBuffer encoded;
        EXPECT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
        return {encoded.data(), encoded.size()};
    }

    void useDraco(const std::string& stream, int id = 0) {
        keys["extensionsRequired"] = R"(["KHR_draco_mesh_compression"])";
        addAccessor("", 5126, "VEC3", 6);
        setPrimitive(R"(,"extensions":{"KHR_draco_mesh_compression":{"attributes":{"POSITION":)" + std::to_string(id) +
                     "}," + addView(stream) + "}}");
    }

    /// `encode` takes a buffer and its size, and returns how much it filled.
    std::string addMeshoptView(const std::string& layout, const auto& encode) {
        std::vector<unsigned char> packed(4096);
        packed.resize(encode(packed.data(), packed.size()));
        addTo("bufferViews", R"({"buffer":1,"byteLength":1,"extensions":{"EXT_meshopt_compression":{)" +
                                 addBytes(bytesOf(packed)) + ',' + layout + "}}}");
        return R"("bufferView":)" + std::to_string(views++);
    }

    void useMeshoptPoints(const std::string& layout, const std::vector<float>& data) {
        keys["accessors"] = "";
        const auto encode = [&](auto... into) { return meshopt_encodeVertexBuffer(into..., data.data(), 6, 12); };
        addAccessor(addMeshoptView(R"("mode":"ATTRIBUTES",)" + layout, encode), 5126, "VEC3", 6);
    }

    /// A roof of 4 by 8 m in plan, whose sides are 5 m from eaves to ridge.
    const std::vector<float> points{0, 0, 0, 4, 0, 0, 0, 3, 4, 4, 3, 4, 0, 0, 8, 4, 0, 8};
    const std::vector<uint32_t> indices{0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5};
};

TEST_F(CompressedGltf, DecodesDraco) {
    for (const int method : {draco::MESH_EDGEBREAKER_ENCODING, draco::MESH_SEQUENTIAL_ENCODING}) {
        useDraco(dracoRoof(method));
        expectRoof(load(), 1e-3);
    }
}

TEST_F(CompressedGltf, RefusesBadDraco) {
    const std::string stream = dracoRoof(draco::MESH_EDGEBREAKER_ENCODING);
    useDraco(stream, 5);
    EXPECT_TRUE(refuses(load(), "the Draco data has no attribute 5"));
    useDraco(stream.substr(0, stream.size() / 2));
    EXPECT_TRUE(refuses(load(), "KHR_draco_mesh_compression: the Draco data cannot be decoded"));
    // The count of faces follows the header, the kind of traversal and the count of vertices.
    useDraco(std::string(stream).replace(13, 1, "\xff\xff\xff\x7f"));
    EXPECT_TRUE(refuses(load(), "larger than the limit"));
}

TEST_F(CompressedGltf, DecodesMeshopt) {
    keys["extensionsRequired"] = R"(["EXT_meshopt_compression"])";
    setPrimitive(R"(,"indices":1)");
    useMeshoptPoints(R"("count":6,"byteStride":12)", points);
    const auto asTriangles = [&](auto... into) { return meshopt_encodeIndexBuffer(into..., indices.data(), 12); };
    addAccessor(addMeshoptView(R"("mode":"TRIANGLES","count":12,"byteStride":2)", asTriangles), 5123, "SCALAR", 12);
    expectRoof(load(), 0);

    std::vector<float> filtered(points.size());
    meshopt_encodeFilterExp(filtered.data(), 6, 12, 15, points.data(), meshopt_EncodeExpSeparate);
    useMeshoptPoints(R"("count":6,"byteStride":12,"filter":"EXPONENTIAL")", filtered);
    const auto asSequence = [&](auto... into) { return meshopt_encodeIndexSequence(into..., indices.data(), 12); };
    addAccessor(addMeshoptView(R"("mode":"INDICES","count":12,"byteStride":4)", asSequence), 5125, "SCALAR", 12);
    expectRoof(load(), 0);
}

TEST_F(CompressedGltf, RefusesBadMeshopt) {
    const std::pair<const char*, const char*> faults[] = {
        {R"("count":6,"byteStride":13)", "byteStride: must be a multiple of 4"},
        {R"("count":6,"byteStride":12,"filter":"QUATERNION")", "filter: \"QUATERNION\" is not a known filter"},
        {R"("count":600,"byteStride":12)", "EXT_meshopt_compression: the data cannot be decoded"},
        {R"("count":60000000,"byteStride":12)", "count: is more than the data can hold"}};
    for (const auto& [layout, message] : faults) {
        useMeshoptPoints(layout, points);
        EXPECT_TRUE(refuses(load(), message));
    }
}

}  // namespace
}  // namespace surefoot
