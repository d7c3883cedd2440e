// The seed decides every message and every move of the bot: keep this file from the contestants.
// It stands here, and not in the tests, because some systems show a failed test to its author.

#include <array>
#include <cstddef>
#include <cstdint>

constexpr std::uint64_t SEED = {{ seed }}ULL;
// The bits a game that earn 0, 1, ... 9 points.
constexpr std::array<double, 10> STEPS = { {{ steps }} };
// Games may hold this many bits fewer than m. Luck cannot explain more.
constexpr double LUCKY_BITS = {{ lucky_bits }};
// The most bytes that a solution may print in one run. This bounds the jury's time and memory.
constexpr std::size_t OUTPUT_LIMIT = std::size_t{ {{ output_mib }} } << 20U;
