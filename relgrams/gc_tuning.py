"""Imported for its effect, and only by relgrams' own processes: the command, its scheduled runs and its workers.

The libraries make millions of lasting objects. By default Python keeps scanning them, and again as it exits.
"""

import atexit
import gc

gc.set_threshold(200_000)
atexit.register(gc.freeze)
