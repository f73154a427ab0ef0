#include "surefoot/level/level.hpp"

#include "base/checks.hpp"
#include "base/float_mode.hpp"
#include "level/glb.hpp"
#include "level/gltf.hpp"
#include "level/names.hpp"
#include "level/obj.hpp"
#include "level/solid_parts.hpp"
#include "surefoot/base/files.hpp"

namespace surefoot {
namespace level {
namespace {

Status readContent(std::string bytes, LevelBuilder& builder) {
    SUREFOOT_TRY(builder.spendBytes(bytes.size()));
    if (isGlb(bytes)) {
        const Result<GlbChunks> chunks = splitGlb(bytes);
        SUREFOOT_TRY(chunks);
        const Result<std::string> text = decodeText(std::string(chunks->json));
        SUREFOOT_TRY(text);
        return readGltf(*text, chunks->binary, builder);
    }
    if (bytes.starts_with("version https://git-lfs")) {
        return Error{"", "is a Git LFS pointer, not the level itself; run `git lfs pull`"};
    }
    const Result<std::string> text = decodeText(std::move(bytes));
    SUREFOOT_TRY(text);
    const size_t start = text->find_first_not_of(" \t\n");
    const std::string name = lowerCase(builder.file());
    if (start == std::string::npos) return Error{"", "is empty"};
    if ((*text)[start] == '{' || name.ends_with(".gltf")) return readGltf(*text, std::nullopt, builder);
    if (name.ends_with(".glb")) return Error{"", "does not start as a GLB file does"};
    if (text->find('\0') != std::string::npos) return Error{"", "is not an OBJ, glTF or GLB file: it holds zero bytes"};
    return readObj(*text, builder);
}

Result<Level> readLevel(const std::string& path, const LevelOptions& options) {
    Result<std::string> bytes = readFile(path, options.maxBytes);
    SUREFOOT_TRY(bytes);
    LevelBuilder builder(inputName(path), options);
    SUREFOOT_TRY(readContent(std::move(*bytes), builder));
    return builder.finish();
}

}  // namespace
}  // namespace level

size_t Level::triangleCount() const {
    size_t count = 0;
    for (const LevelPart* part : level::solidPartsOf(*this)) count += part->mesh.indices.size() / 3;
    return count;
}

Bounds Level::bounds() const {
    Bounds all;
    for (const LevelPart* part : level::solidPartsOf(*this)) {
        for (const Vec3& vertex : part->mesh.vertices) all = merged(all, vertex);
    }
    return all;
}

bool isLevelFile(std::string_view path) {
    const std::string name = level::lowerCase(path);
    return name.ends_with(".obj") || name.ends_with(".gltf") || name.ends_with(".glb");
}

Result<Level> loadLevel(const std::string& path, const LevelOptions& options) {
    SUREFOOT_TRY(requirePositive("scale", options.scale));
    if (options.plainMeshes && options.names != NameConvention::none) {
        return Error{"names", "cannot be honoured with plain meshes"};
    }
    for (size_t i = 0; i < options.surfaces.size(); ++i) {
        const Status valid = validate(options.surfaces[i]);
        if (!valid) return valid.error().within("surfaces[" + std::to_string(i) + ']');
    }
    const StandardFloatMode floatMode;
    Result<Level> level = level::readLevel(path, options);
    if (!level) return level.error().inFile(inputName(path));
    return level;
}

}  // namespace surefoot
