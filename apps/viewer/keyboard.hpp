#pragma once

#include <bitset>
#include <string>

#include "gl.hpp"

namespace surefoot::viewer {

/// Keys by their position, whatever the layout. Each is named by the `GLFW_KEY_` that is there on a US keyboard.
class Keyboard {
public:
    /// Takes an event from GLFW.
    void note(int key, int action);
    void beginFrame();

    /// A press that was over before the frame began counts too.
    [[nodiscard]] bool held(int key) const { return down_[key] || pressed_[key]; }
    [[nodiscard]] bool pressed(int key) const { return pressed_[key]; }
    [[nodiscard]] bool pressedOrRepeated(int key) const { return pressed_[key] || repeated_[key]; }

    /// What the user's layout prints on a key that types a character.
    [[nodiscard]] static std::string labelOf(int key);

private:
    std::bitset<GLFW_KEY_LAST + 1> down_, pressed_, repeated_;
};

}  // namespace surefoot::viewer
