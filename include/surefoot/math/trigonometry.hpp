#pragma once

/// The platform's own versions of these functions differ in their last bits from one machine to the next. These give
/// the same bits everywhere, within a few units in the last place of the true value. Angles are in radians.
namespace surefoot::math {

inline constexpr double pi = 3.141592653589793;

struct SinCos {
    double sin = 0, cos = 1;
};

/// Beyond 1e15 radians, where doubles are an eighth of a radian apart, the result is repeatable but not accurate.
[[nodiscard]] SinCos sinCos(double angle);
[[nodiscard]] double sin(double angle);
[[nodiscard]] double cos(double angle);
/// The angle of the point (x, y), from -pi to pi; 0 at the origin. The sign of a zero is ignored.
[[nodiscard]] double atan2(double y, double x);
/// From 0 to pi. `cosine` is first clamped to the range from -1 to 1.
[[nodiscard]] double acos(double cosine);
/// e to that power.
[[nodiscard]] double exp(double exponent);

}  // namespace surefoot::math
