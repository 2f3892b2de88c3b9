"""Each rule fires on its program, and not on the mended twin. scripts/figures holds the savings
against the real differences."""

import unittest

from tracing import FIXTURES, TRACED, Case, rules


class OnThisDevice(Case):
    def check(self, rule, frames, *options):
        """Gives the finding, and the twin's rules."""
        answer = self.trace(*options, "--", TRACED, rule, frames)
        self.assertIn(rule, rules(answer), answer["done"].stderr)
        savings = [finding["saving_ms"] or 0 for finding in answer["findings"]]
        self.assertEqual(savings, sorted(savings, reverse=True))
        twin = rules(self.trace(*options, "--", TRACED, rule, frames, "mended"))
        self.assertNotIn(rule, twin)
        finding = answer["findings"][rules(answer).index(rule)]
        self.assertRegex(finding["site"], r"^(rule_programs|main)\.cpp:\d+, in ")
        return finding, twin

    def test_copy_on_shared_memory_and_a_well_written_program(self):
        finding, twin = self.check("copy-on-shared-memory", 100)
        self.assertIn("CL_MEM_USE_HOST_PTR", finding["text"])
        self.assertLessEqual(finding["ci_low_ms"], finding["saving_ms"])
        self.assertEqual(twin, [])

    def test_allocation_in_loop(self):
        self.assertIn("120 objects", self.check("allocation-in-loop", 60)[0]["text"])

    def test_small_transfers(self):
        self.assertIn("where 20 would do", self.check("small-transfers", 20)[0]["text"])

    def test_build_in_loop(self):
        self.assertIn("15 builds", self.check("build-in-loop", 15)[0]["text"])

    def test_repeated_upload(self):
        self.assertIn("99 uploads", self.check("repeated-upload", 100, "--contents")[0]["text"])

    def test_an_upload_that_undoes_a_kernel_is_no_repeat(self):
        self.assertNotIn("repeated-upload", rules(self.trace("--contents", "--", TRACED, "in-place", 60)))

    def test_bounce(self):
        self.assertIn("120 transfers", self.check("bounce", 60, "--contents")[0]["text"])

    def test_poor_work_group(self):
        self.assertIsNone(self.check("poor-work-group", 30)[0]["saving_ms"])


class RecordedOnAGpu(Case):
    """The programs of these rules need a device with memory of its own."""

    def test_pageable_transfer_and_no_overlap(self):
        def rules_of(name):
            return rules(self.trace("--open", FIXTURES / f"{name}.cltrace"))

        change = self.trace("--open", FIXTURES / "trace-1.cltrace")
        twin = self.trace("--open", FIXTURES / "trace-1-pinned.cltrace")
        stated = change["findings"][rules(change).index("pageable-transfer")]["saving_ms"]
        self.assertAlmostEqual(stated / (change["split_ms"]["moving"] - twin["split_ms"]["moving"]), 1, delta=0.3)
        self.assertEqual(rules_of("trace-1-pinned"), ["no-overlap"])
        self.assertEqual(rules_of("trace-1-overlapped"), [])


if __name__ == "__main__":
    unittest.main()
