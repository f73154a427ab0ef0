#pragma once

#include <span>
#include <string_view>

#include "surefoot/base/executor.hpp"
#include "surefoot/base/result.hpp"

namespace surefoot {

/// How many there are of each thing in a call for many casts.
struct CastBatch {
    std::string_view field;  ///< The name of the list of casts.
    size_t casts = 0;
    size_t hits = 0;
    size_t queries = 0;
};

/// Calls `check` with each index. If it refuses none, calls `cast` with each, on any threads.
Status runCasts(const CastBatch& batch, Executor* executor, FunctionRef<Status(size_t index)> check,
                FunctionRef<void(size_t index)> cast);

/// The query of one cast, from a list that has one for each, or one for all, or none.
template <class Query>
const Query& queryOfCast(std::span<const Query> queries, size_t index) {
    static const Query standard;
    if (queries.empty()) return standard;
    return queries[queries.size() == 1 ? 0 : index];
}

}  // namespace surefoot
