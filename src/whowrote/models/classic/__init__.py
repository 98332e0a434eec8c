"""The methods of the two papers, and the standards of the field, as scikit-learn classifiers."""
