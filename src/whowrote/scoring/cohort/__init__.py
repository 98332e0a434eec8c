"""How alike are one writer and one text, beside a cohort of other writers?"""
