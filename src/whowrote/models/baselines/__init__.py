"""The papers' and the field's methods. `whowrote methods NAME` says what each one's parameters mean."""
