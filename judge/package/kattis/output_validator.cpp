#include "jury.hpp"

// The output validator of the Kattis and ICPC formats, which our grader for DMOJ starts too:
// validator INPUT ANSWER FEEDBACK_FOLDER

#include <exception>
#include <iostream>
#include <string>

constexpr int ACCEPTED = 42, REJECTED = 43, JUDGE_ERROR = 1;
// Whether anything short of full marks is rejected.
constexpr bool IS_PASS_OR_FAIL = {{ pass_or_fail }};

static void save(const std::string& path, const std::string& text) {
    std::ofstream file(path);
    if (!(file << text << std::flush)) throw std::runtime_error("cannot write " + path);
}

static int report(const Outcome& outcome, const std::string& folder) {
    const bool falls_short =
        IS_PASS_OR_FAIL && outcome.kind == Outcome::Kind::delivered && outcome.points < FULL_MARKS;
    save(folder + "judgemessage.txt",
         outcome.comment + (falls_short ? "; that is short of full marks\n" : "\n"));
    if (outcome.ran_out) save(folder + "ran_out.txt", "");
    if (outcome.kind == Outcome::Kind::rejected || falls_short) return REJECTED;
    if (outcome.kind == Outcome::Kind::second_run_is_due) {
        save(folder + "nextpass.in", outcome.handover);
    } else if (!IS_PASS_OR_FAIL) {
        save(folder + "score.txt", in_full(outcome.points) + '\n');
    }
    return ACCEPTED;
}

int main(int argc, char** argv) try {
    if (argc < 4) throw std::runtime_error("usage: validator INPUT ANSWER FEEDBACK_FOLDER");
    // Not every system ends the folder with a slash. A misplaced nextpass.in would skip run 2.
    return report(Jury(argv[1]).judge(), std::string(argv[3]) + '/');
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return JUDGE_ERROR;
}
