"""The Mersenne Twister of Matsumoto and Nishimura, seeded as `random.Random` seeds it."""

from sim.engine.heap import values as v
from sim.engine.heap.marks import inline, raw
from sim.engine.heap.runtime.arrays import new_array
from sim.engine.heap.runtime.bigs import bit_length, limb, magnitude
from sim.engine.heap.values import Value, Word

WORDS, MIDDLE, LOW = 624, 397, 0xFFFFFFFF


@inline
def _spread(word: Word, factor: Word) -> Word:
    return (word ^ word >> 30) * factor


@raw
def seeded(seed: Value, start: Value) -> Value:
    """An array of its words and its place. `start` is the array that every seed begins from."""
    made, seed = new_array(WORDS + 1, False), magnitude(seed)
    words, first, keys = made[v.DATA], start[v.DATA], max(bit_length(seed) + 31 >> 5, 1)
    last, key = first[0], 0
    for step in range(1, WORDS + 1):
        before = first[step] if step < WORDS else words[1]
        part = limb(seed, key >> 1) >> 32 * (key & 1) & LOW
        last = (before ^ _spread(last, 1664525)) + part + key & LOW
        words[step if step < WORDS else 1] = last
        key = key + 1 if key + 1 < keys else 0
    for step in range(2, WORDS + 1):
        at = step if step < WORDS else 1
        words[at] = last = (words[at] ^ _spread(last, 1566083941)) - at & LOW
    words[0], words[WORDS] = 0x80000000, 0
    return made


@raw
def next_bits(twister: Value) -> int:
    """32 of them. Each word is renewed only as it is needed."""
    words = twister[v.DATA]
    at = words[WORDS]
    words[WORDS] = after = at + 1 if at + 1 < WORDS else 0
    mixed = words[at] & 0x80000000 | words[after] & 0x7FFFFFFF
    far = words[at + MIDDLE if at + MIDDLE < WORDS else at + MIDDLE - WORDS]
    words[at] = bits = far ^ mixed >> 1 ^ (0x9908B0DF if mixed & 1 else 0)
    bits ^= bits >> 11
    bits ^= bits << 7 & 0x9D2C5680
    bits ^= bits << 15 & 0xEFC60000
    return bits ^ bits >> 18
