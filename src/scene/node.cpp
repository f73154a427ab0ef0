#include <algorithm>

#include "base/checks.hpp"
#include "scene/store.hpp"
#include "surefoot/json/value.hpp"

namespace surefoot {
namespace {

using detail::NodeExtras;
using detail::storeOf;

constexpr std::array<std::string_view, 7> authorityNames{"manual",  "animation",  "kinematic", "physics",
                                                         "blended", "constraint", "network"};

const detail::NodeRecord& recordOf(const Node& node) { return storeOf(node).tree[node.handle().index]; }

void editExtrasOf(const Node& node, FunctionRef<void(NodeExtras&)> change) {
    storeOf(node).editExtras(node.handle().index, change);
}

void setOpaque(const Node& node, std::shared_ptr<const json::Value> NodeExtras::* member, json::Value value) {
    editExtrasOf(node, [&](NodeExtras& extras) { extras.*member = std::make_shared<json::Value>(std::move(value)); });
}

}  // namespace

std::string_view authorityName(Authority authority) { return authorityNames[static_cast<size_t>(authority)]; }

std::optional<Authority> authorityNamed(std::string_view name) {
    const auto found = std::ranges::find(authorityNames, name);
    if (found == authorityNames.end()) return std::nullopt;
    return static_cast<Authority>(found - authorityNames.begin());
}

Scene& Node::scene() const { return *storeOf(*this).owner; }
const std::string& Node::id() const { return recordOf(*this).id; }
const std::string& Node::type() const { return recordOf(*this).type; }
const std::string& Node::name() const { return recordOf(*this).name; }
bool Node::visible() const { return recordOf(*this).extras().visible; }
double Node::opacity() const { return recordOf(*this).extras().opacity; }
std::span<const std::string> Node::tags() const { return recordOf(*this).extras().tags; }
bool Node::hasTag(std::string_view tag) const { return std::ranges::count(tags(), tag) != 0; }
const json::Value* Node::metadata() const { return recordOf(*this).extras().metadata.get(); }
const json::Value* Node::data() const { return recordOf(*this).extras().data.get(); }

void Node::setName(std::string name) const { storeOf(*this).edit(handle_.index).name = std::move(name); }
void Node::setMetadata(json::Value metadata) const { setOpaque(*this, &NodeExtras::metadata, std::move(metadata)); }
void Node::setData(json::Value data) const { setOpaque(*this, &NodeExtras::data, std::move(data)); }

void Node::setVisible(bool visible) const {
    if (visible != this->visible()) editExtrasOf(*this, [&](NodeExtras& extras) { extras.visible = visible; });
}

Status Node::setOpacity(double opacity) const {
    SUREFOOT_TRY(requireFinite("opacity", opacity));
    if (opacity != this->opacity()) editExtrasOf(*this, [&](NodeExtras& extras) { extras.opacity = opacity; });
    return {};
}

Status Node::setTags(std::vector<std::string> tags) const {
    std::set<std::string_view> seen;
    for (const std::string& tag : tags) {
        const auto field = [&] { return "tags[" + std::to_string(&tag - tags.data()) + "]"; };
        if (tag.empty()) return Error{field(), "must not be empty"};
        if (!seen.insert(tag).second) return Error{field(), "repeats the tag \"" + tag + "\""};
    }
    if (tags.empty() && this->tags().empty()) return {};
    editExtrasOf(*this, [&](NodeExtras& extras) { extras.tags = std::move(tags); });
    return {};
}

Node Node::parent() const { return storeOf(*this).nodeAt(recordOf(*this).parent); }
Node Node::firstChild() const { return storeOf(*this).nodeAt(recordOf(*this).firstChild); }
Node Node::nextSibling() const { return storeOf(*this).nodeAt(recordOf(*this).next); }

std::vector<Node> Node::children() const {
    std::vector<Node> all;
    for (Node child = firstChild(); child; child = child.nextSibling()) all.push_back(child);
    return all;
}

Result<Node> Node::createChild(NodeDef def) const { return storeOf(*this).create(handle_.index, std::move(def)); }

Status Node::setParent(Node parent) const {
    if (parent != Node{} && (parent.anchor_ != anchor_ || !parent))
        return Error{"parent", "is not a node of this scene"};
    if (parent == this->parent()) return {};
    // A node without children is above no other, which spares those who build deep trees the climb.
    for (Node above = parent; above; above = firstChild() ? above.parent() : Node{}) {
        if (above == *this) return Error{"parent", "would make \"" + id() + "\" its own ancestor"};
    }
    storeOf(*this).move(handle_.index, parent.handle_.index);
    return {};
}

void Node::destroy() const { storeOf(*this).destroy(handle_.index); }

Node Node::findIf(FunctionRef<bool(Node)> matches) const {
    return storeOf(*this).findFrom(handle_.index, handle_.index, matches);
}

void Node::traverse(FunctionRef<void(Node)> visit) const {
    static_cast<void>(findIf([&](Node each) {
        visit(each);
        return false;
    }));
}

void Node::setAuthority(Authority authority) const {
    storeOf(*this).editState(handle_.index).authority = authority;
    storeOf(*this).noteChange(handle_.index);
}

void Node::setEnabled(bool enabled) const {
    storeOf(*this).editState(handle_.index).enabled = enabled;
    storeOf(*this).noteChange(handle_.index);
}

}  // namespace surefoot
