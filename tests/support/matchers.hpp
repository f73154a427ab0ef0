#pragma once

#include <gmock/gmock.h>

#include <ostream>

#include "surefoot/base/result.hpp"
#include "surefoot/math/rotation.hpp"

namespace surefoot {

inline void PrintTo(const Vec3& v, std::ostream* out) { *out << '(' << v.x << ", " << v.y << ", " << v.z << ')'; }
inline void PrintTo(const Quat& q, std::ostream* out) {
    *out << '(' << q.x << ", " << q.y << ", " << q.z << ", " << q.w << ')';
}

/// For EXPECT_TRUE: a `Status` or `Result` holds no error.
testing::AssertionResult succeeds(const auto& outcome) {
    if (outcome.ok()) return testing::AssertionSuccess();
    return testing::AssertionFailure() << outcome.error().describe();
}

/// For EXPECT_TRUE: a `Status` or `Result` holds an error whose description contains `text`.
testing::AssertionResult refuses(const auto& outcome, std::string_view text) {
    if (outcome.ok()) return testing::AssertionFailure() << "was accepted";
    const std::string said = outcome.error().describe();
    return testing::AssertionResult(said.find(text) != std::string::npos) << said;
}

inline testing::AssertionResult isNear(const Vec3& actual, const Vec3& expected, double tolerance) {
    return testing::AssertionResult(length(actual - expected) <= tolerance)
           << testing::PrintToString(actual) << " against " << testing::PrintToString(expected);
}

/// Either sign of a rotation counts.
inline testing::AssertionResult isNear(const Quat& actual, const Quat& expected, double tolerance) {
    const Quat between = inverse(actual) * expected;
    return testing::AssertionResult(length({between.x, between.y, between.z}) <= tolerance)
           << testing::PrintToString(actual) << " against " << testing::PrintToString(expected);
}

}  // namespace surefoot
