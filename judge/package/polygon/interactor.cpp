#include "jury.hpp"

// The interactor of both runs. What it writes to `tout` is its own input in run 2, and after that
// the checker's.

#include <exception>

#include <sys/stat.h>

#include "testlib.h"

#if defined(DOMJUDGE)
#error "Polygon2DOMjudge cannot convert this problem: use chomp-judge package --format icpc"
#elif defined(EJUDGE)
#error "ejudge runs a solution only once, and this problem needs two runs"
#endif

// The checker takes only a report that starts with this word.
constexpr const char* SEAL = "{{ seal }}";

// A judge that gives us a pipe or /dev/null, as VNOJ and DMOJ do, keeps nothing for run 2. It would
// take the end of run 1 for full marks.
static bool is_kept(const char* path) {
    struct stat status = {};
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

int main(int argc, char** argv) {
    registerInteraction(argc, argv);
    if (!is_kept(argv[2])) quitf(_fail, "this judge does not run solutions twice");
    Outcome outcome{};
    try {
        outcome = Jury(argv[1]).judge();
    } catch (const std::exception& error) {
        quitf(_fail, "%s", error.what());
    }
    if (outcome.kind == Outcome::Kind::rejected) quitf(_wa, "%s", outcome.comment.c_str());
    if (outcome.kind == Outcome::Kind::second_run_is_due) {
        tout << outcome.handover;
    } else {
        tout << SEAL << ' ' << in_full(outcome.points) << '\n' << outcome.comment << '\n';
    }
    if (!tout.flush()) quitf(_fail, "cannot write %s", argv[2]);
    quitf(_ok, "%s", outcome.comment.c_str());
}
