"""The report on programs that invite a wrong one. Each bound is one-sided, and holds at any speed and load."""

import json
import subprocess
import unittest
from pathlib import Path

from tracing import CLFERRY, TRACED, Case, launches, rules, totals


def stopwatches(answer):
    """What the program printed, in ms."""
    return {name: float(time) for name, time in map(str.split, answer["done"].stdout.splitlines())}


def transfers(answer, *words):
    return [row for row in answer["transfers"] if all(word in row["name"] for word in words)]


class Time(Case):
    def assert_blames_at_most(self, answer, function, most):
        """Neither the function's transfers nor the advice on them claim more, in ms."""
        [row] = transfers(answer, function)
        self.assertLess(row["moving_ms"], most)
        others = sum(each["moving_ms"] for each in answer["transfers"] if each is not row)
        self.assertLess(answer["split_ms"]["moving"], most + others)
        for finding in answer["findings"]:
            if finding["rule"] in ("copy-on-shared-memory", "pageable-transfer"):
                self.assertLess(finding["saving_ms"], most + others, finding["text"])

    def assert_waits_for_the_kernel(self, answer, count=1):
        self.assertEqual(launches(answer), {"add_one": count})
        self.assertGreater(answer["split_ms"]["kernels"], answer["kernels"][0]["device_ms"] / 2)

    def test_the_gaps_between_launches_do_not_count_for_the_read_behind_them(self):
        answer = self.trace("--", TRACED, "launch-gaps", 6)
        times = stopwatches(answer)
        self.assertEqual(launches(answer), {"add_one": 6 * 5001})
        most = times["reading"] + times["behind-tiny-launches"] / 10 + 1
        self.assert_blames_at_most(answer, "clEnqueueReadBuffer", most)

    def test_a_write_behind_a_user_event_is_waiting(self):
        answer = self.trace("--", TRACED, "write-behind-user-event", 300)
        self.assert_blames_at_most(answer, "clEnqueueWriteBuffer", stopwatches(answer)["blocked"] - 150)
        self.assertGreater(answer["split_ms"]["waiting"], 150)
        self.assertAlmostEqual(sum(answer["split_ms"].values()), answer["wall_ms"], places=3)

    def test_a_first_launch_behind_a_user_event_is_waiting(self):
        self.run_words(TRACED, "launch-behind-user-event", 0)  # It fills the driver's cache.
        answer = self.trace("--", TRACED, "launch-behind-user-event", 300)
        # What follows the event may be a true preparation, and on a busy machine a long one.
        if stopwatches(answer)["after-opening"] < answer["wall_ms"] / 40:
            self.assertNotIn("prepar", " ".join(answer["notices"]))
        self.assertGreater(answer["split_ms"]["waiting"], 150)

    def test_polling_is_waiting_for_the_kernel(self):
        self.assert_waits_for_the_kernel(self.trace("--", TRACED, "poll", 1))

    def test_sleeping_until_a_callback_is_waiting_for_the_kernel(self):
        self.assert_waits_for_the_kernel(self.trace("--", TRACED, "callback", 1))

    def test_finishing_a_command_buffer_is_waiting_for_its_kernel(self):
        answer = self.trace("--", TRACED, "finish-command-buffer", 1)
        self.assert_waits_for_the_kernel(answer)
        # A driver may stamp only the end of a command buffer. No CPU does its 600 million steps in 1 ms.
        self.assertGreater(answer["kernels"][0]["device_ms"], 1)

    def test_computing_until_the_kernel_ends_is_the_hosts_own_work(self):
        for program in ("poll-and-compute", "callback-and-compute"):
            with self.subTest(program):
                answer = self.trace("--", TRACED, program, 1)
                times, split = stopwatches(answer), answer["split_ms"]
                self.assertEqual(launches(answer), {"add_one": 1})
                self.assertLess(answer["wall_ms"] - split["host"], times["whole"] - times["computed"] / 2)

    def test_a_command_buffers_kernel_does_not_count_for_the_read_behind_it(self):
        answer = self.trace("--", TRACED, "read-behind-command-buffer", 4)
        self.assert_waits_for_the_kernel(answer, 4)
        running = answer["kernels"][0]["device_ms"]
        self.assertGreater(running, 1)
        self.assert_blames_at_most(answer, "clEnqueueReadBuffer", stopwatches(answer)["loop"] - running / 2)


