#pragma once

#include <malloc.h>

#include <fstream>
#include <string>
#include <string_view>

namespace surefoot::bench {

/// A line of the kernel's account of this process, in bytes: "VmRSS:" for what is resident, and "VmHWM:" for its peak.
inline double processMemory(std::string_view line) {
    std::ifstream status("/proc/self/status");
    double kilobytes = 0;
    for (std::string word; status >> word;) {
        if (word == line) status >> kilobytes;
    }
    return kilobytes * 1024;
}

/// Gives free memory back to the system, and starts the peak afresh.
inline void resetPeakMemory() {
    malloc_trim(0);
    std::ofstream("/proc/self/clear_refs") << "5";
}

}  // namespace surefoot::bench
