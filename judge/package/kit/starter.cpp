// A solution to start from. The spy always moves in the top unpainted row.
// If that row has at least 2^b cells, the next b bits of the message choose the column.

#include <algorithm>
#include <cstddef>
#include <iostream>
#include <string>
#include <vector>

// The length of each row that is not empty, from the bottom.
using Widths = std::vector<int>;

int bits_carried(const Widths& widths) {
    int count = 0;
    while (2 << count <= widths.back()) count++;
    return count;
}

void paint(Widths& widths, int x, int y) {
    for (std::size_t row = y - 1; row < widths.size(); row++) {
        widths[row] = std::min(widths[row], x - 1);
    }
    while (!widths.empty() && widths.back() == 0) widths.pop_back();
}

void send(int n) {
    std::string message;
    std::cin >> message;
    std::size_t sent = 0;
    for (int game = 0; sent < message.size(); game++) {
        Widths widths(n, n);
        for (int turn = game; !widths.empty(); turn++) {
            int x = 1, y = 1;
            if (turn % 2 == 0) {
                for (int bit = bits_carried(widths) - 1; bit >= 0; bit--, sent++) {
                    if (sent < message.size() && message[sent] == '1') x += 1 << bit;
                }
                y = static_cast<int>(widths.size());
                // Unflushed, the bot never sees it.
                std::cout << x << ' ' << y << '\n' << std::flush;
            } else {
                std::cin >> x >> y;
            }
            paint(widths, x, y);
        }
    }
    std::cout << "0\n" << std::flush;
}

void receive(int n, int m) {
    int games = 0;
    std::cin >> games;
    std::string message;
    for (int game = 0; game < games; game++) {
        Widths widths(n, n);
        for (int turn = game; !widths.empty(); turn++) {
            int x = 1, y = 1;
            std::cin >> x >> y;
            if (turn % 2 == 0) {
                for (int bit = bits_carried(widths) - 1; bit >= 0; bit--) {
                    message += ((x - 1) >> bit) % 2 == 1 ? '1' : '0';
                }
            }
            paint(widths, x, y);
        }
    }
    std::cout << message.substr(0, m) << '\n' << std::flush;
}

int main() {
    int run = 0, n = 0, m = 0;
    unsigned long long k = 0;
    std::cin >> run >> n >> k >> m;
    if (run == 1) {
        send(n);
    } else {
        receive(n, m);
    }
}
