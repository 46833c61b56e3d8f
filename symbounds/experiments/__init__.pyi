from . import classes as classes
from . import testing as testing