class AdviceThatWouldChangeTheResult(Case):
    def check(self, rule, program, frames):
        answer = self.trace("--contents", "--", TRACED, program, frames)
        self.assertEqual(totals(answer)["clEnqueueWriteBuffer"], (frames, frames << 20))
        self.assertNotIn(rule, rules(answer))

    def test_restoring_a_saved_buffer_is_no_bounce(self):
        self.check("bounce", "save-and-restore", 300)

    def test_memory_that_the_host_fills_before_the_write_runs_is_no_repeat(self):
        self.check("repeated-upload", "filled-by-host", 500)

    def test_memory_that_a_read_fills_before_the_write_runs_is_no_repeat(self):
        self.check("repeated-upload", "filled-by-read", 500)

    def test_an_upload_that_undoes_a_command_buffer_is_no_repeat(self):
        self.check("repeated-upload", "reset-after-command-buffer", 400)

    def test_a_build_with_a_changed_header_is_no_repeat(self):
        answer = self.trace("--", TRACED, "changed-header", 3)
        self.assertEqual(totals(answer)["clBuildProgram"][0], 3)
        self.assertNotIn("build-in-loop", rules(answer))


class Names(Case):
    def test_two_devices_of_one_name_stay_apart(self):
        answer = self.trace("--", TRACED, "each-device", 1, POCL_DEVICES="pthread pthread")
        self.assertEqual(totals(answer)["clBuildProgram"][0], 2)
        self.assertNotIn("build-in-loop", rules(answer))
        for function in ("clEnqueueWriteBuffer", "clEnqueueReadBuffer"):
            self.assertEqual([row["count"] for row in transfers(answer, function)], [1, 1])

    def test_svm_copies_from_and_to_ordinary_memory_are_uploads_and_downloads(self):
        answer = self.trace("--", TRACED, "svm", 5)
        self.assertEqual([row["count"] for row in transfers(answer, "clEnqueueSVMMemcpy")], [5, 5, 5])
        for way in ("upload", "download"):
            self.assertEqual(len(transfers(answer, "clEnqueueSVMMemcpy", way, "ordinary memory")), 1)

    def test_a_failed_call_has_the_name_of_its_error_and_its_line(self):
        source = Path(__file__).with_name("misleading_programs.cpp")
        [line] = [number for number, text in enumerate(source.read_text().splitlines(), 1) if "clCreateImage(" in text]
        answer = self.trace("--", TRACED, "too-wide-image", 1)
        [notice] = [each for each in answer["notices"] if "clCreateImage" in each]
        # The specification asks for the first, and PoCL 3.1 gives the second.
        self.assertIn({"-40": "CL_INVALID_IMAGE_SIZE", "-59": "CL_INVALID_OPERATION"}[answer["done"].stdout], notice)
        self.assertIn(f"{source.name}:{line}", notice)


class EmptyTraces(Case):
    LIMITED = ("prlimit", "--as=8000000000")
    HUGE = ("--limit", 65536, "--")

    def test_a_limit_beyond_the_programs_address_space_does_no_harm(self):
        answer = self.trace(*self.HUGE, *self.LIMITED, TRACED, "launches", 5, POCL_MAX_PTHREAD_COUNT="1")
        self.assertEqual(launches(answer), {"work": 5}, answer["why_empty"])

    def test_a_limit_beyond_clferrys_own_address_space_does_no_harm(self):
        if "libasan" in self.run_words("ldd", CLFERRY).stdout:
            self.skipTest("AddressSanitizer needs terabytes of addresses")
        self.run_words(*self.LIMITED, CLFERRY, "trace", "-o", "a.cltrace", *self.HUGE, TRACED, "launches", 5,
                       POCL_MAX_PTHREAD_COUNT="1")
        answer = self.trace("--open", "a.cltrace")
        self.assertEqual(launches(answer), {"work": 5}, answer["why_empty"])

    def test_a_daemon_that_has_yet_to_use_opencl_is_said_to_be_still_running(self):
        daemon = ["setsid", "--fork", "sh", "-c", 'read -r go; exec "$0" launches 3', TRACED]
        with subprocess.Popen([CLFERRY, "trace", "--json", "answer.json", "--", *daemon], cwd=self.folder, text=True,
                              stdin=subprocess.PIPE, stderr=subprocess.PIPE) as running:
            self.assertEqual(running.wait(timeout=60), 0)
            self.assertIn("took", running.communicate("\n")[1], "the daemon outlives clferry unharmed")
        why = json.loads((self.folder / "answer.json").read_text())["why_empty"]
        self.assertIn("still running", why)
        self.assertNotIn("Most likely", why)


if __name__ == "__main__":
    unittest.main()
