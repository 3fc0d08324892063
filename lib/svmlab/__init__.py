"""The library behind the lessons: exact SVM solvers, data, figures, sliders and checks.

Each name is loaded when it is first used, so `import svmlab` is quick.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
