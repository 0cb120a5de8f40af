import os

from coach.runtime.garbage import collect_seldom

# As in the `coach` command: the matrices are tiny, and idle BLAS threads would only fight the tests' servers for cores.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("OMP_NUM_THREADS", "1")

collect_seldom()
