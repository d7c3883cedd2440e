// Step 1 of docs/editorial.md: small bites. simple.py plays the same games.
//
// The spy lists the moves that paint at most three cells. With 2^b or more of
// them, the next b bits of the message are the number of the move to play.
// It does not try to win. The next steps waste no move of the list, prefer
// small moves, and plan the endgame.
//
//     g++ -O2 -o simple simple.cpp && chomp-judge run -- ./simple

#include <algorithm>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

using Move = std::pair<int, int>;  // column and row, both from 1
using Board = std::vector<int>;    // the height of each column

const int LARGEST_BITE = 3;

// Both runs must list the same moves in the same order.
std::vector<Move> options(const Board& heights) {
    std::vector<Move> moves;
    const int n = static_cast<int>(heights.size());
    for (int x = 1; x <= n; x++) {
        for (int y = heights[x - 1]; y >= 1; y--) {
            int cells = 0;
            for (int column = x - 1; column < n && heights[column] >= y; column++) {
                cells += heights[column] - y + 1;
            }
            if (cells > LARGEST_BITE) break;
            if (x > 1 || y > 1) moves.push_back({x, y});
        }
    }
    if (moves.empty()) moves.push_back({1, 1});
    return moves;
}

int bits_carried(const std::vector<Move>& moves) {
    int bits = 0;
    while ((2U << bits) <= moves.size()) bits++;
    return bits;
}

void paint(Board& heights, Move move) {
    for (size_t column = move.first - 1; column < heights.size(); column++) {
        heights[column] = std::min(heights[column], move.second - 1);
    }
}

Move read_move() {
    Move move{1, 1};
    std::cin >> move.first >> move.second;
    return move;
}

void spy(int n, int m) {
    std::string message;
    if (m > 0) std::cin >> message;
    int sent = 0, game = 0;
    for (; sent < m; game++) {
        Board heights(n, n);
        for (int turn = game; heights[0] > 0; turn++) {
            if (turn % 2 == 1) {
                paint(heights, read_move());
                continue;
            }
            const std::vector<Move> moves = options(heights);
            int number = 0;
            for (int bit = bits_carried(moves); bit > 0; bit--, sent++) {
                number = 2 * number + (sent < m && message[sent] == '1' ? 1 : 0);
            }
            // std::endl flushes. Without that, the bot waits for ever.
            std::cout << moves[number].first << ' ' << moves[number].second << std::endl;
            paint(heights, moves[number]);
        }
    }
    if (game % 2 == 1) read_move();  // The bot has already opened the next game.
    std::cout << 0 << std::endl;
}

void receiver(int n, int m) {
    std::string message;
    int games;
    std::cin >> games;
    for (int game = 0; game < games; game++) {
        Board heights(n, n);
        for (int turn = game; heights[0] > 0; turn++) {
            const Move move = read_move();
            if (turn % 2 == 0) {
                const std::vector<Move> moves = options(heights);
                const auto number = std::find(moves.begin(), moves.end(), move) - moves.begin();
                for (int bit = bits_carried(moves) - 1; bit >= 0; bit--) {
                    message += (number >> bit) % 2 == 1 ? '1' : '0';
                }
            }
            paint(heights, move);
        }
    }
    std::cout << message.substr(0, m) << std::endl;
}

int main() {
    int run, n, m;
    long long k;
    std::cin >> run >> n >> k >> m;
    if (run == 1) {
        spy(n, m);
    } else {
        receiver(n, m);
    }
}
