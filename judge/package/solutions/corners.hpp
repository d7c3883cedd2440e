// A spy that paints one cell at a time. Among 2^b or more such moves, the next b bits of the
// message are the number of the one to play. With the message sent, it gives up until it has lost
// two games, so that it never earns full marks.

#include <algorithm>
#include <cstddef>
#include <iostream>
#include <string>
#include <vector>

#include "series.hpp"

inline Move read_move() {
    Move move = POISON;
    std::cin >> move.x >> move.y;
    return move;
}

inline void send(Series series) {
    std::string message;
    std::cin >> message;
    std::size_t sent = 0;
    while (sent < message.size() || series.lost < 2 || series.moves_in_game > 0) {
        if (!series.is_spys_turn()) {
            series.play(read_move());
            continue;
        }
        const std::vector<Move> corners = series.bites(1);
        Move move = POISON;
        if (sent < message.size() && !corners.empty()) {
            std::size_t number = 0;
            for (std::size_t worth = 1; 2 * worth <= corners.size(); worth *= 2, sent++) {
                if (sent < message.size() && message[sent] == '1') number += worth;
            }
            move = corners[number];
        }
        std::cout << move.line() << std::flush;
        series.play(move);
    }
    std::cout << "0\n" << std::flush;
}

inline std::string receive(Series series, std::size_t length) {
    int played = 0;
    std::cin >> played;
    std::string message;
    while (series.games < played) {
        const Move move = read_move();
        if (series.is_spys_turn()) {
            const std::vector<Move> corners = series.bites(1);
            const auto number = static_cast<std::size_t>(
                std::find(corners.begin(), corners.end(), move) - corners.begin());
            for (std::size_t worth = 1; 2 * worth <= corners.size(); worth *= 2) {
                message += (number & worth) != 0 ? '1' : '0';
            }
        }
        series.play(move);
    }
    return message.substr(0, length);
}

inline void solve(bool spoils_last_bit) {
    int run = 0;
    std::size_t n = 0, m = 0;
    unsigned long long k = 0;
    std::cin >> run >> n >> k >> m;
    if (run == 1) return send(Series(n));
    std::string message = receive(Series(n), m);
    if (spoils_last_bit) message.back() = message.back() == '0' ? '1' : '0';
    std::cout << message << '\n' << std::flush;
}
