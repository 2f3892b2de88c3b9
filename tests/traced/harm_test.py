"""Valid programs that work alone work under `trace` and `boost` too, whatever befalls clferry's own files."""

import os
import signal
import subprocess
import sys
import unittest

from tracing import CLFERRY, TRACED, Case, launches, totals

# It ends a program that hangs, with status 124.
PATIENTLY = ("timeout", "60")
TRACE = ("trace", "--")
BOOST = ("boost", "--force", "--")
PLUG_IN = (TRACED.with_name("plug-in-host"), TRACED.with_name("libplug-in.so"))
# While a callback runs, the driver then has no thread left for any command.
ONE_THREAD = {"POCL_MAX_PTHREAD_COUNT": "1"}


class Unharmed(Case):
    def check(self, *program, under=(TRACE, BOOST), **variables):
        """The program checks itself. Gives its run alone."""
        alone = self.run_words(*PATIENTLY, *program, **variables)
        for command in under:
            with self.subTest(command[0]):
                done = self.clferry(*command, *PATIENTLY, *program, **variables)
                self.assertEqual(done.stdout, alone.stdout)
        return alone

    def test_the_loader_is_closed_and_opened_again(self):
        alone = self.check(*PLUG_IN, 3)
        self.assertEqual(alone.stdout.split(), ["1", "2", "3"])
        self.assertEqual(alone.said.count("the loader is unloaded"), 3)
        self.assertEqual(totals(self.trace("--", *PLUG_IN, 3))["clEnqueueReadBuffer"], (3, 12))

    def test_a_constructor_waits_for_a_thread_that_uses_opencl(self):
        self.assertEqual(self.check(*PLUG_IN, 1, SEND_WHILE_LOADING="yes").stdout.split(), ["loaded", "1"])

    def test_a_read_is_whole_while_another_thread_enqueues_a_command_buffer(self):
        self.check(TRACED, "read-beside-command-buffer", 12, under=[BOOST])

    def test_a_read_is_whole_while_a_callback_enqueues(self):
        self.check(TRACED, "read-beside-callback", 2, under=[BOOST], **ONE_THREAD)

    def test_a_callback_makes_a_buffer_with_data(self):
        self.check(TRACED, "create-in-callback", 1, **ONE_THREAD)

    def test_a_callback_releases_the_queue_and_the_context(self):
        self.check(TRACED, "release-in-callback", 1, **ONE_THREAD)

    def test_the_destructor_callback_of_a_context_comes(self):
        self.assertEqual(self.check(TRACED, "context-destructor", 1).stdout, "the context is gone\n")

    def test_a_queue_made_past_the_layer_at_an_old_handle_keeps_its_profiling(self):
        self.check(TRACED, "reused-queue-handles", 32)


class StillServed(Case):
    def test_transfers_are_staged_after_the_handle_of_the_context_is_released(self):
        self.assertIn("staged 8 calls", self.clferry(*BOOST, TRACED, "released-context", 4).said)

    def test_transfers_are_staged_after_a_user_event_is_dropped(self):
        self.assertIn("staged 8 calls", self.clferry(*BOOST, TRACED, "dropped-user-event", 4).said)

    def test_a_launch_is_captured_after_a_user_event_is_dropped(self):
        self.clferry("trace", "--capture", "add_one", "--", TRACED, "dropped-user-event", 1)
        self.assertIn("add_one", (self.folder / "add_one.toml").read_text())


class Mishaps(Case):
    def start(self, *words):
        running = subprocess.Popen([CLFERRY, *map(str, words)], cwd=self.folder, text=True, stdin=subprocess.PIPE,
                                   stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        self.addCleanup(running.__exit__, None, None, None)
        return running

    def cut_the_trace_to(self, share):
        running = self.start("trace", "-o", "cut.cltrace", "--", *PATIENTLY,
                             "sh", "-c", '"$0" paused 10000 && exit 5', TRACED)
        self.assertEqual(running.stdout.readline(), "10000\n")
        file = self.folder / "cut.cltrace"
        os.truncate(file, int(file.stat().st_size * share))
        printed, said = running.communicate("\n")
        self.assertEqual((printed, running.returncode), ("20000\n", 5), said)

    def test_the_trace_is_emptied_while_the_program_runs(self):
        self.cut_the_trace_to(0)

    def test_the_trace_is_halved_while_the_program_runs(self):
        self.cut_the_trace_to(0.5)

    def test_the_signals_that_are_left_to_users_reach_the_program(self):
        listener = ("import signal, subprocess, sys\n"
                    "subprocess.run([sys.argv[1], 'launches', '3'], check=True)\n"
                    "awaited = {signal.SIGUSR1, signal.SIGUSR2}\n"
                    "signal.pthread_sigmask(signal.SIG_BLOCK, awaited)\n"
                    "print('ready', flush=True)\n"
                    f"for _ in awaited: print(signal.sigtimedwait(awaited, {PATIENTLY[1]}).si_signo, flush=True)\n"
                    "sys.exit(5)")
        for command, report in (("trace", "work"), ("boost", "staged 0 calls")):
            with self.subTest(command):
                running = self.start(command, "--", sys.executable, "-c", listener, TRACED)
                self.assertEqual(running.stdout.readline(), "ready\n")
                for each in (signal.SIGUSR1, signal.SIGUSR2):
                    running.send_signal(each)
                    self.assertEqual(running.stdout.readline(), f"{each.value}\n", f"clferry: {running.poll()}")
                said = running.communicate()[1]
                self.assertEqual(running.returncode, 5, said)
                self.assertIn(report, said)

    def test_an_export_that_fails_costs_neither_the_status_nor_the_other_exports(self):
        answer = self.trace("--chrome", "/dev/full", "--html", "page.html", "--",
                            "sh", "-c", '"$0" launches 3; exit 5', TRACED, status=5)
        self.assertIn("cannot write '/dev/full'", answer["done"].said)
        self.assertIn("</html>", (self.folder / "page.html").read_text())
        self.assertEqual(launches(answer), {"work": 3})


if __name__ == "__main__":
    unittest.main()
