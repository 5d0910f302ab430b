"""Runs plain functions as machine code, with no game round them."""

import ctypes

from sim.engine.heap import values as v
from sim.engine.heap.program import Program
from sim.rules.copying import Copier

ENTRY = ctypes.CFUNCTYPE(ctypes.c_int32, *[ctypes.c_void_p] * 3, *[ctypes.c_int64] * 3)


class Stopped(Exception):
    pass


class Probe:
    def __init__(self, functions):
        self.functions, self.result = functions, None

    def act(self, given, action, number):
        self.result = self.functions[number](*given)
        return 0

    def wants_collecting(self, given, action, has_ended):
        return True

    def report(self, given, action):
        pass


class Compiled:
    """Call it with one of the functions and its arguments."""

    def __init__(self, *functions):
        self.functions = functions
        self.program = Program(Probe(functions), ["act", "wants_collecting", "report"])
        self.program.load(Copier())
        self.running = self.program.running
        self.fresh, self.port = self.running.new_port(), self.running.new_port()
        self.program.open(self.fresh, None)

    def __call__(self, function, *given):
        port, answer = self.port, ctypes.c_int64()
        port[v.MIRROR], port[v.PENDING] = self.running.image.write(given), self.fresh.ctypes.data
        number = self.functions.index(function)
        ENTRY(self.program.entry)(ctypes.addressof(answer), 0, port.ctypes.data, 0, number, 0)
        if port[v.FAILED]:
            raise Stopped(self.running.why)
        place = int(port[v.ROOT]) + 8 * self.program.world.place_of(Probe, "result")
        return self.running.read(ctypes.c_int64.from_address(place).value)
