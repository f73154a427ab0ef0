#include "window.hpp"

#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <array>
#include <cstdlib>

#include "gl.hpp"

namespace surefoot::viewer {
namespace {

Error windowFailure(const std::string& what) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    return {"", what + (cause ? " (" + std::string(cause) + ")" : "") +
                    ". `surefoot run` simulates with no window, and `xvfb-run` lends a display for --screenshot"};
}

void styleWidgets(float scale) {
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = style.GrabRounding = 3;
    style.WindowBorderSize = 0;
    style.Colors[ImGuiCol_WindowBg] = {0.08F, 0.09F, 0.12F, 0.88F};
    style.Colors[ImGuiCol_TitleBg] = style.Colors[ImGuiCol_TitleBgActive];
    style.Colors[ImGuiCol_SliderGrab].w = style.Colors[ImGuiCol_SliderGrabActive].w = 0.6F;
    style.ScaleAllSizes(scale);
    style.FontSizeBase = 13;
    style.FontScaleDpi = scale;
    ImGui::GetIO().Fonts->AddFontDefaultVector();
}

void readKeyboard(const Keyboard& keys, Devices& devices) {
    if (ImGui::GetIO().WantTextInput) return;
    const auto axis = [&](int less, int more) { return (keys.held(more) ? 1.0 : 0.0) - (keys.held(less) ? 1.0 : 0.0); };
    devices.moveKeys = {axis(GLFW_KEY_A, GLFW_KEY_D), axis(GLFW_KEY_S, GLFW_KEY_W)};
    devices.lookKeys = {axis(GLFW_KEY_LEFT, GLFW_KEY_RIGHT), axis(GLFW_KEY_DOWN, GLFW_KEY_UP)};
    devices.jump = keys.held(GLFW_KEY_SPACE);
    devices.crouch = keys.held(GLFW_KEY_C);
    devices.drop = keys.held(GLFW_KEY_X);
    devices.slow = keys.held(GLFW_KEY_LEFT_SHIFT);
    devices.sprint = keys.held(GLFW_KEY_E);
    devices.fly = keys.held(GLFW_KEY_G);
    devices.noclip = keys.held(GLFW_KEY_N);
}

void readGamepad(Devices& devices) {
    GLFWgamepadstate pad{};
    for (int id = GLFW_JOYSTICK_1; id <= GLFW_JOYSTICK_LAST; ++id) {
        if (glfwGetGamepadState(id, &pad) == GLFW_TRUE) break;
    }
    devices.moveStick = {pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X], -pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]};
    devices.lookStick = {pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], -pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]};
    const auto held = [&](int button) { return pad.buttons[button] == GLFW_PRESS; };
    devices.jump = devices.jump || held(GLFW_GAMEPAD_BUTTON_A);
    devices.crouch = devices.crouch || held(GLFW_GAMEPAD_BUTTON_B);
    devices.sprint = devices.sprint || held(GLFW_GAMEPAD_BUTTON_LEFT_THUMB);
    devices.fly = devices.fly || held(GLFW_GAMEPAD_BUTTON_DPAD_UP);
    devices.noclip = devices.noclip || held(GLFW_GAMEPAD_BUTTON_DPAD_DOWN);
    devices.drop = devices.drop || held(GLFW_GAMEPAD_BUTTON_X);
    // These are commands, and are read as their keys are.
    static constexpr std::array<std::pair<int, ImGuiKey>, 3> commands{
        {{GLFW_GAMEPAD_BUTTON_Y, ImGuiKey_GamepadFaceUp},
         {GLFW_GAMEPAD_BUTTON_START, ImGuiKey_GamepadStart},
         {GLFW_GAMEPAD_BUTTON_BACK, ImGuiKey_GamepadBack}}};
    ImGui::GetIO().BackendFlags |= ImGuiBackendFlags_HasGamepad;
    for (const auto& [button, key] : commands) ImGui::GetIO().AddKeyEvent(key, held(button));
}

}  // namespace

Result<std::unique_ptr<Window>> Window::open(Size size) {
    // Trying Wayland where there is none prints a complaint.
    if (!std::getenv("WAYLAND_DISPLAY") && glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_TRUE) {
        glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
    }
    if (glfwInit() != GLFW_TRUE) return windowFailure("there is no display to open a window on");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    GLFWwindow* handle = glfwCreateWindow(size.width, size.height, "Surefoot", nullptr, nullptr);
    if (handle != nullptr) return std::make_unique<Window>(handle);
    const Error failure = windowFailure("the display does not offer OpenGL 3.3");
    glfwTerminate();
    return failure;
}

Window::Window(GLFWwindow* handle) : handle_(handle) {
    glfwMakeContextCurrent(handle);
    glfwSwapInterval(1);
    if (glfwRawMouseMotionSupported() == GLFW_TRUE) glfwSetInputMode(handle, GLFW_RAW_MOUSE_MOTION, GLFW_TRUE);
    // Dear ImGui names keys by their letters. It passes each event on to the callback that was there before its own.
    glfwSetWindowUserPointer(handle, &keyboard_);
    glfwSetKeyCallback(handle, [](GLFWwindow* window, int key, int /*scancode*/, int action, int /*modifiers*/) {
        static_cast<Keyboard*>(glfwGetWindowUserPointer(window))->note(key, action);
    });
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(handle, true);
    ImGui_ImplOpenGL3_Init("#version 330 core");
    styleWidgets(ImGui_ImplGlfw_GetContentScaleForWindow(handle));
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

void Window::show(const std::string& title) {
    glfwSetWindowTitle(handle_, title.c_str());
    glfwShowWindow(handle_);
}

bool Window::closing() const { return glfwWindowShouldClose(handle_) == GLFW_TRUE; }

Size Window::size() const {
    Size size;
    glfwGetFramebufferSize(handle_, &size.width, &size.height);
    return size;
}

void Window::beginFrame() {
    keyboard_.beginFrame();
    // Nothing holds a minimised window to the display's pace.
    glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE ? glfwWaitEventsTimeout(0.1) : glfwPollEvents();
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Window::readMouse(Devices& devices) {
    ImGuiIO& io = ImGui::GetIO();
    const bool wanted = holdsMouse_ ? !ImGui::IsKeyPressed(ImGuiKey_Escape) && !io.AppFocusLost
                                    : ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !io.WantCaptureMouse;
    const bool wasHeld = std::exchange(holdsMouse_, wanted);
    if (wanted != wasHeld) {
        glfwSetInputMode(handle_, GLFW_CURSOR, wanted ? GLFW_CURSOR_DISABLED : GLFW_CURSOR_NORMAL);
        io.ConfigFlags ^= ImGuiConfigFlags_NoMouse;
    }
    const Vec2 before = cursor_;
    glfwGetCursorPos(handle_, &cursor_.x, &cursor_.y);
    if (wanted && wasHeld) devices.mouse = {cursor_.x - before.x, before.y - cursor_.y};
    if (!io.WantCaptureMouse) devices.wheel = io.MouseWheel;
}

Devices Window::readDevices() {
    Devices devices;
    readKeyboard(keyboard_, devices);
    readMouse(devices);
    readGamepad(devices);
    return devices;
}

void Window::drawWidgets() const {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::present() { glfwSwapBuffers(handle_); }

}  // namespace surefoot::viewer
