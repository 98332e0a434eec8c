"""From vectors to scores: by a scorer trained on the case, or pairwise against a cohort."""
