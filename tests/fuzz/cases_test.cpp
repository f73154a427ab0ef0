#include <gtest/gtest.h>

#include "targets/targets.hpp"

namespace surefoot::fuzz {
namespace {

TEST(FuzzCases, KeepEveryPromise) {
    for (const Target& target : targets()) {
        const std::vector<Case> cases = casesOf(target);
        EXPECT_FALSE(cases.empty()) << target.name;
        for (const Case& each : cases) {
            SCOPED_TRACE(std::string(target.name) + "/" + each.name);
            EXPECT_NO_THROW(EXPECT_EQ(target.run(each.bytes), each.name.starts_with("good-")));
        }
    }
}

}  // namespace
}  // namespace surefoot::fuzz
