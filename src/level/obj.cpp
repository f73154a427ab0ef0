#include "level/obj.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <set>
#include <utility>

#include "base/checks.hpp"
#include "level/name_hints.hpp"
#include "level/names.hpp"
#include "level/obj_words.hpp"
#include "level/polygon.hpp"

namespace surefoot::level {
namespace {

/// Statements that say nothing of where surfaces are.
constexpr std::string_view harmlessStatements[] = {
    "vt",     "vn",    "vp",    "vc",       "vw",       "s",          "mtllib",    "mg",    "lod",    "maplib",
    "usemap", "bevel", "ctech", "c_interp", "d_interp", "shadow_obj", "trace_obj", "stech", "cstype", "deg",
    "bmat",   "step",  "parm",  "trim",     "hole",     "scrv",       "sp",        "end",   "con"};

/// As programs print a number that is not finite, such as "nan", "-inf", "-nan(ind)" or "1.#QNAN".
bool spellsNonFinite(std::string_view word) {
    const std::string plain = lowerCase(word.substr(word.starts_with('-') || word.starts_with('+') ? 1 : 0));
    return plain == "nan" || plain == "inf" || plain == "infinity" || plain.starts_with("nan(") ||
           plain.starts_with("1.#");
}

struct ObjFace {
    std::string_view keyword;  ///< For its place in the text.
    size_t firstCorner = 0;
    size_t cornerCount = 0;
    const std::string* material = nullptr;
};

struct ObjPart {
    std::string object, group;
    std::vector<ObjFace> faces;
};

class ObjReader {
public:
    ObjReader(std::string_view text, LevelBuilder& builder) : words_(text), builder_(builder) {}

    Status read() {
        for (std::string_view keyword; !(keyword = words_.nextStatement()).empty();) {
            SUREFOOT_TRY(readStatement(keyword));
        }
        // A face may come before its vertices, so this is known only now.
        if (highestIndex_ > vertices_.size()) {
            return words_.errorAt(highestWord_, "vertex " + std::to_string(highestIndex_) +
                                                    " does not exist: the file has " +
                                                    std::to_string(vertices_.size()));
        }
        std::vector<PartNames> names;
        names.reserve(parts_.size());
        for (const ObjPart& part : parts_)
            names.push_back({part.group.empty() ? part.object : part.group, part.object});
        const NameHints hints(names, builder_);
        for (size_t i = 0; i < parts_.size(); ++i) {
            if (!builder_.admit(builder_.choose(parts_[i].group, builder_.choose(parts_[i].object)))) continue;
            builder_.beginPart(names[i], {hints.formOf(names[i]).value_or(PartForm::triangles)});
            SUREFOOT_TRY(addFaces(parts_[i].faces));
        }
        return {};
    }

private:
    Status addFaces(const std::vector<ObjFace>& faces) {
        const std::string* material = nullptr;
        for (const ObjFace& face : faces) {
            if (std::exchange(material, face.material) != face.material) SUREFOOT_TRY(builder_.useMaterial(*material));
            SUREFOOT_TRY(addFace(face));
        }
        return {};
    }

    Status readStatement(std::string_view keyword) {
        if (keyword == "v") return readVertex(keyword);
        if (keyword == "f" || keyword == "fo") return readFace(keyword);
        if (keyword == "o" || keyword == "g") {
            group_ = readName();
            if (keyword == "o") object_ = std::exchange(group_, "");
            if (group_ == "default") group_.clear();
            part_ = SIZE_MAX;
        } else if (keyword == "usemtl") {
            const auto [entry, isNew] = materials_.insert(readName());
            material_ = &*entry;
            if (isNew) return builder_.spendBytes(2, sizeof(std::string) + entry->size());
        } else if (keyword == "p" || keyword == "l" || keyword == "curv" || keyword == "curv2") {
            builder_.omitNonSurfaces(1);
        } else if (keyword == "surf") {
            return words_.errorAt(keyword, "free-form surfaces are not supported; export them as polygons");
        } else if (std::ranges::count(harmlessStatements, keyword) == 0) {
            // Were it a damaged vertex, skipping it would shift every later index.
            return words_.errorAt(keyword, excerpt(keyword) + " is not an OBJ statement; a comment starts with #");
        }
        return {};
    }

    /// The next word of a statement of numbers, where a comment needs no space before it.
    std::string_view nextValue() {
        const std::string_view word = words_.nextWord();
        const size_t hash = word.find('#');
        // "1.#INF" and its like are how Windows prints values that are not finite.
        if (hash == std::string_view::npos || word[hash - 1] == '.') return word;
        words_.skipLine();
        return word.substr(0, hash);
    }

    std::string readName() {
        std::string name;
        for (std::string_view word; !(word = words_.nextWord()).empty();) {
            name.append(name.empty() ? "" : " ").append(word);
        }
        return cleanName(name);
    }

