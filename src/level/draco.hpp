#pragma once

#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

#include "level/builder.hpp"

namespace draco {
class Mesh;
}

namespace surefoot::level {

/// A decoded Draco stream.
class DracoMesh {
public:
    /// The sizes that the stream claims are counted against the builder's limits before anything is decoded.
    static Result<DracoMesh> decode(std::string_view stream, LevelBuilder& builder);

    /// Three for each triangle.
    [[nodiscard]] std::vector<uint32_t> indices() const;
    /// `width` numbers for each point, as stored: integers are not normalised.
    Result<std::vector<double>> attribute(size_t id, size_t width, LevelBuilder& builder) const;

private:
    std::shared_ptr<const draco::Mesh> mesh_;
};

}  // namespace surefoot::level
