#include "keyboard.hpp"

namespace surefoot::viewer {

void Keyboard::note(int key, int action) {
    if (key < 0 || key > GLFW_KEY_LAST) return;
    down_[key] = action != GLFW_RELEASE;
    if (action == GLFW_PRESS) pressed_.set(key);
    if (action == GLFW_REPEAT) repeated_.set(key);
}

void Keyboard::beginFrame() {
    pressed_.reset();
    repeated_.reset();
}

std::string Keyboard::labelOf(int key) {
    const char* name = glfwGetKeyName(key, 0);
    // The codes of such keys are their ASCII characters. The panel's font has only the Latin letters.
    if (name == nullptr || name[0] == '\0' || static_cast<unsigned char>(name[0]) > 0xc3)
        return {static_cast<char>(key)};
    if (name[0] >= 'a' && name[0] <= 'z') return {static_cast<char>(name[0] - 'a' + 'A')};
    return name;
}

}  // namespace surefoot::viewer
