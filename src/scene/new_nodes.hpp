#pragma once

#include "scene/store.hpp"

namespace surefoot::detail {

/// Notes the nodes that are made while it lasts, so that making them can be undone without a trace.
class NewNodes final : private SceneObserver {
public:
    explicit NewNodes(Scene& scene);
    ~NewNodes() override;
    NewNodes(const NewNodes&) = delete;
    NewNodes& operator=(const NewNodes&) = delete;

    /// Once they have all been destroyed, gives back the handles and ids that they used up. It does nothing if a
    /// component has meanwhile moved or destroyed other nodes.
    void giveBack();

private:
    void nodeAdded(Node node) override { slots_.push_back(node.handle().index); }

    Scene& scene_;
    size_t slotCount_;
    uint64_t nextIdNumber_;
    std::vector<uint32_t> slots_;
};

}  // namespace surefoot::detail
