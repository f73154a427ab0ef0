#include "viewer.hpp"

#include <imgui.h>

#include <filesystem>

#include "commands.hpp"
#include "panel.hpp"
#include "renderer.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::viewer {
namespace {

std::string unusedPictureName() {
    for (int number = 1;; ++number) {
        std::string name = "surefoot-" + std::to_string(number) + ".png";
        if (std::error_code ignored; !std::filesystem::exists(name, ignored)) return name;
    }
}

class Viewer {
public:
    Viewer(const cli::PlayArguments& arguments, Window& window, Renderer& renderer, Stage& stage)
        : window_(window), renderer_(renderer), stage_(stage) {
        constexpr double degree = math::pi / 180;
        camera_.firstPerson = arguments.view == "first";
        camera_.free = arguments.view == "free";
        camera_.distance = arguments.distance;
        camera_.pitch = arguments.pitch * degree;
        camera_.aimAt(stage.session());
        if (arguments.yaw) camera_.yaw = *arguments.yaw * degree;
        camera_.turn({});
        shown_.contacts = shown_.groundNormals = arguments.showContacts;
        shown_.path = !arguments.findings.empty() || !arguments.inputs.empty();
        shown_.panel = arguments.screenshot.empty() || arguments.showPanel;
    }

    Status playUntilClosed() {
        window_.show(stage_.name() + " - Surefoot");
        for (double before = glfwGetTime(); !window_.closing();) {
            window_.beginFrame();
            const double now = glfwGetTime();
            SUREFOOT_CLI_TRY(playFrame(now - std::exchange(before, now)));
        }
        return {};
    }

    Status takeScreenshot(const std::string& path, Size size) {
        // Widgets find their sizes in the first frames.
        for (int frame = 0; frame < 3; ++frame) {
            window_.beginFrame();
            layOutWidgets();
            if (frame < 2) ImGui::EndFrame();
        }
        stage_.session().clock().setPaused(true);
        SUREFOOT_CLI_TRY(draw(camera_.follow(stage_.session(), {}, 0), size));
        return savePng(path, canvas_.picture());
    }

private:
    Status playFrame(double elapsed) {
        const Wish wish = wishOf(window_.readDevices(), elapsed);
        if (!ImGui::GetIO().WantTextInput) obeyKeys(elapsed);
        layOutWidgets();
        camera_.turn(wish);
        stage_.session().listen(camera_.free ? Wish{} : wish, camera_.yaw, camera_.firstPerson && !camera_.free);
        stage_.advance(elapsed);

        const Size size = window_.size();
        SUREFOOT_CLI_TRY(
            draw(camera_.follow(stage_.session(), wish, elapsed), {std::max(size.width, 1), std::max(size.height, 1)}));
        if (ImGui::IsKeyPressed(ImGuiKey_F12, false)) {
            const std::string name = unusedPictureName();
            stage_.report(savePng(name, canvas_.picture()), "saved a picture as " + name);
        }
        canvas_.copyToWindow();
        window_.present();
        return {};
    }

    void obeyKeys(double elapsed) {
        const Keyboard& keys = window_.keyboard();
        const auto pressed = [&](int key, ImGuiKey button) {
            return keys.pressed(key) || ImGui::IsKeyPressed(button, false);
        };
        Session& session = stage_.session();
        FrameClock& clock = session.clock();
        if (pressed(GLFW_KEY_V, ImGuiKey_GamepadFaceUp)) camera_.firstPerson = !camera_.firstPerson;
        if (keys.pressed(GLFW_KEY_F)) camera_.free = !camera_.free;
        if (pressed(GLFW_KEY_R, ImGuiKey_GamepadBack)) session.respawn();
        if (const Node place = keys.pressed(GLFW_KEY_TAB) ? session.visitNextPlace() : Node()) {
            camera_.yaw = 0;
            stage_.report({}, std::string(place.name()));
        }
        if (pressed(GLFW_KEY_P, ImGuiKey_GamepadStart)) clock.setPaused(!clock.paused());
        if (keys.pressed(GLFW_KEY_T)) stage_.report(clock.setTimeScale(clock.timeScale() == 1 ? 0.2 : 1));
        if (keys.pressed(GLFW_KEY_ENTER)) session.takeOver();
        if (keys.pressed(GLFW_KEY_F1)) shown_.panel = !shown_.panel;
        if (keys.pressed(GLFW_KEY_F5)) stage_.saveScene();
        if (keys.pressed(GLFW_KEY_F6)) stage_.saveRecording();
        if (keys.pressed(GLFW_KEY_F7)) stage_.saveCharacter();
        if (keys.pressedOrRepeated(GLFW_KEY_PERIOD)) stage_.moveBy(1);
        if (keys.pressedOrRepeated(GLFW_KEY_COMMA)) stage_.moveBy(-1);
        if (ImGui::IsKeyDown(ImGuiKey_Backspace)) {
            stage_.moveBy(-std::llround(std::clamp(2 * elapsed / session.simulation().dt(), 1.0, 600.0)));
        }
    }

    void layOutWidgets() {
        if (shown_.panel) {
            layOutPanel(stage_, camera_, shown_);
            layOutTimeline(stage_);
        }
        layOutNotice(stage_.notice());
    }

    Status draw(const View& view, Size size) {
        SUREFOOT_CLI_TRY(canvas_.resize(size));
        scenery_.update(stage_, shown_, view);
        renderer_.draw(scenery_, shown_, view, canvas_);
        window_.drawWidgets();
        return {};
    }

    Window& window_;
    Renderer& renderer_;
    Stage& stage_;
    Canvas canvas_;
    Camera camera_;
    Scenery scenery_;
    Shown shown_;
};

}  // namespace

Status view(const cli::PlayArguments& arguments) {
    const Size size{arguments.width, arguments.height};
    const Result<std::unique_ptr<Window>> window = Window::open(size);
    SUREFOOT_CLI_TRY(window);
    Result<Renderer> renderer = Renderer::create();
    SUREFOOT_CLI_TRY(renderer);
    Result<Stage> stage = Stage::open(arguments);
    SUREFOOT_CLI_TRY(stage);
    Viewer viewer(arguments, **window, *renderer, *stage);
    return arguments.screenshot.empty() ? viewer.playUntilClosed() : viewer.takeScreenshot(arguments.screenshot, size);
}

}  // namespace surefoot::viewer
