#pragma once

#include <string>

namespace surefoot {

class Simulation;

/// Appends the present state as a line of JSON, with its end: the step, the checksum, and each node that has a
/// character controller or a body that is not static, parent first. Numbers read back exactly.
void appendTraceLine(std::string& text, const Simulation& simulation);

}  // namespace surefoot
