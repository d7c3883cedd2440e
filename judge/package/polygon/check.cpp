// Turns the interactor's report on run 2 into the test's points.

#include <string>

#include "testlib.h"

constexpr double FULL_MARKS = 10;
// Only the interactor knows this word. If run 2 is not interactive, the solution's own output comes
// here, and must not pass for a report.
constexpr const char* SEAL = "{{ seal }}";

int main(int argc, char** argv) {
    registerTestlibCmd(argc, argv);
    if (ouf.seekEof() || ouf.readToken() != SEAL) {
        quitf(_fail, "no report on run 2: solutions must run twice, both times interactively");
    }
    const double points = ouf.readDouble(0, FULL_MARKS);
    ouf.nextLine();
    const std::string comment = ouf.readLine();
    if (points == FULL_MARKS) quitf(_ok, "%s", comment.c_str());
    quitp(points, comment);
}
