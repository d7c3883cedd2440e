// The jury's side of both runs. It plays and scores as `chomp-judge run` does.
//
// Its input, which the solution never sees:
//
//     a test        what run 1 hands over to run 2
//     1             2
//     n k m         n k m
//     test number   test number
//                   games, games lost
//                   the moves, one on each line

#include <cstdint>
#include <fstream>
#include <iomanip>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "chance.hpp"
#include "channel.hpp"
#include "series.hpp"
#include "settings.hpp"

constexpr double FULL_MARKS = 10;
// How many bytes of a line may be anything but the message.
constexpr std::size_t LINE_ALLOWANCE = 1024;

struct Outcome {
    enum class Kind : std::uint8_t { rejected, second_run_is_due, delivered };
    Kind kind;
    // For people. Neither the seed nor the message is in it.
    std::string comment;
    // If the second run is due: the jury's input in it.
    std::string handover;
    // If the message was delivered: from 0 to FULL_MARKS.
    double points;
    // If rejected: the output ran out, which a crash or a limit would explain better.
    bool ran_out;
};

inline std::string in_full(double points) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(12) << points;
    return text.str();
}

class Jury {
public:
    explicit Jury(const char* input_path) : input(input_path) {
        input >> run >> n >> k >> m >> test;
        if (run == 2) input >> games >> lost;
        if (!input || (run != 1 && run != 2) || n < 2 || n > 64 || k < 1 || m < 1 ||
            m > OUTPUT_LIMIT) {
            throw std::runtime_error(std::string("not a test of this problem: ") + input_path);
        }
        message = Chance(test, Purpose::message).bits(m);
    }

    Outcome judge() {
        channel.send(heading(run));
        try {
            return run == 1 ? play() : receive();
        } catch (const Breach& breach) {
            const std::string comment = "run " + std::to_string(run) + place + ": " + breach.what();
            return {Outcome::Kind::rejected, comment, "", 0, channel.has_ended()};
        }
    }

private:
    std::ifstream input;
    int run = 0, games = 0, lost = 0;
    std::size_t n = 0, m = 0;
    std::uint64_t k = 0;
    std::uint32_t test = 0;
    std::string message;
    Channel channel;
    // The move that is due, if one is.
    std::string place;

    std::string heading(int of_run) const {
        return std::to_string(of_run) + '\n' + std::to_string(n) + ' ' + std::to_string(k) + ' ' +
               std::to_string(m) + '\n';
    }

    Outcome play() {
        channel.send(message + '\n');
        Series series(n);
        Chance chance(test, Purpose::bot);
        std::size_t finished_log = 0;
        for (;;) {
            const bool may_finish = series.moves_in_game == 0;
            if (may_finish) finished_log = series.log.size();
            if (!series.is_spys_turn()) {
                const std::vector<Move> bites = series.bites(k);
                const auto count = static_cast<std::uint32_t>(bites.size());
                const Move reply = count == 0 ? POISON : bites[chance.below(count)];
                channel.send(reply.line());
                series.play(reply);
                if (reply == POISON) continue;
            }
            place = ", game " + std::to_string(series.games + 1) + ", move " +
                    std::to_string(series.moves_in_game + 1);
            const std::optional<Move> move = read_answer();
            if (!move && may_finish) break;
            if (!move) throw Breach("`0` in the middle of a game, which must be played to its end");
            if (!series.is_on_board(*move)) throw Breach("the cell is outside the board");
            if (series.is_painted(*move)) throw Breach("the cell is already painted");
            series.play(*move);
        }
        place = ", after the final `0`";
        expect_end();
        if (series.most_bits + LUCKY_BITS < static_cast<double>(m)) {
            throw Breach("the moves are too few to hold the message under any coding");
        }
        std::string handover = heading(2) + std::to_string(test) + '\n' +
                               std::to_string(series.games) + ' ' +
                               std::to_string(series.lost) + '\n';
        // The bot's last opening move stays out of the log.
        handover.append(series.log, 0, finished_log);
        return {Outcome::Kind::second_run_is_due, "run 1 kept to the rules", handover, 0, false};
    }

    // The spy's move, or nothing for its `0`.
    std::optional<Move> read_answer() {
        const std::string line = channel.next_line(LINE_ALLOWANCE);
        if (line.empty()) throw channel.ended_without("the final `0`");
        if (line.find_first_not_of('0') == std::string::npos) return std::nullopt;
        // A stream would also take a sign, and a vertical tab for a blank.
        const bool is_plain = line.find_first_of("+-\v") == std::string::npos;
        std::istringstream numbers(line);
        Move move{};
        if (!is_plain || !(numbers >> move.x >> move.y) || !numbers.eof()) {
            throw Breach("expected `x y` or `0`");
        }
        // `32 3` may be the start of `32 32`.
        if (channel.has_ended()) throw Breach("the output ended in the middle of a line");
        return move;
    }

    Outcome receive() {
        channel.send(std::to_string(games) + '\n');
        for (Move move{}; input >> move.x >> move.y;) channel.send(move.line());
        channel.close_when_sent();
        const std::string answer = channel.next_line(m + LINE_ALLOWANCE);
        if (answer.empty()) throw channel.ended_without("the message");
        if (answer != message) throw Breach("wrong message");
        expect_end();
        const std::string comment =
            "games: " + std::to_string(games) + ", lost: " + std::to_string(lost);
        return {Outcome::Kind::delivered, comment, "", points(), false};
    }

    void expect_end() {
        channel.close_when_sent();
        if (!channel.next_line(LINE_ALLOWANCE).empty()) throw Breach("expected no more output");
    }

    double points() const {
        const double bits_a_game = games == 0 ? 0 : static_cast<double>(m) / games;
        std::size_t step = 0;
        while (step + 1 < STEPS.size() && STEPS[step + 1] <= bits_a_game) step++;
        auto earned = static_cast<double>(step);
        if (step + 1 < STEPS.size()) {
            earned += (bits_a_game - STEPS[step]) / (STEPS[step + 1] - STEPS[step]);
        }
        return earned + (lost <= 1 ? 1 : 0);
    }
};
