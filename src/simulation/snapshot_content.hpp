#pragma once

#include "scene/image.hpp"
#include "surefoot/simulation/snapshot.hpp"

namespace surefoot::detail {

struct SnapshotContent {
    struct Data {
        std::string name;
        const Column* type = nullptr;
        std::unique_ptr<Column> row;
    };
    struct Participant {
        std::string name;
        std::vector<std::byte> bytes;
    };

    double dt = 0;
    uint64_t stepNumber = 0;
    double time = 0;
    SceneImage scene;
    std::vector<Data> tracked;              ///< By name.
    std::vector<Participant> participants;  ///< By name.
};

/// A column of `type` with one row.
[[nodiscard]] std::unique_ptr<Column> makeRow(const Column& type);

}  // namespace surefoot::detail
