#pragma once

#include <optional>

#include "reply.hpp"
#include "surefoot/simulation/simulation.hpp"

namespace surefoot::python {

/// A simulation, and the warnings that Python has yet to be given.
struct Session {
    std::vector<std::string> warnings;
    std::optional<Simulation> simulation;
};

/// As `respond`, and passes on the simulation's warnings.
inline const ReplyView* respond(Session* session, FunctionRef<Status(Reply&, Simulation&)> work) noexcept {
    return respond([&](Reply& reply) {
        Status status = work(reply, *session->simulation);
        for (std::string& each : session->warnings) reply.warnings.push_back(std::move(each));
        session->warnings.clear();
        return status;
    });
}

}  // namespace surefoot::python
