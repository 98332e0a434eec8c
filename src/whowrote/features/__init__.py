"""From texts to vectors."""

import lazy_loader

# The stub beside this file lists the names. Each is imported when it is first used, which keeps start-up quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
