"""Runs kernels on a real driver.

`vulkan` is the device as the simulator sees it, `shaders` makes and checks what it runs, and `connection` talks to the
child process, `worker`, in `messages`. Only the child imports `discovery` and `dispatching`, which call Vulkan.
"""
