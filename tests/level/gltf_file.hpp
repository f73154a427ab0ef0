#pragma once

#include <map>

#include "level/reading.hpp"

namespace surefoot {

template <class Number>
std::string bytesOf(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Builds a glTF file. It starts with one node whose mesh is accessor 0, unindexed.
class Gltf : public LevelReading {
protected:
    void addTo(const std::string& list, const std::string& item) {
        std::string& text = keys[list];
        text = text.empty() ? '[' + item + ']' : text.substr(0, text.size() - 1) + ',' + item + ']';
    }
    /// Returns the keys that say where the bytes are.
    std::string addBytes(const std::string& bytes) {
        const size_t offset = binary.size();
        binary += bytes;
        binary.resize((binary.size() + 3) / 4 * 4);
        return R"("buffer":0,"byteOffset":)" + std::to_string(offset) + R"(,"byteLength":)" +
               std::to_string(bytes.size());
    }
    /// Returns the key that refers to the view.
    std::string addView(const std::string& bytes, const std::string& more = "") {
        addTo("bufferViews", '{' + addBytes(bytes) + more + '}');
        return R"("bufferView":)" + std::to_string(views++);
    }
    void addAccessor(const std::string& source, int componentType, const std::string& type, size_t count) {
        addTo("accessors", '{' + source + (source.empty() ? "" : ",") + R"("componentType":)" +
                               std::to_string(componentType) + R"(,"type":")" + type + R"(","count":)" +
                               std::to_string(count) + '}');
    }
    void addVectors(const std::vector<float>& numbers, size_t width = 3) {
        addAccessor(addView(bytesOf(numbers)), 5126, width == 16 ? "MAT4" : "VEC" + std::to_string(width),
                    numbers.size() / width);
    }
    void addTriangle() { addVectors({0, 0, 0, 4, 0, 0, 0, 4, 0}); }
    void setPrimitive(const std::string& more) {
        keys["meshes"] = R"([{"primitives":[{"attributes":{"POSITION":0})" + more + "}]}]";
    }

    [[nodiscard]] std::string text(const std::string& uri = "") const {
        std::string json = R"({"buffers":[{"byteLength":)" + std::to_string(binary.size()) +
                           (uri.empty() ? "" : R"(,"uri":")" + uri + '"') + "}]";
        for (const auto& [key, value] : keys) json.append(",\n\"").append(key).append("\":").append(value);
        return json + '}';
    }
    [[nodiscard]] std::string glb() const {
        std::string json = text();
        json.resize((json.size() + 3) / 4 * 4, ' ');
        const auto word = [](size_t value) { return bytesOf<uint32_t>({static_cast<uint32_t>(value)}); };
        return "glTF" + word(2) + word(28 + json.size() + binary.size()) + word(json.size()) + "JSON" + json +
               word(binary.size()) + std::string("BIN\0", 4) + binary;
    }
    Result<Level> load(const LevelOptions& options = {}) { return read("a.glb", glb(), options); }

    std::map<std::string, std::string> keys{{"asset", R"({"version":"2.0"})"},
                                            {"scenes", R"([{"nodes":[0]}])"},
                                            {"nodes", R"([{"mesh":0}])"},
                                            {"meshes", R"([{"primitives":[{"attributes":{"POSITION":0}}]}])"}};
    std::string binary;
    size_t views = 0;
    const std::vector<Vec3> triangle{{0, 0, 0}, {4, 0, 0}, {0, 4, 0}};
};

}  // namespace surefoot
