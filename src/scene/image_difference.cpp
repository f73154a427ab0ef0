#include "scene/image.hpp"

namespace surefoot {

std::string Difference::describe() const {
    return (node.empty() ? "" : "node \"" + node + "\", ") + field + ": " + first + " against " + second;
}

namespace detail {
namespace {

/// One of the two images, with what is needed to look things up by node.
struct Side {
    const SceneImage& image;
    /// By type name: the components, and the row of each slot.
    std::map<std::string_view, std::pair<const SceneImage::Components*, std::vector<uint32_t>>> types;

    explicit Side(const SceneImage& scene) : image(scene) {
        for (const SceneImage::Components& components : image.components) {
            std::vector<uint32_t> rows(image.states.size(), Table::noRow);
            for (uint32_t row = 0; row < components.table->rowCount; ++row) {
                rows[components.table->host(row).index] = row;
            }
            types[components.table->type->name] = {&components, std::move(rows)};
        }
    }

    [[nodiscard]] const NodeTree& tree() const { return image.nodes->tree; }
    [[nodiscard]] std::string idAt(uint32_t slot) const { return slot < image.states.size() ? tree()[slot].id : ""; }

    void describeNode(Fields& fields, uint32_t slot) const {
        FlatRecord(tree()[slot]).describeContent(fields);
        std::string parent = idAt(tree()[slot].parent), previous = idAt(tree()[slot].previous);
        fields("parent", parent);
        fields("previousSibling", previous);
        NodeState state = image.states[slot];
        std::string authority(authorityName(state.authority));
        fields({}, state.pose);
        fields("transformAuthority", authority);
        fields("enabled", state.enabled);

        std::string names;
        for (const auto& [name, type] : types) {
            if (type.second[slot] != Table::noRow) names.append(names.empty() ? "" : " ").append(name);
        }
        fields("components", names);
        for (const auto& [name, type] : types) {
            ComponentRow row{type.first, type.second[slot]};
            if (row.row != Table::noRow) fields(name, row);
        }
    }

    /// What no user sets, but what decides the order of work and the handles of later nodes.
    void describeBookkeeping(Fields& fields, uint32_t slot) const {
        for (const auto& [name, type] : types) {
            uint32_t row = type.second[slot];
            if (row != Table::noRow) fields("place among " + std::string(name) + " components", row);
        }
        NodeState state = image.states[slot];
        uint32_t generation = image.nodes->generations[slot], next = tree()[slot].next;
        fields("watchers yet to see it", state.unseenBy);
        fields("handle.generation", generation);
        fields("next slot", next);
    }

    void describeScene(Fields& fields) const {
        uint64_t slots = image.states.size(), firstFree = tree().firstFree, nextIdNumber = tree().nextIdNumber;
        std::string unknown = opaqueText(tree().unknown);
        fields("node slots", slots);
        fields("first free slot", firstFree);
        fields("next generated id", nextIdNumber);
        fields("unknown", unknown);
    }

private:
    struct ComponentRow {
        const SceneImage::Components* components;
        uint32_t row;

        friend void describe(Fields& fields, ComponentRow& each) {
            each.components->table->describeSettings(fields, each.row);
            each.components->states->describeRow(fields, each.row);
        }
    };
};

std::optional<Difference> compareSides(const Side& first, const Side& second,
                                       FunctionRef<void(const Side&, Fields&)> describePart) {
    FieldLister firstList(*first.image.shapeHashes), secondList(*second.image.shapeHashes);
    describePart(first, firstList);
    describePart(second, secondList);
    return firstList.differenceFrom(secondList);
}

std::optional<Difference> firstMissingNode(const Side& first, const Side& second) {
    for (uint32_t slot = 1; slot < std::max(first.image.states.size(), second.image.states.size()); ++slot) {
        const std::string firstId = first.idAt(slot), secondId = second.idAt(slot);
        if (firstId.empty() == secondId.empty()) continue;
        return firstId.empty() ? Difference{secondId, "exists", "false", "true"}
                               : Difference{firstId, "exists", "true", "false"};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Difference> firstDifference(const SceneImage& firstImage, const SceneImage& secondImage) {
    const Side first(firstImage), second(secondImage);
    if (auto missing = firstMissingNode(first, second)) return missing;
    const size_t slots = std::min(firstImage.states.size(), secondImage.states.size());
    for (const auto part : {&Side::describeNode, &Side::describeBookkeeping}) {
        for (uint32_t slot = 1; slot < slots; ++slot) {
            auto found =
                compareSides(first, second, [&](const Side& side, Fields& fields) { (side.*part)(fields, slot); });
            if (!found) continue;
            found->node = first.idAt(slot);
            return found;
        }
    }
    return compareSides(first, second, [](const Side& side, Fields& fields) { side.describeScene(fields); });
}

}  // namespace detail
}  // namespace surefoot
