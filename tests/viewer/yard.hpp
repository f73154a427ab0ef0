#pragma once

#include <string>

namespace surefoot::viewer {

/// An OBJ level: a floor from -10 to 10, with a wall across it at `wallZ`.
inline std::string yardLevel(int wallZ = 3) {
    const std::string z = std::to_string(wallZ);
    return "v -10 0 -10\nv -10 0 10\nv 10 0 10\nv 10 0 -10\nf 1 2 3 4\nv -10 0 " + z + "\nv 10 0 " + z + "\nv 10 5 " +
           z + "\nv -10 5 " + z + "\nf 5 6 7 8\n";
}

}  // namespace surefoot::viewer
