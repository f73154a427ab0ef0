#include "surefoot/math/trigonometry.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <limits>

#include "math/half_angles.hpp"

namespace surefoot::math {
namespace {

/// The Taylor coefficients sign^k / (first + stride * k)!, highest power first.
template <size_t Count>
constexpr std::array<double, Count> taylorSeries(int first, int stride, double sign) {
    std::array<double, Count> series{};
    double factorial = 1;
    double numerator = 1;
    int reached = 1;
    for (size_t k = 0; k < Count; ++k) {
        while (reached < first + stride * static_cast<int>(k)) factorial *= ++reached;
        series[Count - 1 - k] = numerator / factorial;
        numerator *= sign;
    }
    return series;
}

template <size_t Count>
double polynomial(const std::array<double, Count>& series, double x) {
    double sum = series[0];
    for (size_t i = 1; i < Count; ++i) sum = sum * x + series[i];
    return sum;
}

/// For magnitudes below 2^51: adding this much pushes the fraction out of the double.
double nearestWhole(double value) { return (value + 0x1.8p52) - 0x1.8p52; }

/// The first two parts of pi / 2 have so few bits that their products with a count below 2^20 are exact.
double remainderOfFewQuarterTurns(double angle, double quarters) {
    return ((angle - quarters * 0x1.921fb544p0) - quarters * 0x1.0b4611a6p-34) - quarters * 0x1.3198a2e037073p-69;
}

double remainderOfQuarterTurns(double angle, double quarters) {
    if (std::abs(quarters) < 0x1p20) return remainderOfFewQuarterTurns(angle, quarters);
    // An explicit fused multiply-add is exactly specified, unlike one that a compiler may choose to use.
    return std::fma(-quarters, 0x1.1a62633145c07p-54, std::fma(-quarters, pi / 2, angle));
}

/// Each stage is a loop over the angles, so that they can share vector instructions.
template <size_t Count, auto remainderOf = remainderOfQuarterTurns>
std::array<SinCos, Count> sinCosOfEach(const std::array<double, Count>& angles) {
    static constexpr auto sineSeries = taylorSeries<8>(3, 2, -1);
    static constexpr auto cosineSeries = taylorSeries<8>(2, 2, -1);
    std::array<double, Count> quarters, rests;
    std::array<std::array<double, Count>, 4> cycle;
    for (size_t i = 0; i < Count; ++i) {
        quarters[i] = nearestWhole(angles[i] * (2 / pi));
        rests[i] = remainderOf(angles[i], quarters[i]);
    }
    for (size_t i = 0; i < Count; ++i) {
        const double square = rests[i] * rests[i];
        cycle[0][i] = rests[i] - rests[i] * square * polynomial(sineSeries, square);
        cycle[1][i] = 1 - square * polynomial(cosineSeries, square);
        cycle[2][i] = -cycle[0][i];
        cycle[3][i] = -cycle[1][i];
    }
    std::array<SinCos, Count> results;
    for (size_t i = 0; i < Count; ++i) {
        const auto quarter = static_cast<uint64_t>(static_cast<int64_t>(quarters[i]));
        results[i] = {cycle[quarter & 3][i], cycle[(quarter + 1) & 3][i]};
    }
    return results;
}

/// For a ratio from 0 to 1.
double arcTangent(double ratio) {
    // Two halvings of the angle bring it below 0.2, where the series is short.
    for (int i = 0; i < 2; ++i) ratio /= 1 + std::sqrt(1 + ratio * ratio);
    double sum = 0;
    for (int odd = 23; odd > 0; odd -= 2) sum = 1.0 / odd - ratio * ratio * sum;
    return 4 * ratio * sum;
}

}  // namespace

SinCos sinCos(double angle) {
    if (!(std::abs(angle) < 1e15)) {
        constexpr double notANumber = std::numeric_limits<double>::quiet_NaN();
        if (!std::isfinite(angle)) return {notANumber, notANumber};
        angle = std::fmod(angle, 2 * pi);
    }
    return sinCosOfEach<1>({angle})[0];
}

std::array<SinCos, 2> sinCosOfAngleAndHalf(double angle) {
    if (!(std::abs(angle) < 1e15)) return {sinCos(angle), sinCos(angle / 2)};
    return sinCosOfEach<2>({angle, angle / 2});
}

std::array<SinCos, 8> sinCosOfAnglesAndHalves(const std::array<double, 4>& angles) {
    const auto [a, b, c, d] = angles;
    const std::array<double, 8> all{a, b, c, d, a / 2, b / 2, c / 2, d / 2};
    if (std::abs(a) + std::abs(b) + std::abs(c) + std::abs(d) < 0x1p20)
        return sinCosOfEach<8, remainderOfFewQuarterTurns>(all);
    std::array<SinCos, 8> results;
    std::ranges::transform(all, results.begin(), sinCos);
    return results;
}

double sin(double angle) { return sinCos(angle).sin; }

double cos(double angle) { return sinCos(angle).cos; }

double atan2(double y, double x) {
    const double across = std::abs(x);
    const double up = std::abs(y);
    if (across == 0 && up == 0) return 0;
    const double acute = up <= across ? arcTangent(up / across) : pi / 2 - arcTangent(across / up);
    const double upper = x < 0 ? pi - acute : acute;
    return y < 0 ? -upper : upper;
}

double acos(double cosine) {
    cosine = std::clamp(cosine, -1.0, 1.0);
    return atan2(std::sqrt((1 - cosine) * (1 + cosine)), cosine);
}

double exp(double exponent) {
    if (std::isnan(exponent)) return exponent;
    static constexpr auto series = taylorSeries<15>(0, 1, 1);
    exponent = std::clamp(exponent, -800.0, 800.0);
    const double doublings = nearestWhole(exponent * 1.4426950408889634);
    const double rest = (exponent - doublings * 0x1.62e42feep-1) - doublings * 0x1.a39ef35793c76p-33;
    return std::ldexp(polynomial(series, rest), static_cast<int>(doublings));
}

}  // namespace surefoot::math
