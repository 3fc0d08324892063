from . import datasets as datasets
from . import figures as figures
from . import plots as plots
from . import widgets as widgets
from .checking.session import check as check
from .checking.session import hint as hint
from .checking.session import progress as progress
