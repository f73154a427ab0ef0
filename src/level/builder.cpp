#include "level/builder.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "base/checks.hpp"
#include "base/random.hpp"
#include "level/name_hints.hpp"
#include "level/names.hpp"

namespace surefoot::level {
namespace {

constexpr double farthestVertex = 1e9;

/// Whether the triangle is no wider than the rounding of its corners.
bool isFlat(const Vec3& a, const Vec3& b, const Vec3& c) {
    const double longest = std::max({lengthSquared(b - a), lengthSquared(c - b), lengthSquared(a - c)});
    const double farthest = std::max({lengthSquared(a), lengthSquared(b), lengthSquared(c)});
    return lengthSquared(cross(b - a, c - a)) <= 1e-30 * longest * farthest;
}

bool markMatches(const std::vector<std::string>& patterns, std::string_view name, std::vector<bool>& matched) {
    bool any = false;
    for (size_t i = 0; i < patterns.size(); ++i) {
        if (!matches(patterns[i], name)) continue;
        matched[i] = true;
        any = true;
    }
    return any;
}

bool take(size_t& left, size_t count, size_t size) {
    if (size != 0 && count > left / size) return false;
    left -= count * size;
    return true;
}

}  // namespace

size_t LevelBuilder::PointHash::operator()(const Vec3& point) const {
    uint64_t hash = 0;
    for (const double value : {point.x, point.y, point.z}) hash = mixBits(hash + std::bit_cast<uint64_t>(value));
    return hash;
}

LevelBuilder::LevelBuilder(std::string file, const LevelOptions& options)
    : file_(std::move(file)),
      options_(options),
      bytesLeft_(options.maxBytes),
      trianglesLeft_(std::min<size_t>(options.maxTriangles, UINT32_MAX / 3)),
      onlyMatched_(options.only.size()),
      skipMatched_(options.skip.size()),
      rulesMatched_(options.surfaces.size()) {}

void LevelBuilder::warn(std::string_view message) const {
    surefoot::warn(options_.warnings, file_ + ": " + std::string(message));
}

void LevelBuilder::note(const std::string& what, const std::string& name) {
    ++notes_.try_emplace(what, name).first->second.count;
}

Status LevelBuilder::spendBytes(size_t count, size_t size) {
    if (take(bytesLeft_, count, size)) return {};
    return Error{"", "the level's data is larger than the limit of " + std::to_string(options_.maxBytes) + " bytes"};
}

Status LevelBuilder::spendTriangles(size_t count, size_t copies) {
    if (take(trianglesLeft_, count, copies)) return {};
    return Error{"", "the level has more than the limit of " + std::to_string(options_.maxTriangles) + " triangles"};
}

Choice LevelBuilder::choose(std::string_view name, Choice outer) {
    if (options_.names == NameConvention::godot && godotSkips(name)) outer.skipped = true;
    if (name.empty() || (options_.only.empty() && options_.skip.empty())) return outer;
    if (someNames_.size() < 12 && std::ranges::count(someNames_, name) == 0) someNames_.emplace_back(name);
    const bool wanted = markMatches(options_.only, name, onlyMatched_);
    const bool skipped = markMatches(options_.skip, name, skipMatched_);
    return {outer.wanted || wanted, outer.skipped || skipped};
}

bool LevelBuilder::admit(Choice choice) {
    const bool kept = keeps(choice);
    if (!kept) ++level_.omitted.unchosenParts;
    return kept;
}

bool LevelBuilder::makesVolumes() const {
    return std::ranges::any_of(options_.surfaces, [](const SurfaceRule& rule) { return rule.volume.has_value(); });
}

void LevelBuilder::endPart() {
    if (open_.empty() && !mergesFaces_ && !droppedMaterials_.empty()) {
        omitUnsolid(names_.name);
    } else {
        for (const std::string& material : droppedMaterials_) omitUnsolid(names_.name + " (" + material + ')');
    }
    open_.clear();
    target_ = nullptr;
    droppedMaterials_.clear();
    mergesFaces_ = false;
}

void LevelBuilder::beginPart(PartNames names, PartPlan plan) {
    endPart();
    names_ = std::move(names);
    plan_ = std::move(plan);
    const bool moves = plan_.body && level_.bodies[*plan_.body].def.type == BodyType::dynamic;
    if (moves && plan_.form == PartForm::triangles && !plan_.collider.sensor) {
        note("a mesh on a dynamic body becomes its convex hull", names_.name);
        plan_.form = PartForm::hull;
    }
}

const SurfaceRule* LevelBuilder::ruleFor(const std::string& material) {
    for (size_t i = 0; i < options_.surfaces.size(); ++i) {
        const SurfaceRule& rule = options_.surfaces[i];
        if (!rule.material.empty() && !matches(rule.material, material)) continue;
        if (!rule.node.empty() && !matches(rule.node, names_.name) && !matches(rule.node, names_.alias)) continue;
        rulesMatched_[i] = true;
        return &rule;
    }
    return nullptr;
}

Result<LevelBuilder::OpenDraft*> LevelBuilder::draftFor(const SurfaceRule* volume) {
    const bool merges = options_.merge && volume == nullptr && plan_.isPlain();
    mergesFaces_ = mergesFaces_ || merges;
    if (merges && merged_) return &*merged_;
    if (const auto found = open_.find(volume); !merges && found != open_.end()) return &found->second;
    SUREFOOT_TRY(spendBytes(sizeof(Draft)));
    Draft& draft = drafts_.emplace_back(Draft{merges ? "" : names_.name, plan_, volume});
    if (volume != nullptr) {
        draft.plan.collider.sensor = true;
        // Ponds that share a mesh are apart, but the rungs of a ladder belong together.
        const bool inPieces = volume->volume->kind == VolumeKind::water && plan_.form != PartForm::hull;
        draft.plan.form = inPieces ? PartForm::hulls : PartForm::hull;
    }
    OpenDraft opened{drafts_.size() - 1};
    return merges ? &merged_.emplace(std::move(opened)) : &(open_[volume] = std::move(opened));
}

Status LevelBuilder::useMaterial(const std::string& name) {
    const SurfaceRule* rule = ruleFor(name);
    const bool isVolume = rule != nullptr && rule->volume;
    target_ = nullptr;
    surface_ = 0;
    if (!isVolume && (plan_.form == PartForm::nothing || (rule != nullptr && !rule->solid))) {
        droppedMaterials_.insert(name);
        return spendBytes(2, sizeof(std::string) + names_.name.size() + name.size());
    }
    const Result<OpenDraft*> draft = draftFor(isVolume ? rule : nullptr);
    SUREFOOT_TRY(draft);
    target_ = *draft;
    if (isVolume || (rule == nullptr && (name.empty() || options_.plainMeshes))) return {};
    const size_t ruleNumber = rule != nullptr ? static_cast<size_t>(rule - options_.surfaces.data()) : SIZE_MAX;
    const auto [entry, isNew] =
        surfaceNumbers_.try_emplace({name, ruleNumber}, static_cast<uint32_t>(surfaces_.size()));
    surface_ = entry->second;
    if (!isNew) return {};
    SurfaceMaterial& surface = surfaces_.emplace_back(rule != nullptr ? rule->surface : SurfaceMaterial());
    if (surface.name.empty()) surface.name = name;
    return spendBytes(2, sizeof(SurfaceMaterial) + name.size());
}

Vec3 LevelBuilder::inMetres(const Vec3& point) const {
    const Vec3 upright = options_.up == UpAxis::z ? Vec3{point.x, point.z, -point.y} : point;
    // Adding zero turns -0 into 0, so that equal points have equal bits.
    return upright * options_.scale + Vec3{};
}

Mat4 LevelBuilder::inMetres(const Mat4& matrix) const {
    Mat4 converted;
    for (size_t column = 0; column < 4; ++column) {
        const Vec3 axis = inMetres(matrix.column(column));
        std::ranges::copy(std::array{axis.x, axis.y, axis.z}, &converted.elements[4 * column]);
    }
    return converted;
}

Status LevelBuilder::addTriangle(const Vec3& a, const Vec3& b, const Vec3& c) {
    if (target_ == nullptr) return {};
    const Vec3 corners[] = {inMetres(a), inMetres(b), inMetres(c)};
    for (const Vec3& corner : corners) {
        if (!isFinite(corner)) return Error{"", "a vertex is not finite"};
        if (length(corner) > farthestVertex) return Error{"", "a vertex lies more than 1e9 m from the origin"};
    }
    if (isFlat(corners[0], corners[1], corners[2])) {
        ++level_.omitted.flatTriangles;
        return {};
    }
    drafts_[target_->number].surfaces.push_back(surface_);
    TriangleMesh& mesh = drafts_[target_->number].mesh;
    for (const Vec3& corner : corners) {
        const auto [entry, isNew] =
            target_->vertexIndex.try_emplace(corner, static_cast<uint32_t>(mesh.vertices.size()));
        if (isNew) mesh.vertices.push_back(corner);
        mesh.indices.push_back(entry->second);
    }
    return {};
}

Status LevelBuilder::checkPatterns() const {
    const auto unmatched = [&](const std::string& pattern) {
        std::string message = "no node is named " + excerpt(pattern);
        for (const std::string& name : someNames_) {
            message += (&name == someNames_.data() ? "; the names include " : ", ") + excerpt(name);
        }
        return message;
    };
    for (size_t i = 0; i < options_.only.size(); ++i) {
        if (!onlyMatched_[i]) return Error{"only", unmatched(options_.only[i])};
    }
    for (size_t i = 0; i < options_.skip.size(); ++i) {
        if (!skipMatched_[i]) warn("skip: " + unmatched(options_.skip[i]));
    }
    for (size_t i = 0; i < options_.surfaces.size(); ++i) {
        if (rulesMatched_[i]) continue;
        const SurfaceRule& rule = options_.surfaces[i];
        warn("surfaces[" + std::to_string(i) + "]: no face is left for" +
             (rule.material.empty() ? "" : " the material " + excerpt(rule.material)) +
             (rule.node.empty() ? "" : " the node " + excerpt(rule.node)));
    }
    return {};
}

void LevelBuilder::warnOfUnits() const {
    const Bounds bounds = level_.bounds();
    const Vec3 size = bounds.high - bounds.low;
    const double across = std::max({size.x, size.y, size.z});
    const std::string said = "the level is " + numberText(std::round(across * 1e4) / 1e4) + " m across";
    if (across < 3) {
        warn(said + ", which leaves no room to walk; if its units are not metres, give a scale");
        return;
    }
    // Large terrain is common, but then its triangles are not the size of houses.
    size_t longEdges = 0;
    for (const LevelPart& part : level_.parts) {
        const TriangleMesh& mesh = part.mesh;
        for (size_t i = 0; i < mesh.indices.size(); i += 3) {
            if (length(mesh.vertices[mesh.indices[i]] - mesh.vertices[mesh.indices[i + 1]]) > 7) ++longEdges;
        }
    }
    if (across > 20'000 || (across > 400 && size.y > 100 && 2 * longEdges > level_.triangleCount())) {
        warn(said + "; if its units are not metres, give a scale (0.01 for centimetres, 0.0254 for inches)");
    }
}

Status LevelBuilder::finishDrafts() {
    endPart();
    merged_.reset();
    for (Draft& draft : drafts_) {
        if (!draft.mesh.indices.empty()) SUREFOOT_TRY(addDraft(std::move(draft), surfaces_, level_));
    }
    for (LevelBody& body : level_.bodies) {
        const bool hasVolume =
            std::ranges::any_of(body.parts, [](const LevelPart& part) { return !part.collider.sensor; });
        if (body.def.type == BodyType::dynamic && !body.def.mass && !hasVolume) body.def.mass = 1;
    }
    // A hull can have more triangles than it was made from.
    trianglesLeft_ = options_.maxTriangles;
    return spendTriangles(level_.triangleCount());
}

Error LevelBuilder::nothingSolid() const {
    const LevelOmissions& omitted = level_.omitted;
    if (!omitted.unsolidMeshes.empty() || !level_.triggers.empty()) {
        return {"", "gives nothing a solid collider; --plain-meshes makes every mesh solid"};
    }
    std::string message = "holds no triangles";
    if (omitted.unchosenParts > 0) message += " in the chosen nodes";
    if (omitted.flatTriangles > 0) message += " that have an area";
    if (omitted.nonSurfaces > 0) message += ", only points, lines or curves";
    return {"", message};
}

Result<Level> LevelBuilder::finish() {
    SUREFOOT_TRY(checkPatterns());
    SUREFOOT_TRY(finishDrafts());
    for (const auto& [what, note] : notes_) {
        std::string text = what;
        if (!note.firstName.empty()) text += ": " + excerpt(note.firstName);
        if (note.count > 1) text += " (" + std::to_string(note.count) + " in all)";
        warn(level_.omitted.notes.emplace_back(std::move(text)));
    }
    if (level_.triangleCount() == 0) return nothingSolid();
    warnOfUnits();
    return std::move(level_);
}

}  // namespace surefoot::level
