#include "level/builder.hpp"

#include <algorithm>
#include <bit>

#include "base/checks.hpp"
#include "base/random.hpp"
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
      skipMatched_(options.skip.size()) {}

void LevelBuilder::warn(std::string_view message) const {
    surefoot::warn(options_.warnings, file_ + ": " + std::string(message));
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
    if (name.empty() || (options_.only.empty() && options_.skip.empty())) return outer;
    if (someNames_.size() < 12 && std::ranges::count(someNames_, name) == 0) someNames_.emplace_back(name);
    const bool wanted = markMatches(options_.only, name, onlyMatched_);
    const bool skipped = markMatches(options_.skip, name, skipMatched_);
    return {outer.wanted || wanted, outer.skipped || skipped};
}

bool LevelBuilder::admit(Choice choice) {
    const bool kept = !choice.skipped && (choice.wanted || options_.only.empty());
    if (!kept) ++level_.omitted.unchosenParts;
    return kept;
}

void LevelBuilder::beginPart(std::string_view name) {
    if (options_.merge && !level_.parts.empty()) return;
    level_.parts.push_back({options_.merge ? "" : std::string(name)});
    // Clearing would keep the buckets of the largest part, and wipe them again for each small one.
    vertexIndex_ = decltype(vertexIndex_)();
}

Vec3 LevelBuilder::inMetres(const Vec3& point) const {
    const Vec3 upright = options_.up == UpAxis::z ? Vec3{point.x, point.z, -point.y} : point;
    // Adding zero turns -0 into 0, so that equal points have equal bits.
    return upright * options_.scale + Vec3{};
}

Status LevelBuilder::addTriangle(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 corners[] = {inMetres(a), inMetres(b), inMetres(c)};
    for (const Vec3& corner : corners) {
        if (!isFinite(corner)) return Error{"", "a vertex is not finite"};
        if (length(corner) > farthestVertex) return Error{"", "a vertex lies more than 1e9 m from the origin"};
    }
    if (isFlat(corners[0], corners[1], corners[2])) {
        ++level_.omitted.flatTriangles;
        return {};
    }
    TriangleMesh& mesh = level_.parts.back().mesh;
    for (const Vec3& corner : corners) {
        const auto [entry, isNew] = vertexIndex_.try_emplace(corner, static_cast<uint32_t>(mesh.vertices.size()));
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

Result<Level> LevelBuilder::finish() {
    SUREFOOT_TRY(checkPatterns());
    std::erase_if(level_.parts, [](const LevelPart& part) { return part.mesh.indices.empty(); });
    if (level_.parts.empty()) {
        const LevelOmissions& omitted = level_.omitted;
        std::string message = "holds no triangles";
        if (omitted.unchosenParts > 0) message += " in the chosen nodes";
        if (omitted.flatTriangles > 0) message += " that have an area";
        if (omitted.nonSurfaces > 0) message += ", only points, lines or curves";
        return Error{"", message};
    }
    warnOfUnits();
    return std::move(level_);
}

}  // namespace surefoot::level
