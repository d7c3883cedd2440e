"""Runs a submission twice in DMOJ's sandbox, each time joined to jury.cpp."""

import os
import subprocess
import tempfile
from pathlib import Path

from dmoj.error import InternalError
from dmoj.graders.standard import StandardGrader
from dmoj.judgeenv import get_problem_root
from dmoj.problem import TestCase
from dmoj.result import Result
from dmoj.utils.helper_files import compile_with_auxiliary_files

FULL_MARKS = 10
ACCEPTED, REJECTED = 42, 43  # The exit codes of the jury.
JURY_COMPILE_SECONDS = 600


class Grader(StandardGrader):  # type: ignore[misc]  # DMOJ ships no types.
    def grade(self, case: TestCase) -> Result:
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "test.in").write_bytes(case.input_data())
            first = self.run_once(case, Path(folder, "test.in"))
            if first.result_flag:
                return first
            result = self.run_once(case, Path(folder, "nextpass.in"))
            if not result.result_flag:
                score = float(Path(folder, "score.txt").read_text())
                result.points = case.points * score / FULL_MARKS
        result.execution_time = max(result.execution_time, first.execution_time)
        result.wall_clock_time = max(result.wall_clock_time, first.wall_clock_time)
        result.max_memory = max(result.max_memory, first.max_memory)
        return result

    def run_once(self, case: TestCase, test: Path) -> Result:
        """The jury leaves its feedback in files beside the test."""
        command = [self.jury(), str(test), os.devnull, str(test.parent)]
        jury_reads, submission_writes = os.pipe()
        submission_reads, jury_writes = os.pipe()
        with open(os.devnull, "wb") as nowhere:
            self._current_proc = submission = self.binary.launch(
                time=self.problem.time_limit,
                memory=self.problem.memory_limit,
                wall_time=case.config.wall_time_factor * self.problem.time_limit,
                stdin=submission_reads,
                stdout=submission_writes,
                stderr=nowhere.fileno(),
            )
        # Outside the sandbox, which would not let it write those files.
        jury = subprocess.Popen(
            command, stdin=jury_reads, stdout=jury_writes, stderr=subprocess.PIPE, text=True
        )
        for end in jury_reads, jury_writes, submission_reads, submission_writes:
            os.close(end)
        complaint = jury.communicate()[1]
        # A wrong line comes before whatever the submission does next.
        is_decided = jury.returncode != ACCEPTED and not test.with_name("ran_out.txt").exists()
        if is_decided and submission.poll() is None:
            submission.kill()
        submission.wait()
        if jury.returncode not in (ACCEPTED, REJECTED):
            raise InternalError(f"the jury exited with code {jury.returncode}: {complaint}")

        result = Result(case)
        # Its stderr is withheld, since DMOJ shows parts of it, and they could spell the message.
        self.populate_result(b"", result, submission)
        if is_decided or (jury.returncode == REJECTED and not result.result_flag):
            result.result_flag = Result.WA
        if result.result_flag in (Result.AC, Result.WA):
            result.feedback = test.with_name("judgemessage.txt").read_text().strip()
        return result

    def jury(self) -> str:
        """The jury's program, which DMOJ compiles once for all tests of a submission."""
        source = os.path.join(get_problem_root(self.problem.id), "jury.cpp")
        compiled = compile_with_auxiliary_files([source], compiler_time_limit=JURY_COMPILE_SECONDS)
        return str(compiled.get_executable())
