"""Time and calls go to the user's own lines. CLFERRY_PYTHON names another Python for the class `Python`."""

import json
import os
import unittest
from pathlib import Path

from tracing import TRACED, Case

HERE = Path(__file__).resolve().parent
SCRIPTS = HERE / "python"
PYTHON = os.environ.get("CLFERRY_PYTHON", "/usr/bin/python3")
LIBRARY = {"PYTHONPATH": str(SCRIPTS / "site-packages"), "PYTHONDONTWRITEBYTECODE": "1"}


def marked(answer, file, comment):
    """The line that ends with that comment."""
    [number] = [i + 1 for i, text in enumerate(file.read_text(encoding="utf-8").splitlines())
                if text.endswith((f"# {comment}", f"// {comment}"))]
    found = [each for each in answer["lines"] if (each["file"], each["line"]) == (str(file), number)]
    return max(found, key=lambda each: each["wall_ms"], default={"wall_ms": 0})


class Python(Case):
    def test_calls_kernels_and_sleeps_are_at_their_lines(self):
        script = SCRIPTS / "known_lines.py"
        answer = self.trace("--", PYTHON, script, **LIBRARY)
        own = json.loads(answer["done"].stdout)
        calls = {str(each["line"]): each["calls"] for each in answer["lines"]
                 if each["file"] == str(script) and each["calls"]}
        self.assertEqual({line: calls.get(line) for line in own["writes"]}, own["writes"])
        self.assertEqual(marked(answer, script, "generator")["function"], "größe_测试")
        for thread, seconds in own["took"].items():
            self.assertAlmostEqual(marked(answer, script, thread)["wall_ms"] / 1000, seconds, delta=seconds / 5,
                                   msg=thread)
        self.assertAlmostEqual(marked(answer, script, "launch")["split_ms"]["kernels"], answer["split_ms"]["kernels"],
                               places=2)
        self.assertLessEqual(sum(each["wall_ms"] for each in answer["lines"]), answer["wall_ms"])

    def test_a_script_on_the_command_line_has_lines(self):
        answer = self.trace("--", PYTHON, "-c", "import tiny_opencl\ntiny_opencl.Queue()", **LIBRARY)
        self.assertIn(("<string>", 2), [(each["file"], each["line"]) for each in answer["lines"] if each["calls"]])

    def test_signals_threads_processes_and_exit_are_as_before(self):
        script = SCRIPTS / "awkward.py"
        for way, status in ("signals", 0), ("threads", 0), ("processes", 0), ("exit", 3):
            with self.subTest(way):
                plain = self.run_words(PYTHON, script, way, status=status, **LIBRARY)
                answer = self.trace("--", PYTHON, script, way, status=status, **LIBRARY)
                self.assertEqual(answer["done"].stdout, plain.stdout)
                if way == "processes":
                    self.assertEqual(marked(answer, script, "child")["calls"], 19)


class Libraries(Case):
    def test_a_package_on_the_path_is_a_library_if_it_was_installed_there(self):
        package = self.folder / "extras" / "waiting"
        package.mkdir(parents=True)
        (package / "__init__.py").write_text("import time\ndef wait():\n    time.sleep(0.2)\n")
        (self.folder / "main.py").write_text("import pyopencl, waiting\npyopencl.get_platforms()\nwaiting.wait()\n")

        def files():
            answer = self.trace("--", "/usr/bin/python3", "-B", "main.py", PYTHONPATH=str(package.parent))
            return {Path(each["file"]).name for each in answer["lines"] if each["file"]}

        self.assertEqual(files(), {"main.py", "__init__.py"})
        package.with_name("waiting-1.0.dist-info").mkdir()
        self.assertEqual(files(), {"main.py"})

    def test_a_finding_is_at_the_line_that_called_pyopencl_which_the_page_quotes_until_it_changes(self):
        script = self.folder / "builds.py"
        script.write_text("""import pyopencl as cl
context = cl.create_some_context(interactive=False)
for _ in range(12):
    cl.Program(context, "kernel void k() {}").build()
# a secret
""")
        answer = self.trace("-o", "builds.cltrace", "--", "/usr/bin/python3", script, PYOPENCL_NO_CACHE="1")
        [finding] = [each for each in answer["findings"] if each["rule"] == "build-in-loop"]
        self.assertEqual((finding["file"], finding["line"], finding["site"]), (str(script), 4, "builds.py:4"))
        self.assertGreater(sum(each["wall_ms"] for each in answer["lines"] if each["line"] == 1), 0, "the import")
        self.assertNotIn(b"interactive=False", (self.folder / "builds.cltrace").read_bytes())

        def page():
            self.clferry("trace", "--open", "builds.cltrace", "--html", "page.html")
            return (self.folder / "page.html").read_text()

        self.assertIn("    cl.Program(context, &quot;kernel void", page())
        self.assertNotIn("a secret", page())
        script.write_text(script.read_text() + "\n")
        self.assertNotIn("&quot;kernel void", page())
        self.assertIn("has changed since it ran", page())

    def test_without_debug_information_a_library_s_public_functions_are_named(self):
        answer = self.trace("--", *"ffmpeg -v error -init_hw_device opencl=o:0.0 -filter_hw_device o "
                            "-f lavfi -i testsrc=d=0.2 "
                            "-vf format=rgba,hwupload,hwdownload,format=rgba -f null -".split())
        moving = max(answer["lines"], key=lambda each: each["split_ms"]["moving"])
        self.assertEqual((moving["file"], moving["line"]), (None, None))
        self.assertRegex(moving["function"], "^av")
        self.assertIn("no debug information", " ".join(answer["notices"]))


class Native(Case):
    def test_inlined_calls_and_the_host_s_work_are_at_their_lines(self):
        source = HERE / "line_programs.cpp"
        answer = self.trace("--", TRACED, "known-lines", 400)
        self.assertEqual(marked(answer, source, "inlined")["calls"], 2)
        for work, own in zip(("sleep", "spin"), map(float, answer["done"].stdout.split())):
            if work == "sleep" or "performance events" not in " ".join(answer["notices"]):
                self.assertAlmostEqual(marked(answer, source, work)["wall_ms"], own, delta=own / 5, msg=work)


if __name__ == "__main__":
    unittest.main()
