#include "surefoot/version.hpp"

namespace surefoot {

std::string_view version() { return SUREFOOT_VERSION; }

}  // namespace surefoot
