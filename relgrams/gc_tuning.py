"""Imported for its effect, and only by processes that are relgrams' own: the command, and its local workers.

The libraries make millions of lasting objects. By default Python keeps scanning them, and again as it exits.
"""

import atexit
import gc

gc.set_threshold(200_000)
atexit.register(gc.freeze)
