"""What a trace holds of programs whose calls are known."""

import json
import signal
import subprocess
import unittest

from tracing import CLFERRY, TRACED, Case, launches, totals


class Recording(Case):
    def test_threads_keep_exact_counts_and_lanes_of_their_own(self):
        answer = self.trace("--chrome", "timeline.json", "--", TRACED, "threads", 500)
        calls = totals(answer)
        self.assertEqual(calls["clEnqueueWriteBuffer"], (2000, 2000 * 4096))
        self.assertEqual(calls["clEnqueueReadBuffer"], (2000, 2000 * 2048))
        self.assertEqual(calls["clCreateBuffer"], (4, 4 * 4096))
        self.assertAlmostEqual(sum(answer["split_ms"].values()), answer["wall_ms"], places=3)
        events = json.loads((self.folder / "timeline.json").read_text())["traceEvents"]
        reads = [each for each in events if each["name"] == "clEnqueueReadBuffer"]
        self.assertEqual(len(reads), 4000, "each is on its thread and on its queue")
        self.assertEqual(len({(each["pid"], each["tid"]) for each in reads}), 8)

    def test_commands_behind_a_user_event_on_an_out_of_order_queue_are_timed(self):
        answer = self.trace("--", TRACED, "out-of-order", 300)
        self.assertEqual(launches(answer), {"work": 300})
        self.assertGreater(answer["kernels"][0]["device_ms"], 0)
        self.assertEqual(totals(answer)["clEnqueueWriteBuffer"], (1, 4))
        self.assertNotIn("no times", " ".join(answer["notices"]))

    def test_events_do_not_pile_up_behind_commands_that_wait(self):
        self.assertLess(int(self.trace("--", TRACED, "overtaking", 300)["done"].stdout), 30)

    def test_a_thread_is_cancelled_only_where_it_would_have_been(self):
        self.assertEqual(totals(self.trace("--", TRACED, "cancelled", 5000))["clRetainContext"][0], 5000)

    def test_children_are_followed_through_a_shell_and_from_a_program_that_used_opencl(self):
        answer = self.trace("--", "sh", "-c", '"$0" parent 10 & "$0" launches 7; wait', TRACED)
        self.assertEqual(launches(answer), {"work": 27})
        self.assertEqual(totals(answer)["clBuildProgram"][0], 3)

    def test_the_program_sees_the_same_results_events_errors_and_properties(self):
        plain = self.run_words(TRACED, "every-byte", 100).stdout
        self.assertIn("write -30", plain)
        self.assertIn("start -7", plain)
        for options in ([], ["--contents"]):
            self.assertEqual(self.trace(*options, "--", TRACED, "every-byte", 100)["done"].stdout, plain)

    def test_a_killed_program_leaves_all_of_its_calls(self):
        self.clferry("trace", "-o", "killed.cltrace", "--", TRACED, "killed", 250, status=137)
        answer = self.trace("--open", "killed.cltrace")
        self.assertEqual(launches(answer), {"work": 250})
        self.assertIn("ended by signal 9", answer["notices"][0])

    def test_a_trace_opens_while_it_grows_and_a_signal_reaches_the_program(self):
        words = [CLFERRY, "trace", "-o", "live.cltrace", "--", TRACED, "endless", "30"]
        with subprocess.Popen(words, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as running:
            running.stdout.readline()
            answer = self.trace("--open", "live.cltrace")
            second = self.clferry("trace", "-o", "live.cltrace", "--", "true", status=2)
            running.terminate()
            self.assertEqual(running.wait(), 128 + signal.SIGTERM)
        self.assertEqual(launches(answer), {"work": 30})
        self.assertIn("still running", answer["notices"][0])
        self.assertIn("another clferry is writing it", second.said)

    def test_past_the_limit_the_program_runs_to_its_end(self):
        answer = self.trace("--limit", 1, "-o", "full.cltrace", "--", TRACED, "launches", 20000)
        self.assertIn("took", answer["done"].said)
        self.assertIn("reached its limit", " ".join(answer["notices"]))
        self.assertIn(launches(answer)["work"], range(5000, 8000))
        self.assertLess((self.folder / "full.cltrace").stat().st_size, 2 << 20)

    def test_a_loader_that_ignores_layers_is_replaced(self):
        # The system's own, but deaf to the variable.
        listed = self.run_words("ldd", TRACED).stdout
        loader = listed.split("libOpenCL.so.1 => ")[1].split()[0]
        with open(loader, "rb") as file:
            deaf = file.read().replace(b"OPENCL_LAYERS", b"OPENCL_UNUSED")
        (self.folder / "libOpenCL.so.1").write_bytes(deaf)
        answer = self.trace("--", TRACED, "launches", 5, LD_LIBRARY_PATH=str(self.folder))
        self.assertEqual(launches(answer), {"work": 5})


if __name__ == "__main__":
    unittest.main()
