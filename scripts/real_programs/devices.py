"""Chooses the device of the programs that use PyOpenCL."""

import pyopencl as cl


def queue_on(kind: str | None) -> cl.CommandQueue:
    """On the first "cpu" or "gpu". With no kind, a GPU comes first."""
    devices = [device for platform in cl.get_platforms() for device in platform.get_devices()]
    gpus = [device for device in devices if device.type & cl.device_type.GPU]
    cpus = [device for device in devices if device.type & cl.device_type.CPU]
    fitting = {"gpu": gpus, "cpu": cpus, None: gpus + cpus}[kind]
    if not fitting:
        raise SystemExit(f"there is no OpenCL {kind or 'device'}; 'clferry devices' lists what there is")
    return cl.CommandQueue(cl.Context(fitting[:1]))
