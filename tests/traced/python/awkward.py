"""Does what a profiler could upset, and prints the same each time. Its argument is one of WAYS."""

import atexit
import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time

import tiny_opencl


def descend(queue, depth):
    return descend(queue, depth - 1) if depth else queue.write()


def signals():
    queue = tiny_opencl.Queue()
    # Python's own sleep would hide an interruption.
    print("interrupted", sum(ctypes.CDLL(None).usleep(1000) for _ in range(30)), signal.getitimer(signal.ITIMER_PROF))
    print("blocked", signal.pthread_sigmask(signal.SIG_BLOCK, []), "threads", len(os.listdir("/proc/self/task")))
    handled = []
    signal.signal(signal.SIGALRM, lambda *_: handled.append(queue.flush()))
    signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)
    while len(handled) < 30:
        descend(queue, 5)
    signal.setitimer(signal.ITIMER_REAL, 0)
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        os.kill(os.getpid(), signal.SIGTERM)
        while True:
            queue.write()
    except KeyboardInterrupt:
        print("stopped", set(handled))


def threads():
    queue = tiny_opencl.Queue()
    sys.setswitchinterval(1e-5)
    for _ in range(5):
        all_of_them = [threading.Thread(target=lambda: [descend(queue, depth) for depth in range(0, 300, 30)])
                       for _ in range(6)]
        for thread in all_of_them:
            thread.start()
        for thread in all_of_them:
            thread.join()
    print("joined", threading.active_count())


def child(count):
    queue = tiny_opencl.Queue()
    for _ in range(count):
        queue.write()  # child
    return count


def processes():
    for way in "fork", "spawn":
        with multiprocessing.get_context(way).Pool(2) as pool:
            print(way, pool.map(child, [3, 4]))
    child(5)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        print("after OpenCL", pool.map(abs, [-1]))


def leave():
    """Python frees the frames of daemon threads as it ends, while they are in calls."""
    queue = tiny_opencl.Queue()

    def flush(depth):
        while depth == 0:
            queue.flush()
        flush(depth - 1)

    for depth in 1, 50, 400:
        threading.Thread(target=flush, args=(depth,), daemon=True).start()
    atexit.register(lambda: print("at exit", queue.write()))
    time.sleep(0.02)
    sys.exit(3)


WAYS = {"signals": signals, "threads": threads, "processes": processes, "exit": leave}

if __name__ == "__main__":
    WAYS[sys.argv[1]]()
