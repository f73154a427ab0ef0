#pragma once

#include <string>

// What the programs need of the operating system: platform_posix.cpp or platform_windows.cpp gives it.

namespace surefoot::cli {

/// Makes interrupts remove unfinished outputs, and the standard streams safe to use for UTF-8 with LF.
void prepareProcess();
/// Replaces the arguments of `main`, if the system gave them in another encoding. They last until the process ends.
void readArgumentsAsUtf8(int& count, char**& arguments);
/// Whether standard error is a terminal on which a line can be redrawn.
bool errorsGoToTerminal();
/// The path of another program in the folder of this one, which was started as `ownName`.
std::string programBeside(const char* ownName, const std::string& name);
/// Runs `program` with this process's arguments, and ends as it does. Returns only if it fails, with errno set.
void becomeProgram(const std::string& program, char** arguments);

}  // namespace surefoot::cli