    Status readVertex(std::string_view keyword) {
        std::array<double, 3> position{};
        size_t count = 0;
        for (std::string_view word; !(word = nextValue()).empty(); ++count) {
            if (count >= 3 && spellsNonFinite(word)) continue;
            const Result<double> value = words_.number(word);
            SUREFOOT_TRY(value);
            if (count < 3) position[count] = *value;
        }
        if (count != 3 && count != 4 && count != 6 && count != 7) {
            return words_.errorAt(keyword, "a vertex has 3 numbers, and perhaps a weight or a colour, but this has " +
                                               std::to_string(count));
        }
        vertices_.push_back({position[0], position[1], position[2]});
        return builder_.spendBytes(sizeof(Vec3));
    }

    Result<size_t> vertexOf(std::string_view word) {
        const std::string_view digits = word.substr(0, word.find('/'));
        int64_t index = 0;
        const auto [end, failure] = std::from_chars(digits.data(), digits.data() + digits.size(), index);
        if (failure != std::errc() || end != digits.data() + digits.size() || std::ranges::count(word, '/') > 2 ||
            word.find_first_not_of("-/0123456789") != std::string_view::npos) {
            return words_.errorAt(word, excerpt(word) + " is not a corner of a face, such as 7, -1, 7/2 or 7/2/5");
        }
        if (index == 0) return words_.errorAt(word, "vertex 0 does not exist: they are counted from 1");
        const auto known = static_cast<int64_t>(vertices_.size());
        if (index < -known) {
            return words_.errorAt(word, "vertex " + std::to_string(index) + " does not exist: only " +
                                            std::to_string(known) + " come before this face");
        }
        const auto number = static_cast<size_t>(index < 0 ? known + index + 1 : index);
        if (number > highestIndex_) {
            highestIndex_ = number;
            highestWord_ = word;
        }
        return number - 1;
    }

    Status readFace(std::string_view keyword) {
        ObjFace face{keyword, corners_.size(), 0, material_};
        for (std::string_view word; !(word = nextValue()).empty(); ++face.cornerCount) {
            const Result<size_t> vertex = vertexOf(word);
            SUREFOOT_TRY(vertex);
            SUREFOOT_TRY(builder_.spendBytes(sizeof(size_t)));
            corners_.push_back(*vertex);
        }
        if (face.cornerCount < 3) {
            return words_.errorAt(keyword,
                                  "a face needs 3 corners or more, but this has " + std::to_string(face.cornerCount));
        }
        if (part_ == SIZE_MAX) {
            const auto [entry, isNew] = partIndex_.try_emplace({object_, group_}, parts_.size());
            if (isNew) parts_.push_back({object_, group_});
            if (isNew) SUREFOOT_TRY(builder_.spendBytes(2, sizeof(ObjPart) + object_.size() + group_.size()));
            part_ = entry->second;
        }
        parts_[part_].faces.push_back(face);
        return builder_.spendBytes(sizeof(ObjFace));
    }

    Status addFace(const ObjFace& face) {
        SUREFOOT_TRY(builder_.spendTriangles(face.cornerCount - 2));
        outline_.clear();
        for (size_t i = 0; i < face.cornerCount; ++i) outline_.push_back(vertices_[corners_[face.firstCorner + i]]);
        const PolygonSplitter::Outcome outcome = splitter_.split(outline_, triangles_);
        if (outcome == PolygonSplitter::Outcome::tooIntricate) {
            return words_.errorAt(face.keyword, "the concave faces have too many corners; export them as triangles");
        }
        if (outcome == PolygonSplitter::Outcome::crossesItself && !std::exchange(warnedOfCrossing_, true)) {
            builder_.warn("the face on line " + std::to_string(words_.errorAt(face.keyword, "").line) +
                          " crosses itself, as later ones may; its triangles may cover more than it does");
        }
        for (size_t i = 0; i < triangles_.size(); i += 3) {
            const Status added =
                builder_.addTriangle(outline_[triangles_[i]], outline_[triangles_[i + 1]], outline_[triangles_[i + 2]]);
            if (!added) return words_.errorAt(face.keyword, added.error().message);
        }
        return {};
    }

    ObjWords words_;
    LevelBuilder& builder_;
    std::vector<Vec3> vertices_;
    std::vector<size_t> corners_;
    size_t highestIndex_ = 0;
    std::string_view highestWord_;

    std::string object_, group_;
    std::set<std::string> materials_{""};
    const std::string* material_ = &*materials_.begin();
    std::vector<ObjPart> parts_;
    std::map<std::pair<std::string, std::string>, size_t> partIndex_;
    size_t part_ = SIZE_MAX;

    PolygonSplitter splitter_;
    std::vector<Vec3> outline_;
    std::vector<uint32_t> triangles_;
    bool warnedOfCrossing_ = false;
};

}  // namespace

Status readObj(std::string_view text, LevelBuilder& builder) { return ObjReader(text, builder).read(); }

}  // namespace surefoot::level
