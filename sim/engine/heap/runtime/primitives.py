"""The machine's own operations. A float is handled as its bits."""

from collections.abc import Callable
from typing import Any

from sim.engine.heap.marks import primitive
from sim.engine.heap.values import JUMP, Value, Word

# `state.top` and the like are the words that `values.STATE` names.
state: Any = object()
# Headers, the state and all other words never overlap, which lets LLVM keep them in registers.
DECLARATIONS = """
declare {i64, i1} @llvm.sadd.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.ssub.with.overflow.i64(i64, i64)
declare {i64, i1} @llvm.smul.with.overflow.i64(i64, i64)
declare i64 @llvm.ctlz.i64(i64, i1)
declare i64 @llvm.ctpop.i64(i64)
declare double @llvm.sqrt.f64(double)
declare double @llvm.floor.f64(double)
declare ptr @llvm.stacksave.p0()
declare double @playtest_pow(double, double) nounwind
declare double @playtest_fmod(double, double) nounwind
declare double @playtest_log(double) nounwind
declare double @playtest_exp(double) nounwind
declare i32 @playtest_setjmp(ptr, ptr) returns_twice nounwind
declare void @playtest_longjmp(ptr, i32) noreturn nounwind
!0 = !{!"memory"}
!1 = !{!"word", !0}
!2 = !{!"header", !0}
!3 = !{!"state", !0}
!4 = !{!1, !1, i64 0}
!5 = !{!2, !2, i64 0}
!6 = !{!3, !3, i64 0}
!7 = !{}
"""
_AT = "$p = inttoptr i64 {0} to ptr; "
_WORD = _AT + "$q = getelementptr i64, ptr $p, i64 {1}; "
_BYTE = _AT + "$q = getelementptr i8, ptr $p, i64 {1}; "
_STATE = "$q = getelementptr i64, ptr %S, i64 {0}; "
_X, _Y = "$x = bitcast i64 {0} to double; ", "$y = bitcast i64 {1} to double; "
_BITS, _TRUTH = "; $r = bitcast double $z to i64", "; $r = zext i1 $z to i64"


def _made(template: str, answer: Any = Word) -> Callable[..., Any]:
    def operation() -> None:
        raise NotImplementedError("only machine code calls this")

    operation.__annotations__["return"] = answer
    return primitive(template)(operation)


def _overflows(name: str) -> Callable[..., Any]:
    call = f"$o = call {{{{i64, i1}}}} @llvm.s{name}.with.overflow.i64(i64 {{0}}, i64 {{1}}); "
    return _made(call + "$z = extractvalue {{i64, i1}} $o, 1" + _TRUTH, bool)


def _calling(count: int) -> Callable[..., Any]:
    """With more arguments than a function takes, which does no harm."""
    given = "".join(f", i64 {{{at}}}" for at in range(1, count + 2))
    return _made(f"{_AT}$r = call i64 $p(ptr %S{given})", Value)


load = _made(_WORD + "$r = load i64, ptr $q, !tbaa !4")
store = _made(_WORD + "store i64 {2}, ptr $q, !tbaa !4")
header = _made(_AT + "$r = load i64, ptr $p, !tbaa !5")
set_header = _made(_AT + "store i64 {1}, ptr $p, !tbaa !5")
byte = _made(_BYTE + "$b = load i8, ptr $q; $r = zext i8 $b to i64")
set_byte = _made(_BYTE + "$b = trunc i64 {2} to i8; store i8 $b, ptr $q")
state_word = _made(_STATE + "$r = load i64, ptr $q, !tbaa !6")
set_state_word = _made(_STATE + "store i64 {1}, ptr $q, !tbaa !6")
state_address = _made(_STATE + "$r = ptrtoint ptr $q to i64")
table_word = _made(_STATE + "$r = load i64, ptr $q, !invariant.load !7")

same = _made("$r = add i64 {0}, 0")
unsigned_below = _made("$z = icmp ult i64 {0}, {1}" + _TRUTH, bool)
shift_down = _made("$r = lshr i64 {0}, {1}")
add_overflows, sub_overflows, mul_overflows = map(_overflows, ("add", "sub", "mul"))
product_high = _made(
    "$a = zext i64 {0} to i128; $b = zext i64 {1} to i128; $c = mul i128 $a, $b; "
    "$d = lshr i128 $c, 64; $r = trunc i128 $d to i64"
)
leading_zeros = _made("$r = call i64 @llvm.ctlz.i64(i64 {0}, i1 0)")
ones = _made("$r = call i64 @llvm.ctpop.i64(i64 {0})")

float_add, float_sub, float_mul, float_div = (
    _made(f"{_X}{_Y}$z = {name} double $x, $y{_BITS}") for name in ("fadd", "fsub", "fmul", "fdiv")
)
float_below, float_equal = (
    _made(f"{_X}{_Y}$z = fcmp {name} double $x, $y{_TRUTH}", bool) for name in ("olt", "oeq")
)
float_pow, float_mod = (
    _made(f"{_X}{_Y}$z = call double @playtest_{name}(double $x, double $y){_BITS}")
    for name in ("pow", "fmod")
)
float_sqrt, float_floor, float_log, float_exp = (
    _made(f"{_X}$z = call double @{name}(double $x){_BITS}")
    for name in ("llvm.sqrt.f64", "llvm.floor.f64", "playtest_log", "playtest_exp")
)
to_float = _made("$z = sitofp i64 {0} to double" + _BITS)
truncated = _made(_X + "$r = fptosi double $x to i64")

call_4, call_12 = _calling(4), _calling(12)
call_python = _made(_AT + "$r = call i64 $p(i64 {1}, i64 {2}, i64 {3})", Value)
stack_now = _made("$p = call ptr @llvm.stacksave.p0(); $r = ptrtoint ptr $p to i64")
_JUMP = f"$p = getelementptr i64, ptr %S, i64 {JUMP}; "
# The second argument keeps Windows from unwinding frames that it knows nothing of.
has_jumped = _made(
    _JUMP
    + "$j = call i32 @playtest_setjmp(ptr $p, ptr null) returns_twice; $r = zext i32 $j to i64"
)
jump_out = _made(_JUMP + "call void @playtest_longjmp(ptr $p, i32 1)")
