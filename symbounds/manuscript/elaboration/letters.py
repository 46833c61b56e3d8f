"""What letters usually stand for. A habit counts only where the text says nothing of a name."""

from symbounds.latex.read.spelling_tables import words

INDICES = words("i j k l ell")
"""Whole numbers wherever they are bound. In a fact they stand for every index."""
TIMES = words("t s")
COUNTS = words("n m N K T d")
COEFFICIENTS = words("alpha beta gamma delta epsilon eta lambda m n")
"""Numbers even before a bracket."""
SCALARS = COEFFICIENTS | COUNTS | INDICES | TIMES | words("sigma xi rho tau kappa c y pi")
"""Numbers where they multiply a vector."""
POSITIVE = words("epsilon delta eta lambda sigma gamma alpha beta rho tau kappa t c C B L M R G")
PARAMETERS = POSITIVE | COUNTS | INDICES | words("mu theta nu Delta pi a b p q r s u v")
"""Not random."""
WEIGHTS = words("a b c alpha beta lambda mu sigma")
"""Not random, even with an index."""
SHARES = words("w p q alpha lambda pi")
"""With an index, they may sum to 1."""
REAL_EXPONENTS = words("a b x y alpha beta gamma lambda theta")
"""Not whole, so that their base must be positive."""
REAL_NUMBERS = words("x y z alpha beta gamma lambda theta")
"""Not whole, even in a binomial coefficient."""
FUNCTIONS = words("f g h ell phi psi Phi Psi")
DENSITIES = words("p q u v y")
"""Functions of the variable of an integral that does not show it."""
RANDOM = words("X Y Z U V W S xi zeta")
DATA = words("x y z")
"""A point of the sample. An assumption about one is about each."""
SAMPLE_OR_LAW = words("S D P Q")
TUNED = words("eta lambda delta epsilon gamma alpha beta")
COVERS = words("N")
RADII = words("epsilon delta eta gamma alpha zeta")
"""As the subscript of a set, they make it a cover."""
POSTERIORS = words("Q rho")
CLASSES = words("F G H Theta")
"""Not random where a sum or a supremum ranges over them."""
RISKS = words("R L err Err epsilon")
SIGNS = words("sigma epsilon xi")
EVENTS = words("A B C E F G Omega")
COMPLEXITIES = words("R Rad RAD")
MEASURES = words("Pr Prob prob pr Pro Pb PP bbP")
INDICATORS = words("1 I ind Ind indic chi")
VARIANCES = words("Var var VAR")
COUNTED = INDICES | TIMES | COUNTS | words("a")
"""Whole numbers where they are said to start from one."""
THRESHOLDS = ("delta", "epsilon", "t", "x", "u", "s", "eta")
"""A result in which one of these sets the chance of failure holds for all its values."""
RATES = ("alpha", "lambda", "tau", "r", "a")
"""Likewise, but only if the text says so."""
