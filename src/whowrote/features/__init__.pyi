from .counting import batches, count_view, count_views, feature_names
from .documents import Document, Input, as_documents, as_passages
from .fingerprints import Fingerprints
from .grams import WORDS, ngram_view
from .kernel import Counts, Vocabulary, offsets_of, sparse_rows, stack
from .orthography import Lack
from .shared_wording import Origin, Remainder, Sources, set_aside
from .transformers import DTGrams, NGrams
from .view import DenseView, Signature, SparseView, View, mismatches
from .views import VIEWS, sparse_view

__all__ = ["VIEWS", "WORDS", "Counts", "DTGrams", "DenseView", "Document", "Fingerprints", "Input", "Lack", "NGrams"]
__all__ += ["Origin", "Remainder", "Signature", "Sources", "SparseView", "View", "Vocabulary", "as_documents"]
__all__ += ["as_passages", "batches", "count_view", "count_views", "feature_names", "mismatches", "ngram_view"]
__all__ += ["offsets_of", "set_aside", "sparse_rows", "sparse_view", "stack"]
