#pragma once

// GLSL. Each is compiled after `common`. Light is added up in linear colour.
namespace surefoot::viewer::shaders {

inline constexpr const char* common = R"(#version 330 core
vec3 toLinear(vec3 colour) { return pow(colour, vec3(2.2)); }
vec4 toScreen(vec3 colour) { return vec4(pow(colour, vec3(1 / 2.2)), 1); }
vec3 skyColour(vec3 way) {
    vec3 horizon = vec3(0.72, 0.82, 0.92);
    if (way.y < 0) return mix(horizon, vec3(0.30, 0.39, 0.52), smoothstep(0.0, 0.7, -way.y));
    return mix(horizon, vec3(0.16, 0.36, 0.78), sqrt(way.y));
}
)";

inline constexpr const char* placeVertex = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 colour;
uniform mat4 toClip;
out vec3 place, facing, tint;
void main() {
    place = position;
    facing = normal;
    tint = colour.rgb;
    gl_Position = toClip * vec4(position, 1);
})";

inline constexpr const char* depthOnly = "void main() {}";

inline constexpr const char* plainLine = R"(
in vec3 tint;
uniform float opacity;
out vec4 pixel;
void main() { pixel = vec4(tint, opacity); })";

inline constexpr const char* litSurface = R"(
in vec3 place, facing, tint;
uniform vec3 eye, sun, ceilingTint, blotCentre;
uniform mat4 toShadow;
uniform float shadowTexel, gridStrength, hazeDistance, blotRadius;
uniform bool castsShadows, isLevel;
uniform sampler2DShadow shadowMap;
out vec4 pixel;

float sunlight(vec3 normal) {
    if (!castsShadows) return 1.0;
    vec3 spot = (toShadow * vec4(place + (normal * 2 + sun) * shadowTexel, 1)).xyz;
    vec3 at = spot * 0.5 + 0.5;
    vec2 spread = 0.7 / vec2(textureSize(shadowMap, 0));
    float lit = 0;
    for (int i = 0; i < 4; ++i) lit += texture(shadowMap, vec3(at.xy + spread * (2 * vec2(i & 1, i >> 1) - 1), at.z));
    return mix(lit / 4, 1, smoothstep(0.85, 1.0, max(max(abs(spot.x), abs(spot.y)), spot.z)));
}

// It sets the hero on the ground where the sun does not reach.
float blotUnderHero(vec3 normal) {
    float away = distance(place, blotCentre) / max(blotRadius, 1e-6);
    return 1 - 0.55 * max(normal.y, 0) * (1 - smoothstep(0.3, 1.5, away));
}

// A chequer of metre squares with lines between, on the plane that the face is nearest to. It fades as it gets small.
float grid(vec3 normal) {
    vec3 lean = abs(normal);
    vec2 at = lean.y > 0.5 ? place.xz : lean.x > lean.z + 0.001 ? place.zy : place.xy;
    vec2 blur = max(fwidth(at), 1e-5);
    vec2 line = clamp((0.012 - abs(fract(at + 0.5) - 0.5)) / blur + 0.7, 0, 1) * min(0.035 / blur, 1);
    vec2 square = clamp((abs(fract(at / 2 - 0.25) - 0.5) - 0.25) * 4 / blur, -1, 1) * clamp(1.5 - 2 * blur, 0, 1);
    return 1 - gridStrength * (0.3 * max(line.x, line.y) + 0.06 * square.x * square.y);
}

void main() {
    vec3 normal = normalize(gl_FrontFacing ? facing : -facing);
    vec3 back = normalize(eye - place);
    vec3 paint = toLinear(isLevel && !gl_FrontFacing ? ceilingTint : tint) * grid(normal);
    // Floors grow warmer and cooler with height, or one could not be told from the next behind it.
    bool isFloor = isLevel && gl_FrontFacing && tint.g > max(tint.r, tint.b);
    if (isFloor) paint *= 1 + vec3(0.5, 0.16, -0.05) * sin(place.y * 0.62832);
    float direct = max(dot(normal, sun), 0) * sunlight(normal);
    vec3 light = mix(vec3(0.16, 0.15, 0.15), vec3(0.36, 0.41, 0.50), normal.y * 0.5 + 0.5);
    // Some light comes from the camera and some from one side, so that shapes can be read indoors too.
    light += 0.2 * max(dot(normal, back), 0) + 0.07 * normal.x;
    light += vec3(0.86, 0.78, 0.62) * direct;
    light *= blotUnderHero(normal);
    float gloss = isLevel ? 0 : 0.25 * direct * pow(max(dot(normal, normalize(sun + back)), 0), 40);
    float haze = 1 - exp(-pow(distance(eye, place) / hazeDistance, 1.5));
    pixel = toScreen(mix(paint * light + gloss, skyColour(-back), min(haze, 0.75)));
})";

inline constexpr const char* skyVertex = R"(
uniform vec3 right, up, forward;
out vec3 way;
void main() {
    vec2 corner = 4 * vec2(gl_VertexID & 1, gl_VertexID >> 1) - 1;
    way = forward + corner.x * right + corner.y * up;
    gl_Position = vec4(corner, 1, 1);
})";

inline constexpr const char* skyPixel = R"(
in vec3 way;
out vec4 pixel;
void main() { pixel = toScreen(skyColour(normalize(way))); })";

}  // namespace surefoot::viewer::shaders
