// Standard input and output, joined to a solution that may stop reading, flood us, or vanish.

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstddef>
#include <stdexcept>
#include <string>

#include <fcntl.h>
#include <unistd.h>
#ifndef _WIN32
#include <poll.h>
#endif

#include "settings.hpp"

// The solution's fault. Its text never repeats what the solution printed: contestants may be shown
// it, and could read the message that way.
struct Breach : std::runtime_error {
    using std::runtime_error::runtime_error;
};

constexpr const char* BLANKS = " \t\r\f";

class Channel {
public:
    Channel() {
#ifndef _WIN32
        static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
        fcntl(STDOUT_FILENO, F_SETFL, fcntl(STDOUT_FILENO, F_GETFL) | O_NONBLOCK);
#endif
    }

    // The text goes out while we wait for the solution's next line.
    void send(const std::string& text) { queued += text; }

    void close_when_sent() { is_closing = true; }

    // Whether the solution's output has run out, perhaps in the middle of a line.
    bool has_ended() const { return ended; }

    Breach ended_without(const std::string& last_word) const {
        return Breach{heard == 0 ? "nothing was printed" : "the output ended without " + last_word};
    }

    // The next line that is not blank, without the blanks around it; empty at the end.
    std::string next_line(std::size_t longest) {
        while (!ended) {
            std::string line;
            for (int byte = next_byte(); byte != END && byte != '\n'; byte = next_byte()) {
                if (line.size() == longest) {
                    throw Breach("a line of over " + std::to_string(longest) + " bytes");
                }
                line += static_cast<char>(byte);
            }
            const std::size_t first = line.find_first_not_of(BLANKS);
            if (first != std::string::npos) {
                return line.substr(first, line.find_last_not_of(BLANKS) + 1 - first);
            }
        }
        return "";
    }

private:
    static constexpr int END = -1;
    static constexpr std::size_t CHUNK = 65536;
    std::string queued;
    std::size_t sent = 0;
    bool is_closing = false, is_closed = false;
    // `received[start..end]` has not been handed out yet.
    std::array<unsigned char, CHUNK> received{};
    std::size_t start = 0, end = 0, heard = 0;
    bool ended = false;

    int next_byte() {
        while (start == end && !ended) receive();
        if (ended) return END;
        if (++heard > OUTPUT_LIMIT) throw Breach("the output is over its limit");
        return received[start++];
    }

    void receive() {
        [[maybe_unused]] const bool has_more = flush();
#ifndef _WIN32
        // Sending and listening go together, or each side could wait for the other to read.
        std::array<pollfd, 2> pipes{pollfd{STDIN_FILENO, POLLIN, 0},
                                    pollfd{STDOUT_FILENO, POLLOUT, 0}};
        if (poll(pipes.data(), has_more ? 2 : 1, -1) < 0 || pipes[0].revents == 0) return;
#endif
        const auto length = read(STDIN_FILENO, received.data(), CHUNK);
        if (length < 0 && (errno == EINTR || errno == EAGAIN)) return;
        ended = length <= 0;
        start = 0;
        end = ended ? 0 : static_cast<std::size_t>(length);
    }

    // Sends what the pipe takes now, and tells whether anything is left.
    bool flush() {
        while (sent < queued.size() && !is_closed) {
            const auto length = write(STDOUT_FILENO, &queued[sent],
                                      static_cast<unsigned>(std::min(CHUNK, queued.size() - sent)));
            if (length >= 0) {
                sent += static_cast<std::size_t>(length);
            } else if (errno == EINTR || errno == EAGAIN) {
                return true;
            } else {
                // A solution need not read to the end; its output decides the verdict.
                is_closed = true;
            }
        }
        queued.clear();
        sent = 0;
        if (is_closing && !is_closed) {
            close(STDOUT_FILENO);
            is_closed = true;
        }
        return false;
    }
};
