"""`boost` and `--try staged`. A CPU device gains nothing by staging, so most of these force it."""

import re
import unittest

from tracing import TRACED, Case

# All 16 that block, and of the others those that find their queue idle.
STAGED = range(16, 33)


class Staging(Case):
    def test_every_byte_and_all_that_the_program_sees_stay_the_same(self):
        for side in (40, 1201):
            plain = self.run_words(TRACED, "every-byte", side).stdout
            boosted = self.clferry("boost", "--force", "--", TRACED, "every-byte", side)
            self.assertEqual(boosted.stdout, plain)
            self.assertIn("every byte is right", plain)
            self.assertIn(int(re.search(r"staged (\d+) calls", boosted.said)[1]), STAGED)

    def test_nothing_is_staged_where_it_would_not_gain(self):
        self.assertIn("staged 0 calls", self.clferry("boost", "--", TRACED, "pageable-transfer", 10).said)

    def test_threads_and_out_of_order_queues_come_through(self):
        for program in ("threads", "out-of-order", "parent"):
            self.assertIn("took", self.clferry("boost", "--force", "--", TRACED, program, 50).said)

    def test_a_trial_says_first_how_often_it_runs_and_gives_no_input(self):
        script = 'echo "[$(cat)$CLFERRY_FIXES]"; "$0" every-byte 40 >/dev/null'
        answer = self.trace("--try", "staged", "--force", "--", "sh", "-c", script, TRACED, typed="typed")
        done = answer["done"]
        self.assertIn("will run 7 times", done.stderr.splitlines()[0])
        self.assertEqual(done.stdout.split(), ["[]", "[]", "[staged]", "[staged]", "[]", "[]", "[staged]"])
        trial = answer["try_staged"]
        self.assertEqual(trial["runs"], 6)
        self.assertIn(trial["staged_calls"], STAGED)
        self.assertGreater(min(trial["plain_ms"], trial["staged_ms"]), 0)

    def test_a_trial_on_a_device_that_never_stages_says_so_and_runs_no_turn(self):
        answer = self.trace("--try", "staged", "--", "sh", "-c", 'echo ran; "$0" launches 1', TRACED)
        self.assertEqual(answer["done"].stdout, "ran\n")
        self.assertNotIn("try_staged", answer)
        self.assertIn("“staged” was not tried", " ".join(answer["notices"]))

    def test_a_program_that_fails_only_when_staged_proves_nothing(self):
        script = '"$0" launches 1; test -z "$CLFERRY_FIXES"'
        answer = self.trace("--try", "staged", "--force", "--", "sh", "-c", script, TRACED)
        self.assertIn("different exit statuses", answer["try_staged"]["text"])


if __name__ == "__main__":
    unittest.main()
