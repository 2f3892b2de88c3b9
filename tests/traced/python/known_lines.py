"""Prints what its own clock and Python's own frames say of its lines. The tests find those by their comments."""

import json
import threading
import time

import tiny_opencl

took = {}


def größe_测试(queue):
    for _ in range(3):
        yield queue.write()  # generator


def nap(queue):
    queue.write()
    start = time.perf_counter()
    time.sleep(0.4)  # second thread
    took["second thread"] = time.perf_counter() - start
    queue.write()


def main():
    queue = tiny_opencl.Queue()
    queue.build()
    for _ in range(50):
        try:
            queue.write()
        finally:
            [queue.write()
             for _ in range(2)]
    list(größe_测试(queue))
    for _ in range(3):
        queue.launch()  # launch
        queue.finish()  # wait
    start = time.perf_counter()
    time.sleep(0.4)  # first thread
    took["first thread"] = time.perf_counter() - start
    thread = threading.Thread(target=nap, args=(queue,))
    thread.start()
    thread.join()
    # Code that is freed, and whose lines are further apart than a byte can say.
    for gap in range(200, 1200, 200):
        exec(compile("pass" + "\n" * gap + "queue.write()", __file__, "exec"))
    print(json.dumps({"took": took, "writes": tiny_opencl.writes}))


main()
