"""What the layer writes, read here as core/trace/layer/format.hpp describes it."""

import json
import struct
import unittest
from collections import namedtuple

from tracing import FIXTURES, TRACED, Case, launches, rules, totals

CHUNK = 1 << 16
TEXT, NOTE, FRAME, ARGUMENTS, CALL, COMMAND, WAIT_LIST, DATA, LAUNCH = 2, 6, 10, 12, 15, 16, 17, 18, 19
VALUE, OBJECT = 1, 4
Data = namedtuple("Data", "object source bytes offset address hash held")


def records_of(file):
    """Each with its place in the file, its kind and what follows its head."""
    for chunk in range(CHUNK, len(file), CHUNK):
        place = chunk
        while place < chunk + CHUNK and (head := struct.unpack_from("<II", file, place))[0]:
            yield place, head[1], file[place + 8:place + head[0]]
            place += head[0]


class Recorded:
    def __init__(self, file):
        self.file, self.calls, self.frames, self.arguments = file, {}, {}, {}
        texts, notes, parts = {}, {}, None
        for _, kind, body in records_of(file):
            if kind == TEXT:
                texts[struct.unpack_from("<I", body)[0]] = body[8:].split(b"\0")[0].decode()
            elif kind == NOTE:
                notes[body[:8]] = notes.get(body[:8], b"") + body[8:].split(b"\0")[0]
            elif kind == FRAME:
                self.frames.update([struct.unpack_from("<8xII", body)])
            elif kind == ARGUMENTS:
                own, count = struct.unpack_from("<II", body)
                self.arguments[own] = list(struct.iter_unpack("<II", body[8:8 + 8 * count]))
            elif kind == CALL:
                function, frame = struct.unpack_from("<16xII", body)
                self.calls.setdefault(texts.get(function), []).append(parts := {CALL: frame})
            elif kind > CALL:
                parts[kind] = body
        self.names = dict(json.loads(list(notes.values())[-1])["sites"])

    def stack_of(self, call):
        frame = call[CALL]
        while frame:
            yield self.names.get(frame, "")
            frame = self.frames[frame]

    def data_of(self, function):
        return [Data(*struct.unpack_from("<IIQQQQQ", call[DATA])) for call in self.calls[function]]


class Layer(Case):
    def record(self, *words):
        self.answer = self.trace("-o", "a.cltrace", *words)
        return Recorded((self.folder / "a.cltrace").read_bytes())

    def test_each_call_has_its_whole_stack_and_one_function_may_have_two(self):
        trace = self.record("--", TRACED, "new-values", 3)
        stacks = [list(trace.stack_of(call)) for call in trace.calls["clEnqueueNDRangeKernel"]]
        for stack in stacks:
            self.assertRegex(stack[0], r"^known_programs\.cpp:\d+, in traced::launchWith$")
            self.assertRegex(" ".join(stack), r"main\.cpp:\d+, in (traced::runProgram|main)")
        self.assertEqual([stack == stacks[0] for stack in stacks], [True, False] * 3)

    def test_objects_are_recorded_by_their_ids_and_values_only_as_equal_or_not(self):
        trace = self.record("--", TRACED, "new-values", 200)
        [buffer] = trace.data_of("clCreateBuffer")
        lists = [trace.arguments[struct.unpack_from("<4xI", call[LAUNCH])[0]]
                 for call in trace.calls["clEnqueueNDRangeKernel"]]
        self.assertEqual({tuple(each[:2]) for each in lists}, {((OBJECT, buffer.object),) * 2})
        self.assertEqual({each[3][0] for each in lists}, {VALUE})
        self.assertEqual(lists[0::2], lists[1::2])
        self.assertEqual(len({each[3] for each in lists}), 200)
        self.assertNotIn(struct.pack("<I", 0x5ec2e701), trace.file)
        self.assertEqual(totals(self.answer)["clSetKernelArg"][0], 5 + 400)
        self.assertEqual(self.answer["kernels"][0]["estimated"], 0, "other arguments may take another time")

    def test_launches_that_have_proved_short_are_sampled_and_still_counted(self):
        answer = self.trace("--", TRACED, "launches", 20000)
        self.assertEqual(launches(answer), {"work": 20000})
        self.assertIn(answer["kernels"][0]["estimated"], range(1, 20000 - 300))
        self.assertIn("≈", answer["done"].said)

    def test_wait_lists_name_commands_and_user_events(self):
        trace = self.record("--", TRACED, "out-of-order", 3)
        chain = trace.calls["clCreateUserEvent"] + trace.calls["clEnqueueNDRangeKernel"]
        events = [struct.unpack_from("<4xI", call[COMMAND])[0] for call in chain + trace.calls["clSetUserEventStatus"]]
        self.assertEqual(len(set(events) - {0}), 4)
        self.assertEqual(events[-1], events[0])
        self.assertEqual([struct.unpack_from("<I4xI", call[WAIT_LIST]) for call in chain[1:]],
                         [(1, event) for event in events[:3]])

    def test_an_upload_says_what_its_object_held(self):
        for program, kept in (("repeated-upload", True), ("in-place", False)):
            writes = self.record("--contents", "--", TRACED, program, 3).data_of("clEnqueueWriteBuffer")
            self.assertEqual(len({each.hash for each in writes} - {0}), 1)
            self.assertEqual([(each.held != 0, each.held == each.hash) for each in writes[1:]], [(True, kept)] * 2)

    def test_an_unknown_extension_works_and_is_named_as_unseen(self):
        answer = self.trace("--", TRACED, "extension", 2)
        self.assertEqual(answer["done"].stdout, self.run_words(TRACED, "extension", 2).stdout)
        self.assertEqual(totals(answer)["clSetContentSizeBufferPoCL"][0], 2)
        self.assertIn("cannot see into clSetContentSizeBufferPoCL", " ".join(answer["notices"]))


class Reader(Case):
    def test_format_2_opens_whole(self):
        answer = self.trace("--open", FIXTURES / "trace-2.cltrace")
        self.assertEqual(launches(answer), {"work": 60})
        self.assertEqual(totals(answer)["clSetKernelArg"][0], 300)
        bounce = answer["findings"][rules(answer).index("bounce")]
        self.assertIn("120 transfers", bounce["text"])
        self.assertRegex(bounce["site"], r"^rule_programs\.cpp:\d+, in ")

    def test_a_later_kind_of_record_and_a_longer_record_are_skipped(self):
        whole = (FIXTURES / "trace-2.cltrace").read_bytes()
        later, chunk = bytearray(whole[:CHUNK]), b""
        for _, kind, body in records_of(whole):
            more = b"" if kind == NOTE else bytes(8)
            record = struct.pack("<II", len(body + more) + 8, kind) + body + more
            if kind != NOTE:
                record += struct.pack("<IIQ", 16, 999, 7)
            if (kind <= CALL and len(chunk) > CHUNK // 2) or kind == NOTE:
                later, chunk = later + chunk.ljust(CHUNK, b"\0"), b""
            chunk += record
        (self.folder / "later").write_bytes(later + chunk.ljust(CHUNK, b"\0"))
        self.assertEqual({**self.trace("--open", "later"), "done": None},
                         {**self.trace("--open", FIXTURES / "trace-2.cltrace"), "done": None})


if __name__ == "__main__":
    unittest.main()
