from .transformers import DTGrams as DTGrams
from .transformers import NGrams as NGrams
