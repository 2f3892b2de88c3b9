"""The rules on recorded traces. tests/model has them on invented ones, and scripts/figures holds their savings
against the real differences."""

import unittest

from tracing import FIXTURES, Case, rules


class RecordedOnAGpu(Case):
    def test_pageable_transfer_and_no_overlap(self):
        def rules_of(name):
            return rules(self.trace("--open", FIXTURES / f"{name}.cltrace"))

        change = self.trace("--open", FIXTURES / "trace-1.cltrace")
        twin = self.trace("--open", FIXTURES / "trace-1-pinned.cltrace")
        stated = change["findings"][rules(change).index("pageable-transfer")]["saving_ms"]
        self.assertAlmostEqual(stated / (change["split_ms"]["moving"] - twin["split_ms"]["moving"]), 1, delta=0.3)
        self.assertEqual(rules_of("trace-1-pinned"), ["no-overlap"])
        self.assertEqual(rules_of("trace-1-overlapped"), [])

    def test_one_run_gives_no_interval(self):
        answer = self.trace("--open", FIXTURES / "trace-1.cltrace")
        self.assertEqual({(each["ci_low_ms"], each["ci_high_ms"]) for each in answer["findings"]}, {(None, None)})
        self.assertNotIn("95%", answer["done"].stdout)


if __name__ == "__main__":
    unittest.main()
