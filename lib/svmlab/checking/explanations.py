"""Plain explanations of the errors that Python, numpy and cvxpy raise in these exercises."""

import re
from typing import NamedTuple

from svmlab.checking.calls import Failure


class Explanation(NamedTuple):
    mistake: str
    pattern: str  # searched for in "Kind: message"
    text: str


# The first that matches is used.
EXPLANATIONS = [
    Explanation(
        "strict_inequality",
        r"Strict inequalities",
        "cvxpy allows `>=`, `<=` and `==`, but not `>` or `<`, which Python's own `max` and `min` "
        "use too. Which constraint with `>=`, or which cvxpy function, says what you mean?",
    ),
    Explanation(
        "numpy_on_variable",
        r"calling a NumPy function on a CVXPY|Improper number of dimensions to norm"
        r"|(Expression|Variable)\.\w+\(\) got an unexpected keyword argument '(out|dtype)'"
        r"|loop of ufunc does not support argument \d+ of type \w+ which has no callable"
        r"|float\(\) argument must be .* not '(Variable|\w*Expression)'",
        "numpy works on numbers, and a cvxpy variable is a symbol until the problem is solved. "
        "Does cvxpy have its own version of the function that you use here?",
    ),
    Explanation(
        "python_on_variable",
        r"Cannot evaluate the truth value of a constraint",
        "Python's `if`, `and`, `or` and chains of comparisons such as `0 <= a <= C` must know "
        "now what holds, and a cvxpy variable has no value yet. Can you use "
        "cvxpy's own function, or write two separate constraints?",
    ),
    Explanation(
        "matrix_not_psd",
        r"ArpackNoConvergence|psd_wrap|Quadratic form matrices must be symmetric",
        "cvxpy could not confirm that the matrix of your quadratic form is symmetric and "
        "positive semidefinite; rounding is enough to spoil that. Can you write the term as a "
        "sum of squares, or vouch for the matrix with `cp.psd_wrap`?",
    ),
    Explanation(
        "not_convex",
        r"^DCPError|does not follow DCP",
        "cvxpy cannot see that your problem is convex. It judges by form: it refuses a product "
        "of two variables (even `w @ w`), a division by one, maximising a norm, an equality "
        "that is not linear, and a `quad_form` whose matrix rounding has made indefinite. Which "
        "term is one of those, and which cvxpy function says the same?",
    ),
    Explanation(
        "bad_problem",
        r"Problem has an invalid constraint|Problem objective must be Minimize or Maximize"
        r"|'(Inequality|Equality)' object is not iterable|of type '(Ine|E)quality' has no len",
        "`cp.Problem` takes an objective wrapped in `cp.Minimize` or `cp.Maximize`, then one "
        "flat list of constraints, each of which involves a variable. What did it get?",
    ),
    Explanation(
        "objective_not_scalar",
        r"objective must resolve to a scalar",
        "An objective must be one number, and yours is a vector. Which term still has an entry "
        "for each point?",
    ),
    Explanation(
        "none_value",
        r"NoneType",
        "Something here is None. A cvxpy variable's `.value` is None before `solve()`, and "
        "after it when the problem has no solution; a function without `return` gives None "
        "too. Which is it?",
    ),
    Explanation(
        "shape_mismatch",
        r"could not be broadcast|[Cc]annot broadcast|Incompatible dimensions|mismatch in its core"
        r"|not aligned|shape mismatch|Invalid dimensions|could not broadcast|cannot reshape"
        r"|non-broadcastable|boolean index did not match|does not have enough dimensions"
        r"|Scalar operands are not allowed|input array dimensions|same number of dimensions",
        "The shapes on this line do not fit. `X` has a row for each point, so it is (n, d); `@` "
        "needs the inner sizes to agree. Entry by entry, numpy multiplies with `*` but cvxpy "
        "with `cp.multiply`, because there `*` between arrays means `@`. What is each shape?",
    ),
    Explanation(
        "array_as_condition",
        r"truth value of an (empty )?array",
        "`if`, `and`, `or` and Python's own `max` and `min` need one truth value, and here they "
        "get one for each entry. Do you mean all entries, any entry, or each on its own?",
    ),
    Explanation(
        "array_as_number",
        r"arrays can be converted to Python scalars|can only convert an array of size 1"
        r"|setting an array element with a sequence",
        "One number is needed here, and this is an array, if only of length 1. Which step "
        "should have made it a single number?",
    ),
    Explanation(
        "integer_array",
        r"Cannot cast ufunc .* to dtype\('int",
        "This line puts fractions into an array of integers. How was that array made?",
    ),
    Explanation(
        "empty_selection",
        r"zero-size array|of an empty sequence|with size 0|(arg|argument) is (an )?empty",
        "You select some entries, and on this input there are none. What is the right answer "
        "when that happens?",
    ),
    Explanation(
        "caret_for_power",
        r"bitwise_xor|operand type\(s\) for \^",
        "In Python `^` is not a power. Which operator is?",
    ),
    Explanation(
        "changed_signature",
        r"positional arguments? but \d+ (was|were) given|required positional argument",
        "A function got the wrong number of arguments. Is your `def` line still the one that "
        "the exercise gave you, and does each call in your code match its function?",
    ),
    Explanation(
        "undefined_name",
        r"^(NameError|UnboundLocalError)",
        "That name has no value here. Is it misspelt, or was it made in a cell that you have "
        "since changed or deleted? Your function should need only its arguments, the lesson's "
        "imports and your own helpers.",
    ),
    Explanation(
        "missing_package",
        r"^(ModuleNotFoundError|ImportError)",
        "That package is not part of the course. numpy, scipy and cvxpy are all that you need.",
    ),
    Explanation(
        "index_out_of_range",
        r"^(IndexError|AxisError)|values to unpack",
        "This line assumes a size that the input does not have. Does your code work for any "
        "number of points and any number of features?",
    ),
    Explanation(
        "division_by_zero",
        r"^ZeroDivisionError",
        "On this input you divide by zero. Which special case is it, and what is the answer there?",
    ),
    Explanation(
        "solver_failed",
        r"^SolverError",
        "The solver gave up, or cannot take this kind of problem. Is the problem bounded? Does "
        "it work if you let cvxpy choose the solver?",
    ),
    Explanation(
        "out_of_memory",
        r"^(MemoryError|RecursionError)",
        "The inputs are small, so something in your code grows without end. What should stop it?",
    ),
]


def explain(failure: Failure) -> Explanation | None:
    """The explanation of `failure`, if it is a familiar one."""
    report = f"{failure.kind}: {failure.message}"
    return next((each for each in EXPLANATIONS if re.search(each.pattern, report)), None)
