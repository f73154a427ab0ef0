#include <algorithm>
#include <cstddef>
#include <cstring>

#include "body.hpp"
#include "engine_methods.hpp"
#include "setting_list.hpp"

namespace surefoot::godot {
namespace {

template <class Stored>
Stored readAt(const void* object, size_t offset) {
    Stored value;
    std::memcpy(&value, static_cast<const char*>(object) + offset, sizeof value);
    return value;
}

template <class Stored>
void writeAt(void* object, size_t offset, const Stored& value) {
    std::memcpy(static_cast<char*>(object) + offset, &value, sizeof value);
}

struct IntentField {
    const char* name;
    Type type;
    size_t offset;
};

const std::array intentFields{
    IntentField{"intent_move", Vector2::type, offsetof(sf_input, forward)},
    IntentField{"intent_yaw", typeOf<double>, offsetof(sf_input, yaw)},
    IntentField{"intent_rise", typeOf<double>, offsetof(sf_input, rise)},
    IntentField{"intent_jump", typeOf<bool>, offsetof(sf_input, jump)},
    IntentField{"intent_jump_released", typeOf<bool>, offsetof(sf_input, jump_released)},
    IntentField{"intent_crouch", typeOf<bool>, offsetof(sf_input, crouch)},
    IntentField{"intent_sprint", typeOf<bool>, offsetof(sf_input, sprint)},
    IntentField{"intent_fly", typeOf<bool>, offsetof(sf_input, fly)},
    IntentField{"intent_noclip", typeOf<bool>, offsetof(sf_input, noclip)},
    IntentField{"intent_weightless", typeOf<bool>, offsetof(sf_input, weightless)},
    IntentField{"intent_drop_through", typeOf<bool>, offsetof(sf_input, drop_through)},
    IntentField{"intent_root_motion", typeOf<bool>, offsetof(sf_input, root_motion)},
    IntentField{"intent_displacement", Vector3::type, offsetof(sf_input, displacement)},
    IntentField{"intent_launch", Vector3::type, offsetof(sf_input, launch)},
};

/// Null unless that is a field of this type. Scripts can call the accessors with any index.
const IntentField* intentField(int64_t index, Type type) {
    const bool isField = index >= 0 && index < std::ssize(intentFields) && intentFields[index].type == type;
    return isField ? &intentFields[index] : nullptr;
}

/// The end of the names of the accessors for one type.
std::string accessorOf(Type type) {
    if (type == typeOf<bool>) return "flag";
    if (type == typeOf<int64_t>) return "integer";
    if (type == typeOf<double>) return "number";
    return type == Vector2::type ? "vector2" : "vector3";
}

/// "field: why", with the field as the inspector names it.
std::string lastSettingError() { return std::string(settingPrefix) + sf_last_error(); }

}  // namespace

template <class Value>
Value Body::setting(int64_t index) const {
    double value = 0;
    if (index >= 0 && index < std::ssize(settingList())) sf_settings_get(&settings_, settingList()[index].name, &value);
    return static_cast<Value>(value);
}

template <class Value>
void Body::setSetting(int64_t index, Value value) {
    if (index < 0 || index >= std::ssize(settingList()) || value == setting<Value>(index)) return;
    const sf_setting_info& info = settingList()[index];
    if (sf_settings_set(&settings_, info.name, static_cast<double>(value)) != SF_OK) return fail(lastSettingError());
    // Settings are checked against each other only when it next moves, so that they can be given in any order.
    needsMover_ = true;
    const bool isSize =
        info.offset == offsetof(sf_settings, radius) || info.offset == offsetof(sf_settings, half_height);
    if (isSize && world_ != nullptr) world_->requestRebuild(self_);
    if (engine().isEditor(engine().singleton)) Variant(self_).call("update_configuration_warnings");
}

void Body::applyPreset(int64_t preset) {
    if (sf_settings_apply_preset(&settings_, static_cast<uint32_t>(std::clamp<int64_t>(preset, -1, INT32_MAX))) !=
        SF_OK)
        return fail(sf_last_error());
    needsMover_ = true;
}

std::string Body::settingsProblem() const {
    const sf_settings settings = settingsInForce();
    return sf_settings_validate(&settings) == SF_OK ? "" : lastSettingError();
}

template <class Value>
Value Body::intent(int64_t index) const {
    const IntentField* field = intentField(index, typeOf<Value>);
    if (field == nullptr) return {};
    if constexpr (std::is_same_v<Value, Vector2>) {
        return {static_cast<float>(input_.right), static_cast<float>(0 - input_.forward)};
    } else if constexpr (std::is_same_v<Value, Vector3>) {
        return rounded(readAt<sf_vec3>(&input_, field->offset));
    } else {
        return readAt<Value>(&input_, field->offset);
    }
}

template <class Value>
void Body::setIntent(int64_t index, Value value) {
    const IntentField* field = intentField(index, typeOf<Value>);
    if (field == nullptr) return;
    if constexpr (std::is_same_v<Value, Vector2>) {
        // As `Input.get_vector` gives it. Subtracting from 0 makes no negative zero, which would change bits.
        input_.right = value.x;
        input_.forward = 0.0 - value.y;
    } else if constexpr (std::is_same_v<Value, Vector3>) {
        writeAt(&input_, field->offset, plain(value));
    } else {
        writeAt(&input_, field->offset, value);
    }
}

void Body::registerSettings(const Class<Body>& body) {
    const auto addAccessors = [&]<class Value>(Value) {
        body.method<&Body::setSetting<Value>>("_set_setting_" + accessorOf(typeOf<Value>), {"index", "value"});
        body.method<&Body::setting<Value>>("_get_setting_" + accessorOf(typeOf<Value>), {"index"});
    };
    addAccessors(bool{});
    addAccessors(int64_t{});
    addAccessors(double{});
    body.method<&Body::applyPreset>("apply_feel_preset", {"preset"});
    body.enumeration("FeelPreset", constantsOf("FEEL_", "default,shooter,platformer,heavy,arena"));

    std::string_view group;
    for (int64_t index = 0; const sf_setting_info& info : settingList()) {
        if (std::exchange(group, info.group) != info.group) body.group(titleOf(group), settingPrefix);
        Field field = fieldOf(info);
        const std::string accessor = "et_setting_" + accessorOf(field.type);
        if (info.type == SF_SETTING_ENUM) {
            const std::string enumeration = enumerationOf(info);
            body.enumeration(enumeration, constantsOf(std::string(info.name) + "_", info.choices));
            field.className = std::string(className) + "." + enumeration;
        }
        body.property(field, "_s" + accessor, "_g" + accessor, index);
        if (const char* alias = aliasOf(info))
            body.property({alias, field.type, {}, {}, {}, Field::Usage::scriptOnly}, "_s" + accessor, "_g" + accessor,
                          index);
        ++index;
    }
    body.group("", "");
}

void Body::registerIntent(const Class<Body>& body) {
    const auto addAccessors = [&]<class Value>(Value) {
        body.method<&Body::setIntent<Value>>("_set_intent_" + accessorOf(typeOf<Value>), {"index", "value"});
        body.method<&Body::intent<Value>>("_get_intent_" + accessorOf(typeOf<Value>), {"index"});
    };
    addAccessors(bool{});
    addAccessors(double{});
    addAccessors(Vector2{});
    addAccessors(Vector3{});
    for (int64_t index = 0; const IntentField& field : intentFields) {
        const std::string accessor = "et_intent_" + accessorOf(field.type);
        body.property({.name = field.name, .type = field.type, .usage = Field::Usage::scriptOnly}, "_s" + accessor,
                      "_g" + accessor, index++);
    }
}

}  // namespace surefoot::godot
