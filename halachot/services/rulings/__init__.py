"""People's edits of rulings, under the policy."""
