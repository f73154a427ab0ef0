#pragma once

#include <memory>
#include <string>

#include "keyboard.hpp"
#include "logic/controls.hpp"
#include "surefoot/base/result.hpp"

namespace surefoot::viewer {

struct Size {
    int width = 0, height = 0;

    friend bool operator==(const Size&, const Size&) = default;
};

/// The program's one window, with its OpenGL context and Dear ImGui. It starts hidden.
class Window {
public:
    [[nodiscard]] static Result<std::unique_ptr<Window>> open(Size size);
    explicit Window(GLFWwindow* handle);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    void show(const std::string& title);
    [[nodiscard]] bool closing() const;
    /// In pixels. It has no area while minimised.
    [[nodiscard]] Size size() const;

    /// Takes the events that have come, and starts the frame's widgets.
    void beginFrame();
    /// Less what the widgets are using. A click beside them captures the mouse, and Escape frees it.
    [[nodiscard]] Devices readDevices();
    [[nodiscard]] const Keyboard& keyboard() const { return keyboard_; }
    /// Draws the frame's widgets into whatever is bound.
    void drawWidgets() const;
    void present();

private:
    void readMouse(Devices& devices);

    GLFWwindow* handle_;
    Keyboard keyboard_;
    bool holdsMouse_ = false;
    Vec2 cursor_;
};

}  // namespace surefoot::viewer
