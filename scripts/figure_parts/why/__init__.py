"""Whether `kernel --explain` names the right causes, counts as the hardware does, and leads to faster kernels."""

from . import counters, gains

parts = {"why-causes": counters.causes, "why-counters": counters.counters, "why-rewrites": gains.rewrites,
         "why-captured": gains.captured, "why-transpose": gains.transpose, "why-time": gains.counting_time}
