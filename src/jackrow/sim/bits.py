"""Bit counting, copying and random numbers. Sets are non-negative 64-bit integers."""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core.cgutils import get_or_insert_function, raw_memcpy
from numba.extending import intrinsic

from jackrow.sim.jit import inlined
from jackrow.sim.layout import Array
from jackrow.sim.state import State

_WORD = ir.IntType(64)


def _count_bits(_: Any, bits: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, args: builder.ctpop(args[0])


def _lowest_bit(_: Any, bits: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        return builder.and_(builder.cttz(args[0], ir.IntType(1)(0)), _WORD(63))

    return types.int64(types.int64), emit


def _drop_bits(_: Any, bits: Any, count: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        if "+bmi2" not in context.codegen().magic_tuple()[2]:
            return context.compile_internal(builder, _drop_bits_one_by_one, signature, args)
        kind = ir.FunctionType(_WORD, [_WORD, _WORD])
        deposit = get_or_insert_function(builder.module, kind, "llvm.x86.bmi.pdep.64")
        return builder.call(deposit, [builder.shl(_WORD(-1), args[1]), args[0]])

    return types.int64(types.int64, types.int64), emit


def _drop_bits_one_by_one(bits: int, count: int) -> int:
    for _ in range(count):
        bits &= bits - 1
    return bits


def _word_at(_: Any, array: Any, number: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        data = context.make_array(signature.args[0])(context, builder, args[0]).data
        return builder.load(
            builder.gep(builder.bitcast(data, _WORD.as_pointer()), [args[1]]), align=1, typ=_WORD
        )

    return types.int64(array, types.int64), emit


def _copy_record(_: Any, target: Any, source: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, args: Any) -> None:
        raw_memcpy(builder, args[0], args[1], _WORD(target.size), 1)

    return types.void(target, target), emit


word_at: Callable[[Array, int], int] = intrinsic(_word_at)
"""The `number`th eight bytes of a contiguous array, so that several small sets can be tested at once."""
copy_record: Callable[[State, State], None] = intrinsic(_copy_record)
"""Copies the second record over the first."""
count_bits: Callable[[int], int] = intrinsic(_count_bits)
lowest_bit: Callable[[int], int] = intrinsic(_lowest_bit)
"""The number of the lowest set bit."""
drop_bits: Callable[[int, int], int] = intrinsic(_drop_bits)
"""A set without its `count` lowest members."""

_GOLDEN = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


@inlined
def stream(seed: Any, number: Any) -> Any:
    """The start of a seed's `number`th stream of random numbers: SplitMix64's output at that place."""
    word = np.uint64(seed) + np.uint64(number) * _GOLDEN
    word = (word ^ (word >> np.uint64(30))) * _FIRST
    word = (word ^ (word >> np.uint64(27))) * _SECOND
    return word ^ (word >> np.uint64(31))


@inlined
def next_word(word: Any) -> Any:
    """A linear congruential step: cheaper than `stream`, and good in the high bits that `below` takes."""
    return word * np.uint64(0xD1342543DE82EF95) + np.uint64(1)


@inlined
def below(word: Any, limit: Any) -> Any:
    """A random word as a number under `limit`. The bias is at most limit / 2**32."""
    return np.int64(((word >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32))


as_int: Any = np.int64
"""Casts to a signed 64-bit integer.

Numba's `int()` keeps a small or unsigned type, and mixing those with signed ones makes floats.
"""
