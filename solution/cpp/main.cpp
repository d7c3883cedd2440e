// Hides a message in games of Chomp that it never loses, and reads it back from the moves.
// C++17; start reading at the class Spy. docs/tables.md in chomp-spy defines every number here.

#include "protocol.hpp"

#include <csignal>

// In short lines, because compilers limit the length of one string.
const char* const RUN_TIME_SECTION[] = {
#include "run-time-section"
};

int main() {
#ifdef SIGPIPE
  // A jury that goes away gets a refusal, not a crash.
  static_cast<void>(std::signal(SIGPIPE, SIG_IGN));
#endif
  try {
    std::ios::sync_with_stdio(false);
    std::string section;
    for (const char* line : RUN_TIME_SECTION) section += line;
    const Tables tables{Section(section)};
    Spy(tables).run();
    return 0;
  } catch (const std::exception& error) {
    std::cerr << "chomp-spy: " << error.what() << '\n';
    return 2;
  }
}
