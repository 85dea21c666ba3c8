import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

try:
    from fastsudoku._native import direct, engine  # noqa: F401
except ImportError as error:
    # Otherwise the fallback would let the suite pass without running any C.
    raise pytest.UsageError(f"the extension is not built ({error}): run `make test`") from error

KERNELS = engine.kernel_names()


@pytest.fixture
def use_kernel():
    before = engine.kernel_name()
    yield engine.use_kernel
    engine.use_kernel(before)


@pytest.fixture(params=KERNELS)
def kernel(request, use_kernel):
    """The compiled core, on each kernel that this CPU has, and on none."""
    use_kernel(request.param)
    return request.param


@pytest.fixture(params=[*(f"cython-{name}" for name in KERNELS), "numba", "python"])
def backend(request, use_kernel):
    """Every way to solve, as the value for `backend=`."""
    name, _, kernel = request.param.partition("-")
    if kernel:
        use_kernel(kernel)
    return name
