#include "panel.hpp"

#include <imgui.h>
#include <imgui_stdlib.h>

#include "keyboard.hpp"
#include "logic/tuning.hpp"
#include "surefoot/character/swept_character.hpp"
#include "surefoot/math/trigonometry.hpp"

namespace surefoot::viewer {
namespace {

/// Returns the value as it is if the player leaves it alone.
double editTunable(const Tunable& tunable, double value) {
    using enum Tunable::Kind;
    if (tunable.kind == flag) {
        bool on = value != 0;
        ImGui::Checkbox(tunable.label, &on);
        return on ? 1 : 0;
    }
    const double unit = tunable.kind == angle ? math::pi / 180 : 1;
    const double least = tunable.least, most = tunable.most;
    double shown = value == infinity ? most : value / unit;
    const char* format = tunable.kind == angle ? "%.1f°" : tunable.kind == count ? "%.0f" : "%.2f";
    if (!ImGui::SliderScalar(tunable.label, ImGuiDataType_Double, &shown, &least, &most,
                             value < infinity        ? format
                             : tunable.kind == limit ? "any"
                                                     : "at once")) {
        return value;
    }
    if (tunable.kind == count) return std::clamp(std::round(shown), 0.0, 255.0);
    return (tunable.kind == rate || tunable.kind == limit) && shown == most ? infinity : shown * unit;
}

void layOutTunables(MoverSettings& settings, Tunable::Group group) {
    for (const Tunable& tunable : tunables()) {
        if (tunable.group == group) tunable.set(settings, editTunable(tunable, tunable.get(settings)));
    }
}

void layOutPresets(Feel& feel) {
    for (const auto& [name, preset] : {std::pair{"plain", Feel()},
                                       {"shooter", Feel::shooter()},
                                       {"platformer", Feel::platformer()},
                                       {"heavy", Feel::heavy()},
                                       {"arena", Feel::arena()}}) {
        if (ImGui::RadioButton(name, feel == preset)) feel = preset;
        // Five do not fit on one line.
        if (preset != Feel::platformer()) ImGui::SameLine();
    }
    ImGui::NewLine();
}

const char* describeMode(ModeId mode) {
    static constexpr std::array names{"walking", "swimming", "on a ladder",  "flying",
                                      "noclip",  "mantling", "wall running", "sliding"};
    const auto index = static_cast<size_t>(mode);
    return index < names.size() ? names[index] : "in a mode of the game's";
}

void layOutHero(Stage& stage) {
    const Session& session = stage.session();
    const Node hero = session.hero();
    if (!hero) return ImGui::TextWrapped("There is no character to play, so the camera flies.");
    const Vec3 at = hero.worldPose().position, velocity = session.velocity();
    ImGui::Text("%s at %.2f, %.2f, %.2f", hero.id().c_str(), at.x, at.y, at.z);
    const std::optional<MoverSettings> settings = session.settings();
    if (!settings) return;
    const Vec3 up = rotate(hero.worldPose().rotation, {0, 1, 0});
    const SweptCharacter character = *hero.get<SweptCharacter>();
    const std::string& material = character.groundMaterial().name;
    const std::string footing =
        !character.grounded() ? "in the air" : "on " + (material.empty() ? "the ground" : material);
    const ModeId mode = character.moverState().mode;
    ImGui::Text("Speed %.2f m/s, %+.2f up, %s", length(velocity - up * dot(velocity, up)), dot(velocity, up),
                mode == ModeId::walking ? footing.c_str() : describeMode(mode));
    ImGui::Text("Jump %.2f m high, %.2f m far", session.jump().height(), session.jump().distance());

    MoverSettings tuned = *settings;
    if (ImGui::CollapsingHeader("Character", ImGuiTreeNodeFlags_DefaultOpen)) {
        layOutPresets(tuned.feel);
        layOutTunables(tuned, Tunable::Group::character);
    }
    if (ImGui::CollapsingHeader("Feel")) layOutTunables(tuned, Tunable::Group::feel);
    if (ImGui::CollapsingHeader("Ways to move")) layOutTunables(tuned, Tunable::Group::abilities);
    if (tuned != *settings) stage.tune(tuned);
}

void layOutShown(Camera& camera, Shown& shown) {
    if (!ImGui::CollapsingHeader("View", ImGuiTreeNodeFlags_DefaultOpen) || !ImGui::BeginTable("choices", 2)) return;
    for (const auto& [label, choice] : {std::pair{"First person", &camera.firstPerson},
                                        {"Free camera", &camera.free},
                                        {"Walkable colours", &shown.walkable},
                                        {"Contacts", &shown.contacts},
                                        {"Ground normals", &shown.groundNormals},
                                        {"Path", &shown.path},
                                        {"Sensors", &shown.sensors},
                                        {"Metre grid", &shown.grid},
                                        {"Shadows", &shown.shadows}}) {
        ImGui::TableNextColumn();
        ImGui::Checkbox(label, choice);
    }
    ImGui::EndTable();
}

void layOutFindings(Stage& stage) {
    if (stage.findings().empty() || !ImGui::CollapsingHeader("Findings", ImGuiTreeNodeFlags_DefaultOpen)) return;
    for (size_t index = 0; index < stage.findings().size(); ++index) {
        const ListedFinding& finding = stage.findings()[index];
        const std::string label = std::to_string(index + 1) + ". " + finding.label;
        if (ImGui::Selectable(label.c_str(), &finding == stage.finding())) stage.showFinding(index);
    }
}

void layOutFiles(Stage& stage) {
    if (!ImGui::CollapsingHeader("Save", ImGuiTreeNodeFlags_DefaultOpen)) return;
    ImGui::InputText("##scene", &stage.scenePath);
    ImGui::SameLine();
    if (ImGui::Button("Save scene", {-1, 0})) stage.saveScene();
    ImGui::InputText("##character", &stage.characterPath);
    ImGui::SameLine();
    if (ImGui::Button("Save character", {-1, 0})) stage.saveCharacter();
    ImGui::InputText("##recording", &stage.recordingPath);
    ImGui::SameLine();
    if (ImGui::Button("Save recording", {-1, 0})) stage.saveRecording();
}

void layOutKeys() {
    if (!ImGui::CollapsingHeader("Keys", ImGuiTreeNodeFlags_DefaultOpen)) return;
    const auto key = Keyboard::labelOf;
    const std::string text = key(GLFW_KEY_W) + " " + key(GLFW_KEY_A) + " " + key(GLFW_KEY_S) + " " + key(GLFW_KEY_D) +
                             " move, Space jump, " + key(GLFW_KEY_C) + " crouch, " + key(GLFW_KEY_X) +
                             " drop, Shift walk. Click to look, Esc to let go; or the arrows. Wheel zoom, " +
                             key(GLFW_KEY_V) + " view, " + key(GLFW_KEY_F) + " free camera, " + key(GLFW_KEY_R) +
                             " respawn.\n" + key(GLFW_KEY_E) + " sprint, " + key(GLFW_KEY_G) + " fly, " +
                             key(GLFW_KEY_N) + " noclip, Tab next place.\n" + key(GLFW_KEY_P) + " pause, " +
                             key(GLFW_KEY_COMMA) + " and " + key(GLFW_KEY_PERIOD) + " step, " + key(GLFW_KEY_T) +
                             " slow motion, Backspace rewind, Enter take over.\nF1 panel, F5 scene, F6 recording, F7 "
                             "character, F12 picture.";
    ImGui::TextWrapped("%s", text.c_str());
}

constexpr ImGuiWindowFlags fixedBox =
    ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize;

void layOutTransport(Stage& stage) {
    Session& session = stage.session();
    const float em = ImGui::GetFontSize();
    if (ImGui::Button(session.paused() ? "Play" : "Pause", {4 * em, 0})) session.clock().setPaused(!session.paused());
    ImGui::PushItemFlag(ImGuiItemFlags_ButtonRepeat, true);
    ImGui::SameLine();
    if (ImGui::ArrowButton("back", ImGuiDir_Left)) stage.moveBy(-1);
    ImGui::SameLine();
    if (ImGui::ArrowButton("forward", ImGuiDir_Right)) stage.moveBy(1);
    ImGui::PopItemFlag();

    ImGui::SameLine();
    ImGui::SetNextItemWidth(7 * em);
    auto pace = static_cast<float>(session.clock().timeScale());
    if (ImGui::SliderFloat("##pace", &pace, 0.05F, 2, "speed %.2f",
                           ImGuiSliderFlags_Logarithmic | ImGuiSliderFlags_AlwaysClamp)) {
        stage.report(session.clock().setTimeScale(pace));
    }
    ImGui::SameLine();
    ImGui::BeginDisabled(session.live());
    if (ImGui::Button(session.live() ? "Live" : "Take over", {6 * em, 0})) session.takeOver();
    ImGui::EndDisabled();
}

}  // namespace

void layOutPanel(Stage& stage, Camera& camera, Shown& shown) {
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({em / 2, em / 2}, ImGuiCond_Once);
    ImGui::SetNextWindowSizeConstraints({27 * em, 0}, {27 * em, ImGui::GetIO().DisplaySize.y - 4.5F * em});
    if (ImGui::Begin((stage.name() + "###panel").c_str(), nullptr, ImGuiWindowFlags_AlwaysAutoResize)) {
        ImGui::PushItemWidth(14 * em);
        layOutHero(stage);
        layOutFindings(stage);
        layOutShown(camera, shown);
        layOutFiles(stage);
        layOutKeys();
        ImGui::PopItemWidth();
    }
    ImGui::End();
}

void layOutTimeline(Stage& stage) {
    Session& session = stage.session();
    const float em = ImGui::GetFontSize();
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({em / 2, screen.y - em / 2}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({screen.x - em, 0});
    if (ImGui::Begin("timeline", nullptr, fixedBox)) {
        layOutTransport(stage);
        if (const std::optional<uint64_t> mismatch = session.player().firstMismatch()) {
            ImGui::SameLine();
            ImGui::TextColored({1, 0.5F, 0.4F, 1}, "differs from step %s", std::to_string(*mismatch).c_str());
        }
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-1);
        uint64_t step = session.step();
        const uint64_t first = 0, last = session.lastStep();
        const std::string format = "step %llu of " + std::to_string(last);
        const bool moved = ImGui::SliderScalar("##step", ImGuiDataType_U64, &step, &first, &last, format.c_str(),
                                               ImGuiSliderFlags_AlwaysClamp);
        if (moved || ImGui::IsItemActivated()) stage.report(session.seek(step));
    }
    ImGui::End();
}

void layOutNotice(const Stage::Notice& notice) {
    if (notice.text.empty() || (!notice.failure && notice.age > 4)) return;
    const float em = ImGui::GetFontSize();
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - em / 2, em / 2}, ImGuiCond_Always, {1, 0});
    if (ImGui::Begin("notice", nullptr, fixedBox | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing)) {
        ImGui::PushTextWrapPos(36 * em);
        ImGui::TextColored(notice.failure ? ImVec4{1, 0.5F, 0.4F, 1} : ImVec4{1, 1, 1, 1}, "%s", notice.text.c_str());
        ImGui::PopTextWrapPos();
    }
    ImGui::End();
}

}  // namespace surefoot::viewer
