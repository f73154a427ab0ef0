#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "level/draft.hpp"
#include "surefoot/math/matrix.hpp"

namespace surefoot::level {

/// Which of the options' lists name a node or one of its ancestors.
struct Choice {
    bool wanted = false;
    bool skipped = false;
};

/// What a part is called.
struct PartNames {
    std::string name;
    std::string alias;  ///< That of its glTF mesh, or of its OBJ group's object.
};

/// What the readers of all formats share: options, limits, and the making of parts from triangles.
class LevelBuilder {
public:
    LevelBuilder(std::string file, const LevelOptions& options);

    [[nodiscard]] const std::string& file() const { return file_; }
    [[nodiscard]] const LevelOptions& options() const { return options_; }
    void warn(std::string_view message) const;
    /// Says that something of the node called `name` is not made as the file has it. Notes that say the same become
    /// one.
    void note(const std::string& what, const std::string& name);
    /// For its bodies, joints and collision systems.
    [[nodiscard]] Level& level() { return level_; }

    /// Counts `count` times `size` bytes against the limit. Call it before allocating them.
    Status spendBytes(size_t count, size_t size = 1);
    [[nodiscard]] size_t bytesLeft() const { return bytesLeft_; }
    /// Counts `copies` times `count` triangles against the limit. Call it before adding them.
    Status spendTriangles(size_t count, size_t copies = 1);

    /// The choice for something called `name` inside something whose choice is `outer`.
    Choice choose(std::string_view name, Choice outer = {});
    [[nodiscard]] bool keeps(Choice choice) const {
        return !choice.skipped && (choice.wanted || options_.only.empty());
    }
    /// The same, and counts a part that is not kept.
    bool admit(Choice choice);
    void omitNonSurfaces(size_t count) { level_.omitted.nonSurfaces += count; }

    void omitUnsolid(const std::string& name) { level_.omitted.unsolidMeshes.push_back(name); }
    /// If not, the triangles of a part of the form `nothing` are of no use.
    [[nodiscard]] bool makesVolumes() const;

    /// Takes a matrix that gives the file's units and axes to one that gives the level's.
    [[nodiscard]] Mat4 inMetres(const Mat4& matrix) const;
    void beginPart(PartNames names, PartPlan plan = {});
    /// For the triangles that follow in this part. It must come before the first; `name` may be empty.
    Status useMaterial(const std::string& name);
    /// Corners are in the file's units and axes.
    Status addTriangle(const Vec3& a, const Vec3& b, const Vec3& c);
    Result<Level> finish();

private:
    struct PointHash {
        size_t operator()(const Vec3& point) const;
    };

    /// A draft that may get more triangles.
    struct OpenDraft {
        size_t number = 0;
        std::unordered_map<Vec3, uint32_t, PointHash> vertexIndex;
    };
    struct Note {
        std::string firstName;
        size_t count = 0;
    };

    [[nodiscard]] Vec3 inMetres(const Vec3& point) const;
    const SurfaceRule* ruleFor(const std::string& material);
    Result<OpenDraft*> draftFor(const SurfaceRule* volume);
    void endPart();
    Status finishDrafts();
    [[nodiscard]] Error nothingSolid() const;
    Status checkPatterns() const;
    void warnOfUnits() const;

    std::string file_;
    const LevelOptions& options_;
    size_t bytesLeft_;
    size_t trianglesLeft_;
    std::vector<bool> onlyMatched_, skipMatched_;
    std::vector<std::string> someNames_;
    std::vector<bool> rulesMatched_;
    std::map<std::string, Note> notes_;

    std::vector<SurfaceMaterial> surfaces_{SurfaceMaterial()};
    std::map<std::pair<std::string, size_t>, uint32_t> surfaceNumbers_;  ///< By material, and by rule if there is one.
    std::vector<Draft> drafts_;
    std::optional<OpenDraft> merged_;

    // The present part.
    PartNames names_;
    PartPlan plan_;
    std::map<const SurfaceRule*, OpenDraft> open_;  ///< Its volumes, and under null the rest.
    OpenDraft* target_ = nullptr;                   ///< Null while its triangles are left out.
    uint32_t surface_ = 0;
    std::set<std::string> droppedMaterials_;
    bool mergesFaces_ = false;

    Level level_;
};

}  // namespace surefoot::level
