// The rules: games of Chomp played one after another.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <string>
#include <vector>

// A column and a row, both from 1.
struct Move {
    std::uint64_t x, y;

    bool operator==(Move other) const { return x == other.x && y == other.y; }
    std::string line() const { return std::to_string(x) + ' ' + std::to_string(y) + '\n'; }
};

constexpr Move POISON{1, 1};

struct Series {
    // The unpainted cells of each row, from the bottom.
    std::vector<std::size_t> widths;
    // What the spy's moves can hold under any coding: log2 c bits for a choice among c. Stopping
    // is one more choice in every game, and the last of all.
    double most_bits;
    std::string log;
    int games = 0, lost = 0, moves_in_game = 0;

    explicit Series(std::size_t side)
        : widths(side, side), most_bits(std::log2(static_cast<double>(side * side + 1))) {}

    bool is_spys_turn() const { return (games + moves_in_game) % 2 == 0; }

    bool is_on_board(Move move) const {
        return std::min(move.x, move.y) >= 1 && std::max(move.x, move.y) <= widths.size();
    }

    bool is_painted(Move move) const { return move.x > widths[move.y - 1]; }

    // Plays and records a legal move. The poison sets up the next game.
    void play(Move move) {
        log += move.line();
        if (is_spys_turn()) {
            const std::size_t stops = moves_in_game < 2 ? 1 : 0;
            const std::size_t choices = std::accumulate(widths.begin(), widths.end(), stops);
            most_bits += std::log2(static_cast<double>(choices));
        }
        if (move == POISON) {
            if (is_spys_turn()) lost++;
            games++;
            moves_in_game = 0;
            widths.assign(widths.size(), widths.size());
            return;
        }
        for (std::size_t row = move.y - 1; row < widths.size(); row++) {
            widths[row] = std::min<std::size_t>(widths[row], move.x - 1);
        }
        moves_in_game++;
    }

    // The moves of at most so many cells, without the poison.
    // The bot's choices for a seed depend on this order: rows from the bottom, each from the right.
    std::vector<Move> bites(std::uint64_t largest_bite) const {
        std::vector<Move> found;
        for (std::size_t row = 0; row < widths.size(); row++) {
            std::size_t painted = 0;
            std::size_t above = row + 1;
            for (std::size_t x = widths[row]; x > (row == 0 ? 1U : 0U); x--) {
                while (above < widths.size() && widths[above] >= x) above++;
                painted += above - row;
                if (painted > largest_bite) break;
                found.push_back({x, row + 1});
            }
        }
        return found;
    }
};
